import fc from 'fast-check';
import { describe, expect, test, vi } from 'vitest';
import { memoryStore } from '../../harness/memory-store';
import { seed } from '../../harness/seed';
import { finish } from '../../harness/steps';
import { storedVisits } from '../../harness/stored-contents';
import { deleteVisits, undoDeletion } from '../../src/deletion/delete-rows';
import { purge } from '../../src/deletion/purge';
import { countSelected } from '../../src/deletion/selection';
import { factsOf, labelResolver } from '../../src/labels/resolve';
import { updateContext, updateContextOf } from '../../src/learning/context/update';
import { correct } from '../../src/learning/corrections';
import { recordVisit } from '../../src/recording/record';
import { editHistory, updateMeta } from '../../src/store/edit';
import { readMeta } from '../../src/store/meta';
import { readPages } from '../../src/store/reads';
import { MARCH, MINUTE } from '../backup/histories';
import { rowsOf } from '../export/exported';
import { hold, readPage, relabel, says } from '../recording/verdicts';

// These tests are about what is read and when, so fitting the weights again must not move them.
vi.mock('../../models/context.json', () => ({
  default: {
    before: 4,
    after: 4,
    minutes: 12,
    decay: 0.5,
    referrer: 2,
    ownSearch: 2,
    result: 2,
    sameSite: 3,
    sharedWord: 4,
    hub: 0.4,
    site: 20,
    power: 1,
    slope: 0.9,
    odds: 1.2,
  },
}));

const at = (...minutes) => minutes.map((minute) => MARCH + minute * MINUTE);
const WEAK = {
  category: 'unsure',
  confidence: 0.2,
  ranked: ['arts', 'food', 'health'].map((category) => ({ category, score: 0.2 })),
};
const weak = (url, ...minutes) => ({ url, ...WEAK, visits: at(...minutes) });
const strong = (url, category, ...minutes) => ({ url, category, visits: at(...minutes) });
const SEARCH = { ...strong('https://find.example/search?q=dal', 'food', 0), topic: 'food/recipes' };
const RESULT = weak('https://pot.example/7', 1);

async function storeOf(pages, settings = {}) {
  const store = await memoryStore(settings);
  await seed(store, pages);
  await finish(updateContext(store));
  return store;
}

/** A page's label, once the queue of changes is empty. */
async function labelOf(store, id) {
  await finish(updateContext(store));
  const [page] = await readPages(store, [id]);
  const { category, topic, basis } = labelResolver(await readMeta(store, 'labelling'))(
    factsOf(page),
  );
  return `${category} ${topic} ${basis}`;
}
const [UNSURE, BY_SEARCH] = ['unsure null page', 'food food/recipes search'];

const visitsOf = async (store, id) => (await storedVisits(store)).filter(({ page }) => page === id);
const contextsOf = async (store) => (await store.db.getAll('pages')).map(({ context }) => context);

