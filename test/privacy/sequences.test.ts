// Random sequences of everything that stores or deletes, against a plain list of visits. After each
// step, nothing refused or deleted is anywhere in storage, and nothing else is missing.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { memoryStore, openMemoryStore } from '../../harness/memory-store';
import { finish } from '../../harness/steps';
import { storedVisits } from '../../harness/stored-contents';
import { runnerFor } from '../../src/background/runner';
import { backupFile } from '../../src/backup/write-backup';
import { HOUR } from '../../src/core/calendar';
import { LEVELS, type Level } from '../../src/core/settings';
import { deleteVisits, undoDeletion } from '../../src/deletion/delete-rows';
import { queueImported, startImport } from '../../src/import/enqueue';
import { recordImports } from '../../src/import/record-batch';
import { runStoredJobs, startJob } from '../../src/jobs/stored-jobs';
import { recordVisit } from '../../src/recording/record';
import { updateMeta } from '../../src/store/edit';
import { readPendingVisits } from '../../src/store/reads';
import { blobOf } from '../backup/histories';
import { exported, parseLines } from '../export/exported';
import { erased, everythingIn, hold, readPage, relabel, says } from '../recording/verdicts';

const SITES = ['alpha.example', 'beta.example'];

interface ModelVisit {
  /** Visits are numbered from 1, two hours apart. */
  number: number;
  site: string;
  path: string;
  level: Level;
  live: boolean;
  /** Its text may be stored, but need not be: a backup holds only each page's latest. */
  textOptional?: boolean;
}

const timeOf = (number) => 1.7e12 + number * 2 * HOUR;
const lower = (a: Level, b: Level) => (LEVELS.indexOf(a) > LEVELS.indexOf(b) ? a : b);
const words = ({ number, site, path }) => ({
  path: `path-${site[0]}${path}`,
  title: `title${site[0]}${path}`,
  text: `text${number}x`,
});
const addressOf = (visit) =>
  `https://${visit.site}/${visit.level === 'site' ? '' : words(visit).path}`;

class Model {
  visits: ModelVisit[] = [];
  levels: Record<string, Level> = Object.fromEntries(SITES.map((site) => [site, 'text']));
  paused = false;
  made = 0;
  undoable: ModelVisit[][] = [];
  backedUp: ModelVisit[] | null = null;

  /** Takes visits in through the gate. Of two records of one visit, the fuller stays. */
  admit(visits: ModelVisit[]) {
    for (const visit of visits) {
      const level = lower(visit.level, this.levels[visit.site]);
      const known = this.visits.find(({ number }) => number === visit.number);
      if (level === 'never' || (known && lower(known.level, level) === level)) continue;
      this.visits = [...this.visits.filter((other) => other !== known), { ...visit, level }];
    }
  }
}

const classify = async (pages) => pages.map(() => says('food'));

async function drain({ store }) {
  await runStoredJobs(store, runnerFor(store));
  const waiting = (await readPendingVisits(store)).sort((a, b) => a.visit.time - b.visit.time);
  for (const pending of waiting) await recordVisit(store, pending, says('food'));
  await finish(recordImports(store, classify));
  await relabel(store, 'test', classify);
}

async function runJob({ store }, task, file?) {
  await startJob(store, task, file);
  await runStoredJobs(store, runnerFor(store));
}

const changeSettings = ({ store }, patch) =>
  updateMeta(store, 'settings', (now) => ({ ...now, ...patch }));
const siteLevelsOf = ({ levels }) => SITES.map((site) => ({ site, level: levels[site] }));

/** Every path, title and text in `dump` belongs to a visit that may have it. */
function expectNothingRefused({ visits }: Model, dump: string) {
  const allowed = visits.flatMap((visit) => {
    const { path, title, text } = words(visit);
    return { text: [path, title, text], title: [path, title], site: [] }[visit.level];
  });
  const found = new Set(dump.match(/path-\w\d|title[ab]\d|text\d+x/g));
  expect([...found].filter((word) => !allowed.includes(word))).toEqual([]);
}

async function expectAgreement(model: Model, { store }) {
  const { db } = store;
  const dump = await everythingIn(store);
  expectNothingRefused(model, dump);
  const urls = new Map((await db.getAll('pages')).map(({ id, url }) => [id, url]));
  const held = [
    ...(await storedVisits({ db })).map(({ page, time }) => `${time} ${urls.get(page)}`),
    ...(await db.getAll('pendingVisits')).map(({ page, visit }) => `${visit.time} ${page.url}`),
    ...(await db.getAll('pendingImports')).flatMap(({ visits }) =>
      visits.map(({ url, time }) => `${time} ${url}`),
    ),
  ];
  // A visit that a backup restored may still wait in the queue as well.
  expect([...new Set(held)].sort()).toEqual(
    model.visits.map((visit) => `${timeOf(visit.number)} ${addressOf(visit)}`).sort(),
  );
  for (const visit of model.visits) {
    if (visit.level !== 'site') expect(dump).toContain(words(visit).title);
    if (visit.level === 'text' && !visit.textOptional) expect(dump).toContain(words(visit).text);
  }
}

