import { expect, test } from 'vitest';
import { memoryStore } from '../../harness/memory-store';
import { finish } from '../../harness/steps';
import { storedVisits } from '../../harness/stored-contents';
import { unclassified } from '../../src/core/verdict';
import { importBrowserHistory } from '../../src/import/browser-history';
import { cancelImport, ROWS_AT_ONCE, startImport } from '../../src/import/enqueue';
import { importFile } from '../../src/import/import-file';
import { readFile } from '../../src/import/read-file';
import { recordImports } from '../../src/import/record-batch';
import { IMPORT_LIMITS } from '../../src/import/rows';
import { claim } from '../../src/jobs/scheduler';
import { updateMeta } from '../../src/store/edit';
import { readMeta } from '../../src/store/meta';
import { countVisits } from '../../src/store/read-visits';
import { chromeHistory, FIREFOX_WALK, SITE, START } from './databases';
import { BREAD, HOME, SAMPLES } from './samples';

const fileOf = (content, lastModified = 1.6e12) => new File([content], 'history', { lastModified });
const latestJob = async (store) => (await readMeta(store, 'imports'))[0];

async function labelled(store) {
  await finish(recordImports(store, async (pages) => pages.map(() => unclassified('test'))));
  return latestJob(store);
}

async function imported(store, file) {
  await importFile(store, typeof file === 'string' ? fileOf(file) : file);
  return labelled(store);
}

test('the same visits add nothing, whichever format they come in', async () => {
  const store = await memoryStore();
  const [first, ...others] = Object.values(SAMPLES);
  expect(await imported(store, first)).toMatchObject({ added: 2, known: 0, waiting: 0 });
  const withoutSeconds = `url,date\n${BREAD.url},2023-11-14 22:14Z\n${HOME.url},2023-11-14 22:13Z`;
  for (const content of [...others, withoutSeconds]) {
    expect(await imported(store, content)).toMatchObject({ added: 0, known: 2 });
  }
  const later = `url,date\n${BREAD.url},2023-11-14 22:15Z\n${HOME.url},2023-11-14 22:12Z`;
  expect(await imported(store, later)).toMatchObject({ added: 2, known: 0 });
});

test('every row is counted once, and a skipped one with its reason', async () => {
  const store = await memoryStore({ siteLevels: [{ site: 'secret.example', level: 'never' }] });
  const rows = ['https://a.com/,2023-01-01', 'javascript:alert(1),2023-01-01', ',2023-01-01'];
  rows.push(
    'https://a.com/,never',
    'https://a.com/,2099-01-01',
    'https://secret.example/,2023-01-01',
  );
  const job = await imported(store, `url,date\n${rows.join('\n')}`);
  expect(job.added).toBe(1);
  expect(job.skipped).toEqual({ address: 1, noAddress: 1, badTime: 1, future: 1, privacy: 1 });
  expect(job.reading.firstLines).toEqual({ noAddress: 4, badTime: 5, future: 6 });
  expect(job.skippedRows).toEqual(
    ['address', 'noAddress', 'badTime', 'future', 'privacy'].map((reason, at) => ({
      ...{ row: at + 2, line: at + 3, reason },
    })),
  );
});

test('the importing page hears of every skipped row, and the job keeps no value', async () => {
  const store = await memoryStore();
  const heard = [];
  const file = fileOf(`url\na.com\n${'file:///secret\n'.repeat(1_500)}`);
  await importFile(store, file, { onSkipped: (_, rows) => heard.push(...rows) });
  expect(heard).toHaveLength(1_500);
  expect(heard.at(-1)).toMatchObject({ place: { line: 1_502 }, value: 'file:///secret' });
  expect((await latestJob(store)).skippedRows).toHaveLength(1_000);
  expect(JSON.stringify(await latestJob(store))).not.toContain('secret');
});

/** Each stored visit, oldest first, with its page and the address of the visit that led to it. */
async function addressedVisits({ db }) {
  const pages = await db.getAll('pages');
  const visits = (await storedVisits({ db }))
    .sort((a, b) => a.time - b.time)
    .map((visit) => ({ ...pages.find(({ id }) => id === visit.page), ...visit }));
  const urlOf = (referrer) => referrer && visits.find(({ view }) => view === referrer.view).url;
  return visits.map((visit) => ({ ...visit, from: urlOf(visit.referrer) }));
}