describe('a weak page', () => {
  test('leans on the search before it, for as long as that visit is kept', async () => {
    const store = await storeOf([SEARCH, RESULT]);
    expect(await labelOf(store, 1)).toBe(BY_SEARCH);
    expect((await readPages(store, [1]))[0].verdict).toMatchObject(WEAK);
    const deleted = await deleteVisits(store, await visitsOf(store, 0));
    expect(await labelOf(store, 1)).toBe(UNSURE);
    await undoDeletion(store, deleted);
    expect(await labelOf(store, 1)).toBe(BY_SEARCH);
  });

  test.each([{}, { restored: true }])(
    'leans on the page that linked to it, over those between %j',
    async (origin) => {
      const store = await storeOf([
        {
          ...strong('https://a.example/', 'food'),
          visits: [{ time: MARCH, view: 'a', ...origin }],
        },
        ...[1, 2, 3, 4, 5].map((minute) => strong(`https://b.example/${minute}`, 'games', minute)),
        {
          ...RESULT,
          visits: [{ time: at(50)[0], referrer: { view: 'a', by: 'opener' }, ...origin }],
        },
      ]);
      expect(await labelOf(store, 6)).toBe('food null referrer');
      await deleteVisits(store, await visitsOf(store, 0));
      expect(await labelOf(store, 6)).toBe(UNSURE);
    },
  );

  test("leans on the user's other pages in its channel, and not on the rest of the site", async () => {
    const thread = (path, index) => strong(`https://forum.example/r/${path}`, 'food', 1000 * index);
    const store = await storeOf([
      weak('https://forum.example/r/Dal/1', -1000),
      weak('https://forum.example/r/Da/1', -2000),
      ...['Dal/2', 'Dal/3', 'Dal/4'].map(thread),
    ]);
    expect([await labelOf(store, 0), await labelOf(store, 1)]).toEqual([
      'food null site_pages',
      UNSURE,
    ]);
    for (const id of [2, 3, 4]) await deleteVisits(store, await visitsOf(store, id));
    expect(await labelOf(store, 0)).toBe(UNSURE);
  });

  test('stops leaning on a page that the user has corrected, and follows a new model', async () => {
    const store = await storeOf([SEARCH, RESULT]);
    const undo = await correct(store, [0], 'games');
    expect(await labelOf(store, 1)).toBe(UNSURE);
    await undo();
    await relabel(store, 'newer', async (pages) =>
      pages.map(({ url }) => {
        const result = says('health', 'newer');
        return url === RESULT.url ? { ...result, verdict: { ...result.verdict, ...WEAK } } : result;
      }),
    );
    expect(await labelOf(store, 1)).toBe('health null search');
  });

  test('has no neighbours in a file without times', async () => {
    const bookmarks = Array.from({ length: 12 }, (_, n) =>
      strong(`https://${n}.example/`, 'food', 1),
    );
    expect(await labelOf(await storeOf([RESULT, ...bookmarks]), 0)).toBe(UNSURE);
  });

  test('has its context once its live visit is stored, and keeps it when opened days later', async () => {
    const store = await storeOf([SEARCH]);
    const open = async (time, said) => {
      const pending = await hold(store, readPage(RESULT.url, 'Seven', 'Loading'), { time });
      const result = says('food');
      const { page } = await recordVisit(store, pending, {
        ...result,
        verdict: { ...result.verdict, ...said },
      });
      await updateContextOf(store, page, time);
      return (await contextsOf(store))[1]?.basis;
    };
    expect(await open(at(1)[0], WEAK)).toBe('search');
    expect(await open(at(5000)[0], WEAK)).toBe('search');
    expect(await open(at(9000)[0], {})).toBeUndefined();
  });
});

describe('privacy', () => {
  test.each([
    ['site-only', { ...SEARCH, url: 'https://find.example/', level: 'site' }],
    ['private', { ...SEARCH, url: 'https://mail.google.com/search?q=dal' }],
  ])('a %s page gives no context', async (_, page) => {
    expect(await labelOf(await storeOf([page, RESULT]), 1)).toBe(UNSURE);
  });

  test.each(['find.example', 'pot.example'])(
    'cutting %s to its site leaves no context',
    async (site) => {
      const store = await storeOf([SEARCH, RESULT], { siteLevels: [{ site, level: 'site' }] });
      await finish(purge(store, [site]));
      expect(JSON.stringify(await store.db.getAll('contextChanges'))).not.toContain(site);
      await finish(updateContext(store));
      const pages = await store.db.getAll('pages');
      expect(pages.map(({ context, verdict }) => context ?? verdict.category).sort()).toEqual([
        'food',
        'unsure',
      ]);
    },
  );

  test('context never gives a category that is never kept', async () => {
    expect(await labelOf(await storeOf([SEARCH, RESULT], { neverCategories: ['food'] }), 1)).toBe(
      UNSURE,
    );
  });

  test('context cannot take a page out of a guarded or deleted category, but can put it in one', async () => {
    const doubtful = { ...RESULT, category: 'health', ranked: WEAK.ranked.toReversed() };
    const moved = await storeOf([SEARCH, doubtful]);
    expect(await labelOf(moved, 1)).toBe(BY_SEARCH);
    expect(await rowsOf(moved)).toHaveLength(1);
    expect(await countSelected(moved, { by: 'category', category: 'health' })).toBe(1);

    const inferred = await storeOf([{ ...SEARCH, category: 'health', topic: null }, RESULT]);
    const rule = { id: 'r', match: { type: 'site', site: 'pot.example' }, category: 'arts', at: 1 };
    expect((await rowsOf(inferred, { included: ['health'] }))[1]).toMatchObject({
      category: 'health',
      labelled_by: 'model',
      basis: 'search',
      model_category: 'unsure',
    });
    await updateMeta(inferred, 'labelling', (usual) => ({ ...usual, rules: [rule] }));
    expect(await rowsOf(inferred)).toEqual([]);
  });
});

