// Gives the visits that wait in the database their verdicts, their badges and their pages.
import type { PendingVisit } from '../core/records';
import { unclassified } from '../core/verdict';
import { Reservation } from '../jobs/reservation';
import { claim } from '../jobs/scheduler';
import { updateContextOf } from '../learning/context/update';
import type { HostJob } from '../platform/protocol';
import { recordVisit } from '../recording/record';
import { readPendingVisits } from '../store/reads';
import type { Store } from '../store/store';
import { setWarning } from './health-warnings';
import { classify, type Classified } from './model';
import { tabStates, updateTabState, type TabState } from './tabs/tab-states';
import { updateToolbar } from './toolbar/toolbar';

/** What is known of a waiting visit from its whole text, which the level may forbid storing. */
interface Reading extends HostJob {
  /** Made without Readability. It resolves once its tab has been told. */
  verdict: Promise<Classified>;
}

/** By report. */
const readings = new Map<string, Reading>();

export function noteReading({ report }: PendingVisit, reading: Reading): void {
  readings.set(report, reading);
}

/** For a page that is about to report: each of its steps would queue behind one of a long job's. */
export const livePriority = new Reservation('live');

/** A visit is never lost to a model that won't load. */
export async function classifyOrUnsure(job: HostJob): Promise<Classified> {
  const [result] = await classify([job]).catch(() => []);
  return result ?? { ...unclassified(), text: null };
}

export async function recordLiveVisits(store: Store): Promise<void> {
  const release = claim('live');
  try {
    const remembered = [...readings.keys()];
    const waiting = await readPendingVisits(store);
    for (const pending of waiting.sort((a, b) => a.visit.time - b.visit.time)) {
      await recordLiveVisit(store, pending);
      livePriority.release();
    }
    for (const report of remembered) readings.delete(report);
  } finally {
    release();
  }
}

/** The verdict, vector and text to store. */
async function finalResult(pending: PendingVisit): Promise<Classified> {
  const kept = { page: pending.page, readabilityInput: null };
  const reading = readings.get(pending.report);
  if (!reading) return classifyOrUnsure(kept);
  const { page, readabilityInput, verdict } = reading;
  const result = await verdict;
  // A vector tells what the text said, so it is made of no more than may be kept.
  if (pending.level === 'title')
    return { ...result, vector: (await classifyOrUnsure(kept)).vector };
  if (pending.level !== 'text' || !readabilityInput) return result;
  const narrowed = await classifyOrUnsure({ page, readabilityInput });
  return narrowed.text === null ? result : narrowed;
}

async function recordLiveVisit(store: Store, pending: PendingVisit): Promise<void> {
  const { view } = pending.visit;
  const result = await finalResult(pending);
  const recorded = await recordVisit(store, pending, result, result.text);
  await setWarning('storage', false);
  if (recorded.outcome === 'superseded') return;
  const page = recorded.outcome === 'stored' ? recorded.page.id : null;
  try {
    if (recorded.outcome === 'stored')
      await updateContextOf(store, recorded.page, pending.visit.time);
  } finally {
    await updateViewState(view, { preview: undefined, verdict: result.verdict, page });
  }
}

/** The tab that shows this view, if any still does. */
async function tabIdShowing(view: string): Promise<number | undefined> {
  return [...(await tabStates())].find(([, state]) => state.view === view)?.[0];
}

async function updateViewState(view: string, news: TabState): Promise<void> {
  const tabId = await tabIdShowing(view);
  if (tabId === undefined) return;
  const saved = updateTabState(tabId, (state) =>
    state.view === view ? { ...state, ...news } : state,
  );
  void updateToolbar([tabId]);
  await saved;
}
