import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { rebuildDatabase } from '../../harness/database-dump';
import { ARTICLES, LABELLING, PAGES, SETTINGS } from '../../harness/fixture-history';
import { memoryStore, openMemoryStore } from '../../harness/memory-store';
import { seed } from '../../harness/seed';
import { finish } from '../../harness/steps';
import { storedVisits } from '../../harness/stored-contents';
import { BACKUP_VERSION } from '../../src/backup/format';
import { restoreBackup } from '../../src/backup/restore';
import { loadRules, readRulesFile } from '../../src/backup/rules-file';
import { RESTRICTIONS } from '../../src/core/jobs';
import { DEFAULT_SETTINGS } from '../../src/core/settings';
import { backfillPages } from '../../src/store/backfill';
import { readMeta } from '../../src/store/meta';
import { readPages } from '../../src/store/reads';
import { DATABASE_VERSION } from '../../src/store/schema';
import type { Store } from '../../src/store/store';
import { contentsOf } from '../backup/histories';
import { rowsOf } from '../export/exported';

const upTo = (version) => Array.from({ length: version }, (_, before) => before + 1);

async function expectWhole(store: Store, more = []) {
  const fresh = await memoryStore();
  // Each of these pages had a live visit, so it was classified from its text.
  await seed(
    fresh,
    [...PAGES, ...more].map((page) => ({ ...page, source: 'text' })),
  );
  expect(await contentsOf(store)).toEqual(await contentsOf(fresh));
  expect(await readMeta(store, 'settings')).toMatchObject(SETTINGS);
  expect(await readMeta(store, 'labelling')).toEqual(LABELLING);
  // These go through the packed columns and the index of words.
  const rows = await rowsOf(store, { included: ['private'] });
  expect(rows.map((row) => `${row.labelled_by} ${row.category} ${row.visit_count}`)).toEqual([
    'model food 2',
    'user own-wedding 1',
    'rule programming 1',
    'model social 1',
    ...more.map(() => 'model news 1'),
  ]);
  expect(await rowsOf(store, {}, 'q=simmer')).toMatchObject([{ title: 'Red lentil dal' }]);
}

test.each(upTo(DATABASE_VERSION))('a database of version %i opens whole', async (version) => {
  const name = crypto.randomUUID();
  const file = readFileSync(`test/fixtures/database-${version}.json.gz`);
  await rebuildDatabase(name, String(gunzipSync(file)));
  const store = await openMemoryStore(name);
  const { db } = store;
  // Before the backfill, no verdict may count as read from less than it was.
  expect((await readPages(store, [0]))[0]).toMatchObject({
    starred: false,
    verdict: { source: 'text' },
  });
  await finish(backfillPages(store));
  await expectWhole(store, version >= 4 ? ARTICLES : []);
  const times = (await storedVisits({ db })).map(({ time }) => time);
  expect(await db.getAllKeysFromIndex('visitBlocks', 'latest', Math.max(...times))).toEqual([0]);
});

test.each(upTo(BACKUP_VERSION))('a backup of version %i restores whole', async (version) => {
  const store = await memoryStore();
  const file = new Blob([readFileSync(`test/fixtures/backup-${version}.jsonl.gz`)]);
  await finish(restoreBackup(store, file, RESTRICTIONS));
  await expectWhole(store);
});

test('a rules file of version 1 loads whole', async () => {
  const store = await memoryStore();
  const { labelling, privacy } = await readRulesFile(
    new Blob([readFileSync('test/fixtures/rules-1.json')]),
  );
  await loadRules(store, labelling, [privacy]);
  expect(await readMeta(store, 'labelling')).toEqual({ ...LABELLING, removed: [] });
  expect(await readMeta(store, 'settings')).toMatchObject({ ...SETTINGS, deviceName: '' });
});

test('a setting that was added after the settings were stored gets its default', async () => {
  const store = await memoryStore();
  await store.db.put('meta', { consentedAt: 5 }, 'settings');
  expect(await readMeta(store, 'settings')).toEqual({ ...DEFAULT_SETTINGS, consentedAt: 5 });
});
