// An import puts its visits in the durable queue; `recordImports` takes them from there.
import { scrubAddress } from '../core/address';
import { DAY } from '../core/calendar';
import { cleanText } from '../core/clean-text';
import { REASONS } from '../core/errors';
import { fingerprint } from '../core/fingerprint';
import { searchOf } from '../core/page-roles';
import { plainPage } from '../core/page-text';
import type { ImportedVisit, ImportJob, ImportReading, QueuedImport } from '../core/records';
import { gateFor, type Gate } from '../privacy/gate';
import { editMeta, editQueues, updateMeta } from '../store/edit';
import { updateImport } from '../store/import-jobs';
import { readMeta } from '../store/meta';
import type { Store } from '../store/store';
import { noteSkipped, type SkippedRow } from './skipped-rows';

/** Queued together, a page's visits share a batch, and a batch touches few blocks. */
export const ROWS_AT_ONCE = 20_000;
/** Reading and scrubbing go in steps too: in Firefox, live pages share their thread. */
export const ROWS_A_STEP = 500;
/** Few enough that a live page does not wait long behind the model, or behind one transaction. */
const BATCH = { pages: 256, visits: 1_500 };
const JOBS_KEPT = 20;
const MAX_DEVICE_NAME = 60;

type Queued = QueuedImport[];

export const isRunning = ({ state, waiting }: ImportJob): boolean =>
  state === 'reading' || waiting > 0;

export function startImport(store: Store, name: string, source = name): Promise<string> {
  return editMeta(store, async (e) => {
    if ((await e.meta.get('settings')).consentedAt === null) {
      throw new Error(REASONS.off);
    }
    const job: ImportJob = {
      id: crypto.randomUUID(),
      name,
      source,
      startedAt: Date.now(),
      state: 'reading',
      waiting: 0,
      added: 0,
      known: 0,
      skipped: {},
      reading: {},
    };
    const earlier = await e.meta.get('imports');
    e.meta.put('imports', [job, ...earlier.filter((old, i) => i < JOBS_KEPT || isRunning(old))]);
    return job.id;
  });
}

/** Stands in for a live visit's random id. It is the same when an import is resumed. */
const viewOf = (job: string, id: string): string =>
  [`${job} ${id}`, `${id} ${job}`].map((text) => fingerprint(text).toString(36).slice(2)).join('');

function* admit(
  gate: Gate,
  job: string,
  rows: ImportedVisit[],
): Generator<void, { visits: Queued; refused: SkippedRow[] }> {
  const refused: SkippedRow[] = [];
  const visits: Queued = [];
  const byPage = new Map<string, ReturnType<Gate['admit']>>();
  function admitted(url: string, title = ''): ReturnType<Gate['admit']> {
    const key = `${url}\n${title}`;
    if (!byPage.has(key))
      byPage.set(key, gate.admit(plainPage(scrubAddress(url) ?? '', title), 'title'));
    return byPage.get(key) ?? null;
  }

  for (const [at, row] of rows.entries()) {
    if (at % ROWS_A_STEP === 0) yield;
    const { url, time, zoneOffset, transition, undated, device, ms, estimated, id, from, place } =
      row;
    // Some exports repeat the address for a missing title, with whatever secrets it holds.
    const { level, page } = admitted(url, row.title === url ? '' : row.title) ?? {};
    if (!level || !page) {
      const isWebPage = scrubAddress(url) !== null;
      refused.push(
        isWebPage ? { reason: 'privacy', place } : { reason: 'address', place, value: url },
      );
      continue;
    }
    const visit: QueuedImport = {
      url: page.url,
      title: page.title,
      level,
      time: Math.floor(time),
      zoneOffset,
      transition,
    };
    if (undated) visit.undated = true;
    if (device) visit.device = cleanText(device, MAX_DEVICE_NAME);
    if (ms && ms >= 1 && ms < DAY) visit.ms = Math.round(ms);
    if (visit.ms && estimated) visit.estimated = true;
    if (place) visit.place = place;
    if (id && level !== 'site') visit.view = viewOf(job, id);
    if (from && level !== 'site' && admitted(from.url)?.level === 'title') {
      visit.referrer = { view: viewOf(job, from.id), by: searchOf(from.url) ? 'search' : from.by };
    }
    visits.push(visit);
  }
  // A page's latest visit comes first, and gives it its title.
  visits.sort((a, b) => (a.url === b.url ? b.time - a.time : a.url < b.url ? -1 : 1));
  return { visits, refused };
}

