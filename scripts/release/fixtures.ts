// Saves a database and a backup as today's code writes them, for every later release to open.
import { existsSync, writeFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import type { IDBPDatabase } from 'idb';
import { dumpDatabase } from '../../harness/database-dump';
import { ARTICLES, LABELLING, PAGES, SETTINGS } from '../../harness/fixture-history';
import { memoryStore } from '../../harness/memory-store';
import { seed } from '../../harness/seed';
import { BACKUP_VERSION } from '../../src/backup/format';
import { backupFile } from '../../src/backup/write-backup';
import { updateMeta } from '../../src/store/edit';
import { DATABASE_VERSION } from '../../src/store/schema';

const store = await memoryStore(SETTINGS);
await seed(
  store,
  PAGES.map((page) => ({ ...page, source: 'text' })),
);
await updateMeta(store, 'labelling', () => LABELLING);

const backup: Uint8Array[] = [];
for await (const chunk of backupFile(store).chunks) backup.push(chunk.slice());
await seed(store, ARTICLES);
const files = {
  [`database-${DATABASE_VERSION}.json.gz`]: gzipSync(
    await dumpDatabase(store.db as unknown as IDBPDatabase),
  ),
  [`backup-${BACKUP_VERSION}.jsonl.gz`]: Buffer.concat(backup),
};
for (const [name, bytes] of Object.entries(files)) {
  const path = `test/fixtures/${name}`;
  if (existsSync(path)) continue;
  writeFileSync(path, bytes);
  console.log(`Wrote ${path}`);
}
