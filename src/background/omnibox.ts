// The ways to the history from any tab: the address bar's keyword, and the shortcut.
import { thisBrowser } from '#browser';
import browser, { type Omnibox } from 'webextension-polyfill';
import type messages from '../../assets/_locales/en/history.json';
import { displayHost, isWebAddress, readableAddress } from '../core/display-address';
import { lookOf } from '../labels/categories';
import { watchHistory } from '../platform/history-store';
import { strings } from '../platform/strings';
import { filterParams } from '../search/filter';
import { changesIndex, loadIndex, type HistoryIndex } from '../search/history-index';
import { suggestPages } from '../search/suggest';
import { checkedStore } from './checked-store';

const MOST_SUGGESTIONS = 6;

const t = strings<keyof typeof messages>('history');
const historyPage = browser.runtime.getURL('history.html');

/** Held only while the user types, and never past an edit: a deleted page must not be suggested. */
let historyIndex: Promise<HistoryIndex> | undefined;
const release = (): void => (historyIndex = undefined);

async function suggestions(text: string): Promise<Omnibox.SuggestResult[]> {
  const loaded = await (historyIndex ??= checkedStore().then((store) =>
    loadIndex(store, { hasKeywords: true }),
  ));
  return suggestPages(loaded, text, MOST_SUGGESTIONS).map(({ url, title, site, label }) => {
    const parts = [
      title || readableAddress(url),
      title && displayHost(site),
      lookOf(loaded.labelling, label.category).name,
    ];
    return {
      content: url,
      description: thisBrowser.omniboxText(parts.filter(Boolean).join(' · ')),
    };
  });
}

async function showHistory(): Promise<void> {
  const [open] = (await browser.tabs.query({ currentWindow: true })).filter(
    ({ url }) => url === historyPage,
  );
  await (open
    ? browser.tabs.update(open.id, { active: true })
    : browser.tabs.create({ url: historyPage }));
}

watchHistory((change) => changesIndex(change) && release());
void browser.omnibox.setDefaultSuggestion({ description: thisBrowser.omniboxText(t('omnibox')) });
browser.omnibox.onInputChanged.addListener(
  (text, suggest) => void suggestions(text).then(suggest, release),
);
browser.omnibox.onInputCancelled.addListener(release);

// A suggestion arrives as its address, and anything else is a search.
browser.omnibox.onInputEntered.addListener((text, disposition) => {
  release();
  const url = isWebAddress(text) ? text : `${historyPage}?${filterParams({ q: text.trim() })}`;
  if (disposition === 'currentTab') void browser.tabs.update({ url });
  else void browser.tabs.create({ url, active: disposition === 'newForegroundTab' });
});

browser.commands.onCommand.addListener(
  (command) => command === 'open-history' && void showHistory(),
);