/**
 * The pages by the age of their latest visit: the last day's first, then ever longer stretches of days.
 * Within each they stay in the order of their addresses, so that a batch touches few blocks.
 */
function byAge(visits: Queued, newest: number): { time: number; visits: Queued }[] {
  const groups = new Map<number, { time: number; visits: Queued }>();
  let group: { time: number; visits: Queued } | undefined;
  for (const visit of visits) {
    if (!group || visit.url !== group.visits.at(-1)?.url) {
      const age = Math.floor(Math.log2(1 + Math.max(0, newest - visit.time) / DAY));
      groups.set(age, (group = groups.get(age) ?? { time: -Infinity, visits: [] }));
      group.time = Math.max(group.time, visit.time);
    }
    group.visits.push(visit);
  }
  return [...groups.values()];
}

function batchesOf(visits: Queued): Queued[] {
  const batches: Queued[] = [];
  let pages = 0;
  for (const visit of visits) {
    const batch = batches.at(-1);
    if (visit.url !== batch?.at(-1)?.url) pages++;
    if (batch && pages <= BATCH.pages && batch.length < BATCH.visits) batch.push(visit);
    else {
      batches.push([visit]);
      pages = 1;
    }
  }
  return batches;
}

/**
 * Queues what the privacy levels allow, and counts the rest under `address` and `privacy`.
 * Gives all the skipped rows; or null, having queued nothing, once the job has been cancelled.
 */
export async function* queueImported(
  store: Store,
  job: string,
  rows: ImportedVisit[],
  skipped: SkippedRow[] = [],
  reading: ImportReading = {},
): AsyncGenerator<void, SkippedRow[] | null> {
  const settings = await readMeta(store, 'settings');
  // Scrubbing takes a while, and inside a transaction it would hold up live pages.
  const { visits, refused } = yield* admit(
    gateFor(settings, await readMeta(store, 'labelling')),
    job,
    rows,
  );
  yield;

  const outcome = await editQueues(store, async (e) => {
    if ((await e.meta.get('imports')).find(({ id }) => id === job)?.state !== 'reading')
      return 'cancelled';
    if (JSON.stringify(await e.meta.get('settings')) !== JSON.stringify(settings))
      return 'outdated';
    const device = settings.deviceName;
    await e.importQueue.add(
      byAge(visits, reading.newest ?? Date.now()).flatMap(({ time, visits: ofAge }) =>
        batchesOf(ofAge).map((batch) => ({ time, batch: { job, device, visits: batch } })),
      ),
    );
    await updateImport(e, job, (counts) => {
      counts.waiting += visits.length;
      counts.reading = reading;
      noteSkipped(counts, [...skipped, ...refused]);
    });
    return 'queued';
  });
  if (outcome === 'outdated') return yield* queueImported(store, job, rows, skipped, reading);
  return outcome === 'queued' ? [...skipped, ...refused] : null;
}

export function finishReading(
  store: Store,
  id: string,
  stopped?: ImportReading['stopped'],
): Promise<void> {
  return editMeta(store, (e) =>
    updateImport(e, id, (job) => {
      if (job.state === 'reading') job.state = 'queued';
      if (stopped) job.reading.stopped = stopped;
    }),
  );
}

/** Takes an import off the list. What it has added stays. */
export function dismissImport(store: Store, id: string): Promise<void> {
  return updateMeta(store, 'imports', (jobs) => jobs.filter((job) => job.id !== id));
}

/** Stops an import. What it has added stays. */
export function cancelImport(store: Store, id: string): Promise<void> {
  return editQueues(store, async (e) => {
    for await (const [key, batch] of e.importQueue.entries()) {
      if (batch.job === id) e.importQueue.delete(key);
    }
    await updateImport(e, id, (job) => Object.assign(job, { state: 'cancelled', waiting: 0 }));
  });
}
