// Each step of a page's load needs the settings, and a read waits behind any write to the history.
// What is stored never depends on these copies: the privacy gate reads its own, in its transaction.
import { watchHistory } from '../platform/history-store';
import { readMeta, type Meta } from '../store/meta';
import type { Store } from '../store/store';

type Key = 'settings' | 'labelling' | 'gaps';

/** About one page's load. A page that closes as it writes may never announce its edit. */
const KEPT_MS = 2_000;

const copies = new Map<string, { store: Store; until: number; value: Promise<unknown> }>();
watchHistory(({ meta, pages }) =>
  pages ? meta.forEach((key) => copies.delete(key)) : copies.clear(),
);

/** Callers share the value, and so must not change it. */
export function recentMeta<K extends Key>(store: Store, key: K): Promise<Meta[K]> {
  const [copy, now] = [copies.get(key), performance.now()];
  if (copy?.store === store && now < copy.until) return copy.value as Promise<Meta[K]>;
  const value = readMeta(store, key);
  copies.set(key, { store, until: now + KEPT_MS, value });
  value.catch(() => copies.delete(key));
  return value;
}
