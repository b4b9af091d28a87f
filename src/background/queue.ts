// Works through what waits in the database. Each kind of work has a loop of its own, and the
// scheduler decides which may take a step. A step is one transaction, so the background can be
// killed anywhere, and starts again from where it was.
import type { ClassifyPages } from '../core/verdict';
import { recordImports } from '../import/record-batch';
import { run, type Steps } from '../jobs/scheduler';
import { runStoredJobs } from '../jobs/stored-jobs';
import { updateContext } from '../learning/context/update';
import { needsRetraining, retrain } from '../learning/retraining';
import { listedSites } from '../platform/listed-sites';
import { needsRelabelling, relabelBlock } from '../recording/relabelling';
import { backfillPages } from '../store/backfill';
import { editVersions } from '../store/edit';
import { NewerDatabaseError } from '../store/errors';
import { readMeta } from '../store/meta';
import { countRows } from '../store/reads';
import type { Store } from '../store/store';
import { alarm } from './alarms/alarm';
import { withFailureReporting } from './checked-store';
import { recordLiveVisits } from './live-visits';
import { classify, embed, MODEL_VERSION, ModelError } from './model';
import { prepareTexts } from './prepare-texts';
import { runnerFor } from './runner';

/** Set for as long as any work is left, so that a background that was killed starts again. */
const retry = alarm('queue', runAllQueues);
const unfinished = new Set<string>();

/** Gives the function that starts `work`, or has it run once more if it is running. */
function loop(name: string, work: (store: Store) => Promise<void>): () => void {
  let [running, wanted] = [false, false];
  const drain = async (): Promise<void> => {
    running = true;
    if (unfinished.size === 0) void retry.set({ periodInMinutes: 0.5 });
    unfinished.add(name);
    let isDone = true;
    try {
      while (wanted) {
        wanted = false;
        await withFailureReporting(work, name);
      }
    } catch (error) {
      // Its own writes may have asked for another run, which would fail again at once.
      isDone = isFinal(error);
    }
    running = false;
    if (isDone) unfinished.delete(name);
    if (unfinished.size === 0) await retry.clear();
  };
  return () => {
    wanted = true;
    if (!running) void drain();
  };
}

/** Trying again cannot help with these. The work stays queued, and the next page tries again. */
function isFinal(error: unknown): boolean {
  console.error(error);
  return error instanceof ModelError || error instanceof NewerDatabaseError;
}

const classifyPages: ClassifyPages = (pages) =>
  classify(pages.map((page) => ({ page, readabilityInput: null })));

/** Brings stored verdicts, vectors, context and learned labels up to date. */
async function* maintain(store: Store): Steps {
  await editVersions(store, (e) => e.versions.deleteExpired(Date.now()));
  yield* backfillPages(store);
  // Also before relabelling, which is long and needs the model: a deletion must not wait for that.
  yield* updateContext(store);
  while (await needsRelabelling(store, MODEL_VERSION)) {
    yield* relabelBlock(store, MODEL_VERSION, classifyPages);
    yield;
  }
  yield* updateContext(store);
  if (!(await needsRetraining(store))) return;
  yield* retrain(store, async (text) => Int8Array.from(await embed(text)), await listedSites());
}

/** `live` wakes `imports`, which wakes `maintenance`, since the model may have come back, or the history have grown. */
export const queues: Record<'live' | 'jobs' | 'imports' | 'maintenance', () => void> = {
  live: loop('live', async (store) => {
    await recordLiveVisits(store);
    queues.imports();
  }),
  jobs: loop('jobs', (store) => runStoredJobs(store, runnerFor(store, prepareTexts))),
  imports: loop('imports', async (store) => {
    await run({ priority: 'user' }, recordImports(store, classifyPages));
    queues.maintenance();
  }),
  maintenance: loop('maintenance', (store) => run({ priority: 'background' }, maintain(store))),
};

export function runAllQueues(): void {
  for (const start of Object.values(queues)) start();
}

export async function queueLength(store: Store): Promise<number> {
  const imports = await readMeta(store, 'imports');
  return imports.reduce((sum, job) => sum + job.waiting, await countRows(store, 'pendingVisits'));
}
