// The address is the page's state, so that back, forward and bookmarks work.
import { computed, signal } from '@preact/signals';
import type { VisitKey } from '../../core/records';
import { filterParams, parseFilter, type Filter } from '../../search/filter';

/** A change of address costs the browser as much as a search, so it waits for a pause in typing. */
const TYPING_PAUSE_MS = 200;

const search = signal(location.search);
let typingTimer: ReturnType<typeof setTimeout> | undefined;
addEventListener('popstate', () => (search.value = location.search));

export const currentParams = computed(() => new URLSearchParams(search.value));
export const currentFilter = computed(() => parseFilter(currentParams.value));

/** Trails have the same filters as the list, so a change of filter stays among them. */
const listingView = (): Record<string, string> =>
  currentParams.peek().get('view') === 'trails' ? { view: 'trails' } : {};

export function addressOf(filter: Partial<Filter>, more = listingView()): string {
  const params = new URLSearchParams([...Object.entries(more), ...filterParams(filter)]);
  return `history.html${params.size > 0 ? '?' : ''}${params.toString().replace(/%2[CF]/g, decodeURIComponent)}`;
}

/** Whether a change of address is a step of its own for Back. */
export type HistoryStep = 'pushState' | 'replaceState';

function writeTyped(): void {
  if (search.peek() !== location.search)
    history.replaceState(null, '', `history.html${search.peek()}`);
}

/** As `go` with `replaceState`, for each key of a query. */
export function goWhileTyping(address: string): void {
  clearTimeout(typingTimer);
  typingTimer = setTimeout(writeTyped, TYPING_PAUSE_MS);
  search.value = new URL(address, location.href).search;
  scrollTo(0, 0);
}

export function go(address: string, how: HistoryStep = 'pushState'): void {
  writeTyped();
  if (new URL(address, location.href).href === location.href) return;
  history[how](null, '', address);
  search.value = location.search;
  scrollTo(0, 0);
}

/** Shows the newest of a row's visits in context. */
export const contextAddress = ([newest]: VisitKey[]): string =>
  addressOf({}, { view: 'trails', visit: `${newest?.page}_${newest?.time}` });

export const show = (filter: Partial<Filter>): void => go(addressOf(filter));

/** Makes links within this page change its address without loading the history again. */
export function followLinks(): void {
  addEventListener('click', (event) => {
    const link = event.target instanceof Element ? event.target.closest('a') : null;
    const elsewhere = event.ctrlKey || event.metaKey || event.shiftKey || event.altKey;
    if (!link?.getAttribute('href')?.startsWith('history.html') || link.target || elsewhere) return;
    event.preventDefault();
    go(link.href);
  });
}
