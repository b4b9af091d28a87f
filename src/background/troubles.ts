import browser from 'webextension-polyfill';
import type { Trouble } from '../history/store/meta';

/** Since when each trouble has lasted. Kept outside the database, which may be the trouble. */
export type Troubles = Partial<Record<Trouble, number>>;

const loaded = browser.storage.local
  .get('troubles')
  .then((got) => (got.troubles ?? {}) as Troubles);
const watchers: ((ended: Troubles) => unknown)[] = [];

export const troubles = (): Promise<Readonly<Troubles>> => loaded;

export function watchTroubles(watcher: (ended: Troubles) => unknown): void {
  watchers.push(watcher);
}

export async function setTrouble(trouble: Trouble, present: boolean): Promise<void> {
  const current = await loaded;
  const since = current[trouble];
  if (present === (since !== undefined)) return;
  if (present) current[trouble] = Date.now();
  else Reflect.deleteProperty(current, trouble);
  for (const watcher of watchers) watcher(present ? {} : { [trouble]: since });
  // On a full disk this fails too, and the copy in memory has to do.
  await browser.storage.local.set({ troubles: current }).catch(console.error);
}

export function hasAccessTo(url: string): Promise<boolean> {
  const { protocol, hostname } = new URL(url);
  return browser.permissions.contains({ origins: [`${protocol}//${hostname}/*`] });
}

export async function checkSiteAccess(): Promise<void> {
  const origins = browser.runtime.getManifest().host_permissions;
  await setTrouble('permission', !(await browser.permissions.contains({ origins })));
}
