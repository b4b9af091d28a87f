// An import puts its visits in the durable queue; `recordSomeImported` takes them from there.
import { scrubAddress } from '../page/address';
import { plainPage } from '../page/page-text';
import { openGate } from './gate';
import type { ImportedVisit, ImportJob, PendingImport } from './records';
import { edit, type Edit } from './store/edit';
import type { Store } from './store/store';

/** Few enough that a live page does not wait long behind one transaction. */
const VISITS_A_BATCH = 500;
const JOBS_KEPT = 20;

export type Skipped = ImportJob['skipped'];

export function addSkipped(to: Skipped, more: Skipped): void {
  for (const [reason, count] of Object.entries(more)) {
    if (count > 0) to[reason] = (to[reason] ?? 0) + count;
  }
}

export async function updateJob(
  e: Edit,
  id: string,
  update: (job: ImportJob) => void,
): Promise<void> {
  const jobs = await e.meta('imports');
  const job = jobs.find((candidate) => candidate.id === id);
  if (job) update(job);
  e.putMeta('imports', jobs);
}

export function startImport(store: Store, name: string): Promise<string> {
  return edit(store, async (e) => {
    if ((await e.meta('settings')).consentedAt === null) {
      throw new Error('Turn Waymark on before importing.');
    }
    const job: ImportJob = {
      id: crypto.randomUUID(),
      name,
      startedAt: Date.now(),
      state: 'reading',
      waiting: 0,
      added: 0,
      known: 0,
      skipped: {},
    };
    const earlier = await e.meta('imports');
    e.putMeta('imports', [job, ...earlier.filter((old, i) => i < JOBS_KEPT || old.waiting > 0)]);
    return job.id;
  });
}

/**
 * Queues what the privacy levels allow, and counts the rest under `address` and `privacy`.
 * Gives false, and queues nothing, once the job has been cancelled.
 */
export function queueImported(
  store: Store,
  job: string,
  rows: ImportedVisit[],
  skipped: Skipped = {},
): Promise<boolean> {
  return edit(store, async (e) => {
    if ((await e.meta('imports')).find(({ id }) => id === job)?.state !== 'reading') return false;
    const gate = await openGate(e, store.sites);
    const refused = { address: 0, privacy: 0 };
    const visits: PendingImport['visits'] = [];
    for (const { url, title, time, zoneOffset, transition } of rows) {
      const admitted = gate.admit({ ...plainPage('', title), url }, 'title');
      if (!admitted) {
        refused[scrubAddress(url) === null ? 'address' : 'privacy']++;
        continue;
      }
      const { level, page } = admitted;
      const kept = { url: page.url, title: page.title, level };
      visits.push({ ...kept, time: Math.round(time), zoneOffset, transition });
    }
    // Visits to one page then share a batch, and touch few blocks.
    visits.sort((a, b) => (a.url < b.url ? -1 : Number(a.url > b.url)));
    const { deviceName: device } = await e.meta('settings');
    for (let start = 0; start < visits.length; start += VISITS_A_BATCH) {
      e.queueImport({ job, device, visits: visits.slice(start, start + VISITS_A_BATCH) });
    }
    await updateJob(e, job, (counts) => {
      counts.waiting += visits.length;
      addSkipped(counts.skipped, skipped);
      addSkipped(counts.skipped, refused);
    });
    return true;
  });
}

export function finishReading(store: Store, id: string): Promise<void> {
  return edit(store, (e) =>
    updateJob(e, id, (job) => {
      if (job.state === 'reading') job.state = 'queued';
    }),
  );
}

/** Stops an import. What it has added stays. */
export function cancelImport(store: Store, id: string): Promise<void> {
  return edit(store, async (e) => {
    for await (const cursor of e.tx.objectStore('pendingImports')) {
      if (cursor.value.job === id) await cursor.delete();
    }
    await updateJob(e, id, (job) => Object.assign(job, { state: 'cancelled', waiting: 0 }));
  });
}
