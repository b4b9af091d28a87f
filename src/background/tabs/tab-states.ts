import browser from 'webextension-polyfill';
import type { LabelFacts } from '../../core/label';
import type { Referrer, Transition } from '../../core/records';
import type { Level } from '../../core/settings';
import type { Verdict } from '../../core/verdict';

/** What the background knows of the page in one tab. */
export interface TabState {
  url?: string;
  /** When its content script last began a view, and that view's id. */
  viewBeganAt?: number;
  pendingView?: string;
  /** That view may be read, and its first report has not come. */
  isAboutToReport?: boolean;
  /** How the user came here, until a visit takes it. */
  transition?: Transition;
  /** The view that was on show before, or in the tab that opened this one. */
  referrer?: Referrer;
  /** The view on show. An answer for any other view never reaches the badge. */
  view?: string;
  level?: Level;
  /** `scriptless`: no content script can run there. `failed`: it shows a network error. */
  document?: 'scriptless' | 'failed';
  /** What gives the badge its label while the page is being stored. */
  preview?: LabelFacts;
  verdict?: Verdict;
  /** The stored page; null where the visit was not kept. */
  page?: number | null;
  /** The tab's own icon carries the category's mark. */
  marked?: boolean;
}

/** The referrer of the tab's next page. A page that was not recorded passes none on. */
export function nextReferrer({ view, viewBeganAt, referrer }: TabState): Referrer | undefined {
  if (view) return { view, by: 'link' };
  return viewBeganAt === undefined ? referrer : undefined;
}

const PREFIX = 'tab:';

// Session storage is memory that outlives the background, and that content scripts cannot read.
const loaded = browser.storage.session.get(null).then(
  (stored) =>
    new Map(
      Object.entries(stored)
        .filter(([key]) => key.startsWith(PREFIX))
        .map(([key, state]) => [Number(key.slice(PREFIX.length)), state as TabState]),
    ),
);

export const tabStates = (): Promise<ReadonlyMap<number, TabState>> => loaded;

export async function tabState(tabId: number): Promise<TabState> {
  return (await loaded).get(tabId) ?? {};
}

/** Updates are applied in the order of the calls. The copy in storage follows, and holds nothing up. */
export async function updateTabState(
  tabId: number,
  update: (state: TabState) => TabState,
): Promise<TabState> {
  const states = await loaded;
  const before = states.get(tabId) ?? {};
  const state = update(before);
  states.set(tabId, state);
  if (state !== before)
    browser.storage.session.set({ [PREFIX + tabId]: state }).catch(console.error);
  return state;
}

export async function deleteTabState(tabId: number): Promise<void> {
  (await loaded).delete(tabId);
  await browser.storage.session.remove(PREFIX + tabId);
}
