import browser from 'webextension-polyfill';
import { reasonOf } from '../core/errors';
import type { Settings } from '../core/settings';
import { historyStore } from '../platform/history-store';
import { editMeta } from '../store/edit';
import { HistoryClosedError, isStorageError, NewerDatabaseError } from '../store/errors';
import { hasSettings } from '../store/meta';
import type { Store } from '../store/store';
import { setFailure, setWarning } from './health-warnings';
import { ModelError } from './model';
import { recentMeta } from './recent-meta';

const checks = new WeakMap<Store, Promise<void>>();

/** A copy outside the database shows that it has vanished, and saves the privacy choices if so. */
export async function copySettings(settings: Settings): Promise<void> {
  await browser.storage.local.set({ settings });
}

async function noticeIfVanished(store: Store): Promise<void> {
  await setWarning('newer', false);
  if (await hasSettings(store)) return;
  const copy = (await browser.storage.local.get('settings')).settings as Settings | undefined;
  if (!copy) return;
  await setWarning('vanished', true);
  await editMeta(store, (e) => {
    e.meta.put('settings', copy);
    e.meta.put('gaps', [{ from: copy.consentedAt ?? 0, to: Date.now(), reason: 'vanished' }]);
  });
}

/** The history, as the background opens it: a failure to open it is shown to the user. */
export async function checkedStore(): Promise<Store> {
  try {
    const store = await historyStore();
    const check = checks.get(store) ?? noticeIfVanished(store);
    checks.set(store, check);
    await check.catch((error: unknown) => {
      checks.delete(store);
      throw error;
    });
    return store;
  } catch (error) {
    const newer = error instanceof NewerDatabaseError;
    if (newer) await setWarning('newer', true);
    // A write that the newer version's upgrade cut short was no fault of the disk.
    await setWarning('storage', !newer);
    throw error;
  }
}

export async function currentSettings(): Promise<Settings> {
  return recentMeta(await checkedStore(), 'settings');
}

/** Runs a write, and tells the user why if it fails, until work of the same `kind` succeeds. */
export async function withFailureReporting<T>(
  write: (store: Store) => Promise<T>,
  kind = 'write',
): Promise<T> {
  const store = await checkedStore();
  try {
    const result = await write(store);
    await setFailure(kind, null);
    return result;
  } catch (error) {
    if (error instanceof HistoryClosedError) return withFailureReporting(write, kind);
    if (isStorageError(error)) await setWarning('storage', true);
    // A model that won't load has a warning of its own.
    else if (!(error instanceof ModelError)) await setFailure(kind, reasonOf(error));
    throw error;
  }
}
