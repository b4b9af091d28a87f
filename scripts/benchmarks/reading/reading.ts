import { join } from 'node:path';
import { build } from 'esbuild';
import { Waymark, type OpenTab } from '../../../test/browser/harness/waymark';
import { HAS_DATA, readDataset } from '../../data/datasets';
import type { Benchmark, Figures } from '../bench';
import { median, quantile } from '../quantile';
import type { PageTimes } from './in-page';

declare const timeReading: () => Promise<PageTimes>;

const [FEW_PAGES, MANY_PAGES] = [40, 300];
const GIANT = `<title>Tides</title>${'<div><p>High water at <b>noon</b>, <a href="/">low</a> at <i>six</i>.</p></div>'.repeat(20_000)}`;

async function prepare(extension: string): Promise<void> {
  await build({
    entryPoints: [join(import.meta.dirname, 'in-page.ts')],
    outfile: join(extension, 'bench.js'),
    bundle: true,
    minify: true,
  });
}

async function time(app: Waymark, tab: OpenTab, body: string): Promise<PageTimes> {
  const url = `https://pages.example/${crypto.randomUUID()}`;
  // A saved page's scripts and pictures are gone, and it must not refresh to somewhere else.
  const policy = "default-src 'none'; style-src 'unsafe-inline'";
  app.web.serve(url, {
    body: body.replace(/http-equiv/gi, 'data-equiv'),
    headers: { 'content-security-policy': policy },
  });
  await tab.page.goto(url, { timeout: 0 });
  return app.probe.evaluate(async (tabId) => {
    const { scripting } = probe.browser;
    await scripting.executeScript({ target: { tabId }, files: ['bench.js'] });
    const [ran] = await scripting.executeScript({ target: { tabId }, func: () => timeReading() });
    return ran!.result as PageTimes;
  }, tab.id);
}

/** One reading's time on the page's own thread, beside cloning the page and running Readability. */
export const run: Benchmark = async ({ browsers, full }) => {
  if (!HAS_DATA) {
    console.log('reading: skipped, since it needs the saved pages (see WAYMARK_DATA)');
    return {};
  }
  const rows = readDataset('pages/dev.jsonl.gz');
  const count = full ? MANY_PAGES : FEW_PAGES;
  const pages = Array.from(
    { length: count },
    (_, i) => rows[Math.floor((i * rows.length) / count)]!,
  );

  const results: Figures[] = [];
  for (const name of browsers) {
    const app = new Waymark(name, { prepare, prefs: { 'privacy.reduceTimerPrecision': false } });
    try {
      const tab = await (await app.start()).visit('https://pages.example/', '');
      const times: PageTimes[] = [];
      for (const { html } of pages) times.push(await time(app, tab, html!));
      const giant = await time(app, tab, GIANT);
      const [ours, theirs] = [times.map((t) => t.waymark), times.map((t) => t.readability)];
      const figures = {
        readingMs: median(ours),
        readingP95Ms: quantile(ours, 0.95),
        readingGiantMs: giant.waymark,
        readingLongestSliceMs: Math.max(...[...times, giant].map((t) => t.longestSlice)),
        vsReadability: median(theirs) / median(ours),
        vsReadabilityP95: quantile(theirs, 0.95) / quantile(ours, 0.95),
        vsReadabilityGiant: giant.readability / giant.waymark,
      };
      const listed = Object.entries(figures).map(([what, value]) => `${what} ${value.toFixed(1)}`);
      console.log(`${name}, ${count} pages: ${listed.join(', ')}`);
      results.push(figures);
    } finally {
      await app.stop();
    }
  }
  return results.sort((a, b) => b.readingMs! - a.readingMs!)[0]!;
};
