import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { memoryStore } from '../../harness/memory-store';
import { seed } from '../../harness/seed';
import { finish } from '../../harness/steps';
import { storedTexts, storedVisits } from '../../harness/stored-contents';
import { dayOf, HOUR, DAY } from '../../src/core/calendar';
import { answerClearing, followRemoval } from '../../src/deletion/browser-deletions';
import { deleteVisits, undoDeletion } from '../../src/deletion/delete-rows';
import { countExcess, purge } from '../../src/deletion/purge';
import { applyRetention, olderThan } from '../../src/deletion/retention';
import { countSelected, deleteSelected } from '../../src/deletion/selection';
import { queueImported, startImport } from '../../src/import/enqueue';
import { runStoredJobs } from '../../src/jobs/stored-jobs';
import { parseFilter } from '../../src/search/filter';
import { searchIndex } from '../../src/search/find';
import { loadIndex } from '../../src/search/history-index';
import { listByDay } from '../../src/search/listing';
import { cosinesTo, loadVectors } from '../../src/search/similarity';
import { updateMeta } from '../../src/store/edit';
import { readMeta } from '../../src/store/meta';
import { setStarred } from '../../src/store/stars';
import { browse, everythingIn, hold, readPage } from '../recording/verdicts';

const NOW = 1.8e12;
const daysAgo = (days) => NOW - days * DAY;
const urls = async ({ db }) => (await db.getAll('pages')).map(({ url }) => url).sort();
const times = async ({ db }) => (await storedVisits({ db })).map(({ time }) => time).sort();

const SECRET = {
  url: 'https://docs.a.example/pathword',
  title: 'Titleword',
  text: 'textword',
  keywords: ['textword', 'titleword'],
  vector: [77],
  category: 'food',
  visits: [1_000, 2_000],
};
const OTHER = { url: 'https://b.example/', title: 'Other', text: 'stays', visits: [9_000] };

/** The secret site is stored, waits as a live visit, and waits as an imported one. */
async function withSecret(settings = {}) {
  const store = await memoryStore();
  await seed(store, [SECRET, OTHER]);
  await hold(store, readPage(`${SECRET.url}2`, SECRET.title, SECRET.text), { time: 3_000 });
  const row = { url: `${SECRET.url}3`, title: SECRET.title, time: 4_000 };
  await finish(queueImported(store, await startImport(store, 'file'), [row]));
  await updateMeta(store, 'settings', (usual) => ({ ...usual, ...settings }));
  return store;
}

async function wordsLeft(store) {
  const stored = await everythingIn(store);
  return ['pathword', 'titleword', 'textword', 'docs.a', '"0":77', 'stays'].filter((word) =>
    stored.includes(word),
  );
}

test.each([
  ['purging', (store) => purge(store, ['a.example'])],
  ['deleting', (store) => deleteSelected(store, { by: 'site', site: 'a.example' })],
])('%s a site takes its translated and archived pages', async (_, job) => {
  const store = await memoryStore();
  const stays = 'https://web.archive.org/web/2020/https://b.example/';
  const wrapped = [
    'https://docs-a-example.translate.goog/page?_x_tr_tl=de',
    'https://web.archive.org/web/2020/https://a.example/page',
    'https://r.jina.ai/https://a.example/page',
    // As an earlier release stored it.
    'https://www.google.com/url?q=https://a.example/page',
  ];
  await seed(
    store,
    [stays, ...wrapped].map((url) => ({ url })),
  );
  await hold(store, readPage(`${wrapped[1]}2`, 'Title', 'Text'), { time: 3_000 });
  const siteLevels = [{ site: 'a.example', level: 'never' }];
  await updateMeta(store, 'settings', (usual) => ({ ...usual, siteLevels }));
  await finish(job(store));
  expect(await urls(store)).toEqual([stays]);
  expect(await store.db.count('pendingVisits')).toBe(0);
});

