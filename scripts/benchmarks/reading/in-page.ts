// Runs as a content script, since Firefox's wrappers make the DOM slower there than in the page.
import { Readability } from '@mozilla/readability';
import { inSlices } from '../../../src/content/waiting';
import { readPage } from '../../../src/page/reading/read-page';

export interface PageTimes {
  waymark: number;
  longestSlice: number;
  readability: number;
}

async function timeReading(): Promise<PageTimes> {
  // Waymark goes first, and so is the one that pays for cold caches.
  const { result, slicesMs } = await inSlices(
    readPage(document, location.href),
    new AbortController().signal,
  );
  let start = performance.now();
  // This stands for the message's way out of the page's thread.
  JSON.stringify([result.page, result.snapshot]);
  const sending = performance.now() - start;

  start = performance.now();
  new Readability(document.cloneNode(true) as Document).parse();
  return {
    readability: performance.now() - start,
    waymark: slicesMs.reduce((sum, ms) => sum + ms, sending),
    longestSlice: Math.max(...slicesMs, sending),
  };
}

Object.assign(globalThis, { timeReading });
