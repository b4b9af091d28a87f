import 'fake-indexeddb/auto';
import { readFileSync } from 'node:fs';
import type { Settings } from '../src/history/settings';
import { updateMeta } from '../src/history/store/edit';
import { openDatabase } from '../src/history/store/schema';
import type { Store } from '../src/history/store/store';
import { parseSites } from '../src/page/sites';

const sites = parseSites(readFileSync('models/sites.tsv', 'utf8'));

/** A new, empty history in memory, with recording turned on. */
export async function memoryStore(settings: Partial<Settings> = {}): Promise<Store> {
  const store = { db: await openDatabase(crypto.randomUUID()), sites, announce: () => undefined };
  await updateMeta(store, 'settings', (usual) => ({ ...usual, consentedAt: 1, ...settings }));
  return store;
}
