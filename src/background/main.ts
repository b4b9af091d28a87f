// A sleeping background hears only the listeners that it adds on its first turn, so every module
// here adds its own as it is imported.
import browser from 'webextension-polyfill';
import { setLocalNames } from '../labels/categories';
import { watchHistory } from '../platform/history-store';
import { LOCAL_NAMES } from '../platform/local-names';
import type { Change } from '../store/store';
import { followRetention } from './alarms/retention';
import { followBackupSchedule } from './alarms/scheduled-backup';
import { currentSettings } from './checked-store';
import { checkSiteAccess } from './health-warnings';
import { openModelEarly } from './model';
import { queues, runAllQueues } from './queue';
import { followSettings } from './recording-state';
import { finishOpenTabs, readOpenTabs } from './tabs/open-tabs';
import { tabStates } from './tabs/tab-states';
import { updateToolbar } from './toolbar/toolbar';
import './browser-deletions';
import './browser-import';
import './budgets/follow';
import './omnibox';
import './tab-actions/requests';
import './tabs/heartbeats';
import './tabs/navigation';
import './tabs/page-reports';
import './ui-requests';

setLocalNames(LOCAL_NAMES);

async function changed({ pages, meta, queued, staleContext }: Change): Promise<void> {
  if (queued) queues.imports();
  // The model loads while an import's first rows are read.
  if (meta.includes('imports')) openModelEarly();
  if (meta.includes('jobs')) queues.jobs();
  if (staleContext || meta.includes('relabelling') || meta.includes('lessons'))
    queues.maintenance();
  if (meta.includes('settings')) return followSettings();
  if (meta.includes('labelling') || !pages) return updateToolbar();
  const touched = [...(await tabStates())].filter(
    ([, { page }]) => typeof page === 'number' && pages.includes(page),
  );
  if (touched.length > 0) await updateToolbar(touched.map(([tabId]) => tabId));
}

/** Session storage is empty after a browser start, an install, an update or being re-enabled. */
async function start(): Promise<void> {
  runAllQueues();
  await checkSiteAccess();
  if ((await browser.storage.session.get('started')).started) return finishOpenTabs();
  await followSettings();
  await browser.storage.session.set({ started: true });
  await readOpenTabs();
  await followRetention();
  await followBackupSchedule();
}

async function welcome(): Promise<void> {
  if ((await currentSettings()).consentedAt !== null) return;
  await browser.tabs.create({ url: browser.runtime.getURL('welcome.html') });
}

watchHistory((change) => void changed(change));
browser.runtime.onInstalled.addListener(({ reason }) => reason === 'install' && void welcome());
// Without a listener, the browser would not run the background as it starts.
browser.runtime.onStartup.addListener(runAllQueues);
browser.permissions.onAdded.addListener(() => void checkSiteAccess());
browser.permissions.onRemoved.addListener(() => void checkSiteAccess());
void start();
