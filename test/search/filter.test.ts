import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { memoryStore } from '../../harness/memory-store';
import { seed } from '../../harness/seed';
import { storedVisits } from '../../harness/stored-contents';
import { undoDeletion, deleteVisits } from '../../src/deletion/delete-rows';
import { matchOf } from '../../src/search/apply-filter';
import { FACETS, filterParams, NO_FILTER, parseFilter } from '../../src/search/filter';
import { searchIndex } from '../../src/search/find';
import { loadIndex, loadNewest, patchIndex } from '../../src/search/history-index';
import { listedVisits } from '../../src/search/listed-page';
import { isRow, listByDay } from '../../src/search/listing';
import { editHistory, updateMeta } from '../../src/store/edit';
import { dates, histories, ODD_ZONE, storeWith, VALUES } from './histories';

vi.stubEnv('TZ', ODD_ZONE);
const RUNS = { seed: 1, numRuns: 40 };

const sometimes = (values, otherwise) =>
  fc.oneof({ arbitrary: fc.constant(otherwise), weight: 2 }, values);
const filters = fc
  .record({
    ...Object.fromEntries(
      FACETS.map((facet) => [facet, sometimes(fc.subarray(VALUES[facet]), [])]),
    ),
    exact: sometimes(fc.boolean(), false),
    starred: sometimes(fc.boolean(), false),
    from: sometimes(dates, ''),
    to: sometimes(dates, ''),
    weekday: sometimes(fc.integer({ min: 5, max: 7 }), null),
  })
  .map((set) => ({ ...NO_FILTER, ...set, exact: set.exact && set.site.length > 0 }));

const localDate = (time) => new Date(time).toLocaleDateString('sv');

/** The plain, slow reading of a filter. */
function expected(pages, filter) {
  const has = (facet, value) => filter[facet].length === 0 || filter[facet].includes(value);
  const hasSubject = ({ category, topic }) => {
    const topics = filter.topic.filter((id) => id.startsWith(category));
    if (topics.length > 0) return topics.includes(topic);
    return filter.category.includes(category) || filter.category.length + filter.topic.length === 0;
  };
  return pages
    .filter(hasSubject)
    .filter((page) => ['kind', 'language'].every((facet) => has(facet, page[facet])))
    .filter(
      ({ site }) => has('site', site) || (!filter.exact && has('site', site.replace('blog.', ''))),
    )
    .filter(({ starred }) => starred || !filter.starred)
    .flatMap(({ url, visits }) =>
      visits
        .filter(
          ({ time, device }) =>
            has('device', device) &&
            localDate(time) >= filter.from &&
            localDate(time) <= (filter.to || '9'),
        )
        .filter(({ time }) => [null, new Date(time).getDay() || 7].includes(filter.weekday))
        .map(({ time }) => `${url} ${time}`),
    )
    .sort();
}

const listed = (matches) =>
  matches.flatMap(({ page, visits }) => visits.map(({ time }) => `${page.url} ${time}`)).sort();

test('an address is read as people type it', () => {
  const typed =
    '?category=Food,%20travel&category=food&site=HTTPS://WWW.Example.org/a&from=2025-02-30&to=2025-03-01&hour=24';
  expect(parseFilter(typed)).toEqual({
    ...NO_FILTER,
    category: ['food', 'travel'],
    site: ['example.org'],
    to: '2025-03-01',
  });
  expect(parseFilter('?topic=Football,food%2Fdrinks').topic).toEqual([
    'sports/football',
    'food/drinks',
  ]);
  expect(parseFilter('?category=&kind=&site=&q=&from=&to=')).toEqual(NO_FILTER);
});

test('a filter survives its address', () => {
  const more = fc.record({
    q: fc.string(),
    hour: fc.constantFrom(null, 0, 23),
    like: fc.constantFrom(null, 0),
    active: fc.boolean(),
  });
  fc.assert(
    fc.property(filters, more, (filter, rest) => {
      expect(parseFilter(filterParams({ ...filter, ...rest }).toString())).toEqual({
        ...filter,
        ...rest,
      });
    }),
    RUNS,
  );
});

test('a filter finds just its visits, and each count is what choosing that value gives', () =>
  fc.assert(
    fc.asyncProperty(histories, fc.array(filters, { minLength: 5 }), async (pages, some) => {
      const historyIndex = await loadIndex((await storeWith(pages)).store);
      for (const filter of some) {
        const found = searchIndex(historyIndex, filter, {});
        const wanted = expected(pages, filter);
        expect(listed([...found.ids].map((id) => matchOf(found, id)))).toEqual(wanted);
        expect(found.visits).toBe(wanted.length);
        for (const facet of FACETS) {
          for (const value of VALUES[facet].filter((site) => site !== 'a.example')) {
            const others = ['category', 'topic'].includes(facet) && { category: [], topic: [] };
            const chosen = searchIndex(
              historyIndex,
              { ...filter, ...others, [facet]: [value] },
              {},
            );
            expect(found.counts[facet].get(value) ?? 0).toBe(chosen.ids.length);
          }
        }
      }
    }),
    RUNS,
  ));

