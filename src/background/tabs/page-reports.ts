import { thisBrowser } from '#browser';
import * as v from 'valibot';
import browser, { type Tabs } from 'webextension-polyfill';
import { scrubAddress, scrubPageAddress } from '../../core/address';
import { plainPage } from '../../core/page-text';
import type { Transition } from '../../core/records';
import { recordingState } from '../../core/settings';
import { addressChange, compareReadings } from '../../extraction/content-signature';
import { extractPage, type Extraction } from '../../extraction/extract-page';
import { withoutStaleContent } from '../../extraction/stale-content';
import { connectTab, listen, type Sender } from '../../platform/messages';
import { PAGE_REQUESTS, type PageReport, type ReportReply } from '../../platform/protocol';
import { levelFor } from '../../privacy/levels';
import { enqueueVisit } from '../../recording/enqueue';
import { checkedStore, currentSettings, withFailureReporting } from '../checked-store';
import { classifyOrUnsure, livePriority, noteReading } from '../live-visits';
import { openModelEarly } from '../model';
import { queues } from '../queue';
import { recentMeta } from '../recent-meta';
import { prepareBadge } from '../toolbar/preview';
import { updateToolbar } from '../toolbar/toolbar';
import { isInherited } from './inherited-tabs';
import { nextReferrer, tabState, updateTabState } from './tab-states';

const ANSWER_TIMEOUT_MS = 3_000;

export type OpenTab = Tabs.Tab & { id: number };

/** The transitions in which one page leads to the next. */
const FOLLOWED: Transition[] = ['link', 'form', 'in_page'];

/** The sender's tab, provided that the addresses it speaks of are on its own origin. */
function verifiedSenderTab({ tab, url: own = '' }: Sender, ...claimed: string[]): OpenTab {
  const { origin } = new URL(own);
  if (tab?.id === undefined || claimed.some((url) => URL.parse(url)?.origin !== origin)) {
    throw new Error('A page can report only itself');
  }
  return { ...tab, id: tab.id };
}

/** False for a message from a page that the tab has since left. */
async function isShowing(tabId: number, url: string, view?: string): Promise<boolean> {
  const isHere = (shown?: string): boolean => !!shown && scrubAddress(shown) === scrubAddress(url);
  const state = await tabState(tabId);
  if ((view !== undefined && state.pendingView === view) || isHere(state.url)) return true;
  const tab = await browser.tabs.get(tabId).catch(() => undefined);
  if (!tab) return false;
  if (isHere(tab.url)) return true;
  // A page may change its address faster than its messages travel.
  if (URL.parse(tab.url ?? '')?.origin !== new URL(url).origin) return false;
  const noAnswer = new Promise((resolve) => setTimeout(resolve, ANSWER_TIMEOUT_MS, null));
  const answer = connectTab(tabId).currentView();
  return (await Promise.race([answer.catch(() => null), noAnswer])) === view;
}

async function beginView(tab: OpenTab, url: string, view?: string): Promise<boolean> {
  const settings = await currentSettings();
  const address = scrubAddress(url);
  const mayRead =
    address !== null &&
    recordingState(settings, Date.now()) === 'on' &&
    levelFor({ url: address, passwordField: false }, settings) !== 'never';
  if (mayRead) {
    livePriority.reserve();
    openModelEarly();
  }
  if (settings.consentedAt !== null && (await isShowing(tab.id, url, view))) {
    // Browsers keep a tab's badge across pushState, so clear it before the new verdict arrives.
    // A view that is woken twice may have been answered in between.
    await updateTabState(tab.id, (state) =>
      view !== undefined && state.view === view
        ? state
        : {
            url,
            viewBeganAt: Date.now(),
            pendingView: view,
            isAboutToReport: mayRead,
            transition: state.transition,
            marked: state.marked,
            referrer: nextReferrer(state),
          },
    );
    void updateToolbar([tab.id]);
  }
  return mayRead;
}

/** A page that was opened during a pause counts from when the user came back to it. */
async function timeOfVisit(startedAt: number): Promise<number> {
  const gaps = await recentMeta(await checkedStore(), 'gaps');
  const paused = gaps.some(
    ({ reason, from, to }) => reason === 'paused' && from < startedAt && startedAt < (to ?? 0),
  );
  return paused ? Date.now() : Math.round(Math.min(startedAt, Date.now()));
}

