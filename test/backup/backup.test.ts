import { gunzipSync, gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, test, vi } from 'vitest';
import { memoryStore } from '../../harness/memory-store';
import { seed, type SeedPage } from '../../harness/seed';
import { finish } from '../../harness/steps';
import { storedVisits } from '../../harness/stored-contents';
import { checkBackup } from '../../src/backup/check-backup';
import { mergeSettings } from '../../src/backup/merge-settings';
import { restoreBackup } from '../../src/backup/restore';
import { isDue, nextBackup } from '../../src/backup/rotation';
import { backupFile } from '../../src/backup/write-backup';
import { RESTRICTIONS } from '../../src/core/jobs';
import { plainPage } from '../../src/core/page-text';
import { DEFAULT_SETTINGS } from '../../src/core/settings';
import { siteOf } from '../../src/core/sites';
import { purge } from '../../src/deletion/purge';
import { queueImported, startImport } from '../../src/import/enqueue';
import { enqueueVisit } from '../../src/recording/enqueue';
import { updateMeta } from '../../src/store/edit';
import { readMeta } from '../../src/store/meta';
import { readEmbeddings } from '../../src/store/read-pages';
import type { Store } from '../../src/store/store';
import { keepPrepared, prepareText } from '../../src/store/text-rows';
import { restrictionEffects } from '../../src/ui/backup/restrictions';
import { relabel, says } from '../recording/verdicts';
import { blobOf, contentsOf, history, MARCH, MINUTE } from './histories';

const DAY = 24 * 60 * MINUTE;
const DAL = {
  url: 'https://pot.example/dal',
  title: 'Dal',
  text: 'Rinse the lentils.',
  visits: [MARCH],
};

async function storeOf(pages: SeedPage[], settings = {}): Promise<Store> {
  const store = await memoryStore(settings);
  await seed(store, pages);
  return store;
}

const backupOf = (store: Store) => blobOf(backupFile(store));
/** Runs a restore until it has stored so often, and gives those steps. */
async function storingSteps(restoring, most = Infinity) {
  const steps = [];
  for await (const step of restoring) if (step && steps.push(step) === most) break;
  return steps;
}
const restore = (store: Store, file: Blob, adopt = []) => finish(restoreBackup(store, file, adopt));
const copy = async (from: Store, to: Store, adopt = []) => restore(to, await backupOf(from), adopt);
const textOf = async (file: Blob) => String(gunzipSync(await file.arrayBuffer()));

