import { expect, test } from 'vitest';
import { memoryStore } from '../../harness/memory-store';
import { seed } from '../../harness/seed';
import { storedTexts, storedVisits } from '../../harness/stored-contents';
import { unclassified } from '../../src/core/verdict';
import { deletePages } from '../../src/deletion/delete-rows';
import { preparePreview, recordVisit } from '../../src/recording/record';
import { editHistory, updateMeta } from '../../src/store/edit';
import { deleteEverything } from '../../src/store/open';
import { deletePage } from '../../src/store/pages';
import { countVisits } from '../../src/store/read-visits';
import { addTime } from '../../src/time/time-spent';
import { browse, erased, everythingIn, hold, readPage, relabel, says } from './verdicts';

const URL = 'https://kitchen.example/dal';
const dal = readPage(URL, 'Red lentils', 'Simmer the lentils with cumin.');
const correction = { category: 'health', at: 5, via: 'correction' };

async function relabelAll(store, model, category) {
  const seen = [];
  const classify = async (pages) => pages.map((page) => (seen.push(page), says(category, model)));
  await relabel(store, model, classify);
  return seen;
}

test('an edit names only the pages that it changed, so other tabs are left alone', async () => {
  const named = [];
  const store = { ...(await memoryStore()), announce: ({ pages }) => named.push(pages) };
  await browse(store, dal, 'food');
  const { page } = await browse(store, { ...dal, url: `${URL}/2` }, 'food', { view: 'second' });
  expect(named.at(-1)).toEqual([page.id]);
  await addTime(store, 'second', { start: 2e12, ms: 500 });
  expect(named.at(-1)).toEqual([]);
  await deleteEverything(store);
  expect(named.at(-1)).toBeNull();
});

test('a view that is reported again and again is one visit', async () => {
  const store = await memoryStore();
  await hold(store, dal, { view: 'one' });
  await browse(store, dal, 'food', { view: 'one' });
  await browse(store, dal, 'food', { view: 'one', reading: 'again' });
  expect(await storedVisits(store)).toMatchObject([{ time: 1e12, zoneOffset: 60 }]);
  expect(await store.db.count('pendingVisits')).toBe(0);
});

test('two tabs that open one page in the same millisecond make two visits', async () => {
  const store = await memoryStore();
  await browse(store, dal, 'food');
  await browse(store, dal, 'food');
  expect(await countVisits(store)).toBe(2);
});

test('a page is previewed as it will be stored, the user’s label included, and nothing is written', async () => {
  const store = await memoryStore();
  const { page } = await browse(store, dal, 'food');
  await editHistory(store, (e) => e.pages.put({ ...page, correction }));
  for (const url of [URL, `${URL}/new`]) {
    const pending = await hold(store, { ...dal, url }, { time: 2e12 });
    const before = await everythingIn(store);
    const preview = (await preparePreview(store, { ...dal, url }, 2e12))(says('travel'));
    expect(await everythingIn(store)).toBe(before);
    expect(preview.correction).toEqual(url === URL ? correction : null);
    expect(await recordVisit(store, pending, says('travel'))).toMatchObject({
      page: { ...preview, id: expect.any(Number) },
    });
  }
});

test('a page in a category that is never kept has no preview', async () => {
  const store = await memoryStore({ neverCategories: ['food'] });
  expect((await preparePreview(store, dal, 2e12))(says('food'))).toBeNull();
});

test('a changed page takes the new text and verdict, and keeps the user’s label', async () => {
  const store = await memoryStore();
  const { page } = await browse(store, dal, 'food');
  await editHistory(store, (e) => e.pages.put({ ...page, correction }));
  await browse(store, readPage(URL, 'For sale', 'This domain'), 'business', { time: 2e12 });
  expect(await store.db.getAll('pages')).toMatchObject([
    { title: 'For sale', verdict: { category: 'business' }, correction },
  ]);
  expect(await storedTexts(store)).toMatchObject([{ text: 'This domain' }]);
  expect(await countVisits(store)).toBe(2);
});

