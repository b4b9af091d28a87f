// Long jobs that meet, or are cut off, on a history of 30,000 visits. So that they meet on a machine
// of any speed, a job that is under way is held between two steps, as a loading page would hold it.
import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Page } from 'puppeteer-core';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { killBackground } from '../../../harness/mishaps';
import { checkBackup } from '../../../src/backup/check-backup';
import { DEFAULT_SETTINGS } from '../../../src/core/settings';
import { fill, inEachBrowser, pick, press, textOf, until } from '../each-browser';

const [SITES, PAGES, VISITS] = [120, 3_000, 30_000];
const PURGED = Array.from({ length: SITES / 2 }, (_, n) => `site${n}.example`);
const SLOW = { timeout: 240_000, interval: 500 };

vi.setConfig({ testTimeout: 600_000, hookTimeout: 600_000 });

const pageAt = (n: number) => ({
  url: `https://site${n % SITES}.example/story-${n}`,
  title: `Story ${n}`,
  text: `The council met on day ${n}, and voted on the budget for roads and schools. `.repeat(10),
  vector: [1, 2, 3],
  visits: Array.from({ length: VISITS / PAGES }, (_, k) => Date.UTC(2025, 0, 1 + k) + n * 5_000),
});

const checked = async (path: string) => checkBackup(new Blob([await readFile(path)]));