describe('a round trip', () => {
  test('gives back every page, text, label and visit', async () => {
    const whole = fc.asyncProperty(history, async (pages) => {
      const [from, to] = [await storeOf(pages), await memoryStore()];
      await copy(from, to);
      expect(await contentsOf(to)).toEqual(await contentsOf(from));
    });
    await fc.assert(whole, { seed: 6, numRuns: 40 });
  });

  test('into another history loses nothing, keeps the newer labels, and twice changes nothing', async () => {
    const levels = fc.constantFrom(
      [],
      ...['title', 'site', 'never'].map((level) => [{ site: 'site1.example', level }]),
    );
    const merges = fc.asyncProperty(history, history, levels, async (ours, theirs, siteLevels) => {
      const store = await storeOf(ours);
      const file = await backupOf(await storeOf(theirs, { siteLevels }));
      await restore(store, file);
      const once = await contentsOf(store);
      for (const page of [...ours, ...theirs]) {
        const merged = once.find(({ url }) => url === page.url)!;
        const times = page.visits!.map((visit) => (visit as { time: number }).time);
        expect(merged.visits.map(({ time }) => time)).toEqual(expect.arrayContaining(times));
        expect(merged.correction?.at ?? 0).toBeGreaterThanOrEqual(page.correction?.at ?? 0);
        if (page.text !== undefined) expect(merged.text).toBeDefined();
      }
      const settings = await readMeta(store, 'settings');
      expect(await restore(store, file)).not.toHaveProperty('added');
      expect(await contentsOf(store)).toEqual(once);
      expect(await readMeta(store, 'settings')).toEqual(settings);
    });
    await fc.assert(merges, { seed: 6, numRuns: 60 });
  });

  test('carries rules, categories, settings and gaps, and asks for the caches anew', async () => {
    const chosen = {
      neverCategories: ['adult'],
      keepPrivateTitles: true,
      keepTextDays: 90,
      deviceName: 'Desk',
    };
    const from = await storeOf([DAL], {
      ...chosen,
      siteLevels: [{ site: 'a.example', level: 'never' }],
    });
    const labelling = {
      rules: [
        { id: 'r', match: { type: 'title', words: 'chapter' }, category: 'own-thesis', at: 2 },
      ],
      ownCategories: [
        { id: 'own-thesis', name: 'Thesis', code: 'THES', colour: '#123456', keywords: [], at: 1 },
      ],
      edits: [{ id: 'games', hidden: true, at: 3 }],
      removed: [{ id: 'old', at: 4 }],
    } as never;
    await updateMeta(from, 'labelling', () => labelling);
    await updateMeta(from, 'gaps', () => [{ from: MARCH, to: null, reason: 'paused' as const }]);
    const to = await memoryStore();
    await updateMeta(to, 'relabelling', () => ({ model: 'test', block: null }));
    await restore(to, await blobOf(backupFile(from, {}, MARCH + DAY)), RESTRICTIONS);
    expect(await readMeta(to, 'labelling')).toEqual(labelling);
    expect(await readMeta(to, 'settings')).toEqual(await readMeta(from, 'settings'));
    expect(await readMeta(to, 'gaps')).toEqual([
      { from: MARCH, to: MARCH + DAY, reason: 'paused' },
    ]);
    expect(await readMeta(to, 'relabelling')).toEqual({ model: '', block: 0 });
  });

  test('carries a page’s vector, unless a lower level is now set for its site', async () => {
    const from = await storeOf([{ ...DAL, vector: [-128, -1, 0, 77, 127] }]);
    const vectorsOf = async (store) => [...(await readEmbeddings(store, [0])).values()];
    const to = await memoryStore();
    await copy(from, to);
    expect(await vectorsOf(to)).toHaveLength(1);
    expect(await vectorsOf(to)).toEqual(await vectorsOf(from));

    const lower = await memoryStore({ siteLevels: [{ site: siteOf(DAL.url), level: 'title' }] });
    await copy(from, lower);
    expect(await contentsOf(lower)).toMatchObject([{ level: 'title' }]);
    expect(await vectorsOf(lower)).toEqual([]);
  });

  test('carries a page with more visits than a line holds', async () => {
    const visits = Array.from({ length: 2_100 }, (_, n) => MARCH + n * MINUTE);
    const [from, to] = [await storeOf([{ ...DAL, visits }]), await memoryStore()];
    const file = await backupOf(from);
    expect(await checkBackup(file)).toMatchObject({ pages: 1, visits: 2_100 });
    await restore(to, file);
    expect(await contentsOf(to)).toEqual(await contentsOf(from));

    const recent = await memoryStore({ keepVisitsDays: 1 });
    await copy(await storeOf([{ ...DAL, visits: [...visits, Date.now()] }]), recent);
    expect(await contentsOf(recent)).toMatchObject([{ text: { text: DAL.text }, visits: [{}] }]);
  });

  test('carries the visits that still wait for a label', async () => {
    const [from, to] = [await memoryStore(), await memoryStore()];
    const how = { time: MARCH, zoneOffset: 0, transition: 'link' } as const;
    const visit = {
      ...how,
      device: 'Laptop',
      container: null,
      source: 'live' as const,
      view: 'view-0001',
      spans: [],
    };
    await enqueueVisit(from, {
      visit,
      reading: 'first',
      page: plainPage(DAL.url, DAL.title, DAL.text),
    });
    await finish(
      queueImported(from, await startImport(from, 'a file'), [
        { ...how, url: 'https://z.example/', title: 'Z', ms: 9_000, estimated: true },
      ]),
    );
    await copy(from, to);
    expect(await contentsOf(to)).toMatchObject([
      {
        url: DAL.url,
        text: { text: DAL.text },
        verdict: { model: '' },
        visits: [{ source: 'live' }],
      },
      {
        title: 'Z',
        verdict: { model: '' },
        visits: [{ source: 'imported', spans: [{ start: MARCH, ms: 9_000 }], estimated: true }],
      },
    ]);
  });
});

