// A live visit is first put in the queue on disk, with no more than its site's level allows.
// record.ts takes it from there once it has a verdict.
import { searchOf } from '../core/page-roles';
import type { PageText } from '../core/page-text';
import type { PendingVisit, Referrer } from '../core/records';
import { recordingState } from '../core/settings';
import { editLiveVisit, type Edit } from '../store/edit';
import type { Store } from '../store/store';

type LiveVisit = PendingVisit['visit'];
type QueueEdit = Edit<'pages' | 'visits' | 'visitQueue'>;

export interface VisitReport {
  visit: LiveVisit;
  /** As in `PageReport`: the view's first report, a later one, or the first after an update. */
  reading: 'first' | 'again' | 'adopted';
  page: PageText;
  /** The page was open before the extension started, so it may take up its visit, but not make one. */
  isInherited?: boolean;
}

/** A view that is adopted may have been recorded with a start up to this much earlier. */
const ADOPTION_SLACK_MS = 2_000;

/** Gives null where nothing may be stored. Reporting a view twice still makes one visit. */
export function enqueueVisit(
  store: Store,
  { visit, reading, page, isInherited }: VisitReport,
): Promise<PendingVisit | null> {
  return editLiveVisit(store, async (e) => {
    const [gate, settings] = await Promise.all([e.meta.gate(), e.meta.get('settings')]);
    const admitted = recordingState(settings, Date.now()) === 'on' && gate.admit(page);
    if (!admitted) return null;
    const known =
      (await e.visitQueue.get(visit.view))?.visit ??
      (await e.visits.ofView(visit.view)) ??
      (reading === 'adopted' ? await adopt(e, admitted.page.url, visit) : undefined);
    // The user deleted the visit while its page stayed open.
    if (!known && (reading === 'again' || isInherited)) return null;
    const { referrer: claimed, ...rest } = known ?? visit;
    const referrer = claimed && admitted.level !== 'site' && (await checkReferrer(e, claimed));
    const pending = {
      ...admitted,
      visit: { ...rest, view: visit.view, ...(referrer && { referrer }) },
      isUpdate: (await e.visits.ofView(visit.view)) !== undefined,
      report: crypto.randomUUID(),
    };
    e.visitQueue.put(pending);
    return pending;
  });
}

/** Null unless the referring visit is kept with its address. */
async function checkReferrer(e: QueueEdit, referrer: Referrer): Promise<Referrer | null> {
  const [queued, stored] = await Promise.all([
    e.visitQueue.get(referrer.view),
    e.visits.ofView(referrer.view),
  ]);
  const from = queued
    ? { ...queued.page, level: queued.level }
    : stored && (await e.pages.get(stored.page));
  if (!from || from.level === 'site') return null;
  return searchOf(from.url) ? { ...referrer, by: 'search' } : referrer;
}

/** Finds the visit that an open tab made before its script was replaced, and gives it the new view id. */
async function adopt(
  e: QueueEdit,
  url: string,
  { time, view }: LiveVisit,
): Promise<LiveVisit | undefined> {
  const since = time - ADOPTION_SLACK_MS;
  const queued = (await e.visitQueue.getAll()).find(
    (pending) => pending.page.url === url && pending.visit.time >= since,
  );
  if (queued) e.visitQueue.delete(queued.visit.view);
  for (const { id } of await e.pages.at(url)) {
    const [stored] = await e.visits.ofPage(id, since);
    if (!stored) continue;
    e.visits.put({ ...stored, view }, true);
    return { ...stored, view };
  }
  return queued?.visit;
}