test('a database’s visits keep their durations, devices and referrers, within their levels', async () => {
  const store = await memoryStore({ siteLevels: [{ site: 'bank.example', level: 'site' }] });
  const LINK = 0x30000000;
  const walk = [
    ['/find?q=tea', 'Tea', 0, 0, 0, LINK, 4_000],
    ['/tea', 'Oolong', 5_000, 1, 0, LINK, 0],
    ['/cups', 'Cups', 10_000, 0, 2, LINK, 0],
    ['https://bank.example/pay', 'Pay', 15_000, 3, 0, LINK, 0],
    ['/thanks', 'Thanks', 20_000, 4, 0, LINK, 0],
    ['/phone', 'Phone', 25_000, 0, 0, LINK, 0, 'c3luYw=='],
  ];
  await imported(store, fileOf(chromeHistory(walk)));
  const visits = await addressedVisits(store);
  expect(visits.map(({ from, referrer }) => from && [from, referrer.by])).toEqual([
    ...[undefined, [`${SITE}/find?q=tea`, 'search'], [`${SITE}/tea`, 'opener']],
    ...[undefined, undefined, undefined],
  ]);
  expect(visits[0].spans).toEqual([{ start: START, ms: 4_000 }]);
  expect(visits[3]).not.toHaveProperty('view');
  expect(visits[5].device).toMatch(/^Chrome [\dA-F]{4}$/);
});

test('Takeout’s devices stay apart, under the same names in every import', async () => {
  const store = await memoryStore();
  for (const [at, client_id] of ['AAA=', 'BBB=', 'AAA='].entries()) {
    const visit = { url: HOME.url, time_usec: 1.7e15 + at * 1e8, client_id };
    await imported(store, JSON.stringify({ 'Browser History': [visit] }));
  }
  const [first, second, third] = (await addressedVisits(store)).map(({ device }) => device);
  expect([second === first, third === first]).toEqual([false, true]);
});

test('importing again fills in the titles that a level or a file left out', async () => {
  const store = await memoryStore({ siteLevels: [{ site: 'example.com', level: 'site' }] });
  await imported(store, SAMPLES['any.csv'].replace('Home', ''));
  expect(await addressedVisits(store)).toMatchObject([{ title: '' }, { title: '', level: 'site' }]);

  await updateMeta(store, 'settings', (settings) => ({ ...settings, siteLevels: [] }));
  expect(await imported(store, SAMPLES['any.csv'])).toMatchObject({
    added: 0,
    known: 2,
    filled: 2,
  });
  expect(await addressedVisits(store)).toMatchObject([HOME, BREAD]);
  expect(await store.db.count('pages')).toBe(2);
  expect(await imported(store, SAMPLES['any.csv'])).not.toHaveProperty('filled');
});

test('importing again adds nothing to a site that became site-only, and was not purged', async () => {
  const store = await memoryStore();
  await imported(store, SAMPLES['any.csv']);
  const siteLevels = [{ site: 'example.com', level: 'site' as const }];
  await updateMeta(store, 'settings', (settings) => ({ ...settings, siteLevels }));
  const later = `${BREAD.url},${new Date(BREAD.time + 20_000).toISOString()}`;
  expect(await imported(store, SAMPLES['any.csv'])).toMatchObject({ added: 0, known: 2 });
  expect(await imported(store, `url,time\n${later}`)).toMatchObject({ added: 1 });
  expect(await addressedVisits(store)).toMatchObject([HOME, BREAD, { level: 'site' }]);
});

test('a title that repeats the address is not kept', async () => {
  const store = await memoryStore();
  const url = 'https://a.com/?token=1';
  await imported(store, `url,title\n${url},${url}`);
  expect(await addressedVisits(store)).toMatchObject([{ url: 'https://a.com/', title: '' }]);
});

test('rows with no date add their pages once, even from a file saved again', async () => {
  const store = await memoryStore();
  const list = 'a.com/1\nb.com/2\na.com/1';
  expect(await imported(store, list)).toMatchObject({
    added: 2,
    known: 1,
    reading: { undated: 3 },
  });
  expect(await imported(store, fileOf(list, 1.7e12))).toMatchObject({ added: 0, known: 3 });
});

test('a file that cannot be read leaves no trace, and one cut short keeps its first rows', async () => {
  const store = await memoryStore();
  const huge = Object.defineProperty(fileOf(''), 'size', { value: IMPORT_LIMITS.file + 1 });
  await expect(importFile(store, huge)).rejects.toMatchObject({ problem: 'tooLarge' });
  await expect(
    importFile(store, fileOf('url,date\na.com,2023-01-01\nb.com,3/4/2023')),
  ).rejects.toMatchObject({ problem: 'ambiguousDates' });
  expect(await labelled(store)).toBeUndefined();
  expect(await countVisits(store)).toBe(0);

  const job = await imported(store, SAMPLES['takeout-old.json'].slice(0, -20));
  expect(job).toMatchObject({ added: 1, reading: { stopped: { problem: 'cutShort' } } });
});

const LONG = `url\na.com\n${'about:blank\n'.repeat(ROWS_AT_ONCE + 10)}b.com\n`;