describe('restoring', () => {
  test('marks the live visits that it adds, and not those that were recorded here', async () => {
    const [from, to] = [await memoryStore(), await memoryStore()];
    await seed(from, [{ url: 'https://a.example/', visits: [MARCH, MARCH + DAY] }]);
    await seed(to, [{ url: 'https://a.example/', visits: [MARCH] }]);
    await copy(from, to);
    expect((await storedVisits(to)).map(({ restored }) => restored)).toEqual([undefined, true]);
  });

  test('does not bring back a label that was withdrawn since', async () => {
    const said = (category, at) => [
      { ...DAL, correction: { category, at, via: 'correction' as const } },
    ];
    const store = await storeOf(said(null, 2));
    await copy(await storeOf(said('arts', 1)), store);
    expect((await contentsOf(store))[0].correction).toMatchObject({ category: null });
  });

  test('takes a live visit and its imported twin for one, and keeps the live one', async () => {
    const imported = [
      { url: DAL.url, visits: [{ time: MARCH + 800, source: 'imported' as const }] },
    ];
    for (const [ours, theirs] of [
      [imported, [DAL]],
      [[DAL], imported],
    ]) {
      const store = await storeOf(ours);
      await copy(await storeOf(theirs), store);
      expect(await contentsOf(store)).toMatchObject([
        { title: 'Dal', visits: [{ source: 'live' }] },
      ]);
    }
  });

  test('never turns recording on, resumes it or renames the device', async () => {
    const here = { consentedAt: null, pausedUntil: 'resumed', deviceName: 'Here' } as const;
    const store = await memoryStore(here);
    await copy(await storeOf([DAL], { deviceName: 'There' }), store);
    expect(await readMeta(store, 'settings')).toMatchObject(here);
  });

  test('from before work tools had a level, leaves the choice about them as it is', () => {
    const old = { ...DEFAULT_SETTINGS };
    delete old.keepWorkTitles;
    for (const keepWorkTitles of [null, false, true]) {
      const merged = mergeSettings({ ...DEFAULT_SETTINGS, keepWorkTitles }, old, []);
      expect(merged.keepWorkTitles).toBe(keepWorkTitles);
    }
  });

  test('takes a restriction only if the user ticked it, and says what each would do', async () => {
    const [old, recent] = [Date.now() - 100 * DAY, Date.now() - DAY];
    const restrictions = {
      onlyListedSites: true,
      neverCategories: ['news'],
      keepVisitsDays: 30,
      keepTextDays: 7,
    };
    const siteLevels = [{ site: 'pot.example', level: 'text' }];
    const file = await backupOf(
      await storeOf([{ ...DAL, visits: [old, old + DAY, recent] }], {
        ...restrictions,
        siteLevels,
      }),
    );
    const here = [{ url: 'https://b.example/', text: 'Old', visits: [old] }];

    const store = await storeOf(here);
    expect(await restrictionEffects(store, await checkBackup(file))).toEqual([
      { name: 'onlyListedSites', value: [], here: 1, inBackup: 0 },
      { name: 'neverCategories', value: ['News & Politics'], here: 1, inBackup: 0 },
      { name: 'keepVisitsDays', value: 30, here: 1, inBackup: 2 },
      { name: 'keepTextDays', value: 7, here: 1, inBackup: 0 },
    ]);
    expect(await restore(store, file)).toEqual({ added: 3 });
    expect(await readMeta(store, 'settings')).toMatchObject({
      onlyListedSites: false,
      neverCategories: [],
      keepVisitsDays: null,
      keepTextDays: null,
    });

    const adopting = await storeOf(here);
    expect(await restore(adopting, file, RESTRICTIONS)).toEqual({ added: 1, expired: 2 });
    expect(await readMeta(adopting, 'settings')).toMatchObject(restrictions);
  });

  test('makes one category of two with the same name', async () => {
    const withOwn = async (id, name, keywords, url) => {
      const store = await storeOf([
        { url, correction: { category: id, at: 1, via: 'correction' } },
      ]);
      await updateMeta(store, 'labelling', (usual) => ({
        ...usual,
        ownCategories: [{ id, name, code: 'COFF', colour: '#123456', keywords, at: 1 }],
        rules: [{ id: `rule-${id}`, match: { type: 'title', words: id }, category: id, at: 1 }],
      }));
      return store;
    };
    const store = await withOwn('own-a', 'Coffee', ['beans'], 'https://a.example/');
    await copy(await withOwn('own-b', 'COFFEE', ['roast'], 'https://b.example/'), store);
    expect(await readMeta(store, 'labelling')).toMatchObject({
      ownCategories: [{ id: 'own-a', name: 'Coffee', keywords: ['beans', 'roast'] }],
      rules: [{ category: 'own-a' }, { category: 'own-a' }],
    });
    expect((await contentsOf(store)).map(({ correction }) => correction.category)).toEqual([
      'own-a',
      'own-a',
    ]);
  });

  test('never replaces a verdict that was read from text by one from the title', async () => {
    const expired = { ...DAL, text: undefined, source: 'text', category: 'food' };
    const imported = { ...DAL, text: undefined, category: 'games', visits: [MARCH + DAY] };
    for (const [ours, theirs] of [
      [expired, imported],
      [imported, expired],
    ]) {
      const store = await storeOf([ours]);
      await copy(await storeOf([theirs]), store);
      await relabel(store, 'newer', async (pages) =>
        pages.map(() => says('games', 'newer', 'title')),
      );
      expect(await contentsOf(store)).toMatchObject([
        { verdict: { category: 'food', source: 'text' } },
      ]);
    }
  });

  test("passes this browser's privacy gate, whatever the backup allows", async () => {
    const levels = (...names) =>
      ['a', 'b', 'c'].map((site, n) => ({ site: `${site}.example`, level: names[n] }));
    const secret = { title: 'Plain', text: 'hush', keywords: ['hush'] };
    const from = await storeOf(
      [
        { ...secret, url: 'https://sub.a.example/hush' },
        { ...secret, url: 'https://b.example/hush' },
        { ...secret, url: 'https://c.example/kept' },
        { ...secret, url: 'https://d.example/hush', category: 'gambling' },
        { ...secret, url: 'javascript:alert("hush")' },
      ],
      { siteLevels: [...levels('text', 'text', 'text'), { site: 'sub.a.example', level: 'text' }] },
    );
    const store = await memoryStore({
      siteLevels: levels('never', 'site', 'title'),
      neverCategories: ['gambling'],
    });
    expect(await copy(from, store)).toEqual({ added: 2, refused: 3 });
    const stored = await contentsOf(store);
    expect(stored.map(({ url }) => url)).toEqual(['https://b.example/', 'https://c.example/kept']);
    expect(JSON.stringify(stored)).not.toContain('hush');
  });

  test('keeps the text of a private site that the user had opened up', async () => {
    const siteLevels = [{ site: 'mail.google.com', level: 'text' }];
    const from = await storeOf([{ ...DAL, url: 'https://mail.google.com/mail' }], { siteLevels });
    const to = await memoryStore();
    await copy(from, to);
    expect(await contentsOf(to)).toEqual(await contentsOf(from));
  });

  test('of pages that are all known takes few steps, however full the last block is', async () => {
    const store = await storeOf(
      Array.from({ length: 255 }, (_, n) => ({ url: `https://a.example/${n}` })),
    );
    const steps = await storingSteps(restoreBackup(store, await backupOf(store)));
    expect(steps.map(({ counts }) => counts.known)).toEqual([255]);
  });

  test('stores the same whether its texts are prepared elsewhere, or that fails', async () => {
    const from = await storeOf(
      Array.from({ length: 600 }, (_, n) => ({ url: `https://a.example/${n}`, text: `Text ${n}` })),
    );
    const [file, asked] = [await backupOf(from), []];
    const failing = vi.spyOn(console, 'error').mockImplementation(() => undefined);
    const to = await memoryStore();
    await finish(
      restoreBackup(to, file, [], 0, async (bodies) => {
        if (asked.push(bodies.length) === 2) throw new Error('The worker stopped');
        for (const body of bodies) keepPrepared(body, prepareText(body));
      }),
    );
    failing.mockRestore();
    expect(asked).toEqual([256, 256, 88]);
    expect(await contentsOf(to)).toEqual(await contentsOf(from));
  });

  test('that was cut off goes on from its position, or is finished by restoring again', async () => {
    const from = await storeOf(
      Array.from({ length: 300 }, (_, n) => ({ url: `https://a.example/${n}` })),
    );
    const file = await backupOf(from);
    for (const resumes of [true, false]) {
      const to = await memoryStore();
      const [first] = await storingSteps(restoreBackup(to, file), 1);
      const rest = await finish(restoreBackup(to, file, [], resumes ? first.position : 0));
      expect(first.counts.added + rest.added).toBe(300);
      expect(rest.known).toBe(resumes ? undefined : first.counts.added);
      expect(await contentsOf(to)).toEqual(await contentsOf(from));
    }
  });
});

