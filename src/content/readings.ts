import { unclobbered } from '../page/reading/dom';
import { readPage, readPageAtOnce, type Reading } from '../page/reading/read-page';
import { Leftovers } from './leftovers';
import { Mutations } from './mutations';
import { currentUrl } from './place';
import { documentEvent, inSlices, sleep, untilVisible } from './waiting';

/** The pauses between the readings of a new view, in which late text may arrive. */
const PAUSES_MS = [400, 800, 1_500, 3_000, 6_000];
/** A view waits through this many of them for the last page's title and text to go. */
const PAUSES_FOR_LEFTOVERS = 2;
/** A page with less text than this may still be loading, and gets more readings. */
const THIN = 300;
const MAX_THIN_READINGS = 20;
/** Watching a wall takes at most one part in this many of the page's thread. */
const REST_PER_WORK = 100;
const MIN_REST_MS = 1_000;

const page = unclobbered(document);
const leftovers = new Leftovers();

/** For a page that is being left, and cannot wait. */
export const lastReading = (address: string): Reading =>
  leftovers.remove(readPageAtOnce(document, currentUrl()), address);

/**
 * Reads a view again and again while it may be changing, and then ends. `address` gives what the
 * view is known by, once any change of address has been dealt with.
 */
export async function* readings(
  address: () => Promise<string>,
  signal: AbortSignal,
): AsyncGenerator<Reading> {
  const mutations = new Mutations();
  const stopWatching = (): void => mutations.reset();
  signal.addEventListener('abort', stopWatching);
  try {
    for (let round = 0; ;) {
      await address();
      const url = currentUrl();
      mutations.reset();
      mutations.watch([document], false);
      const { result, slicesMs } = await inSlices(readPage(document, url), signal);
      const reading = leftovers.remove(result, await address());
      const isWall = !!reading.page.signals?.wall;
      const isThin = reading.page.text.length < THIN;
      mutations.watch([document, ...reading.shadowRoots], isThin);
      const isHeld = !reading.isComplete && round < PAUSES_FOR_LEFTOVERS;
      if (!isHeld) yield reading;

      // Attaching a shadow root is no mutation, so a thin page is read again regardless.
      const isUnread = isThin || isHeld;
      let isDue = false;
      for (; !isDue && round < PAUSES_MS.length; round++) {
        if (isUnread || !page.hidden)
          await documentEvent('visibilitychange', signal, PAUSES_MS[round]);
        isDue = isUnread || mutations.happened;
        if (!isUnread && page.hidden) {
          stopWatching();
          await untilVisible(signal);
          isDue = true;
        }
      }
      if (isDue) continue;

      if (!isWall && (!isThin || ++round > MAX_THIN_READINGS)) return;
      await mutations.next(signal);
      const busyMs = slicesMs.reduce((sum, ms) => sum + ms);
      await sleep(Math.max(MIN_REST_MS, busyMs * REST_PER_WORK), signal);
      await untilVisible(signal);
    }
  } finally {
    stopWatching();
    signal.removeEventListener('abort', stopWatching);
  }
}