describe('purging', () => {
  test.each([
    ['text', ['pathword', 'titleword', 'textword', 'docs.a', '"0":77', 'stays']],
    ['title', ['pathword', 'titleword', 'docs.a', 'stays']],
    ['site', ['docs.a', 'stays']],
    ['never', ['stays']],
  ])('to %s leaves only what that level keeps, in the queue too', async (level, left) => {
    const store = await withSecret({ siteLevels: [{ site: 'a.example', level }] });
    expect([...(await countExcess(store, ['a.example']))]).toEqual(
      level === 'text' ? [] : [[level, 1]],
    );
    await finish(purge(store, ['a.example']));
    expect(await wordsLeft(store)).toEqual(left);
    expect((await countExcess(store, 'all')).size).toBe(0);
    expect(await times(store)).toHaveLength(level === 'never' ? 1 : 3);
    expect((await readMeta(store, 'imports'))[0].waiting).toBe(level === 'never' ? 0 : 1);
  });

  test('leaves alone a site that the user chose not to purge', async () => {
    const store = await withSecret({ onlyListedSites: true });
    await finish(purge(store, ['a.example']));
    expect(await urls(store)).toEqual([OTHER.url]);
  });

  test('to the site keeps every visit and its time spent, under the user’s category', async () => {
    const page = fc.record({
      category: fc.constantFrom('food', 'news'),
      corrected: fc.constantFrom(null, 'travel'),
      at: fc.uniqueArray(fc.nat(5), { minLength: 1 }),
    });
    const property = fc.asyncProperty(fc.array(page, { maxLength: 6 }), async (pages) => {
      const store = await memoryStore({ siteLevels: [{ site: 'a.example', level: 'site' }] });
      await seed(
        store,
        pages.map(({ category, corrected, at }, index) => ({
          url: `https://a.example/${index || ''}`,
          category,
          correction: corrected && { category: corrected, at: 1, via: 'correction' },
          visits: at.map((time) => ({ time, spans: [{ start: time, ms: 10 }] })),
        })),
      );
      await finish(purge(store, 'all'));
      const stored = new Map((await store.db.getAll('pages')).map((each) => [each.id, each]));
      const filed = (await storedVisits(store)).map(
        ({ page: id, spans }) => `${stored.get(id).verdict.category} ${spans[0].ms}`,
      );
      const expected = pages.flatMap((p) => p.at.map(() => `${p.corrected ?? p.category} 10`));
      expect(filed.sort()).toEqual(expected.sort());
      expect(stored.size).toBe(new Set(expected).size);
    });
    await fc.assert(property, { seed: 4, numRuns: 40 });
  });
});

describe('deleting', () => {
  test.each([
    { by: 'site', site: 'a.example' },
    { by: 'period', from: 1_000, to: 9_000 },
  ])('by $by leaves nothing of it, in the queue either', async (selection) => {
    const store = await withSecret();
    expect(await countSelected(store, selection)).toBe(2);
    await finish(deleteSelected(store, selection));
    expect(await wordsLeft(store)).toEqual(['stays']);
  });

  test('by category goes by the user’s label, also where the category is hidden', async () => {
    const store = await memoryStore();
    const correction = (category) => ({ category, at: 1, via: 'correction' });
    await seed(store, [
      { url: 'https://a.example/1', category: 'food' },
      { url: 'https://a.example/2', category: 'news', correction: correction('food') },
      { url: 'https://a.example/3', category: 'food', correction: correction('news') },
    ]);
    const edits = [{ id: 'food', hidden: true, at: 1 }];
    await updateMeta(store, 'labelling', (labelling) => ({ ...labelling, edits }));
    await finish(deleteSelected(store, { by: 'category', category: 'food' }));
    expect(await urls(store)).toEqual(['https://a.example/3']);
  });

  test('a period takes the text read and the time spent then from a page that stays', async () => {
    const store = await memoryStore();
    const earlier = { time: 100, spans: [{ start: 100, ms: 900 }] };
    await seed(store, [{ ...SECRET, visits: [earlier, 600] }]);
    await finish(deleteSelected(store, { by: 'period', from: 500, to: 700 }));
    expect(await wordsLeft(store)).toEqual(['pathword', 'titleword', 'docs.a']);
    expect(await store.db.getAll('pages')).toMatchObject([{ readAt: 100 }]);
    expect((await storedVisits(store)).map(({ spans }) => spans)).toEqual([
      [
        { start: 100, ms: 400 },
        { start: 700, ms: 300 },
      ],
    ]);
  });
});

