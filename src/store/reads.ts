// Reads that need no more than one short transaction each.
import type { ContextChange, Page, PendingImport, PendingVisit } from '../core/records';
import { withDefaults } from './old-records';
import type { Store } from './store';

/** Pages that have been deleted are left out. */
export async function readPages({ db }: Store, ids: readonly number[]): Promise<Page[]> {
  const { store } = db.transaction('pages');
  const pages = await Promise.all(ids.map((id) => store.get(id)));
  return pages.filter((page) => page !== undefined).map(withDefaults);
}

export const readPageIds = ({ db }: Store): Promise<number[]> => db.getAllKeys('pages');

/** The first ids, in the order of their addresses, of the pages whose address begins so. */
export const readPageIdsUnder = ({ db }: Store, prefix: string, most: number): Promise<number[]> =>
  db.getAllKeysFromIndex('pages', 'url', IDBKeyRange.bound(prefix, `${prefix}\uffff`), most);

export async function readLastContextChange({ db }: Store): Promise<number | undefined> {
  return (await db.transaction('contextChanges').store.openKeyCursor(null, 'prev'))?.key;
}

export const readContextChanges = ({ db }: Store, upTo: number): Promise<ContextChange[]> =>
  db.getAll('contextChanges', IDBKeyRange.upperBound(upTo));

export const countRows = ({ db }: Store, of: 'pages' | 'pendingVisits'): Promise<number> =>
  db.count(of);

export const readPendingVisits = ({ db }: Store): Promise<PendingVisit[]> =>
  db.getAll('pendingVisits');

export const readPendingImportKeys = ({ db }: Store, most?: number): Promise<number[]> =>
  db.getAllKeys('pendingImports', null, most);

/** About the time of the newest imported visit that waits. */
export async function readNewestPendingImport(store: Store): Promise<number> {
  const [key = Infinity] = await readPendingImportKeys(store, 1);
  return -key;
}

export const readPendingImport = ({ db }: Store, key: number): Promise<PendingImport | undefined> =>
  db.get('pendingImports', key);
