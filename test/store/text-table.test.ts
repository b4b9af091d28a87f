import { createHash } from 'node:crypto';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { memoryStore } from '../../harness/memory-store';
import { storedTexts } from '../../harness/stored-contents';
import { plainPage } from '../../src/core/page-text';
import { editHistory } from '../../src/store/edit';
import { readTexts } from '../../src/store/read-texts';
import { TEXTS_TO_JOIN } from '../../src/store/text-runs';

/** It deflates to about 3 KB, as a real page does. */
const textOf = (seed) =>
  createHash('shake256', { outputLength: 3_000 }).update(`${seed}`).digest('hex');
const pairs = (texts) => texts.map(({ page, text }) => [page, text]).sort(([a], [b]) => a - b);

test('texts read the same from rows and runs, and none outlives its deletion', async () => {
  const stretch = fc.record({
    first: fc.integer({ min: 180, max: 280 }),
    length: fc.oneof(fc.integer({ min: 1, max: 3 }), fc.integer({ min: 20, max: 70 })),
    seed: fc.option(fc.nat(), { freq: 3 }),
  });
  let runs = 0;
  const property = fc.asyncProperty(fc.array(stretch, { maxLength: 6 }), async (stretches) => {
    const [store, expected] = [await memoryStore(), new Map()];
    for (const { first, length, seed } of stretches) {
      await editHistory(store, async ({ texts }) => {
        for (let page = first; page < first + length; page++) {
          if (seed === null) expected.delete(page);
          else expected.set(page, textOf(seed + page));
          texts.put(page, seed === null ? null : plainPage('', '', expected.get(page)));
        }
        for (const page of [first - 1, first])
          expect((await texts.get(page))?.text).toBe(expected.get(page));
      });
      const all = [...expected].sort(([a], [b]) => a - b);
      expect(pairs(await storedTexts(store))).toEqual(all);
      const even = Array.from({ length: 200 }, (_, at) => 2 * at);
      expect(pairs(await readTexts(store, even))).toEqual(all.filter(([page]) => page % 2 === 0));
    }
    runs += await store.db.count('textRuns');
  });
  await fc.assert(property, { seed: 4, numRuns: 25 });
  expect(runs).toBeGreaterThan(10);
});

test('texts that come one by one are joined too', async () => {
  const store = await memoryStore();
  for (let page = 0; page <= TEXTS_TO_JOIN; page++)
    await editHistory(store, ({ texts }) => texts.put(page, plainPage('', '', textOf(page))));
  expect(await store.db.getAllKeys('textRuns')).toEqual([TEXTS_TO_JOIN - 1]);
  expect(await store.db.getAllKeys('texts')).toEqual([TEXTS_TO_JOIN]);
});