inEachBrowser(
  (app) => {
    let opened: Page[] = [];
    const open = async (path: string) => opened[opened.push(await app.open(path)) - 1];
    const says = (page: Page, text: string | RegExp) =>
      expect.poll(() => textOf(page), SLOW).toMatch(text);
    const count = (name: 'pages' | 'visits') =>
      app.probe.evaluate(async (of) => {
        const store = await probe.historyStore();
        return of === 'pages' ? store.db.count(of) : probe.countVisits(store);
      }, name);
    const downloads = () => readdir(app.downloads, { recursive: true });

    const hold = () => app.probe.evaluate(() => void (globalThis.release = probe.claim('live')));
    const release = () => app.probe.evaluate(() => globalThis.release?.());
    /** Lets one step run. The next claim queues behind a job that is waiting for its turn. */
    const step = () =>
      app.probe.evaluate(() => {
        const earlier = globalThis.release;
        globalThis.release = probe.claim('live');
        earlier();
      });
    const stepUntil = (isFarEnough: () => Promise<unknown>) =>
      until(async () => (await isFarEnough()) || void (await step()), SLOW.timeout);
    const progress = (page: Page, within: string) =>
      page.evaluate((scope) => document.querySelector(`${scope} progress`)?.value ?? 0, within);

    async function askToDeleteEverything(): Promise<Page> {
      const page = await open('settings.html#delete');
      await fill(page, 'What to delete', 'everything');
      await press(page, 'Delete…', '#delete');
      await says(page, 'Delete your whole history?');
      return page;
    }

    async function askToPurge(): Promise<Page> {
      const page = await open('settings.html#sites');
      await fill(page, 'Add sites', PURGED.join('\n'));
      await press(page, 'Add', '#sites .cluster');
      await says(page, '1,500 pages would be deleted');
      return page;
    }

    /** Empties the profile, and gets a restore of what it held under way. */
    async function restoreInPart(): Promise<Page> {
      await app.changeSettings({ siteLevels: [{ site: 'never.example', level: 'never' }] });
      const page = await open('settings.html#backup');
      const file = await app.download(() => press(page, 'Back up now'));
      await app.deleteEverything();
      await app.changeSettings({ siteLevels: [] });
      await pick(page, 'backup', file);
      await says(page, 'holds 3,000 pages with 30,000 visits');
      await hold();
      await press(page, 'Restore');
      await stepUntil(async () => (await count('visits')) > 0);
      return page;
    }

    async function crash(): Promise<void> {
      opened = [];
      await app.crash();
    }

    beforeEach(async () => {
      await app.deleteEverything();
      await app.turnOn({
        ...DEFAULT_SETTINGS,
        consentedAt: 1,
        deviceName: 'Laptop',
        keepWorkTitles: true,
      });
      for (let from = 0; from < PAGES; from += 500) {
        await app.seed(Array.from({ length: 500 }, (_, n) => pageAt(from + n)));
      }
    });

    afterEach(async () => {
      await release();
      for (const page of opened.splice(0)) await page.close();
    });

    test('a backup is whole though sixty sites are purged while it runs', async () => {
      const [purging, page] = [await askToPurge(), await open('settings.html#backup')];
      await hold();
      const file = await app.download(async () => {
        await press(page, 'Back up now');
        await stepUntil(() => progress(page, '.job'));
        await press(purging, 'Delete it');
        await says(purging, 'Deleting what you no longer keep');
        expect(await progress(page, '.job')).toBeLessThan(1);
        await release();
      });
      expect(await checked(file)).toMatchObject({ pages: PAGES, visits: VISITS });
      await says(purging, 'no longer keep of 1,500 pages');
      expect(await count('visits')).toBe(VISITS / 2);
    });

    test.each([
      ['backup', 'settings.html#backup', 'Back up now'],
      ['export', 'history.html?view=export', 'Export JSON Lines'],
    ])(
      'deleting everything makes a running %s fail, and save nothing',
      async (job, address, button) => {
        const [page, before] = [await open(address), await downloads()];
        if (job === 'export') await says(page, '3,000 pages');
        await hold();
        await press(page, button);
        await stepUntil(() => progress(page, '.job'));
        const deleting = await askToDeleteEverything();
        await press(deleting, 'Delete for good');
        await says(deleting, 'Your history was deleted.');
        await release();
        await page.bringToFront();
        await says(page, `The ${job} failed, and no file was saved: The history was deleted`);
        expect(await downloads()).toEqual(before);
      },
    );

    test('a history that was being deleted when the browser was killed is gone at the next start', async () => {
      await app.changeSettings({ neverCategories: ['gambling'] });
      // A connection that won't close keeps the deletion under way, as a slow disk would.
      await app.probe.evaluate(() => {
        indexedDB.open('waymark').onsuccess = ({ target: { result } }) => {
          globalThis.connection = result;
          result.onversionchange = () => (globalThis.isDeleting = true);
        };
      });
      await press(await askToDeleteEverything(), 'Delete for good');
      await until(() => app.probe.evaluate('globalThis.isDeleting'));
      await crash();
      await says(await open('history.html'), 'Your history starts here');
      expect(await app.everythingStored()).not.toContain('.example');
      expect(await app.meta('settings')).toMatchObject({ neverCategories: ['gambling'] });
      expect(await textOf(opened[0], '.health-banner')).toBe('');
    });

    test('a purge goes on after the browser is killed', async () => {
      const page = await askToPurge();
      await hold();
      await press(page, 'Delete it');
      await stepUntil(async () => (await count('pages')) < PAGES - 100);
      expect(await count('pages')).toBeGreaterThan(PAGES / 2);
      await crash();
      await says(await open('history.html'), /no longer keep of 1,\d{3} pages/);
      expect([await count('pages'), await count('visits')]).toEqual([PAGES / 2, VISITS / 2]);
    });

    test('a restore goes on after the browser is killed, with its vectors and its never-site', async () => {
      await restoreInPart();
      expect(await count('visits')).toBeLessThan(VISITS);
      await crash();
      await says(await open('history.html'), /Restored: [\d,]+ visits added/);
      const [{ counts }] = await app.meta('jobs');
      expect([counts.added + (counts.known ?? 0), await count('visits')]).toEqual([VISITS, VISITS]);
      expect((await app.meta('settings')).siteLevels).toEqual([
        { site: 'never.example', level: 'never' },
      ]);
      const embedded = () =>
        app.probe.evaluate(async () => {
          const blocks = await (await probe.historyStore()).db.getAll('vectorBlocks');
          return blocks.flatMap(({ models }) => models).filter(Boolean).length;
        });
      await expect.poll(embedded, SLOW).toBe(PAGES);
    });

    test('deleting everything during a restore counts truly, and ends the restore', async () => {
      const restoring = await restoreInPart();
      const page = await askToDeleteEverything();
      const before = await count('visits');
      await stepUntil(async () => (await count('visits')) > before);
      const isCurrent = async () =>
        (await textOf(page, 'dialog')).includes(
          `That is ${(await count('visits')).toLocaleString('en')} visits`,
        );
      await expect.poll(isCurrent).toBe(true);
      await press(page, 'Delete for good');
      await says(page, 'Your history was deleted.');
      await release();
      await app.settled();
      expect([await count('visits'), await app.meta('jobs')]).toEqual([0, []]);
      await restoring.bringToFront();
      await expect.poll(() => textOf(restoring, '.toasts')).toBe('');
      expect(await textOf(restoring, '.health-banner')).toBe('');
    });

    test('a delete dialog that is left open follows the history, and so does its result', async () => {
      const recent = (n: number) => ({
        url: `https://late.example/${n}`,
        visits: [Date.now() - n],
      });
      await app.seed([recent(0)]);
      const page = await open('settings.html#delete');
      await press(page, 'Delete…', '#delete');
      await says(page, 'Delete 1 visit?');
      await app.seed(Array.from({ length: 1_799 }, (_, n) => recent(n + 1)));
      await says(page, 'Delete 1,800 visits?');
      await press(page, 'Delete for good');
      await says(page, 'Deleted 1,800 visits.');
      expect(await count('visits')).toBe(VISITS);
    });

    test('a scheduled backup whose background is killed is soon made, and leaves no file', async () => {
      const staged = () =>
        app.probe.evaluate(async () => {
          const root = await navigator.storage.getDirectory();
          const folder = await root.getDirectoryHandle('outgoing', { create: true });
          return (await Array.fromAsync(folder.keys())).filter((name) =>
            name.startsWith('watched'),
          );
        });
      const page = await open('settings.html#backup');
      await hold();
      // By key, since only real input may ask for a permission.
      await (await until(() => page.$('#backup select'))).focus();
      await page.keyboard.press('ArrowDown');
      await expect.poll(staged).not.toEqual([]);
      await step();
      expect(await killBackground(app)).toBe(true);
      await release();
      // No alarm is set by hand: the real one must come within its minute.
      await expect
        .poll(() => textOf(page, '#backup'), { timeout: 120_000 })
        .toContain('Last saved');
      const { last } = await app.meta('backups');
      expect(await checked(join(app.downloads, last.path))).toMatchObject({ visits: VISITS });
      await expect.poll(staged).toEqual([]);
    });
  },
  { grant: ['downloads'] },
);
