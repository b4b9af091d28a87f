import { DAY } from '../core/calendar';
import type { ImportedVisit, ImportReading } from '../core/records';
import { run, type Steps } from '../jobs/scheduler';
import { editMeta } from '../store/edit';
import { updateImport } from '../store/import-jobs';
import { readMeta } from '../store/meta';
import { readNewestPendingImport } from '../store/reads';
import type { Store } from '../store/store';
import {
  dismissImport,
  finishReading,
  queueImported,
  ROWS_AT_ONCE,
  ROWS_A_STEP,
  startImport,
} from './enqueue';
import { estimateTimes, isInOrder, visitTimesOf, type VisitTimes } from './estimate-time';
import { ImportError } from './import-error';
import { readFile } from './read-file';
import { IMPORT_LIMITS, type BadRow, type Row } from './rows';
import type { SkippedRow } from './skipped-rows';
import type { DateOrder } from './values/time';

/** Allows for a clock or a zone that is wrong. */
const FUTURE_MS = 2 * DAY;
const POLL_MS = 250;

export interface ImportOptions {
  dateOrder?: DateOrder;
  /** Hears of every row that is skipped while the file is read. The job lists only the first. */
  onSkipped?: (job: string, rows: SkippedRow[]) => void;
  /** Reading slows labelling, so a long file rests once, for at most this long, until its newest week is shown. */
  restMs?: number;
}

export const sourceOf = ({ name, size, lastModified }: File): string =>
  `file ${size} ${lastModified} ${name}`;

/** Takes up the import of this very file that was interrupted, or else starts one. */
async function begin(store: Store, file: File): Promise<{ id: string; reading: ImportReading }> {
  const interrupted = (await readMeta(store, 'imports')).find(
    ({ source, state }) => source === sourceOf(file) && state === 'reading',
  );
  if (!interrupted) return { id: await startImport(store, file.name, sourceOf(file)), reading: {} };
  await editMeta(store, (e) =>
    updateImport(e, interrupted.id, (job) => (job.startedAt = Date.now())),
  );
  return interrupted;
}

/**
 * Reads a file into the queue. If it cannot be read at all, or its dates need a `dateOrder`, this
 * throws and leaves no trace. A fault further on is noted in the job, and the rows before it stay.
 */
export function importFile(store: Store, file: File, options: ImportOptions = {}): Promise<void> {
  return run({ priority: 'user' }, readIntoQueue(store, file, options));
}

/** Reads the file once more. A fault ends this quietly, since the first reading meets it too. */
async function* allVisitTimes(file: File, dateOrder?: DateOrder): AsyncGenerator<void, VisitTimes> {
  const moments: Pick<ImportedVisit, 'time' | 'device'>[] = [];
  let position = 0;
  try {
    for await (const row of readFile(file, { dateOrder })) {
      if (++position % ROWS_A_STEP === 0) yield;
      if ('problem' in row || row.nonVisit || row.time === null) continue;
      moments.push({ time: row.time, device: row.device });
    }
  } catch (error) {
    if (!(error instanceof ImportError)) throw error;
  }
  return visitTimesOf(moments);
}

async function untilWeekIsLabelled(store: Store, newest: number, mostMs: number): Promise<void> {
  for (const end = Date.now() + mostMs; Date.now() < end;) {
    if ((await readNewestPendingImport(store)) <= newest - 7 * DAY) return;
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
  }
}

async function* readIntoQueue(
  store: Store,
  file: File,
  { dateOrder, onSkipped, restMs = 0 }: ImportOptions,
): Steps {
  if (file.size > IMPORT_LIMITS.file) throw new ImportError('tooLarge');
  const { id, reading } = await begin(store, file);
  const { position: queuedBefore = 0, firstLines = {} } = reading;
  let { undated = 0, note, newest } = reading;
  let position = 0;
  let share = 0;
  let visits: ImportedVisit[] = [];
  let skipped: SkippedRow[] = [];
  let times: VisitTimes | undefined;

  const take = (row: Row | BadRow): void => {
    const place = { row: position, line: row.line };
    const skip = (reason: string, value?: string): void => {
      skipped.push({ reason, place, value });
      firstLines[reason] ??= row.line;
    };
    if ('problem' in row) return skip(row.problem, row.value);
    const { time, nonVisit, written } = row;
    if (nonVisit) return skip(nonVisit, written);
    if (time !== null && time > Date.now() + FUTURE_MS) return skip('future', written);
    if (time === null) undated++;
    else newest = Math.max(newest ?? time, time);
    const when = time === null ? { time: file.lastModified, undated: true as const } : { time };
    const { url, title, zoneOffset, transition, device, ms, id: own, from } = row;
    visits.push({ url, title, zoneOffset, transition, device, ms, id: own, from, place, ...when });
  };
  async function* flush(): AsyncGenerator<void, boolean> {
    const noted = {
      position: Math.max(position, queuedBefore),
      share,
      newest,
      undated,
      firstLines,
      note,
    };
    // In a long file that is not in order, a visit's next one may be anywhere.
    if (position >= ROWS_AT_ONCE && !times && !isInOrder(visits)) {
      times = yield* allVisitTimes(file, dateOrder);
    }
    const timed = await estimateTimes(store, visits, times);
    const allSkipped = yield* queueImported(store, id, timed, skipped, noted);
    [visits, skipped] = [[], []];
    if (allSkipped) onSkipped?.(id, allSkipped);
    return allSkipped !== null;
  }

  const rows = readFile(file, {
    dateOrder,
    onShare: (read) => (share = read),
    onNote: (given) => (note = given),
  });
  try {
    for await (const row of rows) {
      if (++position % ROWS_A_STEP === 0) yield;
      if (position <= queuedBefore) continue;
      take(row);
      if (position % ROWS_AT_ONCE === 0 && !(yield* flush())) return;
      if (position === ROWS_AT_ONCE && newest) await untilWeekIsLabelled(store, newest, restMs);
    }
  } catch (error) {
    const isFault = error instanceof ImportError && !error.asksForDateOrder;
    if (isFault && position > 0) {
      yield* flush();
      return await finishReading(store, id, { problem: error.problem, line: error.line });
    }
    if (position < ROWS_AT_ONCE && queuedBefore === 0) await dismissImport(store, id);
    throw error;
  }
  yield* flush();
  await finishReading(store, id);
}