/** A file whose reading calls `meanwhile` once the first rows are queued. */
function pausing(meanwhile) {
  async function* stream() {
    yield new TextEncoder().encode(LONG.slice(0, -20));
    await meanwhile();
    yield new TextEncoder().encode(LONG.slice(-20));
  }
  return Object.assign(fileOf(LONG), { stream });
}

test('nothing is queued while a live page is at work', async () => {
  const store = await memoryStore();
  const release = claim('live');
  const importing = importFile(store, fileOf('url,date\na.com,2023-01-01'));
  for (let turn = 0; turn < 20; turn++) await latestJob(store);
  expect(await latestJob(store)).toBeUndefined();
  release();
  await importing;
  expect(await labelled(store)).toMatchObject({ added: 1 });
});

test('an interrupted file goes on from where it stopped', async () => {
  const store = await memoryStore();
  await expect(
    importFile(
      store,
      pausing(() => Promise.reject(new Error('gone'))),
    ),
  ).rejects.toThrow('gone');
  expect(await labelled(store)).toMatchObject({ state: 'reading', added: 1 });
  await imported(store, LONG);
  expect(await readMeta(store, 'imports')).toMatchObject([
    { state: 'queued', added: 2, known: 0, skipped: { address: ROWS_AT_ONCE + 10 } },
  ]);
});

test('cancelling stops the reading and empties the queue', async () => {
  const store = await memoryStore();
  await importFile(
    store,
    pausing(async () => cancelImport(store, (await latestJob(store)).id)),
  );
  expect(await labelled(store)).toMatchObject({ state: 'cancelled', added: 0, waiting: 0 });
});

/** As Chrome's: a search finds an address by any visit, but reports its latest. */
function browserWith(addresses) {
  const byUrl = new Map(addresses.map((address) => [address.url, address]));
  return {
    search: async ({ startTime, endTime, maxResults }) =>
      addresses
        .filter(({ times }) => times.some((time) => time >= startTime && time < endTime))
        .map(({ url, times }) => ({ url, title: 'Page', lastVisitTime: Math.max(...times) }))
        .slice(0, maxResults),
    getVisits: async ({ url }) =>
      byUrl
        .get(url)
        .times.map((visitTime) => ({ visitId: url + visitTime, visitTime, transition: 'link' })),
  };
}

test("the browser's history is read whole, past the limit of a search and an interruption", async () => {
  const store = await memoryStore();
  const addresses = Array.from({ length: 12_000 }, (_, index) => ({
    url: `https://a.com/${index}`,
    times: [1.6e12 + index * 1e6, 1.7e12 + Math.floor(index / 7) * 1e6],
  }));
  const history = browserWith(addresses);
  await startImport(store, 'Chrome', 'browser');
  const steps = importBrowserHistory(store, history, await latestJob(store));
  while ((await latestJob(store)).waiting === 0) await steps.next();
  expect((await latestJob(store)).waiting).toBeLessThan(24_000);

  addresses[0].times.push(Date.now() + 60_000);
  await finish(importBrowserHistory(store, history, await latestJob(store)));
  const queued = (await store.db.getAll('pendingImports')).flatMap(({ visits }) => visits);
  expect(new Set(queued.map(({ url, time }) => url + time)).size).toBe(24_000);
  expect(await latestJob(store)).toMatchObject({ state: 'queued', waiting: 24_000 });
});

test('Firefox’s redirects, frames and anchors are left out, and counted as such', async () => {
  const store = await memoryStore();
  const history = {
    search: async () => FIREFOX_WALK.map(([path, title]) => ({ url: SITE + path, title })),
    async getVisits({ url }) {
      const at = FIREFOX_WALK.findIndex(([path]) => SITE + path === url);
      const [, , time, from, type] = FIREFOX_WALK[at];
      const transition = type === 8 ? 'manual_subframe' : 'link';
      const ids = { visitId: String(at + 1), referringVisitId: String(from) };
      return [{ ...ids, visitTime: START + time, transition }];
    },
  };
  await startImport(store, 'Firefox', 'browser');
  await finish(importBrowserHistory(store, history, await latestJob(store)));
  expect((await labelled(store)).skipped).toEqual({ redirect: 3, frame: 1, samePage: 2 });
  expect(await addressedVisits(store)).toMatchObject([
    { title: 'A' },
    { title: 'B', from: `${SITE}/a` },
    { title: 'P', from: `${SITE}/b` },
    { title: 'T' },
    { title: 'D', from: `${SITE}/pushed` },
  ]);
});

const MINUTE = 60_000;
const tableOf = (rows) =>
  `url,time,device\n${rows.map(([path, time, device = '']) => `${SITE}/${path},${time},${device}`).join('\n')}`;
const timesSpent = async (store) =>
  (await addressedVisits(store)).map(({ spans, estimated }) => [spans[0]?.ms, estimated]);