/** Months long, with many visits to a page on one day. */
const longHistories = fc
  .array(fc.uniqueArray(fc.nat(400), { minLength: 1, maxLength: 5 }), {
    minLength: 20,
    maxLength: 30,
  })
  .map((pages) =>
    pages.map((steps, index) => ({
      url: `https://a.example/${index}`,
      site: 'a.example',
      visits: steps.map((step) => ({ time: Date.UTC(2025, 7) + step * 5 * 3_600_000 })),
    })),
  );

test('the newest part lists the very rows that the whole history begins with', () =>
  fc.assert(
    fc.asyncProperty(longHistories, async (pages) => {
      const store = await memoryStore();
      for (const page of pages) {
        await seed(store, [page]);
        await editHistory(store, (e) =>
          Promise.all(Array.from({ length: 255 }, () => e.pages.newId())),
        );
      }
      const [part, whole] = [await loadNewest(store), await loadIndex(store)].map((historyIndex) =>
        [...listByDay(searchIndex(historyIndex, NO_FILTER, {}))].map(({ key, visits }) => [
          key,
          visits,
        ]),
      );
      expect(part.length).toBeGreaterThan(16);
      expect(part).toEqual(whole.slice(0, part.length));
    }),
    { seed: 1, numRuns: 15 },
  ));

test('the list has each visit once, newest first, in one row for a page and day', () =>
  fc.assert(
    fc.asyncProperty(fc.oneof(histories, longHistories), async (pages) => {
      const found = searchIndex(await loadIndex((await storeWith(pages)).store), NO_FILTER, {});
      const rows = [...listByDay(found)].filter(isRow);
      expect(listed(rows)).toEqual(expected(pages, NO_FILTER));
      const times = rows.map(({ visits }) => visits[0].time);
      expect(times).toEqual(times.toSorted((a, b) => b - a));
      const pageDays = pages.flatMap(({ url, visits }) =>
        visits.map(({ time }) => url + localDate(time)),
      );
      expect(rows).toHaveLength(new Set(pageDays).size);
    }),
    RUNS,
  ));

test('after any edits, the patched index says what the rows do', () =>
  fc.assert(
    fc.asyncProperty(
      histories,
      fc.array(fc.tuple(fc.constantFrom('forget', 'undo', 'spend'), fc.nat())),
      async (pages, steps) => {
        const { store } = await storeWith(pages);
        let historyIndex = await loadIndex(store);
        const changes = [];
        store.announce = (change) => changes.push(change);
        let forgotten = [];
        for (const [step, pick] of steps) {
          const visits = await storedVisits(store);
          const visit = visits[pick % visits.length];
          if (step === 'undo' || !visit) await undoDeletion(store, forgotten);
          else if (step === 'forget') forgotten = await deleteVisits(store, [visit]);
          else
            await editHistory(store, (e) =>
              e.visits.put({ ...visit, spans: [...visit.spans, { start: 1, ms: 7 }] }),
            );
          for (const change of changes.splice(0))
            historyIndex = await patchIndex(store, historyIndex, change);
        }
        const spent = historyIndex.ids
          .flatMap((id) => listedVisits(historyIndex, id))
          .map(({ page, time, ms }) => `${page} ${time} ${ms}`);
        const stored = (await storedVisits(store)).map(
          ({ page, time, spans }) =>
            `${page} ${time} ${spans.reduce((sum, { ms }) => sum + ms, 0)}`,
        );
        expect(spent.sort()).toEqual(stored.sort());
      },
    ),
    RUNS,
  ));

test('a new rule moves pages in an index that is already loaded', async () => {
  const { store } = await storeWith([{ url: 'https://a.example/', category: 'food' }]);
  const before = await loadIndex(store);
  const rule = { id: 'r', match: { type: 'site', site: 'a.example' }, category: 'travel', at: 1 };
  await updateMeta(store, 'labelling', (labelling) => ({ ...labelling, rules: [rule] }));
  const after = await patchIndex(store, before, { blocks: [], meta: ['labelling'] });
  expect([...searchIndex(after, NO_FILTER, {}).counts.category]).toEqual([['travel', 1]]);
});
