// Works through what waits in the database, live pages first. Each step is one transaction, so
// the background can be killed anywhere, and starts again from where it was.
import { recordSomeImported } from '../history/imported-batch';
import { unclassified } from '../history/pages';
import { recordVisit } from '../history/recording';
import type { PendingVisit } from '../history/records';
import { relabelSome, type ClassifyPages } from '../history/relabelling';
import { readMeta } from '../history/store/meta';
import { NewerDatabaseError } from '../history/store/schema';
import type { Store } from '../history/store/store';
import { needsRelearning, relearn } from '../labels/learning';
import type { HostJob } from '../protocol';
import { alarm } from './alarms';
import { checkedStore } from './checked-store';
import { classify, embed, MODEL_VERSION, ModelError, type Classified } from './model';
import { tabStates, updateTabState } from './tab-states';
import { paint } from './toolbar';
import { setTrouble } from './troubles';

/** What was read of waiting pages, by report. What their level bars is only ever here. */
const readings = new Map<string, HostJob>();
const backstop = alarm('queue', work);

let working = false;
let calledMeanwhile = false;

export function labelSoon(pending: PendingVisit, reading: HostJob): void {
  readings.set(pending.report, reading);
  work();
}

export function work(): void {
  calledMeanwhile = true;
  if (working) return;
  working = true;
  void drain().finally(() => {
    working = false;
    if (calledMeanwhile) work();
  });
}

async function drain(): Promise<void> {
  calledMeanwhile = false;
  try {
    await backstop.set({ periodInMinutes: 0.5 });
    while (await step(await checkedStore()));
    await backstop.clear();
  } catch (error) {
    console.error(error);
    // Without a model the rest stays queued, and the next page tries again.
    const futile = error instanceof ModelError || error instanceof NewerDatabaseError;
    await (futile ? backstop.clear() : setTrouble('storage', true));
  }
}

const classifyPages: ClassifyPages = (pages) =>
  classify(pages.map((page) => ({ page, snapshot: null })));

async function step(store: Store): Promise<boolean> {
  return (
    (await recordLiveVisit(store)) ||
    (await recordSomeImported(store, classifyPages)) ||
    (await relabelSome(store, MODEL_VERSION, classifyPages)) ||
    (await relearnIfStale(store))
  );
}

async function relearnIfStale(store: Store): Promise<boolean> {
  if (!(await needsRelearning(store))) return false;
  await relearn(
    store,
    async (text) => Int8Array.from(await embed(text)),
    async () => readings.size > 0 && recordLiveVisit(store),
  );
  return true;
}

async function recordLiveVisit(store: Store): Promise<boolean> {
  const remembered = [...readings.keys()];
  const waiting = await store.db.getAll('pendingVisits');
  const reports = new Set(waiting.map(({ report }) => report));
  for (const report of remembered) if (!reports.has(report)) readings.delete(report);

  for (const pending of waiting.sort((a, b) => a.visit.time - b.visit.time)) {
    const kept = { page: pending.page, snapshot: null };
    const result = await classifyOrUnsure(readings.get(pending.report) ?? kept);
    // A vector tells what the text said, so it is made of no more than may be kept.
    if (pending.level === 'title') result.vector = (await classifyOrUnsure(kept)).vector;
    const recorded = await recordVisit(store, pending, result, result.text);
    await setTrouble('storage', false);
    if (recorded.outcome === 'superseded') continue;
    const page = recorded.outcome === 'stored' ? recorded.page.id : null;
    const { view } = pending.visit;
    const [tabId] = [...(await tabStates())].find(([, state]) => state.view === view) ?? [];
    if (tabId === undefined) continue;
    await updateTabState(tabId, (state) =>
      state.view === view ? { ...state, verdict: result.verdict, page } : state,
    );
    void paint([tabId]);
  }
  return waiting.length > 0;
}

/** A visit is never lost to a model that won't load. */
async function classifyOrUnsure(job: HostJob): Promise<Classified> {
  const [result] = await classify([job]).catch(() => []);
  return result ?? { ...unclassified(''), text: null };
}

export async function queueLength(store: Store): Promise<number> {
  const imports = await readMeta(store, 'imports');
  return imports.reduce((sum, job) => sum + job.waiting, await store.db.count('pendingVisits'));
}
