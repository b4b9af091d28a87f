import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { readMeta } from '../src/history/store/meta';
import { DATABASE_VERSION, openDatabase } from '../src/history/store/schema';
import type { Store } from '../src/history/store/store';
import { BACKUP_VERSION } from '../src/transfer/backup/format';
import { checkBackup } from '../src/transfer/backup/read-backup';
import { restoreBackup } from '../src/transfer/backup/restore';
import { rebuildDatabase } from './database-dump';
import { LABELLING, PAGES, SETTINGS } from './fixtures/history';
import { memoryStore } from './memory-store';
import { seed } from './seed';
import { rowsOf } from './transfer/exported';
import { contentsOf } from './transfer/histories';

const upTo = (version) => Array.from({ length: version }, (_, before) => before + 1);

async function expectWhole(store: Store) {
  const fresh = await memoryStore();
  await seed(fresh, PAGES);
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
  ]);
  expect(await rowsOf(store, {}, 'q=simmer')).toMatchObject([{ title: 'Red lentil dal' }]);
}

test.each(upTo(DATABASE_VERSION))('a database of version %i opens whole', async (version) => {
  const name = crypto.randomUUID();
  const file = readFileSync(`test/fixtures/database-${version}.json.gz`);
  await rebuildDatabase(name, String(gunzipSync(file)));
  const db = await openDatabase(name);
  await expectWhole({ ...(await memoryStore()), db });
  const times = (await db.getAll('visits')).map(({ time }) => time);
  expect(await db.getAllKeysFromIndex('visitBlocks', 'latest', Math.max(...times))).toEqual([0]);
});

test.each(upTo(BACKUP_VERSION))('a backup of version %i restores whole', async (version) => {
  const store = await memoryStore();
  const file = new Blob([readFileSync(`test/fixtures/backup-${version}.jsonl.gz`)]);
  await restoreBackup(store, await checkBackup(file));
  await expectWhole(store);
});
