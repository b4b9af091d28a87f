// Saves a database and a backup as today's code writes them, for every later release to open.
import { existsSync, writeFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import type { IDBPDatabase } from 'idb';
import { updateMeta } from '../../src/history/store/edit';
import { DATABASE_VERSION } from '../../src/history/store/schema';
import { BACKUP_VERSION } from '../../src/transfer/backup/format';
import { backupFile } from '../../src/transfer/backup/write-backup';
import { dumpDatabase } from '../../test/database-dump';
import { LABELLING, PAGES, SETTINGS } from '../../test/fixtures/history';
import { memoryStore } from '../../test/memory-store';
import { seed } from '../../test/seed';

const store = await memoryStore(SETTINGS);
await seed(store, PAGES);
await updateMeta(store, 'labelling', () => LABELLING);

const backup: Uint8Array[] = [];
for await (const chunk of backupFile(store).chunks) backup.push(chunk.slice());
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
