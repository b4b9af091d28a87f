import type { Tabs } from 'webextension-polyfill';
import { scrubAddress } from '../../core/address';
import type { Label, Labelling } from '../../core/label';
import { recordingState, type Settings } from '../../core/settings';
import { knownSite, siteOf } from '../../core/sites';
import { unclassified, type Verdict } from '../../core/verdict';
import { factsOf, labelResolver } from '../../labels/resolve';
import { listedSites } from '../../platform/listed-sites';
import type { TabStatus } from '../../platform/protocol';
import { levelFor } from '../../privacy/levels';
import { readPages } from '../../store/reads';
import { checkedStore } from '../checked-store';
import { hasAccessTo, warnings } from '../health-warnings';
import { recentMeta } from '../recent-meta';
import { tabState } from '../tabs/tab-states';

export interface StatusReader {
  settings: Settings;
  labelling: Labelling;
  statusOf(tab: Pick<Tabs.Tab, 'id' | 'url' | 'title'>): Promise<TabStatus>;
}

/** Reads the settings once, for any number of tabs. */
export async function statusReader(): Promise<StatusReader> {
  const store = await checkedStore();
  const [settings, labelling] = await Promise.all([
    recentMeta(store, 'settings'),
    recentMeta(store, 'labelling'),
  ]);
  const resolve = labelResolver(labelling);
  const recording = recordingState(settings, Date.now());

  const statusOf: StatusReader['statusOf'] = async (tab) => {
    const state = await tabState(tab.id ?? -1);
    const url = state.document === 'failed' ? null : scrubAddress(tab.url ?? '');
    const passwordField = state.level === 'site';
    const level = url === null ? null : levelFor({ url, passwordField }, settings);
    const unlabelled = { level, verdict: null, label: null, page: null };
    if (recording !== 'on') return { ...unlabelled, state: recording };
    if (url === null) return { ...unlabelled, state: 'unreadable' };
    if (level === 'never' || state.page === null) return { ...unlabelled, state: 'excluded' };

    const site = siteOf(url);
    const labelOf = (verdict: Verdict): Label =>
      resolve(factsOf({ url, site, title: tab.title ?? '', verdict }));
    const { verdict } = state;
    if (!verdict) {
      const lacksAccess = 'permission' in (await warnings()) && !(await hasAccessTo(url));
      if (lacksAccess) return { ...unlabelled, state: 'noAccess' };
      if (state.preview) return { ...unlabelled, state: 'reading', label: resolve(state.preview) };
      // A single-subject site need not wait for the model.
      const known = knownSite(await listedSites(), site);
      const label =
        known && !known.mixed
          ? labelOf({ ...unclassified().verdict, category: known.category, confidence: 1 })
          : null;
      return { ...unlabelled, state: 'reading', label };
    }
    const [page] = await readPages(store, state.page === undefined ? [] : [state.page]);
    const label = page ? resolve(factsOf(page)) : labelOf(verdict);
    const shown = page?.level === 'text' ? page.verdict : verdict;
    return { state: 'labelled', level, verdict: shown, label, page: page?.id ?? null };
  };
  return { settings, labelling, statusOf };
}
