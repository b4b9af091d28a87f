import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import type { Page } from 'puppeteer-core';
import { until } from '../../../harness/until';
import type { Waymark } from '../../../harness/waymark';
import { DAY } from '../../../src/core/calendar';
import { isRunning } from '../../../src/import/enqueue';
import type { TabStatus } from '../../../src/platform/protocol';
import type { Benchmark, Figures } from '../benchmark';
import { atEachSize, withBrowser, worst } from '../each-browser';
import { median } from '../quantile';
import { TAKEOUT, takeoutOf } from './takeout';

const [TENTH, USUAL] = [30_000, 300_000];
const LIVE_PAGES = 5;
const ARTICLE = `<title>Lentil soup</title><p>${'Simmer the lentils with onion and cumin. '.repeat(50)}`;

/** Adds the file's rows to a store with no index, a thousand to a transaction. Parsing is not timed. */
function bareInserts(page: Page): Promise<number> {
  return page.evaluate(async () => {
    const file = (await (await fetch('/takeout.json')).json()) as Record<string, object[]>;
    const rows = file['Browser History']!;
    const opening = indexedDB.open(crypto.randomUUID());
    opening.onupgradeneeded = () =>
      opening.result.createObjectStore('rows', { autoIncrement: true });
    await new Promise((opened) => (opening.onsuccess = opened));
    const start = performance.now();
    for (let at = 0; at < rows.length; at += 1000) {
      const tx = opening.result.transaction('rows', 'readwrite');
      for (const row of rows.slice(at, at + 1000)) tx.objectStore('rows').add(row);
      await new Promise((done) => (tx.oncomplete = done));
    }
    opening.result.close();
    return performance.now() - start;
  });
}

/** The median time from a page having loaded to its label. */
async function liveLabel(app: Waymark, name: string): Promise<number> {
  const times: number[] = [];
  for (let count = 0; count < LIVE_PAGES; count++) {
    const { page, id } = await app.visit(`https://${name}.example/${count}`, ARTICLE);
    times.push(
      await app.probe.evaluate(async (tabId) => {
        const start = performance.now();
        const status = (): Promise<TabStatus[]> =>
          probe.connect('fromUi').tabStatuses({ tabIds: [tabId] });
        while ((await status())[0]!.state !== 'labelled');
        return performance.now() - start;
      }, id),
    );
    await page.close();
  }
  return median(times);
}

/** The moment by which all the visits of the file's last seven days are in the history. */
async function newestWeekStoredAt(app: Waymark, visits: number): Promise<number> {
  const since = TAKEOUT.from + TAKEOUT.ms - 7 * DAY;
  const wanted = Math.floor((visits * 7 * DAY) / TAKEOUT.ms);
  const count = (): Promise<number> =>
    app.probe.evaluate(
      async (from, to) => {
        const { db } = await probe.historyStore();
        const blocks = await db.getAllFromIndex(
          'visitBlocks',
          'latest',
          IDBKeyRange.lowerBound(from),
        );
        return blocks.flatMap(({ time }) => [...time]).filter((time) => time >= from && time < to)
          .length;
      },
      since,
      since + 7 * DAY,
    );
  while ((await count()) < wanted) await setTimeout(250);
  return Date.now();
}

/** Gives the moment at which it started, once its first visits are stored. */
async function startImport(app: Waymark, view: Page): Promise<number> {
  await view.evaluate(async () => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([await (await fetch('/takeout.json')).blob()], 'History.json'));
    dispatchEvent(new DragEvent('drop', { dataTransfer }));
  });
  const { startedAt } = await until(async () =>
    (await app.meta('imports')).find(({ added }) => added > 0),
  );
  return startedAt;
}

async function measure(app: Waymark, visits: number): Promise<Figures> {
  await app.turnOn();
  const view = await app.open('history.html?view=import');
  const liveIdleMs = await liveLabel(app, 'idle');
  await view.bringToFront();
  const bareBefore = await bareInserts(app.probe);

  const startedAt = await startImport(app, view);
  const weekMs = (await newestWeekStoredAt(app, visits)) - startedAt;
  while ((await app.meta('imports')).some(isRunning)) await setTimeout(500);
  const importMs = Date.now() - startedAt;
  const { added, known } = (await app.meta('imports'))[0]!;
  if (added + known !== visits) throw new Error(`Only ${added + known} visits were imported.`);

  // Once on each side, in case the machine's load has changed.
  const bareMs = (bareBefore + (await bareInserts(app.probe))) / 2;

  // An import rests while a page loads, so the pages are visited during a second one.
  await app.deleteEverything();
  await startImport(app, view);
  const liveBusyMs = await liveLabel(app, 'busy');
  if (!(await app.meta('imports')).some(isRunning)) throw new Error('The import ended too early.');
  return {
    Seconds: importMs / 1000,
    BareSeconds: bareMs / 1000,
    VsBare: importMs / bareMs,
    NewestWeekSeconds: weekMs / 1000,
    LiveIdleMs: liveIdleMs,
    LiveBusyMs: liveBusyMs,
  };
}

export const run: Benchmark = async ({ browsers, full }) => {
  const sizes = (): number[] => [full ? USUAL : TENTH];
  const figures = await atEachSize(
    browsers,
    { prefix: 'import', unit: 'visits', sizes },
    (name, visits) => {
      const prepare = (extension: string): Promise<void> =>
        writeFile(join(extension, 'takeout.json'), takeoutOf(visits));
      return withBrowser(name, { prepare }, (app) => measure(app, visits));
    },
  );
  return { ...figures, importOverInserts: worst(figures, 'importVsBare') };
};
