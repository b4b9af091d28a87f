import type { Page } from 'puppeteer-core';
import { until } from '../../../harness/until';
import type { Waymark } from '../../../harness/waymark';
import type { BrowserName } from '../../../manifest.config';
import type { Benchmark, Figures } from '../benchmark';
import { atEachSize } from '../each-browser';
import { quiet } from '../processes';
import { median } from '../quantile';
import { heapMegabytes } from './heap';
import { siteAt, VISITS_A_PAGE } from './made-up';
import { sizesFor, withHistory } from './profile';

const ROUNDS = 3;

const FILTERS = [
  'category=news',
  'category=food,travel&kind=article',
  `site=${siteAt(0)}`,
  'from=2025-01-01&to=2025-12-31&device=Laptop',
  'language=de',
];
/** From a letter that starts a word of nearly every page, to a rare word. */
const QUERIES = ['s', 'the', 'best recipe', 'insurance', 'clematis'];
const YEAR = 'view=overview&from=2025-01-01&to=2025-12-31';

/** Follows a link or types a query, and gives the milliseconds until `shown` is painted anew. */
function timed(
  page: Page,
  action: { link: string } | { type: string },
  shown: string,
): Promise<number> {
  return page.evaluate(
    async (act, selector) => {
      const frame = (): Promise<unknown> => new Promise(requestAnimationFrame);
      const text = (): string | undefined => document.querySelector('main')?.textContent;
      await new Promise((idle) => requestIdleCallback(idle));
      const [before, start] = [text(), performance.now()];
      if ('link' in act) {
        const link = document.body.appendChild(document.createElement('a'));
        link.href = `history.html?${act.link}`;
        link.click();
        link.remove();
      } else {
        const input = document.querySelector<HTMLInputElement>('.filter-search input')!;
        input.value = act.type;
        input.dispatchEvent(new InputEvent('input', { bubbles: true }));
      }
      do {
        if (performance.now() - start > 30_000) throw new Error(`No ${selector} was shown.`);
        await frame();
      } while (text() === before || !document.querySelector(selector));
      // A message posted from a frame's callback arrives after that frame is painted.
      const { port1, port2 } = new MessageChannel();
      await new Promise((painted) => ((port1.onmessage = painted), port2.postMessage(null)));
      return performance.now() - start;
    },
    action,
    shown,
  );
}

/** Each figure is a median over the rounds; of the filters and queries, that of the slowest. */
async function measure(app: Waymark): Promise<Figures> {
  const times = new Map<string, number[]>();
  const note = (name: string, value: number): unknown =>
    times.set(name, [...(times.get(name) ?? []), value]);
  for (let round = 0; round < ROUNDS; round++) {
    await quiet(app);
    const page = await app.open('history.html');
    await page.bringToFront();
    note('OpenMs', await until(() => page.evaluate('globalThis.openedAfter') as Promise<number>));
    note(
      'CountedMs',
      await until(() => page.evaluate('globalThis.countedAfter') as Promise<number>),
    );
    if (app.name === 'chrome') note('LoadedHeapMb', await heapMegabytes(page));
    await quiet(app);
    for (const link of [...FILTERS, ''])
      note(`FilterMs ${link}`, await timed(page, { link }, '.page-row'));
    for (const type of QUERIES) {
      note(`SearchMs ${type}`, await timed(page, { type }, `[data-query="${type}"] .page-row`));
      await until(() => page.evaluate(() => !document.querySelector('[aria-busy=true]')));
    }
    note('OverviewMs', await timed(page, { link: YEAR }, '.week-map'));
    note('TrailsMs', await timed(page, { link: 'view=trails' }, '.trails[aria-busy=false]'));
    if (app.name === 'chrome') note('HeapMb', await heapMegabytes(page));
    await page.close();
  }
  const figures: Figures = {};
  for (const [key, values] of times) {
    const name = key.split(' ')[0]!;
    figures[name] = Math.max(figures[name] ?? 0, Math.round(median(values)));
  }
  return figures;
}

export const run: Benchmark = ({ browsers, full }) => {
  const sizes = (name: BrowserName): number[] =>
    sizesFor(name, full).map((pages) => pages * VISITS_A_PAGE);
  return atEachSize(browsers, { prefix: 'history', unit: 'visits', sizes }, (name, visits) =>
    withHistory(name, visits / VISITS_A_PAGE, measure),
  );
};
