import { expect, test } from 'vitest';
import { memoryStore } from '../../harness/memory-store';
import { seed } from '../../harness/seed';
import { finish } from '../../harness/steps';
import { storedVisits } from '../../harness/stored-contents';
import { plainPage, type PageText } from '../../src/core/page-text';
import { unclassified } from '../../src/core/verdict';
import { finishReading, queueImported, startImport } from '../../src/import/enqueue';
import { recordImports } from '../../src/import/record-batch';
import { laterCorrection } from '../../src/labels/merge';
import { matchText, withRule } from '../../src/labels/rule-changes';
import { changeLabelling } from '../../src/learning/change-labelling';
import { correct } from '../../src/learning/corrections';
import { needsRetraining } from '../../src/learning/retraining';
import { offersFor, effectsOf } from '../../src/learning/rule-effects';
import { enqueueVisit } from '../../src/recording/enqueue';
import { recordVisit } from '../../src/recording/record';
import { countVisits } from '../../src/store/read-visits';
import type { Store } from '../../src/store/store';
import { relabel } from '../recording/verdicts';
import { about, labelsOf, noModel, retrained, SITES } from './stored-labels';

const URLS = ['a.test/0', 'a.test/1', 'a.test/2', 'ruled.test/3', 'b.test/4'].map(
  (url) => `https://${url}`,
);

/** A newer model, with other verdicts and its vectors in another space. */
function newer({ url }: PageText) {
  const page = URLS.indexOf(url);
  return {
    verdict: { ...unclassified('newer').verdict, source: 'title', category: 'games' as const },
    vector: Int8Array.from(about(page < 3 ? 7 : 8, page)),
  };
}
const classify = (pages: PageText[]) => Promise.resolve(pages.map(newer));

async function labelledHistory(): Promise<Store> {
  const store = await memoryStore();
  await seed(
    store,
    URLS.map((url, page) => ({
      url,
      title: 'A title',
      vector: about(page < 3 ? 0 : 1, page),
      visits: [1000],
    })),
  );
  await correct(store, [0, 1], 'food');
  await changeLabelling(
    store,
    withRule({ type: 'site', site: 'ruled.test' }, { category: 'arts' }),
  );
  await retrained(store, noModel);
  return store;
}
const SETTLED = ['user:food', 'user:food', 'learned:food', 'rule:arts'];

test('corrections, rules and what they taught outlive re-labelling by a newer model', async () => {
  const store = await labelledHistory();
  await relabel(store, 'newer', classify);
  expect(await needsRetraining(store)).toBe(true);
  await retrained(store, noModel);
  expect(await labelsOf(store)).toEqual([...SETTLED, 'model:games']);
});

test('they outlive importing the same pages, with old visits and new', async () => {
  const store = await labelledHistory();
  const job = await startImport(store, 'again.csv');
  const how = { title: 'Another title', zoneOffset: 0, transition: 'link' } as const;
  await finish(
    queueImported(
      store,
      job,
      URLS.flatMap((url) => [1000, 9e6].map((time) => ({ url, time, ...how }))),
    ),
  );
  await finishReading(store, job);
  await finish(recordImports(store, classify));
  expect(await countVisits(store)).toBe(2 * URLS.length);
  expect(await labelsOf(store)).toEqual([...SETTLED, 'model:news']);
});

test('a correction outlives another visit to its page', async () => {
  const store = await labelledHistory();
  const page = plainPage(URLS[0]!, 'Rewritten', 'Now about something else');
  const [known] = await storedVisits(store);
  const held = await enqueueVisit(store, {
    page,
    reading: 'first',
    visit: { ...known!, time: 9e6, view: 'second-view' },
  });
  await recordVisit(store, held!, newer(page));
  expect((await store.db.get('pages', 0))?.verdict.category).toBe('games');
  expect((await labelsOf(store))[0]).toBe('user:food');
});

test('an undo gives each page what it had, and is later than any copy of what it undid', async () => {
  const store = await labelledHistory();
  const before = await labelsOf(store);
  const undo = await correct(store, [0, 3, 4, 99], 'jobs');
  const copy = (await store.db.get('pages', 4))!.correction;
  await undo();
  expect(await labelsOf(store)).toEqual(before);
  expect(laterCorrection(copy, (await store.db.get('pages', 4))!.correction)?.category).toBeNull();
});

test('an undo leaves a label that was given since', async () => {
  const store = await labelledHistory();
  const undo = await correct(store, [4], 'jobs');
  await correct(store, [4], 'home');
  await undo();
  expect((await labelsOf(store))[4]).toBe('user:home');
});

test('a correction offers its path and site, with the pages that would really change', async () => {
  const store = await memoryStore();
  await seed(store, [
    { url: 'https://www.reddit.com/r/rust/comments/1' },
    { url: 'https://www.reddit.com/r/rust/comments/2' },
    { url: 'https://old.reddit.com/r/rust/top' },
    { url: 'https://www.reddit.com/r/rust/wiki', category: 'programming' },
    { url: 'https://www.reddit.com/r/rust/jobs' },
    { url: 'https://www.reddit.com/r/rustic' },
    { url: 'https://a.test/one-long-story' },
  ]);
  await correct(store, [0], 'programming');
  await correct(store, [4], 'jobs');
  const pages = await store.db.getAll('pages');
  const offered = async (...ids: number[]) =>
    (
      await offersFor(
        store,
        ids.map((id) => pages[id]!),
        { category: 'programming' },
        SITES,
      )
    ).map(({ match, changed, sweeping }) => [matchText(match), changed, sweeping]);

  expect(await offered(0)).toEqual([
    ['reddit.com/r/rust/comments', 1, false],
    ['reddit.com/r/rust', 2, false],
    ['reddit.com', 3, true],
  ]);
  expect(await offered(0, 5)).toEqual([['reddit.com', 3, true]]);
  expect(await offered(6)).toEqual([['a.test', 1, false]]);
  expect(await offered(0, 6)).toEqual([]);
});

test('narrowing a rule counts the pages that it lets go', async () => {
  const store = await labelledHistory();
  await changeLabelling(
    store,
    withRule({ type: 'site', site: 'b.test' }, { category: 'home' }, 'mine'),
  );
  const narrower = { type: 'path', site: 'b.test', prefix: '/other' } as const;
  expect(await effectsOf(store, [narrower], { category: 'home' }, 'mine')).toMatchObject([
    { matched: 0, changed: 1 },
  ]);
});

test('a rule that changes only the topic counts its pages', async () => {
  const store = await memoryStore();
  await seed(store, [
    { url: 'https://a.test/1', category: 'sports', topic: 'sports/golf' },
    { url: 'https://a.test/2', category: 'sports', topic: 'sports/tennis' },
  ]);
  const changed = async (topic?) =>
    (await effectsOf(store, [{ type: 'site', site: 'a.test' }], { category: 'sports', topic }))[0]
      .changed;
  expect([await changed(), await changed('sports/golf'), await changed('none')]).toEqual([0, 1, 2]);
});