test('a wall on a later visit does not replace the stored article', async () => {
  const store = await memoryStore();
  await browse(store, dal, 'food');
  await browse(store, readPage(URL, 'Just a moment', '', { wall: true }), 'tools', { time: 2e12 });
  expect(await store.db.getAll('pages')).toMatchObject([{ title: 'Red lentils' }]);
  expect(await countVisits(store)).toBe(2);
});

test('a verdict for an earlier reading leaves the later one in the queue', async () => {
  const store = await memoryStore();
  const first = await hold(store, dal, { view: 'one' });
  await hold(store, { ...dal, text: 'More text' }, { view: 'one', reading: 'again' });
  expect(await recordVisit(store, first, says('food'))).toEqual({ outcome: 'superseded' });
  expect(await store.db.getAll('pendingVisits')).toMatchObject([{ page: { text: 'More text' } }]);
});

test('a password field that shows later takes the page back to site only', async () => {
  const store = await memoryStore();
  await browse(store, dal, 'food', { view: 'one' });
  const signIn = readPage(URL, 'Red lentils', 'Sign in', { passwordFields: 1 });
  await browse(store, signIn, 'food', { view: 'one', reading: 'again' });
  expect(await store.db.getAll('pages')).toMatchObject([{ url: 'https://kitchen.example/' }]);
  expect(await countVisits(store)).toBe(1);
  expect(await everythingIn(store)).not.toMatch(/lentils|cumin|\/dal/);
});

test('the queue holds no more than the site’s level allows', async () => {
  const store = await memoryStore({ siteLevels: [{ site: 'kitchen.example', level: 'title' }] });
  const pending = await hold(store, dal);
  expect(await everythingIn(store)).not.toContain('cumin');
  await recordVisit(store, pending, says('food'), 'Refined text with cumin');
  expect(await everythingIn(store)).not.toContain('cumin');
  expect(await store.db.getAll('pages')).toMatchObject([{ verdict: { keywords: ['lentils'] } }]);
});

test('a level that is lowered while a visit waits applies to it', async () => {
  const store = await memoryStore();
  const pending = await hold(store, dal);
  const siteLevels = [{ site: 'kitchen.example', level: 'never' }];
  await updateMeta(store, 'settings', (settings) => ({ ...settings, siteLevels }));
  expect(await recordVisit(store, pending, says('food'))).toEqual({ outcome: 'dropped' });
  expect(await everythingIn(store)).not.toContain('lentils');
});

test('a page in a never category leaves nothing, even if the model failed at first', async () => {
  const store = await memoryStore({ neverCategories: ['food'] });
  expect(await browse(store, dal, 'food')).toEqual({ outcome: 'dropped' });
  await recordVisit(store, await hold(store, dal), unclassified(''));
  expect(await countVisits(store)).toBe(1);
  await relabelAll(store, 'test', 'food');
  expect(await everythingIn(store)).not.toContain('kitchen');
});

test('a deleted page does not come back from its open tab or from the queue', async () => {
  const store = await memoryStore();
  const { page } = await browse(store, dal, 'food', { view: 'one' });
  await deletePages(store, [page.id]);
  expect(await hold(store, dal, { view: 'one', reading: 'again' })).toBeNull();
  const pending = await hold(store, dal);
  const emptied = await erased(store);
  expect(await recordVisit(emptied, pending, says('food'))).toEqual({ outcome: 'dropped' });
  expect(await everythingIn(emptied)).not.toContain('kitchen');
});

test('a tab that is adopted after an update keeps its visit, and its time goes on', async () => {
  const store = await memoryStore();
  await browse(store, dal, 'food', { view: 'old' });
  await browse(store, dal, 'food', { view: 'new', reading: 'adopted', time: 1e12 + 3 });
  await addTime(store, 'new', { start: 2e12, ms: 500 });
  expect(await storedVisits(store)).toMatchObject([{ time: 1e12, spans: [{ ms: 500 }] }]);
});

