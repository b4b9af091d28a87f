// A deletion, purge or restore is stored before it starts, and the background runs it. So it
// outlives the page that asked for it, any page can show its progress, and it goes on after a restart.
import { reasonOf } from '../core/errors';
import { addCounts, type Step, type StoredJob, type Task } from '../core/jobs';
import { editJobs } from '../store/edit';
import { readMeta } from '../store/meta';
import type { Store } from '../store/store';
import { schedule, type Steps } from './scheduler';

/** How many ended jobs stay, for pages that have yet to read how theirs went. */
const ENDED_KEPT = 10;

/** Gives the steps that are left of a task. Doing one twice must do no harm. One that stored nothing gives undefined. */
export type Runner = (task: Task, position: number, file?: Blob) => Steps<Step | undefined>;

/** Gives the job's id. */
export function startJob(store: Store, task: Task, file?: Blob): Promise<string> {
  const id = crypto.randomUUID();
  return editJobs(store, async (e) => {
    await e.meta.update('jobs', (jobs) => [
      ...jobs.filter((job, index) => job.task || index >= jobs.length - ENDED_KEPT),
      { id, type: task.type, task, share: 0, position: 0, counts: {} },
    ]);
    if (file) e.jobFiles.put(id, file);
    return id;
  });
}

/** Stops a job after its current step, or clears the notice of one that has ended. */
export function removeJob(store: Store, id: string): Promise<void> {
  return editJobs(store, async (e) => {
    await e.meta.update('jobs', (jobs) => jobs.filter((job) => job.id !== id));
    e.jobFiles.delete(id);
  });
}

/** Gives false if the job has been removed. */
function updateJob(store: Store, id: string, update: (job: StoredJob) => void): Promise<boolean> {
  return editJobs(store, async (e) => {
    const jobs = await e.meta.get('jobs');
    const job = jobs.find((each) => each.id === id);
    if (!job) return false;
    update(job);
    e.meta.put('jobs', jobs);
    if (!job.task) e.jobFiles.delete(id);
    return true;
  });
}

/** Runs the stored jobs one after another, oldest first. One that fails ends with its reason. */
export async function runStoredJobs(store: Store, runner: Runner): Promise<void> {
  for (;;) {
    const { id, task, position } = (await readMeta(store, 'jobs')).find((job) => job.task) ?? {};
    if (!id || !task) return;
    try {
      const steps = runner(task, position ?? 0, await editJobs(store, (e) => e.jobFiles.get(id)));
      for await (const step of schedule({ priority: 'user', access: 'rewrites' }, steps)) {
        if (!step) continue;
        const isWanted = await updateJob(store, id, (job) => {
          addCounts(job.counts, step.counts);
          job.share = Math.max(job.share, step.share);
          job.position = step.position ?? 0;
        });
        if (!isWanted) break;
      }
      await updateJob(store, id, (job) => (job.task = null));
    } catch (error) {
      await updateJob(store, id, (job) =>
        Object.assign(job, { task: null, failure: reasonOf(error) }),
      );
    }
  }
}