test('a visit with no duration gets the gap to its device’s next one, capped and marked', async () => {
  const store = await memoryStore({ siteLevels: [{ site: 'bank.example', level: 'never' }] });
  const rows = [
    ['a', START + 1_000],
    ['phone', START + 11_000, 'Phone'],
    ['b', START + 41_000],
    ['c', START + 60 * MINUTE],
  ];
  await imported(store, `${tableOf(rows)}\nhttps://bank.example/,${START + 61 * MINUTE},`);
  expect(await timesSpent(store)).toEqual(
    [40_000, 5 * MINUTE, 5 * MINUTE, MINUTE].map((ms) => [ms, true]),
  );
});

test('a browser’s own duration is no estimate, and replaces one', async () => {
  const store = await memoryStore();
  await imported(
    store,
    tableOf([
      ['tea', START],
      ['cups', START + 9_000],
    ]),
  );
  const walk = [
    ['/tea', 'Tea', 0, 0, 0, 0x30000000, 4_000],
    ['/cups', 'Cups', 9_000, 0, 0, 0x30000000, 0],
  ];
  await imported(store, fileOf(chromeHistory(walk)));
  expect(await timesSpent(store)).toEqual([
    [4_000, undefined],
    [5 * MINUTE, true],
  ]);
});

test('an estimate never overlaps time that was measured', async () => {
  const store = await memoryStore({ consentedAt: START - 1 });
  await imported(store, fileOf(chromeHistory([['/tea', 'Tea', 20_000, 0, 0, 0x30000000, 9_000]])));
  await imported(
    store,
    tableOf([
      ['before', START + 1_000],
      ['during', START + 25_000],
    ]),
  );
  expect(await timesSpent(store)).toEqual([
    [19_000, true],
    [9_000, undefined],
    [undefined, undefined],
  ]);
});

test('bookmarks and bare dates get no time', async () => {
  const store = await memoryStore();
  await imported(store, `<dl><dt><a href="${SITE}/a" add_date="1700000001">A</a></dl>`);
  await imported(store, `title,url,time_added\nB,${SITE}/b,1700000002`);
  await imported(store, `url,date\n${SITE}/c,2024-03-04`);
  expect(await timesSpent(store)).toEqual(Array(3).fill([undefined, undefined]));
});

test('a long file in any order gets the same estimates, and its newest visits are labelled first', async () => {
  const store = await memoryStore();
  const count = ROWS_AT_ONCE + 2_000;
  // The file may be years old.
  const last = Date.UTC(2020, 0);
  const first = last - count * 200_001;
  const rows = Array.from({ length: count }, (_, row) => (row * 7_919) % count).map((at) => [
    at,
    first + at * 200_001,
  ]);
  await importFile(store, fileOf(tableOf(rows)));
  const queued = (await store.db.getAll('pendingImports')).flatMap(({ visits }) => visits);
  expect(queued.filter(({ ms }) => ms !== 200_001)).toMatchObject([{ ms: 5 * MINUTE }]);
  const isRecent = ({ time }) => time > last - 6 * 24 * 60 * MINUTE;
  expect(queued.findLastIndex(isRecent)).toBeLessThan((7 * 24 * 60 * MINUTE) / 200_001);
});

test('a long file rests until its newest week is labelled, and then goes on', async () => {
  const store = await memoryStore();
  const count = ROWS_AT_ONCE + 10;
  const rows = Array.from({ length: count }, (_, row) => [
    row,
    Date.UTC(2020, 0) - row * 60 * MINUTE,
  ]);
  const importing = importFile(store, fileOf(tableOf(rows)), { restMs: Infinity });
  const position = async () => (await latestJob(store))?.reading.position;
  await expect.poll(position, { timeout: 60_000 }).toBe(ROWS_AT_ONCE);
  await new Promise((resolve) => setTimeout(resolve, 600));
  expect(await position()).toBe(ROWS_AT_ONCE);

  const steps = recordImports(store, async (pages) => pages.map(() => unclassified('test')));
  while ((await latestJob(store)).added < 7 * 24) await steps.next();
  await importing;
  expect(await latestJob(store)).toMatchObject({ added: 7 * 24, waiting: count - 7 * 24 });
});

test('a file that arrives as one chunk is still read bit by bit', async () => {
  const rows = Array.from({ length: 30_000 }, (_, row) => ({
    url: `${SITE}/${row}`,
    time_usec: 1.7e15,
  }));
  const bytes = new TextEncoder().encode(JSON.stringify({ 'Browser History': rows }));
  const source = Object.assign(new Blob([bytes]), { stream: () => ReadableStream.from([bytes]) });
  const shares = [];
  for await (const { url } of readFile(source, { onShare: (share) => shares.push(share) }))
    if (url === rows[rows.length / 2].url) break;
  expect(shares.at(-1)).toBeCloseTo(0.5, 1);
});
