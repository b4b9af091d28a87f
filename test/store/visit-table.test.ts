import fc from 'fast-check';
import { expect, test } from 'vitest';
import { memoryStore } from '../../harness/memory-store';
import { storedVisits } from '../../harness/stored-contents';
import { editVisits } from '../../src/store/edit';
import { readBlocks } from '../../src/store/read-blocks';
import { countVisits, readVisits } from '../../src/store/read-visits';

const PAGES = [3, 4, 300];
const visit = fc
  .record(
    {
      page: fc.constantFrom(...PAGES),
      time: fc.nat(5),
      source: fc.constantFrom('live', 'imported'),
      zoneOffset: fc.nat(600),
      view: fc.uuid(),
      restored: fc.constant(true),
    },
    { requiredKeys: ['page', 'time', 'source', 'zoneOffset', 'view'], noNullPrototype: true },
  )
  .map((given) => ({ ...given, transition: 'link', device: 'Léa’s', container: null, spans: [] }));
const step = fc.tuple(fc.constantFrom('put', 'put', 'add', 'delete', 'deleteAll'), visit);
const inOrder = (visits) => visits.toSorted((a, b) => a.page - b.page || a.time - b.time);

test('visits read the same from rows and packs, within a transaction and after it', async () => {
  const property = fc.asyncProperty(fc.array(fc.array(step)), async (transactions) => {
    const store = await memoryStore();
    let expected = [];
    for (const steps of transactions) {
      await editVisits(store, async ({ visits }) => {
        for (const [name, given] of steps) {
          const { page } = given;
          const added = { ...given };
          const isHere = (other) =>
            other.page === page && (name === 'deleteAll' || other.time === added.time);
          while (name === 'add' && expected.some(isHere)) added.time++;
          await visits[name](name === 'deleteAll' ? page : given);
          expected = inOrder(
            expected
              .filter((other) => !isHere(other))
              .concat(name.startsWith('delete') ? [] : added),
          );
          const own = expected.filter((other) => other.page === page);
          expect(await visits.ofPage(page)).toEqual(own);
          expect(await visits.ofPage(page, 2, 3)).toEqual(
            own.filter(({ time }) => time === 2 || time === 3),
          );
          expect(await visits.firstTime(page)).toBe(own[0]?.time);
        }
      });
      expect(await storedVisits(store)).toEqual(expected);
      expect(await readVisits(store, [...expected, { page: 3, time: 99 }])).toEqual([
        ...expected,
        undefined,
      ]);
      expect(await countVisits(store)).toBe(expected.length);
      const blocks = await readBlocks(store, [0, 1], ['visits']);
      expect(blocks.flatMap(({ visits }) => visits?.visits.time ?? [])).toHaveLength(
        expected.length,
      );
    }
  });
  await fc.assert(property, { seed: 4, numRuns: 60 });
});

test('only a visit that a tab may show has a row, and it keeps that row', async () => {
  const store = await memoryStore();
  const [base] = fc.sample(visit, { seed: 1, numRuns: 1 });
  const at = (time, fields) => ({
    ...base,
    restored: undefined,
    source: 'live',
    time,
    view: `${time}`,
    ...fields,
  });
  await editVisits(store, ({ visits }) => {
    visits.put(at(1));
    visits.put(at(2, { restored: true }));
    visits.put(at(3, { source: 'imported' }));
    visits.put(at(4, { source: 'imported' }), true);
  });
  await editVisits(store, async ({ visits }) =>
    visits.put({ ...(await visits.ofView('4')), zoneOffset: -1 }),
  );
  expect(await store.db.getAll('visits')).toMatchObject([{ time: 1 }, { time: 4, zoneOffset: -1 }]);
  expect(await countVisits(store)).toBe(4);
});