describe('the cache', () => {
  const page = fc.record({
    site: fc.nat(5),
    category: fc.constantFrom('food', 'health', null, null),
    visits: fc.uniqueArray(fc.record({ minute: fc.nat(240), led: fc.nat(15) }), {
      minLength: 1,
      maxLength: 2,
      selector: ({ minute }) => minute,
    }),
  });
  const histories = fc.array(page, { minLength: 10, maxLength: 16 }).map((pages) =>
    pages.map(({ site, category, visits }, id) => ({
      url: `https://site${site}.example/${id}`,
      ...(category ? { category } : WEAK),
      visits: visits.map(({ minute, led }, index) => ({
        time: at(minute)[0],
        view: `${id} ${index}`,
        referrer: { view: `${led} 0`, by: 'link' },
      })),
    })),
  );

  test('is after each deletion what it would be had the visit never been made', async () => {
    let labelled = 0;
    await fc.assert(
      fc.asyncProperty(
        histories,
        fc.array(fc.nat(), { minLength: 3, maxLength: 3 }),
        async (pages, picks) => {
          const store = await storeOf(pages);
          for (const pick of picks) {
            const visits = await storedVisits(store);
            await deleteVisits(store, visits.splice(pick % visits.length, 1));
            await finish(updateContext(store));
            const left = pages
              .map((each, id) => ({
                ...each,
                visits: visits
                  .filter(({ page }) => page === id)
                  .map(({ time, view, referrer }) => ({ time, view, referrer })),
              }))
              .filter((each) => each.visits.length > 0);
            const contexts = await contextsOf(store);
            expect(contexts).toEqual(await contextsOf(await storeOf(left)));
            labelled += contexts.filter(Boolean).length;
          }
        },
      ),
      { seed: 3, numRuns: 15 },
    );
    expect(labelled).toBeGreaterThan(50);
  });

  test('goes on after an interruption, and does not start again', async () => {
    const pairs = Array.from({ length: 140 }, (_, n) => [
      strong(`https://a${n}.example/`, 'food', 100 * n),
      weak(`https://b${n}.example/`, 100 * n + 1),
    ]);
    const store = await memoryStore();
    await seed(store, pairs.flat());
    let steps = 0;
    while ((await store.db.count('contextChanges')) > 0 && steps++ < 9) {
      await updateContext(store)[Symbol.asyncIterator]().next();
    }
    expect(steps).toBe(3);
    expect((await contextsOf(store)).filter(Boolean)).toHaveLength(140);
  });

  test('is left alone by time spent', async () => {
    const store = await storeOf([SEARCH, RESULT]);
    const [visit] = await visitsOf(store, 0);
    await editHistory(store, (e) => e.visits.put({ ...visit, spans: [{ start: MARCH, ms: 9 }] }));
    expect(await store.db.count('contextChanges')).toBe(0);
  });
});
