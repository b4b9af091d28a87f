// Long jobs that are cut off, or that meet.
import { expect, test } from 'vitest';
import { memoryStore, openMemoryStore } from '../../harness/memory-store';
import { seed } from '../../harness/seed';
import { runnerFor } from '../../src/background/runner';
import { checkBackup } from '../../src/backup/check-backup';
import { backupFile } from '../../src/backup/write-backup';
import { answerPurgeOffer, offerPurge } from '../../src/deletion/purge-offers';
import { dataset } from '../../src/export/dataset';
import { claim } from '../../src/jobs/scheduler';
import { removeJob, runStoredJobs, startJob } from '../../src/jobs/stored-jobs';
import { updateMeta } from '../../src/store/edit';
import { readMeta } from '../../src/store/meta';
import { deleteEverything } from '../../src/store/open';
import { countVisits } from '../../src/store/read-visits';
import { blobOf } from '../backup/histories';
import { planOf } from '../export/exported';
import { erased, everythingIn } from '../recording/verdicts';

const PAGES = 300;
const siteOnly = [{ site: 'secret.example', level: 'site' }];

async function filled(settings = {}, length = PAGES) {
  const store = await memoryStore(settings);
  await seed(
    store,
    Array.from({ length }, (_, n) => ({
      url: `https://secret.example/path-${n}`,
      visits: [1e12 + n * 1e5],
    })),
  );
  return store;
}

const runJobs = (store) => runStoredJobs(store, runnerFor(store));
const jobsOf = (store) => readMeta(store, 'jobs');

/** Runs the jobs until one has noted its first step, and ends the connection there, as a kill does. */
async function killedAndReopened(store) {
  const { db } = store;
  let hasWritten = false;
  const announce = ({ blocks, meta }) => {
    if (hasWritten && meta.includes('jobs')) db.close();
    hasWritten ||= blocks.length > 0;
  };
  await expect(runJobs({ db, announce })).rejects.toThrow();
  return openMemoryStore(db.name);
}

test('a purge that is killed goes on, counts every page, and then names no site', async () => {
  const first = await filled({ siteLevels: siteOnly });
  await startJob(first, { type: 'purge', scope: ['secret.example'] });
  const store = await killedAndReopened(first);
  expect(await everythingIn(store)).toContain('path-');
  await runJobs(store);
  expect(await everythingIn(store)).not.toContain('path-');
  expect(await countVisits(store)).toBe(PAGES);
  expect(await jobsOf(store)).toMatchObject([{ task: null, counts: { cut: PAGES } }]);
});

test('a restore that is killed goes on, takes the backup’s levels, and leaves no file', async () => {
  const siteLevels = [{ site: 'diary.example', level: 'never' }];
  const file = await blobOf(backupFile(await filled({ siteLevels })));
  const first = await memoryStore();
  await startJob(first, { type: 'restore', adopt: [] }, file);
  const store = await killedAndReopened(first);
  expect(await countVisits(store)).toBeLessThan(PAGES);
  await runJobs(store);
  expect(await jobsOf(store)).toMatchObject([{ task: null, counts: { added: PAGES } }]);
  expect(await readMeta(store, 'settings')).toMatchObject({ siteLevels });
  expect(await readMeta(store, 'relabelling')).toEqual({ model: '', block: 0 });
  expect(await store.db.count('jobFiles')).toBe(0);
});

test('a job that fails gives its reason, and the next one runs', async () => {
  const store = await filled();
  await startJob(store, { type: 'restore', adopt: [] }, new Blob(['nothing']));
  await startJob(store, { type: 'delete', target: { by: 'site', site: 'secret.example' } });
  await runJobs(store);
  expect(await jobsOf(store)).toMatchObject([
    { failure: 'foreign file' },
    { counts: { deleted: PAGES } },
  ]);
});

test('a job that is removed stops after its step', async () => {
  const store = await filled();
  const id = await startJob(store, {
    type: 'delete',
    target: { by: 'site', site: 'secret.example' },
  });
  await runJobs({ ...store, announce: ({ blocks }) => blocks.length > 0 && removeJob(store, id) });
  expect(await countVisits(store)).toBeGreaterThan(PAGES / 2);
  expect(await countVisits(store)).toBeLessThan(PAGES);
});

test('a backup is whole though a purge is asked for while it runs', async () => {
  const store = await filled({ siteLevels: siteOnly });
  await startJob(store, { type: 'purge', scope: 'all' });
  let purging;
  const file = await blobOf(backupFile(store, { onProgress: () => (purging ??= runJobs(store)) }));
  await purging;
  expect(await checkBackup(file)).toMatchObject({ pages: PAGES, visits: PAGES });
  expect(await store.db.count('pages')).toBe(1);
});

test.each([
  ['backup', async (store, job) => backupFile(store, job)],
  ['export', async (store, job) => dataset(await planOf(store), job)],
])('a %s fails if everything is deleted while it runs', async (_, fileOf) => {
  const store = await filled({}, 2 * PAGES);
  let deleting;
  // The claim holds the job at its next step.
  const onProgress = () => (deleting ??= deleteEverything(store).finally(claim('live')));
  await expect(blobOf(await fileOf(store, { onProgress }))).rejects.toThrow(/deleted/);
});

test('deleting everything keeps the user’s choices, and ends a restore', async () => {
  const store = await filled({ siteLevels: siteOnly });
  await startJob(store, { type: 'restore', adopt: [] }, await blobOf(backupFile(store)));
  const emptied = await erased(store);
  await runJobs(emptied);
  expect(await everythingIn(emptied)).not.toContain('path-');
  expect(await readMeta(emptied, 'settings')).toMatchObject({ siteLevels: siteOnly });
  expect(await readMeta(emptied, 'nextPageId')).toBe(PAGES);
});

test('a history that was about to be deleted when the browser was killed is gone at the next start', async () => {
  const store = await filled({ siteLevels: siteOnly });
  await updateMeta(store, 'erasing', () => true);
  const reopened = await openMemoryStore(store.db.name);
  expect(await everythingIn(reopened)).not.toContain('path-');
  expect(await readMeta(reopened, 'settings')).toMatchObject({ siteLevels: siteOnly });
});

test('each offer to purge waits until it is answered', async () => {
  const store = await memoryStore();
  for (const site of ['a.example', 'b.example', 'a.example']) await offerPurge(store, [site]);
  await answerPurgeOffer(store, ['a.example'], 'purge');
  expect(await readMeta(store, 'purgeOffers')).toEqual([['b.example']]);
  expect(await jobsOf(store)).toMatchObject([{ task: { scope: ['a.example'] } }]);
});
