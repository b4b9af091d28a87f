import { writeFile, readFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { version } from '../../../models/model.json';
import { Waymark } from '../../../test/browser/harness/waymark';
import type { BrowserName } from '../../build/manifests';
import { madeUpPage } from './made-up';

const BATCH = 1024;
const [TENTH, USUAL, LARGEST] = [10_000, 100_000, 333_340];

/** In pages. */
export const sizesFor = (name: BrowserName, full: boolean): number[] =>
  full && name === 'chrome' ? [TENTH, USUAL, LARGEST] : [TENTH, USUAL];

/** Notes when the first rows were painted, counted from the start of the navigation. */
const STOPWATCH = `new MutationObserver((_, observer) => {
  if (!document.querySelector('.page-row')) return;
  observer.disconnect();
  requestAnimationFrame(() => setTimeout(() => (globalThis.openedAfter = performance.now())));
}).observe(document, { childList: true, subtree: true });
// tsx wraps named functions in a __name call, also in those that are sent to the page.
globalThis.__name = (named) => named;`;

async function addStopwatch(extension: string): Promise<void> {
  const page = join(extension, 'history.html');
  const html = await readFile(page, 'utf8');
  await writeFile(page, html.replace('</head>', '<script src="stopwatch.js"></script></head>'));
  await writeFile(join(extension, 'stopwatch.js'), STOPWATCH);
}

/** A browser whose history has this many pages. Filling it is slow, so its profile is kept. */
export async function filledBrowser(name: BrowserName, pages: number): Promise<Waymark> {
  const home = resolve(`.cache/benchmarks/history-${name}-${pages}`);
  const app = await new Waymark(name, { home, prepare: addStopwatch }).start();
  await app.turnOn();
  // Vectors that seemed to be from an older model would set the background to work.
  await app.probe.evaluate(async (model) => {
    const { store } = (await probe.historyStore()).db.transaction('vectorBlocks', 'readwrite');
    for await (const block of store) {
      if (block.value.models.every((made) => !made || made === model)) continue;
      await block.update({
        ...block.value,
        models: block.value.models.map((made) => made && model),
      });
    }
  }, version);

  for (let next = await app.meta('nextPageId'); next < pages; next += BATCH) {
    if (process.stderr.isTTY) process.stderr.write(`Filling ${name}: ${next} of ${pages} pages\r`);
    await app.seed(
      Array.from({ length: Math.min(BATCH, pages - next) }, (_, index) => madeUpPage(next + index)),
    );
  }
  await app.settled();
  return app;
}
