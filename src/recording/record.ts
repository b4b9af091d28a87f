// Takes a live visit from the queue, applies its verdict and the privacy gate, and stores it.
import { WEAK_BELOW } from '../classifier/context';
import type { PageText } from '../core/page-text';
import { bodyOf, type Page, type PageVersion, type PendingVisit } from '../core/records';
import { isClassified, readFromLess, type Classification } from '../core/verdict';
import { verdictAt, type Admitted } from '../privacy/gate';
import { editLiveVisit, readHistory, type HistoryEdit } from '../store/edit';
import {
  deletePage,
  embeddingOf,
  newPage,
  pageFor,
  putPage,
  versionOf,
  withoutBody,
} from '../store/pages';
import type { Store } from '../store/store';
import { keepVisitedVersions, replaceEarlierVersions } from '../store/versions';

export type RecordResult =
  | { outcome: 'stored'; page: Page }
  /** Its site or category is never kept, or it was deleted while it waited. */
  | { outcome: 'dropped' }
  /** The page was read again meanwhile, and that report waits in the queue. */
  | { outcome: 'superseded' };

/** `text` is the page's text after Readability, where that changed it. */
export function recordVisit(
  store: Store,
  queued: PendingVisit,
  classification: Classification,
  text: string | null = null,
): Promise<RecordResult> {
  const { view } = queued.visit;
  return editLiveVisit(store, async (e): Promise<RecordResult> => {
    const pending = await e.visitQueue.get(view);
    if (!pending) return { outcome: 'dropped' };
    if (pending.report !== queued.report) return { outcome: 'superseded' };
    e.visitQueue.delete(view);

    const read = { ...pending.page, text: text ?? pending.page.text };
    const [earlier, plan] = await Promise.all([
      // A backup holds the queue too, so a restore may have stored this visit already.
      e.visits.ofView(view, pending.visit.time),
      planPage(e, { ...pending, page: read }, classification),
    ]);
    if (pending.isUpdate && !earlier) return { outcome: 'dropped' };
    const page = plan && { ...plan.page, id: plan.known?.id ?? (await e.pages.newId()) };
    if (page) {
      const visit = { ...(earlier ?? pending.visit), page: page.id };
      if (page.level === 'site') {
        delete visit.referrer;
        delete visit.trailName;
      }
      const time = earlier?.page === page.id ? earlier.time : await e.visits.add(visit, true);
      if (plan.known && plan.version) {
        // Context comes from a page's first visit.
        const isChanged = plan.known.verdict.category !== page.verdict.category;
        const first = isChanged ? await e.visits.firstTime(page.id) : time;
        e.pages.noteReread(page.id, [time, first ?? time]);
      }
      if (plan.version)
        await storeVersion(e, Object.assign(page, { readAt: time }), plan.version, plan.previous);
    }
    // A second report can move a visit: to a site-only page, say, once a password field shows.
    if (earlier && earlier.page !== page?.id) {
      e.visits.delete(earlier);
      if (await e.visits.hasAny(earlier.page)) await keepVisitedVersions(e, earlier.page);
      else deletePage(e, earlier.page);
    }
    return page ? { outcome: 'stored', page } : { outcome: 'dropped' };
  });
}

/** The page as `recordVisit` will store it, given its verdict. Null if none is kept. */
export type Preview = (classification: Classification) => Page | null;

/** Reads what a preview needs while the model works, so that it waits for no write. */
export function preparePreview(store: Store, read: PageText, time: number): Promise<Preview> {
  return readHistory(store, async (e): Promise<Preview> => {
    const [gate, personal] = await Promise.all([e.meta.gate(), e.meta.get('lessons')]);
    const admitted = gate.admit(read);
    if (!admitted) return () => null;
    const stored = await e.pages.at(admitted.page.url);
    return (classification) => {
      const known = pageFor(stored, admitted.level, classification.verdict);
      const page = revised(known, newPage(admitted, classification, time, personal), admitted);
      return gate.keeps(page) ? page : null;
    };
  });
}

/** A consent wall, or a tab with no document to read, must not replace a stored text. */
const hasNoContent = ({ level, page }: Admitted): boolean =>
  page.signals?.wall ?? (level === 'text' && page.text === '');

const bringsText = (admitted: Admitted): boolean =>
  admitted.level === 'text' && !hasNoContent(admitted);

/** A page that was read again keeps what the user said of it. */
function revised(known: Page | undefined, page: Page, admitted: Admitted): Page {
  if (!known) return page;
  Object.assign(page, { id: known.id, starred: known.starred, correction: known.correction });
  // With a new text, a verdict can always be made again. Without, the better one stays.
  const isWorse =
    !isClassified(page.verdict) || readFromLess(page.verdict.source, known.verdict.source);
  if (isWorse && !bringsText(admitted))
    page.verdict = verdictAt(page.level, known.verdict, page.title);
  if (known.context && page.verdict.confidence < WEAK_BELOW) page.context = known.context;
  return page;
}

interface PagePlan {
  page: Page;
  /** The stored page at this address, with its current version. */
  known?: Page;
  previous?: PageVersion;
  /** Null where the stored page stays as it is. */
  version: Pick<PageVersion, 'body' | 'embedding'> | null;
}

async function planPage(
  e: HistoryEdit,
  pending: PendingVisit,
  classification: Classification,
): Promise<PagePlan | null> {
  const [gate, personal] = await Promise.all([e.meta.gate(), e.meta.get('lessons')]);
  const admitted = gate.admit(pending.page, pending.level);
  if (!admitted) return null;
  const { level, page: read } = admitted;
  const known = pageFor(await e.pages.at(read.url), level, classification.verdict);
  const previous = known && (await versionOf(e, known));
  if (known && previous?.body && hasNoContent(admitted)) {
    return gate.keeps(known) ? { page: known, known, version: null } : null;
  }

  const body = bringsText(admitted) ? bodyOf(read) : null;
  const fresh = newPage(admitted, classification, pending.visit.time, personal);
  const page = revised(known, fresh, admitted);
  const version = { body, embedding: embeddingOf(level, classification) };
  return gate.keeps(page) ? { page, known, previous, version } : null;
}

/** The page's previous version is kept for a while if it differs, in case this visit is deleted. */
async function storeVersion(
  e: HistoryEdit,
  page: Page,
  { body, embedding }: NonNullable<PagePlan['version']>,
  previous?: PageVersion,
): Promise<void> {
  const isSame =
    previous?.title === page.title &&
    previous.level === page.level &&
    previous.body?.text === body?.text;
  const since = previous?.readSince ?? previous?.readAt ?? page.readAt;
  if (isSame && since < page.readAt) page.readSince = since;
  putPage(e, page, embedding);
  // Indexing a text is the slowest part of a visit.
  if (JSON.stringify(body) !== JSON.stringify(previous?.body ?? null)) e.texts.put(page.id, body);
  if (!previous || isSame) return;

  // A second report of the same visit replaces what the first one read.
  const replaced =
    previous.readAt < page.readAt
      ? previous
      : since < page.readAt && { ...previous, readAt: page.readAt - 1 };
  if (replaced) await e.versions.add(page.id, replaced, page.readAt);
  if (page.level !== 'text') {
    const earlier = await e.versions.ofPage(page.id);
    await replaceEarlierVersions(e, page.id, page.readAt, earlier.map(withoutBody));
  }
}
