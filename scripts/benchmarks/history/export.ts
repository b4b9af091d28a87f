import { rm, stat } from 'node:fs/promises';
import { press, textOf } from '../../../test/browser/harness/screens';
import { until } from '../../../test/browser/harness/until';
import type { Waymark } from '../../../test/browser/harness/waymark';
import type { Benchmark, Figures } from '../bench';
import { rounded } from '../each-browser';
import { extensionProcess, megabytesOf, requireLinux } from '../processes';
import { filledBrowser, sizesFor } from './profile';

const PATIENCE_MS = 900_000;

async function measure(app: Waymark): Promise<Figures> {
  const page = await app.open('history.html?view=export');
  await until(async () => (await textOf(page)).includes('Preview'), PATIENCE_MS);
  const pid = await extensionProcess(app);
  const [start, previewMb] = [performance.now(), megabytesOf(pid)];
  let peakMb = previewMb;
  const file = await app.download(async () => {
    await press(page, 'Export JSON Lines');
    await until(() => {
      peakMb = Math.max(peakMb, megabytesOf(pid));
      return textOf(page, '.job .notice');
    }, PATIENCE_MS);
  });
  const Seconds = (performance.now() - start) / 1e3;
  const { size } = await stat(file);
  await rm(file);
  return rounded({ Seconds, FileMb: size / 1e6, PreviewMb: previewMb, PeakMb: peakMb });
}

/** A whole history as JSON Lines: the time, and the memory of the extension's process. */
export const run: Benchmark = async ({ browsers, full }) => {
  requireLinux();
  const table: Record<string, Figures> = {};
  const figures: Figures = {};
  for (const browser of browsers) {
    for (const pages of sizesFor(browser, full)) {
      const app = await filledBrowser(browser, pages);
      const measured = await measure(app).finally(() => app.stop());
      const thousands = Math.round(pages / 1000);
      table[`${browser}, ${thousands},000 pages`] = measured;
      for (const [name, value] of Object.entries(measured)) {
        figures[`export${name}_${browser}_${thousands}k`] = value;
      }
    }
  }
  console.table(table);
  return figures;
};
