import { readdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { memoryStore } from '../../harness/memory-store';
import { killBackground, setSavePrompt } from '../../harness/mishaps';
import { seed } from '../../harness/seed';
import { checkBackup } from '../../src/backup/check-backup';
import { backupFile } from '../../src/backup/write-backup';
import { NO_LABELLING } from '../../src/core/label';
import { TEXT_CHANNEL } from '../../src/platform/text-worker';
import { updateMeta } from '../../src/store/edit';
import { blobOf } from '../backup/histories';
import { axeViolations, canRun, fill, pick, press, textOf, until, Waymark } from './each-browser';

const MARCH = Date.UTC(2026, 2, 9, 12);
const DAL = {
  url: 'https://pot.example/dal',
  title: 'Dal à la crème',
  text: 'Rinse the lentils. 猫',
};
const byUser = (category, at) => ({ category, at, via: 'correction' as const });

/** A backup from a profile that no browser runs. */
async function backupOf(pages, settings, labelling): Promise<Buffer> {
  const store = await memoryStore(settings);
  await seed(store, pages);
  await updateMeta(store, 'labelling', (none) => ({ ...none, ...labelling }));
  return Buffer.from(await (await blobOf(backupFile(store))).arrayBuffer());
}

async function backUp(app: Waymark): Promise<string> {
  const page = await app.open('settings.html#backup');
  return app.download(() => press(page, 'Back up now'));
}

async function restore(app: Waymark, path: string): Promise<string> {
  const page = await app.open('settings.html#backup');
  await pick(page, 'backup', path);
  await until(() => page.$('dialog:modal'));
  await press(page, 'Restore');
  const result = await until(() => textOf(page, '.toast:not(.running) > span'));
  await press(page, 'Dismiss');
  await until(async () => (await app.meta('jobs')).length === 0);
  return result;
}

/** Without the verdicts, which the model gives anew after a restore. */
async function contentsOf(app: Waymark) {
  const [pages, visits, texts] = [
    await app.rows('pages'),
    await app.rows('visits'),
    await app.rows('texts'),
  ];
  return pages
    .map(({ id, url, title, level, correction }) => ({
      ...{ url, title, level, correction },
      text: texts.find(({ page }) => page === id)?.text,
      visits: visits
        .filter(({ page }) => page === id)
        .map((visit) => ({ ...visit, page: 0, restored: undefined })),
    }))
    .sort((a, b) => a.url.localeCompare(b.url));
}

describe.runIf(canRun('chrome') && canRun('firefox'))('backups', () => {
  const options = { grant: ['downloads'] };
  const apps = { chrome: new Waymark('chrome', options), firefox: new Waymark('firefox', options) };
  const { chrome, firefox } = apps;
  beforeAll(() => Promise.all([chrome.start(), firefox.start()]));
  afterAll(() => Promise.all([chrome.stop(), firefox.stop()]));

  test('a backup moves from Chrome to Firefox and back', async () => {
    await chrome.turnOn({ neverCategories: ['gambling'] });
    const visits = [{ time: MARCH, zoneOffset: 60, spans: [{ start: MARCH, ms: 9_000 }] }];
    await chrome.seed([
      { ...DAL, visits, correction: byUser('food', MARCH) },
      { url: 'https://mail.google.com/', level: 'site', category: 'social' },
    ]);
    await firefox.seed([
      { url: DAL.url, visits: [MARCH - 86_400_000], correction: byUser('arts', MARCH + 1) },
      {
        url: 'https://fox.example/',
        title: 'Foxes',
        visits: [{ time: MARCH, container: 'firefox-container-1' }],
      },
    ]);

    const fromChrome = await backUp(chrome);
    expect(fromChrome).toMatch(/waymark-backup-[\d-]+\.jsonl\.gz$/);
    for (const { probe } of [chrome, firefox]) {
      await probe.evaluate(`globalThis.prepared = [];
        globalThis.channel = new BroadcastChannel('${TEXT_CHANNEL}');
        channel.onmessage = ({ data }) => prepared.push(...(data.texts ?? []).map(({ words }) => words));
        null`);
    }
    expect(await restore(firefox, fromChrome)).toBe('Restored: 2 visits added, 0 already here.');
    expect(await restore(firefox, fromChrome)).toBe('Restored: 0 visits added, 2 already here.');
    expect(await firefox.meta('settings')).toMatchObject({
      consentedAt: null,
      neverCategories: ['gambling'],
    });

    expect(await restore(chrome, await backUp(firefox))).toBe(
      'Restored: 2 visits added, 2 already here.',
    );
    // Without their Worker, a restore's texts would be stored all the same, only slower.
    for (const { probe } of [chrome, firefox])
      await expect.poll(() => probe.evaluate('prepared')).toContain('rinse the lentils 猫');
    const merged = await contentsOf(chrome);
    expect(merged).toEqual(await contentsOf(firefox));
    expect(merged[2]).toMatchObject({
      ...DAL,
      correction: { category: 'arts' },
      visits: [{}, visits[0]],
    });
  });

  describe.each(['chrome', 'firefox'] as const)('%s', (name) => {
    const app = apps[name];

    test('a truncated, foreign or newer file is refused with the reason', async () => {
      await app.turnOn();
      await app.seed([{ url: 'https://kept.example/' }]);
      const whole = await readFile(await backUp(app));
      const before = await contentsOf(app);
      const page = await app.open('settings.html#backup');
      for (const [content, reason] of [
        [whole.subarray(0, -20), 'is incomplete'],
        ['url,title\n', 'is not a Waymark backup'],
        ['{"format":"waymark-backup","version":99}\n', 'is from a newer version'],
      ] as const) {
        const path = join(app.home, `${reason}.gz`.replaceAll(' ', '-'));
        await writeFile(path, content);
        await pick(page, 'backup', path);
        await expect.poll(() => textOf(page, '#backup .danger')).toContain(reason);
      }
      expect(await contentsOf(app)).toEqual(before);
      expect(await textOf(page, '#backup')).toContain('Uninstalling Waymark erases your history.');
      expect(await axeViolations(page)).toEqual([]);
    });

    test('a rules file is loaded, without the levels that would keep more', async () => {
      const [mail, quiet] = [
        { site: 'mail.google.com', level: 'text' },
        { site: 'quiet.example', level: 'never' },
      ] as const;
      await app.changeSettings({ siteLevels: [mail, quiet] });
      const page = await app.open('settings.html#backup');
      const path = await app.download(() => press(page, 'Save rules file'));
      await app.changeSettings({ siteLevels: [] });
      await pick(page, 'rules', path);
      await expect
        .poll(() => textOf(page, 'dialog'))
        .toMatch(/keep more than now\s+mail.google.com/);
      await press(page, 'Load');
      await expect.poll(async () => (await app.meta('settings')).siteLevels).toEqual([quiet]);
    });

    const own = (id, name) => ({ id, name, code: 'OWN', colour: '#123456', keywords: [], at: 1 });
    const setLabelling = (given) =>
      app.probe.evaluate(
        async (labelling) =>
          probe.updateMeta(await probe.historyStore(), 'labelling', () => labelling),
        { ...NO_LABELLING, ...given },
      );

    test('a restore asks about each restriction, in numbers, and makes one of two namesakes', async () => {
      const unrestricted = { onlyListedSites: false, neverCategories: [], keepVisitsDays: null };
      const old = Date.now() - 400 * 86_400_000;
      const file = await backupOf(
        [
          {
            url: 'https://beans.example/',
            correction: byUser('own-theirs', 1),
            visits: [old, Date.now()],
          },
        ],
        { onlyListedSites: true, neverCategories: ['news'], keepVisitsDays: 30 },
        { ownCategories: [own('own-theirs', 'coffee')] },
      );
      await writeFile(join(app.home, 'restricted.gz'), file);
      await app.deleteEverything();
      await app.changeSettings({ ...unrestricted, siteLevels: [] });
      await setLabelling({ ownCategories: [own('own-ours', 'Coffee')] });
      await app.seed([{ url: 'https://paper.example/', visits: [old, old + 1] }]);

      const page = await app.open('settings.html#backup');
      await pick(page, 'backup', join(app.home, 'restricted.gz'));
      await expect
        .poll(() => textOf(page, 'dialog'))
        .toMatch(
          /1 site in your history here would no longer be recorded.*Never record News & Politics.*has 2 such visits.*30 days.*deletes 2 visits here, and leaves out 1 of/s,
        );
      expect(await page.$('dialog :checked')).toBeNull();
      await press(page, 'Never record');
      await press(page, 'Restore');
      await expect.poll(() => textOf(page, '.toasts')).toContain('2 visits added');
      await press(page, 'Dismiss');
      expect(await app.meta('settings')).toMatchObject({
        ...unrestricted,
        neverCategories: ['news'],
      });
      expect(await app.rows('visits')).toHaveLength(4);
      await press(page, 'Categories and rules');
      await expect
        .poll(() => textOf(page, '#categories'))
        .toMatch(/Yours\s+Coffee\s+1 page\s+Built in/);
      await app.changeSettings(unrestricted);
      await page.close();
    });

    test('a rules file leaves the names that were given since, and counts what is new', async () => {
      const rule = {
        id: 'r',
        match: { type: 'site', site: 'beans.example' },
        category: 'own-a',
        at: 1,
      };
      const shared = {
        ownCategories: [own('own-a', 'Beans')],
        edits: [{ id: 'food', name: 'Eats', at: 1 }],
      };
      await setLabelling({ ...shared, rules: [rule] });
      const page = await app.open('settings.html#backup');
      const path = await app.download(() => press(page, 'Save rules file'));
      await setLabelling(shared);
      await press(page, 'Categories and rules');
      for (const [was, name] of [
        ['Beans', 'Espresso'],
        ['Eats', 'Cooking'],
      ]) {
        await press(page, was, '#categories');
        await fill(page, 'Name', name);
        await press(page, 'Save');
        await expect.poll(() => textOf(page, '#categories')).toContain(name);
      }
      await press(page, 'Backup', '.settings > nav');
      await pick(page, 'rules', path);
      await expect
        .poll(() => textOf(page, 'dialog'))
        .toContain('Rules: 1 · New categories: 0 · Changed categories: 0');
      await press(page, 'Load');
      await press(page, 'Categories and rules');
      await expect.poll(() => textOf(page, '#rules')).toMatch(/beans.example.*Espresso/s);
      expect(await textOf(page, '#categories')).toMatch(/Espresso.*Cooking/s);
      await page.close();
    });

    test('scheduled backups reach the Downloads folder, and only the last three stay', async () => {
      await app.seed([{ url: 'https://first.example/' }]);
      const pages = (await app.rows('pages')).length;
      const lastTurn = async () => {
        const { last, failure } = await app.meta('backups');
        return failure ?? (last?.at ? last.turn : 0);
      };
      await app.changeSettings({ backupEveryDays: 1 });
      await expect.poll(lastTurn).toBe(1);
      await app.seed([{ url: 'https://later.example/' }]);
      for (const turn of [2, 3, 1]) {
        await app.probe.evaluate(async () =>
          probe.updateMeta(await probe.historyStore(), 'backups', (now) => ({
            ...now,
            last: { ...now.last!, at: 0 },
          })),
        );
        await app.probe.evaluate(() => probe.browser.alarms.create('backup', { when: Date.now() }));
        await expect.poll(lastTurn).toBe(turn);
      }
      const { folder, path } = (await app.meta('backups')).last!;
      expect(await readdir(join(app.downloads, folder))).toHaveLength(3);
      const newest = await checkBackup(new Blob([await readFile(join(app.downloads, path))]));
      expect(newest.pages).toBe(pages + 1);
      const page = await app.open('settings.html#backup');
      await expect.poll(() => textOf(page, '#backup')).toContain(path);
    });

    const startScheduled = () =>
      app.probe.evaluate(async () => {
        await probe.updateMeta(await probe.historyStore(), 'backups', (now) => ({
          ...now,
          last: { ...now.last!, at: 0 },
        }));
        await probe.browser.alarms.create('backup', { when: Date.now() });
      });
    const isSaved = async () => (await app.meta('backups')).last!.at > 0;
    const staged = () =>
      app.probe.evaluate(async () => {
        const root = await navigator.storage.getDirectory();
        return Array.fromAsync((await root.getDirectoryHandle('outgoing')).keys());
      });

    test('a scheduled backup that is cut off is tried again soon, and leaves no file', async () => {
      // While another job rewrites the history, the backup waits with its file begun.
      await app.probe.evaluate(() => {
        const held = new Promise((release) => Object.assign(globalThis, { release }));
        void navigator.locks.request('history', () => held);
      });
      await startScheduled();
      await expect.poll(staged).not.toEqual([]);
      await killBackground(app);
      await app.probe.evaluate('release()');

      const { scheduledTime } = await app.probe.evaluate(() =>
        probe.browser.alarms.get('backup-retry'),
      );
      expect(scheduledTime - Date.now()).toBeLessThanOrEqual(60_000);
      await app.probe.evaluate(() =>
        probe.browser.alarms.create('backup-retry', { when: Date.now() }),
      );
      await expect.poll(isSaved).toBe(true);
      await expect.poll(staged).toEqual([]);
    });

    test.runIf(name === 'chrome')(
      '“Ask where to save” shows a warning until a backup is saved',
      async () => {
        await setSavePrompt(app, true);
        const page = await app.open('history.html');
        await startScheduled();
        await expect.poll(() => textOf(page, '.health-banner')).toContain('asks where to save');
        expect(await isSaved()).toBe(false);
        await setSavePrompt(app, false);
        await press(page, 'Try again now');
        await expect.poll(isSaved).toBe(true);
        await expect.poll(() => textOf(page, '.health-banner')).toBe('');
      },
    );
  });
});
