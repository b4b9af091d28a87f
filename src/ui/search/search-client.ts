import { waitForTurn } from '../../jobs/scheduler';
import { watchHistory } from '../../platform/history-store';
import type { Matches } from '../../search/meaning';
import type { SearchReply, SearchRequest } from './worker';

let worker: Worker | undefined;
let queue: Promise<unknown> = Promise.resolve();
/** Edits are only noted, so a search that is left open costs nothing. */
const changed = new Set<number>();

function start(): Worker {
  watchHistory(({ blocks }) => blocks.forEach((block) => changed.add(block)));
  return new Worker('/search-worker.js', { type: 'module' });
}

function ask(request: Omit<SearchRequest, 'changed'>): Promise<Matches> {
  const asked = (worker ??= start());
  asked.postMessage({ ...request, changed: [...changed] } satisfies SearchRequest);
  changed.clear();
  return new Promise((resolve, reject) => {
    asked.onerror = ({ message }) => reject(new Error(message));
    asked.onmessage = ({ data }: MessageEvent<SearchReply>) =>
      'matches' in data ? resolve(data.matches) : reject(new Error(data.error));
  });
}

/** Searches run one at a time. One that is aborted before its turn is skipped, and gives null. */
export function search(
  request: Omit<SearchRequest, 'changed'>,
  signal?: AbortSignal,
): Promise<Matches | null> {
  const result = queue
    // Nobody is waiting for the results in a hidden tab, so a page that is loading goes first.
    .then(() => (document.hidden ? waitForTurn('user') : undefined))
    .then(() => (signal?.aborted ? null : ask(request)));
  queue = result.catch(() => undefined);
  return result;
}

/** Loads the index ahead of the first search, which reports any failure. */
export function prepareSearch(): void {
  if (!worker) search({ query: { words: [], phrases: [], excluded: [] } }).catch(() => undefined);
}