test('a newer model labels each page again from its text, once, and corrections stay', async () => {
  const store = await memoryStore();
  const { page } = await browse(store, dal, 'food');
  await editHistory(store, (e) => e.pages.put({ ...page, correction }));
  await browse(store, readPage('https://mail.google.com/mail', 'Inbox', ''), 'social');
  expect(await relabelAll(store, 'newer', 'home')).toMatchObject([{ url: URL, text: dal.text }]);
  expect(await store.db.get('pages', page.id)).toMatchObject({
    verdict: { category: 'home', model: 'newer' },
    correction,
  });
  expect(await relabelAll(store, 'newer', 'home')).toEqual([]);
});

test('an edit that fails leaves the history as it was', async () => {
  const store = await memoryStore();
  const { page } = await browse(store, dal, 'food');
  const before = await everythingIn(store);
  const failing = editHistory(store, (e) => {
    deletePage(e, page.id);
    throw new Error('Disk full');
  });
  await expect(failing).rejects.toThrow('Disk full');
  expect(await everythingIn(store)).toBe(before);
});

test('a site-only page that was stored while the model was down is labelled from its site later', async () => {
  const store = await memoryStore();
  const inbox = readPage('https://mail.google.com/mail', 'Inbox', 'Dear Ada');
  await relabelAll(store, 'test', 'social');
  await browse(store, inbox, 'social');
  await recordVisit(store, await hold(store, inbox, { time: 2e12 }), unclassified());
  expect(await relabelAll(store, 'test', 'social')).toMatchObject([
    { url: 'https://mail.google.com/', title: '', text: '' },
  ]);
  expect(await store.db.getAll('pages')).toMatchObject([{ verdict: { category: 'social' } }]);
  expect(await countVisits(store)).toBe(2);
});

test.each(['title', 'site'])(
  'a newer model leaves a verdict from text that the level %s did not keep',
  async (level) => {
    const store = await memoryStore({ siteLevels: [{ site: 'kitchen.example', level }] });
    await browse(store, dal, 'food');
    await relabel(store, 'newer', async (pages) =>
      pages.map(() => says('games', 'newer', 'title')),
    );
    expect(await store.db.getAll('pages')).toMatchObject([
      { verdict: { category: 'food', source: 'text' } },
    ]);
  },
);

test('a visit names the one that led to it, unless either end is site-only', async () => {
  const store = await memoryStore();
  const urls = {
    search: 'https://find.example/?q=dal',
    dal: URL,
    next: `${URL}/2`,
    mail: 'https://mail.google.com/',
    last: `${URL}/3`,
  };
  let [time, referrer] = [1e12, undefined];
  for (const [view, url] of Object.entries(urls)) {
    await browse(store, { ...dal, url }, 'food', { view, time: time++, referrer });
    referrer = { view, by: 'link' };
  }
  expect((await storedVisits(store)).map((visit) => visit.referrer)).toEqual([
    undefined,
    { view: 'search', by: 'search' },
    { view: 'dal', by: 'link' },
    undefined,
    undefined,
  ]);
});

test('a visit that is deleted while its second report waits stays deleted', async () => {
  const store = await memoryStore();
  const { page } = await browse(store, dal, 'food', { view: 'one' });
  const again = await hold(store, dal, { view: 'one', reading: 'again' });
  await deletePages(store, [page.id]);
  expect(await recordVisit(store, again, says('food'))).toEqual({ outcome: 'dropped' });
  expect(await everythingIn(store)).not.toContain('kitchen');
});

test.each([
  ['sure', {}, 'gambling', 0],
  ['only guessing', {}, 'unsure', 1],
  ['sure, of a starred page', { starred: true }, 'gambling', 1],
])('a newer model that is %s of a never-category', async (_, fields, category, left) => {
  const store = await memoryStore({ neverCategories: ['gambling'] });
  await seed(store, [{ url: URL, text: 'Dal', ...fields }]);
  const { verdict, vector } = says('gambling', 'newer');
  await relabel(store, 'newer', async () => [{ verdict: { ...verdict, category }, vector }]);
  expect(await store.db.count('pages')).toBe(left);
});
