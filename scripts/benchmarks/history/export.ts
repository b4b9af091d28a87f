import { open, rm, stat } from 'node:fs/promises';
import { press, textOf } from '../../../harness/screens';
import { until } from '../../../harness/until';
import type { Waymark } from '../../../harness/waymark';
import type { BrowserName } from '../../../manifest.config';
import type { Benchmark, Figures } from '../benchmark';
import { atEachSize } from '../each-browser';
import { extensionProcess, megabytesOf, quiet, requireLinux } from '../processes';
import { heapMegabytes } from './heap';
import { withHistory } from './profile';

/** About five times in an export. */
const COLLECT_MS_A_PAGE = 0.04;
/** The rest are in the sensitive categories, which are left out by default. */
const LEAST_SHARE = 0.7;
const PATIENCE_MS = 1_800_000;

async function linesIn(file: string): Promise<number> {
  let lines = 0;
  for await (const line of (await open(file)).readLines()) lines += Number(line !== '');
  return lines;
}

async function measure(app: Waymark, pages: number): Promise<Figures> {
  await quiet(app);
  const page = await app.open('history.html?view=export');
  const pid = await extensionProcess(app);
  let PeakMb = 0;
  const watch = <T>(ask: () => Promise<T>): Promise<T> =>
    until(() => ((PeakMb = Math.max(PeakMb, megabytesOf(pid))), ask()), PATIENCE_MS);
  const shownAfter = (name: string): Promise<number> =>
    watch(() => page.evaluate(`globalThis.${name}`) as Promise<number>);
  const [FirstRowsMs, PreviewMs] = [
    await shownAfter('sampledAfter'),
    await shownAfter('surveyedAfter'),
  ];
  const heaps = app.name === 'chrome' ? [await heapMegabytes(page)] : [];
  const [start, PreviewMb] = [performance.now(), megabytesOf(pid)];
  let collectedAt = start;
  const file = await app.download(async () => {
    await press(page, 'Export JSON Lines');
    await watch(async () => {
      if (heaps.length > 0 && performance.now() - collectedAt > pages * COLLECT_MS_A_PAGE) {
        heaps.push(await heapMegabytes(page));
        collectedAt = performance.now();
      }
      return textOf(page, '.job .notice');
    });
  });
  const Seconds = (performance.now() - start) / 1e3;
  const [{ size }, rows] = [await stat(file), await linesIn(file)];
  await rm(file);
  if (rows < pages * LEAST_SHARE) throw new Error(`Only ${rows} pages were exported.`);
  const held = heaps[0] && { PreviewHeapMb: heaps[0], PeakHeapMb: Math.max(...heaps) };
  return {
    FirstRowsMs,
    PreviewMs,
    Seconds,
    Rows: rows,
    FileMb: size / 1e6,
    PreviewMb,
    PeakMb,
    ...held,
  };
}

/** A whole history as JSON Lines: the time, the extension's process's memory, and the page's heap. */
export const run: Benchmark = ({ browsers, full }) => {
  requireLinux();
  const sizes = (name: BrowserName): number[] =>
    !full ? [10_000] : name === 'chrome' ? [10_000, 100_000, 500_000] : [10_000, 100_000];
  return atEachSize(browsers, { prefix: 'export', unit: 'pages', sizes }, (name, pages) =>
    withHistory(name, pages, (app) => measure(app, pages)),
  );
};