describe('deleting a later visit', () => {
  const url = 'https://news.example/';
  const pageOf = async ({ db }) => ({
    ...(await db.getAll('pages'))[0],
    text: (await storedTexts({ db }))[0]?.text,
  });

  test.each([
    ['changed', readPage(url, 'Laterword', 'laterword'), 'sports'],
    ['stayed the same', readPage(url, 'Soup', 'Lentils'), 'food'],
  ])('leaves a page that %s as it was yesterday', async (_, later, category) => {
    const store = await memoryStore();
    await browse(store, readPage(url, 'Soup', 'Lentils'), 'food', { time: daysAgo(1) });
    const yesterday = await pageOf(store);
    await browse(store, later, category, { time: NOW });
    await finish(deleteSelected(store, { by: 'period', from: NOW - HOUR, to: Infinity }));
    expect(await pageOf(store)).toMatchObject(yesterday);
    expect(await everythingIn(store)).not.toContain('laterword');
  });
});

describe('deleting rows', () => {
  test('an undo brings the vector back, so search by meaning finds the page', async () => {
    const store = await memoryStore();
    const [page] = await seed(store, [{ ...SECRET, vector: [127] }]);
    const deleted = await deleteVisits(
      store,
      SECRET.visits.map((time) => ({ page, time })),
    );
    const embedding = { model: 'test', vector: Int8Array.of(127, ...Array(127).fill(0)) };
    const found = async () =>
      [...cosinesTo(embedding, await loadVectors(store))].flatMap((cosine, id) =>
        cosine ? id : [],
      );
    expect(await found()).toEqual([]);
    await undoDeletion(store, deleted);
    expect(await found()).toEqual([page]);
  });

  test('from a mark in the overview, a row shows that period, and only what lies in it goes', async () => {
    const store = await memoryStore();
    const [monday, wednesday] = [9, 11].map((day) => new Date(2026, 2, day, 10).getTime());
    const spans = [
      { start: monday, ms: 5_000 },
      { start: wednesday, ms: 2_000 },
    ];
    const reopened = wednesday + HOUR;
    await seed(store, [
      {
        ...SECRET,
        visits: [
          { time: monday, spans },
          { time: reopened, spans: [{ start: reopened, ms: 700 }] },
        ],
      },
    ]);
    const before = await storedVisits(store);
    const filter = parseFilter('from=2026-03-11&to=2026-03-11&active=1');
    const [heading, ...rows] = listByDay(searchIndex(await loadIndex(store), filter, {}));
    expect(heading.day).toBe(dayOf(wednesday));
    expect(rows).toMatchObject([
      {
        visits: [
          { shownAt: reopened, ms: 700 },
          { shownAt: wednesday, ms: 2_000 },
        ],
      },
    ]);

    const deleted = await deleteVisits(store, rows[0].visits);
    expect(await storedVisits(store)).toMatchObject([{ time: monday, spans: [spans[0]] }]);
    await undoDeletion(store, deleted);
    expect(await storedVisits(store)).toEqual(before);
  });
});