/** Resolves once the visit is safe on disk, or is known not to be wanted. */
export async function takeReading(
  tab: OpenTab,
  report: Extraction & Pick<PageReport, 'view' | 'startedAt' | 'reading'>,
): Promise<void> {
  const { view, reading, page, readabilityInput } = report;
  const settings = await currentSettings();
  const url = scrubPageAddress(page.url);
  if (url === null || recordingState(settings, Date.now()) !== 'on') return;

  livePriority.reserve();
  const scrubbed = { ...page, url };
  const verdict = classifyOrUnsure({ page: scrubbed, readabilityInput: null });
  const [showing, before, time, showPreview] = await Promise.all([
    isShowing(tab.id, url, view),
    tabState(tab.id),
    timeOfVisit(report.startedAt),
    reading !== 'again' && prepareBadge(page).catch(console.error),
  ]);
  const inPage = showing && reading === 'first' && before.document !== 'scriptless';
  const transition = (showing ? before.transition : undefined) ?? (inPage ? 'in_page' : 'other');
  const isReferred = showing && reading === 'first' && FOLLOWED.includes(transition);
  const visit = {
    view,
    time,
    zoneOffset: 0 - new Date(time).getTimezoneOffset(),
    transition,
    ...(isReferred && before.referrer?.view !== view && { referrer: before.referrer }),
    device: settings.deviceName,
    container: thisBrowser.containerOf(tab),
    source: 'live' as const,
    spans: [],
  };
  // The tab learns its view first: the queue may label the visit as soon as it is held.
  if (showing)
    await updateTabState(tab.id, (state) => ({ ...state, view, isAboutToReport: false }));
  const inherited = reading === 'adopted' && (await isInherited(tab.id));
  const pending = await withFailureReporting((store) =>
    enqueueVisit(store, { visit, reading, page, isInherited: inherited }),
  );
  if (pending) {
    // A page that has its badge is safe on disk.
    const shown = verdict.then(async (result) => {
      if (showing && showPreview) await showPreview(tab, view, result).catch(console.error);
      return result;
    });
    noteReading(pending, { page: scrubbed, readabilityInput, verdict: shown });
    queues.live();
  }
  if (!showing) return;
  await updateTabState(tab.id, (state) => {
    if (state.view !== view) return state;
    const taken = { ...state, transition: undefined };
    if (pending) return { ...taken, level: pending.level };
    return state.verdict ? taken : { ...taken, page: null };
  });
  if (!pending) await updateToolbar([tab.id]);
}

/** What a page shows at an address of another privacy level is never stored under its first. */
async function hasChangedLevel({ url, firstUrl }: PageReport): Promise<boolean> {
  if (url === firstUrl) return false;
  const settings = await currentSettings();
  const levelOf = (address: string): string =>
    levelFor({ url: scrubAddress(address) ?? address, passwordField: false }, settings);
  return levelOf(url) !== levelOf(firstUrl);
}

async function takeReport(tab: OpenTab, report: PageReport): Promise<ReportReply> {
  const { firstUrl, address, dom, recordedSignature } = report;
  const url = address === firstUrl ? firstUrl : (scrubAddress(firstUrl) ?? firstUrl);
  const { origins, signature, isComplete, ...fresh } = withoutStaleContent(
    extractPage(dom ?? [], url),
    address,
    report.origins,
  );
  const moved = addressChange(firstUrl, report.url);
  let outcome: ReportReply['outcome'] = recordedSignature
    ? compareReadings(recordedSignature, signature, moved, report.isConfirming)
    : 'recorded';
  if (await hasChangedLevel(report)) outcome = 'newPage';
  // What may belong to the next address is not noted as this one's.
  if (outcome === 'held' || outcome === 'newPage') {
    return { outcome, signature, origins: report.origins };
  }
  if (!isComplete && report.mayWait && !recordedSignature) outcome = 'stale';
  if (outcome === 'recorded') {
    await takeReading(tab, { ...report, ...fresh, page: dom ? fresh.page : plainPage(url) });
  }
  return { outcome, signature, origins };
}

listen('fromPage', {
  mayRead(request, sender) {
    const { url, view } = v.parse(PAGE_REQUESTS.mayRead, request);
    return beginView(verifiedSenderTab(sender, url), url, view);
  },
  pageRead(request, sender) {
    const report = v.parse(PAGE_REQUESTS.pageRead, request);
    return takeReport(verifiedSenderTab(sender, report.url, report.firstUrl), report);
  },
});
