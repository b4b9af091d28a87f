import { thisBrowser } from '#browser';
import { version } from '../../models/model.json';
import { reasonOf } from '../core/errors';
import { decodeVector, unclassified, type Classification } from '../core/verdict';
import type { HostJob, ModelHost } from '../platform/protocol';
import { alarm } from './alarms/alarm';
import { setWarning } from './health-warnings';

export const MODEL_VERSION = version;

/** The browser may end the host at any moment, so one failure does not condemn the model. */
const ATTEMPTS = 3;
const IDLE_MINUTES = 3;
const POSTPONE_EVERY_MS = 10_000;
const SURELY_OPEN_MS = 60_000;

export class ModelError extends Error {
  override name = 'ModelError';
}

let [usedAt, postponedAt] = [-Infinity, -Infinity];

const idle = alarm('close-model', () => {
  postponedAt = -Infinity;
  return thisBrowser.closeModelHost();
});

export const closeModelSoon = (): Promise<void> => idle.set({ delayInMinutes: IDLE_MINUTES });

function postponeClosing(): void {
  // Chrome writes an alarm to disk.
  if (performance.now() - postponedAt <= POSTPONE_EVERY_MS) return;
  postponedAt = performance.now();
  void closeModelSoon();
}

async function withHost<T>(use: (host: ModelHost) => Promise<T>): Promise<T> {
  usedAt = performance.now();
  postponeClosing();
  for (let attempt = 1; ; attempt++) {
    try {
      const result = await use(await thisBrowser.openModelHost());
      await setWarning('model', false);
      return result;
    } catch (cause) {
      await thisBrowser.closeModelHost().catch(console.error);
      if (attempt < ATTEMPTS) continue;
      await setWarning('model', true);
      throw new ModelError(reasonOf(cause), { cause });
    }
  }
}

/** Loads the model while a page does, unless it is surely loaded. A failure is left for `classify` to report. */
export function openModelEarly(): void {
  if (performance.now() - usedAt < SURELY_OPEN_MS) return;
  withHost((host) => host.classify({ jobs: [] })).catch(() => undefined);
}

/** `text` is the page's text after Readability, where that changed it. */
export type Classified = Classification & { text: string | null };

export async function classify(jobs: HostJob[]): Promise<Classified[]> {
  if (jobs.length === 0) return [];
  const results = await withHost((host) => host.classify({ jobs }));
  return results.map((result) =>
    'error' in result
      ? { ...unclassified(MODEL_VERSION), text: null }
      : { ...result, vector: decodeVector(result.vector) },
  );
}

export function embed(text: string): Promise<number[]> {
  return withHost((host) => host.embed({ text }));
}

/** It lives in the host, but needs no model. */
export async function openTextWorker(): Promise<void> {
  postponeClosing();
  try {
    await (await thisBrowser.openModelHost()).startTextWorker();
  } catch (error) {
    // The browser may have ended the host. The next call then opens a new one.
    await thisBrowser.closeModelHost();
    throw error;
  }
}