describe('retention', () => {
  const pages = [
    { ...SECRET, visits: [daysAgo(40)] },
    { ...OTHER, visits: [daysAgo(40), daysAgo(2)] },
  ];

  test.each([
    [{}, ['pathword', 'titleword', 'textword', 'docs.a', '"0":77', 'stays'], 3],
    [{ keepTextDays: 30 }, ['pathword', 'titleword', 'docs.a', '"0":77', 'stays'], 3],
    [{ keepVisitsDays: 30 }, ['stays'], 1],
  ])('%o', async (settings, left, visits) => {
    const store = await memoryStore(settings);
    await seed(store, pages);
    await finish(applyRetention(store, NOW));
    expect(await wordsLeft(store)).toEqual(left);
    expect(await times(store)).toHaveLength(visits);
  });

  test('takes nothing of a starred page, until it loses its star', async () => {
    const store = await memoryStore({ keepTextDays: 30, keepVisitsDays: 30 });
    const visits = [{ time: daysAgo(40), spans: [{ start: daysAgo(40), ms: 5_000 }] }];
    const ids = await seed(store, [{ ...SECRET, visits }]);
    await setStarred(store, ids, true);
    const before = await everythingIn(store);
    expect(await countSelected(store, olderThan(30, NOW))).toBe(0);
    await finish(applyRetention(store, NOW));
    expect(await everythingIn(store)).toEqual(before);
    await setStarred(store, ids, false);
    await finish(applyRetention(store, NOW));
    expect(await urls(store)).toEqual([]);
  });

  test('leaves a starred page to a deletion by period', async () => {
    const store = await memoryStore();
    await seed(store, [{ ...SECRET, starred: true }]);
    await finish(deleteSelected(store, { by: 'period', from: 0, to: NOW }));
    expect(await urls(store)).toEqual([]);
  });
});

describe('following the browser', () => {
  const follow = async (pages, removed, left = []) => {
    const store = await memoryStore();
    await updateMeta(store, 'settings', (usual) => ({ ...usual, deviceName: 'Laptop' }));
    await seed(store, pages);
    await followRemoval(store, removed, async () => left, NOW);
    return urls(store);
  };
  const url = 'https://a.example/p';

  test('deletes a page seen in the last 60 days, and no older one', async () => {
    expect(await follow([{ url, visits: [daysAgo(59)] }], [`${url}?utm_id=1`])).toEqual([]);
    expect(await follow([{ url, visits: [daysAgo(61)] }], [url])).toEqual([url]);
  });

  test.each([{ source: 'imported' }, { device: 'Phone' }, { restored: true }])(
    'takes it for expiry where the only recent visit is %o',
    async (elsewhere) => {
      const visits = [daysAgo(91), { time: daysAgo(1), ...elsewhere }];
      expect(await follow([{ url, visits }], [url])).toEqual([url]);
    },
  );

  test('drops a live visit that still waits, and no import of an address that expired', async () => {
    const store = await withSecret();
    await followRemoval(
      store,
      [`${SECRET.url}2`, `${SECRET.url}3`],
      async () => [SECRET.url],
      5_000,
    );
    expect(await everythingIn(store)).not.toContain('pathword2');
    expect(await everythingIn(store)).toContain('pathword3');
  });

  test('keeps a page when only an old spelling of its address expired', async () => {
    expect(await follow([{ url, visits: [NOW] }], [`${url}#old`], [`${url}#new`])).toEqual([url]);
  });

  test('deletes a site-only page with the last of its site’s addresses', async () => {
    const site = [{ url: 'https://a.example/', level: 'site', visits: [NOW] }];
    expect(await follow(site, [url], [`${url}2`])).toHaveLength(1);
    expect(await follow(site, [url])).toEqual([]);
  });

  test.each([
    ['follow', [9_000]],
    ['keep', [1_000, 2_000, 9_000]],
  ])('the answer “%s” to a clearing spares later visits', async (answer, left) => {
    const store = await withSecret();
    await updateMeta(store, 'browserClearedAt', () => 5_000);
    await answerClearing(store, answer);
    await runStoredJobs(store, ({ target }) => deleteSelected(store, target));
    expect(await times(store)).toEqual(left);
    expect(await readMeta(store, 'browserClearedAt')).toBeNull();
  });
});