describe('checking a file', async () => {
  const file = await backupOf(await storeOf([DAL, { url: 'https://b.example/' }]));
  const text = await textOf(file);
  const lines = text.trimEnd().split('\n');
  const reasonFor = (content: BlobPart) =>
    checkBackup(new Blob([content])).then(
      () => 'accepted',
      (error) => error.reason ?? error,
    );

  test.each([
    ['nothing', '', 'foreign'],
    ['a picture', new Uint8Array(50_000).fill(0x89), 'foreign'],
    ['an export', '{"url":"https://a.example/","category":"food"}\n', 'foreign'],
    ['another gzip', gzipSync('hello'), 'foreign'],
    ['a newer version', gzipSync('{"format":"waymark-backup","version":2}\nanything'), 'newer'],
    ['no end', gzipSync(lines.slice(0, -1).join('\n')), 'truncated'],
    ['half a line', text.slice(0, -10), 'truncated'],
    ['a lost page', lines.toSpliced(2, 1).join('\n'), 'damaged'],
    ['a broken line', lines.toSpliced(2, 1, '{"type":').join('\n'), 'damaged'],
    ['a time that is none', text.replace(`"time":${MARCH}`, '"time":1e99'), 'damaged'],
    ['two backups joined', text + text, 'damaged'],
    ['an endless line', gzipSync(`${lines[0]}\n${'['.repeat(33_000_000)}`, { level: 1 }), 'large'],
    [
      'a backup unpacked and saved on Windows',
      `\ufeff${text.replaceAll('\n', '\r\n')}\r\n`,
      'accepted',
    ],
  ])('%s', async (_, content, reason) => {
    expect(await reasonFor(content)).toBe(reason);
  });

  test('a backup that is cut anywhere is refused', async () => {
    const cut = fc.asyncProperty(fc.integer({ min: 2, max: file.size - 1 }), async (size) => {
      expect(await reasonFor(file.slice(0, size))).toBe('truncated');
    });
    await fc.assert(cut, { seed: 6, numRuns: 30, examples: [[file.size - 1]] });
  });

  test('the reason names the line and the field', async () => {
    await expect(checkBackup(new Blob([text.replace('"link"', '"warp"')]))).rejects.toThrow(
      'line 3, visits.0.transition',
    );
  });
});