function command(name: string, act, check = (model: Model): unknown => model) {
  return (...given) => ({
    check: (model) => Boolean(check(model)),
    async run(model, real) {
      await act(model, real, ...given);
      await expectAgreement(model, real);
    },
    toString: () => `${name}(${given.join(', ')})`,
  });
}

const visit = command('visit', async (model, real, site, path, waits) => {
  const made = { number: ++model.made, site, path, level: 'text', live: true };
  const { title, text } = words(made);
  await hold(real.store, readPage(addressOf(made), title, text), { time: timeOf(made.number) });
  if (!model.paused) model.admit([made]);
  if (!waits) await drain(real);
});

const importOne = command('import', async (model, real, site, path, waits) => {
  const made = { number: ++model.made, site, path, level: 'title', live: false };
  const row = {
    url: addressOf(made),
    title: words(made).title,
    time: timeOf(made.number),
    zoneOffset: 0,
    transition: 'link',
  };
  await finish(queueImported(real.store, await startImport(real.store, 'file'), [row]));
  model.admit([made]);
  if (!waits) await drain(real);
});

const pause = command('pause', (model, real, paused) => {
  model.paused = paused;
  return changeSettings(real, { pausedUntil: paused ? 'resumed' : null });
});

const setLevel = command('level', async (model, real, site, level) => {
  model.levels[site] = level;
  await changeSettings(real, { siteLevels: siteLevelsOf(model) });
  await runJob(real, { type: 'purge', scope: [site] });
  model.admit(model.visits.splice(0));
});

const deleteRow = command(
  'deleteRow',
  async (model, real, pick) => {
    await drain(real);
    const gone = model.visits.splice(pick % model.visits.length, 1);
    const rows = (await storedVisits(real.store)).filter(
      ({ time }) => time === timeOf(gone[0].number),
    );
    real.undoable.push(await deleteVisits(real.store, rows));
    model.undoable.push(gone);
  },
  ({ visits }) => visits.length > 0,
);

const undo = command(
  'undo',
  async (model, real) => {
    await undoDeletion(real.store, real.undoable.pop());
    model.admit(model.undoable.pop());
  },
  (model) => model.undoable.length > 0,
);

const deleteSite = command('deleteSite', (model, real, site) => {
  model.visits = model.visits.filter((each) => each.site !== site);
  return runJob(real, { type: 'delete', target: { by: 'site', site } });
});

const deleteLatest = command('deleteLatest', (model, real, count) => {
  model.visits = model.visits.filter(({ number }) => number <= model.made - count);
  return runJob(real, {
    type: 'delete',
    target: { by: 'period', from: timeOf(model.made - count + 1), to: Infinity },
  });
});

const deleteAll = command('deleteEverything', async (model, real) => {
  model.visits = [];
  real.store = await erased(real.store);
});

const backUp = command('backUp', async (model, real) => {
  real.backup = await blobOf(backupFile(real.store));
  model.backedUp = model.visits.map((each) => ({ ...each, textOptional: true }));
});

const restore = command(
  'restore',
  async (model, real) => {
    await runJob(real, { type: 'restore', adopt: [] }, real.backup);
    model.admit(model.backedUp);
  },
  (model) => model.backedUp,
);

const exportAll = command('export', async (model, real) => {
  await drain(real);
  const pages = await exported(real.store, { text: true, mergeDuplicates: false });
  expectNothingRefused(model, String(pages));
  const rows = parseLines(
    await exported(real.store, { rows: 'visits', included: ['private'], mergeDuplicates: false }),
  );
  expect(rows.map(({ url }) => url).sort()).toEqual(model.visits.map(addressOf).sort());
});

const restart = command('restart', async (model, real) => {
  real.store.db.close();
  real.store = await openMemoryStore(real.store.db.name);
  [model.undoable, real.undoable] = [[], []];
  await drain(real);
});

// Mostly one site, so that the steps meet on the same pages.
const site = fc.constantFrom(SITES[0], SITES[0], ...SITES);
const of = (make, ...arbitraries) => fc.tuple(...arbitraries).map((given) => make(...given));
const visits = of(visit, site, fc.nat(1), fc.boolean());
const COMMANDS = [
  ...Array(5).fill(visits),
  of(importOne, site, fc.nat(1), fc.boolean()),
  of(pause, fc.constantFrom(true, false, false)),
  of(setLevel, site, fc.constantFrom('text', ...LEVELS)),
  ...Array(2).fill(of(deleteRow, fc.nat(9))),
  ...Array(2).fill(of(undo)),
  of(deleteSite, site),
  of(deleteLatest, fc.integer({ min: 1, max: 3 })),
  of(deleteAll),
  of(backUp),
  of(restore),
  of(exportAll),
  of(restart),
];

test('nothing refused or deleted is stored or exported, and nothing else is missing', async () => {
  const property = fc.asyncProperty(
    fc.commands(COMMANDS, { maxCommands: 40, size: 'max' }),
    async (commands) => {
      const model = new Model();
      const real = { store: await memoryStore({ siteLevels: siteLevelsOf(model) }), undoable: [] };
      await fc.asyncModelRun(() => ({ model, real }), [...commands, exportAll()]);
    },
  );
  await fc.assert(property, { seed: 15, numRuns: 100 });
});
