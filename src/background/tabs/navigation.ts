import browser, { type WebNavigation } from 'webextension-polyfill';
import { transitionOf } from '../../core/transitions';
import { listedSites } from '../../platform/listed-sites';
import { connectTab } from '../../platform/messages';
import { currentSettings } from '../checked-store';
import { livePriority } from '../live-visits';
import { statusReader } from '../toolbar/tab-status';
import { updateAtOnce, updateToolbar } from '../toolbar/toolbar';
import { hasScript, readScriptless } from './open-tabs';
import { deleteTabState, nextReferrer, tabState, updateTabState } from './tab-states';

type Navigation = WebNavigation.OnCommittedDetailsType;
type Frame = Pick<Navigation, 'tabId' | 'frameId' | 'url'>;

function onTopFrame<Details extends Frame>(
  handle: (details: Details) => Promise<unknown>,
): (details: Details) => void {
  return (details) => {
    if (details.frameId !== 0) return;
    // The tab may close, or move on, at any step.
    void Promise.allSettled([
      currentSettings().then(({ consentedAt }) => consentedAt !== null && handle(details)),
    ]);
  };
}

async function committed(navigation: Navigation): Promise<void> {
  const { tabId, url, timeStamp, transitionType, transitionQualifiers } = navigation;
  const transition = transitionOf(transitionType, transitionQualifiers);
  await updateTabState(tabId, (state) => {
    const scriptWasFirst = state.url === url && (state.viewBeganAt ?? 0) >= Math.floor(timeStamp);
    // The script's first message can also be dated just before the commit.
    const referrer = state.url === url && !state.view ? state.referrer : nextReferrer(state);
    if (!scriptWasFirst) return { url, transition, referrer };
    return state.view ? state : { ...state, transition };
  });
  await updateAtOnce({ id: tabId, url }, await statusReader());
}

async function movedInPage({ tabId, transitionQualifiers }: Navigation): Promise<void> {
  if (transitionQualifiers.includes('forward_back')) {
    await updateTabState(tabId, (state) => ({ ...state, transition: 'back_forward' }));
  }
  await connectTab(tabId).navigated();
}

async function loaded({ tabId, url }: Frame): Promise<void> {
  // A page's first report comes just now, must not wait behind this, and ends with a painting.
  if ((await tabState(tabId)).isAboutToReport) return;
  if (await hasScript(tabId)) return updateToolbar([tabId]);
  const [tab, state] = await Promise.all([browser.tabs.get(tabId), tabState(tabId)]);
  // A script that has asked and no longer answers is in a page that is being left.
  if (tab.url !== url || state.viewBeganAt !== undefined || state.document === 'failed') return;
  await readScriptless({ ...tab, id: tabId });
}

/** A cancelled load or a download fires this too, and leaves the last page in place. */
async function failed({ tabId, url }: Frame): Promise<void> {
  if ((await browser.tabs.get(tabId)).url !== url || (await hasScript(tabId))) return;
  await updateTabState(tabId, () => ({ url, document: 'failed' }));
  await updateToolbar([tabId]);
}

/** Firefox commits its error page under the address that failed, and owns up only here. */
async function parsed({ tabId, url }: Frame): Promise<void> {
  if (!/^about:(\w+error|blocked)\?/.test(url)) return;
  await updateTabState(tabId, (state) => ({ url: state.url, document: 'failed' }));
  await updateToolbar([tabId]);
}

async function opened({
  sourceTabId,
  tabId,
}: WebNavigation.OnCreatedNavigationTargetDetailsType): Promise<void> {
  const { view } = await tabState(sourceTabId);
  if (view)
    await updateTabState(tabId, (state) => ({ ...state, referrer: { view, by: 'opener' } }));
}

const { webNavigation, tabs } = browser;
webNavigation.onCreatedNavigationTarget.addListener((details) => void opened(details));
// This wakes a sleeping background, and long jobs end their steps, while the page is on its way.
webNavigation.onBeforeNavigate.addListener(
  ({ frameId }) => {
    if (frameId !== 0) return;
    livePriority.reserve();
    void Promise.allSettled([listedSites(), statusReader()]);
  },
  { url: [{ schemes: ['http', 'https'] }] },
);
webNavigation.onCommitted.addListener(onTopFrame(committed));
webNavigation.onHistoryStateUpdated.addListener(onTopFrame(movedInPage));
webNavigation.onReferenceFragmentUpdated.addListener(onTopFrame(movedInPage));
webNavigation.onDOMContentLoaded.addListener(onTopFrame(parsed));
webNavigation.onCompleted.addListener(onTopFrame(loaded));
webNavigation.onErrorOccurred.addListener(onTopFrame(failed));

// With no script to tell of them, a late title and in-page navigation show only here.
tabs.onUpdated.addListener((id, { title }, tab) => {
  if (title === undefined || tab.status !== 'complete') return;
  void tabState(id).then(async ({ document }) => {
    if (document === 'scriptless') await readScriptless({ ...tab, id });
  });
});
// Chrome may give a tab a new id when it discards it.
tabs.onReplaced.addListener((added, removed) => {
  void tabState(removed).then(async (state) => {
    await updateTabState(added, (own) => (own.url === undefined ? state : own));
    await Promise.all([deleteTabState(removed), updateToolbar([added])]);
  });
});
tabs.onRemoved.addListener((tabId) => void deleteTabState(tabId));