describe('imported visits that a purge moved to a site-only page', () => {
  const visits = [{ time: MARCH, source: 'imported' as const }];
  // All three began in one second, and the site-only pages file them under two categories.
  const PAGES: SeedPage[] = [
    { url: 'https://pot.example/dal', visits },
    { url: 'https://pot.example/soup', visits },
    {
      url: 'https://pot.example/pie',
      visits,
      correction: { category: 'food', at: 1, via: 'review' },
    },
  ];
  const setLevel = (store: Store, level) =>
    updateMeta(store, 'settings', (now) => ({
      ...now,
      siteLevels: [{ site: 'pot.example', level }],
    }));

  test.each(['site', 'text'])(
    'are not doubled by an earlier backup, at the level %s',
    async (level) => {
      const store = await storeOf(PAGES);
      const [whole, before] = [await backupOf(store), await contentsOf(store)];
      await setLevel(store, 'site');
      await finish(purge(store, 'all'));
      const [cut, purged] = [await backupOf(store), await contentsOf(store)];
      await setLevel(store, level);
      for (const file of [whole, cut, whole]) {
        const steps = await storingSteps(restoreBackup(store, file));
        expect(steps.map(({ counts }) => [counts.added ?? 0, counts.known])).toEqual([[0, 3]]);
        expect(await contentsOf(store)).toMatchObject(
          (level === 'site' ? purged : before).map(({ url, visits }) => ({ url, visits })),
        );
      }
    },
  );
});

describe('scheduled backups', () => {
  const NONE = { last: null, failure: null };

  test('take turns at three names, and a new database starts a new folder', () => {
    const made = [nextBackup(NONE, 'Chrome', MARCH)];
    for (let day = 1; day < 5; day++) {
      made.push(nextBackup({ ...NONE, last: made.at(-1)! }, 'Chrome', MARCH + day * DAY));
    }
    expect(new Set(made.map(({ path }) => path)).size).toBe(3);
    expect(made[3].path).toBe(made[0].path);
    expect(nextBackup(NONE, 'Chrome', MARCH + DAY).folder).not.toBe(made[0].folder);
  });

  test('are due at once, then after their period, and when the clock was far ahead', () => {
    const after = { ...NONE, last: nextBackup(NONE, 'Chrome', MARCH) };
    expect([isDue(NONE, null, MARCH), isDue(NONE, 7, MARCH)]).toEqual([false, true]);
    const prompted = { last: null, failure: null, promptedAt: MARCH };
    expect([0.5, 1].map((days) => isDue(prompted, 7, MARCH + days * DAY))).toEqual([false, true]);
    expect([6, 7, -400].map((days) => isDue(after, 7, MARCH + days * DAY))).toEqual([
      false,
      true,
      true,
    ]);
  });
});
