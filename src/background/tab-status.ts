import type { Tabs } from 'webextension-polyfill';
import { recordingState, type Settings } from '../history/settings';
import { readMeta } from '../history/store/meta';
import type { Label, Labelling } from '../labels/label';
import { factsOf, labelResolver } from '../labels/resolve';
import { scrubAddress } from '../page/address';
import { levelFor } from '../page/levels';
import { knownSite, siteOf } from '../page/sites';
import type { TabStatus } from '../protocol';
import type { CategoryId } from '../taxonomy';
import { checkedStore } from './checked-store';
import { tabState } from './tab-states';
import { hasAccessTo, troubles } from './troubles';

export interface StatusReader {
  settings: Settings;
  labelling: Labelling;
  statusOf(tab: Pick<Tabs.Tab, 'id' | 'url' | 'title'>): Promise<TabStatus>;
}

/** Reads the settings once, for any number of tabs. */
export async function statusReader(): Promise<StatusReader> {
  const store = await checkedStore();
  const [settings, labelling] = await Promise.all([
    readMeta(store, 'settings'),
    readMeta(store, 'labelling'),
  ]);
  const resolve = labelResolver(labelling);
  const recording = recordingState(settings, Date.now());

  const statusOf: StatusReader['statusOf'] = async (tab) => {
    const state = await tabState(tab.id ?? -1);
    const url = state.document === 'failed' ? null : scrubAddress(tab.url ?? '');
    const passwordField = state.level === 'site';
    const level = url === null ? null : levelFor({ url, passwordField }, settings, store.sites);
    const unlabelled = { level, verdict: null, label: null, page: null };
    if (recording !== 'on') return { ...unlabelled, state: recording };
    if (url === null) return { ...unlabelled, state: 'unreadable' };
    if (level === 'never' || state.page === null) return { ...unlabelled, state: 'excluded' };

    const site = siteOf(url);
    const unstored = { url, site, title: tab.title ?? '', corrected: null, learned: null };
    const labelOf = (predicted: CategoryId | 'unsure', confidence: number): Label =>
      resolve({ ...unstored, predicted, confidence });
    const { verdict } = state;
    if (!verdict) {
      const barred = 'permission' in (await troubles()) && !(await hasAccessTo(url));
      if (barred) return { ...unlabelled, state: 'barred' };
      if (state.foreseen)
        return { ...unlabelled, state: 'reading', label: resolve(state.foreseen) };
      // A single-subject site need not wait for the model.
      const known = knownSite(store.sites, site);
      const label = known && !known.mixed ? labelOf(known.category, 1) : null;
      return { ...unlabelled, state: 'reading', label };
    }
    const page = state.page === undefined ? undefined : await store.db.get('pages', state.page);
    const label = page ? resolve(factsOf(page)) : labelOf(verdict.category, verdict.confidence);
    const shown = page?.level === 'text' ? page.verdict : verdict;
    return { state: 'labelled', level, verdict: shown, label, page: page?.id ?? null };
  };
  return { settings, labelling, statusOf };
}
