// Merges a backup into the history, as a stored job. Merging a page twice changes nothing.
import type { Restriction, Step } from '../core/jobs';
import type { Correction } from '../core/label';
import type { Body } from '../core/records';
import { cutoffOf, type Settings } from '../core/settings';
import type { Steps } from '../jobs/scheduler';
import { mergeLabelling } from '../labels/merge';
import { namesakeMap, withoutNamesakes, type CategoryMap } from '../labels/namesakes';
import { gateFor, type Gate } from '../privacy/gate';
import { keepsLess } from '../privacy/levels';
import { BLOCK_SIZE, offsetInBlock } from '../store/blocks';
import { editHistory, editMeta, type HistoryEdit } from '../store/edit';
import { mergePages, type IncomingPage } from '../store/merge-pages';
import type { IncomingVisit } from '../store/merge-visits';
import { readMeta } from '../store/meta';
import { inferSource } from '../store/old-records';
import type { Store } from '../store/store';
import { embeddingIn, type PageLine, type SavedVisit } from './format';
import { mergeGaps, mergeSettings } from './merge-settings';
import { mergeSitePurposes, mergeTimePlan } from './merge-time-plan';
import { readBackup, type Choices } from './read-backup';

/** A transaction ends with a block, so that each is written once, or else with this many visits. */
const MOST_VISITS = 3_000;
/** The file is read in steps that a live page does not wait long behind. */
const CHARACTERS_A_STEP = 300_000;

/** Does on another thread what `prepareText` does. What it leaves undone, the transaction does. */
export type PrepareTexts = (bodies: Body[]) => Promise<void>;

interface Batch {
  pages: IncomingPage[];
  /** How far the file has been read with it. */
  progress: Omit<Step, 'counts'>;
  prepared: Promise<void>;
}

/**
 * `from` is how many of the backup's pages an earlier attempt has merged. A batch's texts are
 * prepared while the batch before it is stored.
 */
export async function* restoreBackup(
  store: Store,
  file: Blob,
  adopt: readonly Restriction[] = [],
  from = 0,
  prepareTexts: PrepareTexts = () => Promise.resolve(),
): Steps<Step | undefined> {
  let share = 0;
  let position = 0;
  let theirs: Partial<Settings> = {};
  let idHere: CategoryMap = (id) => id;
  let text: PageLine['text'] = null;
  let pages: IncomingPage[] = [];
  let waiting: Batch | undefined;
  let [room, visits, characters] = [0, 0, 0];

  const endBatch = (): Batch => {
    const bodies = new Set(pages.flatMap(({ version }) => version.body ?? []));
    const prepared = prepareTexts([...bodies]).catch(console.error);
    const batch = { pages, progress: { share, position }, prepared };
    [pages, visits] = [[], 0];
    return batch;
  };
  async function* merge(batch?: Batch): Steps<Step | undefined> {
    if (!batch) return;
    await batch.prepared;
    // A live page may have come meanwhile.
    yield;
    const counts = await editHistory(store, (e) => mergeBatch(e, batch.pages, theirs, adopt));
    yield { ...batch.progress, counts };
  }
  for await (const line of readBackup(file, { onProgress: (read) => (share = read) })) {
    if (line.type === 'choices') {
      // First, because corrections may name the backup's categories.
      idHere = await mergeChoices(store, line);
      const { neverCategories = [] } = line.settings;
      theirs = { ...line.settings, neverCategories: neverCategories.map(idHere) };
      continue;
    }
    // The first line has the text and the oldest visits, which retention may leave out.
    if (!line.continued) text = line.text;
    if (++position <= from) continue;
    if (pages.length === 0) room = await pagesToEndOfBlock(store, waiting?.pages.length ?? 0);
    pages.push(incomingPage({ ...line, text }, idHere));
    characters += text?.text.length ?? 0;
    if (pages.length === room || (visits += line.visits.length) >= MOST_VISITS) {
      const earlier = waiting;
      waiting = endBatch();
      yield* merge(earlier);
    } else if (characters >= CHARACTERS_A_STEP) yield;
    else continue;
    characters = 0;
  }
  for (const batch of [waiting, endBatch()]) yield* merge(batch);
  // Last, so that a resumed job meets the same gate as before.
  await editMeta(store, (e) =>
    e.meta.update('settings', (ours) => mergeSettings(ours, theirs, adopt)),
  );
}

/** Never only a few: where the pages are known already, the block comes no nearer to its end. */
async function pagesToEndOfBlock(store: Store, waiting: number): Promise<number> {
  const left = BLOCK_SIZE - offsetInBlock((await readMeta(store, 'nextPageId')) + waiting);
  return left < BLOCK_SIZE / 4 ? left + BLOCK_SIZE : left;
}

function mergeChoices(store: Store, choices: Choices): Promise<CategoryMap> {
  const { labelling, timePlan, sitePurposes = [], gaps, createdAt } = choices;
  return editMeta(store, async (e) => {
    const ours = await e.meta.get('labelling');
    e.meta.put('labelling', mergeLabelling(ours, withoutNamesakes(ours, labelling)));
    await e.meta.update('gaps', (here) => mergeGaps(here, gaps, createdAt));
    e.meta.requestRetraining();
    const idHere = namesakeMap(ours, labelling);
    if (timePlan) await e.meta.update('timePlan', (here) => mergeTimePlan(here, timePlan, idHere));
    await e.meta.update('sitePurposes', (here) => mergeSitePurposes(here, sitePurposes));
    return idHere;
  });
}

function incomingPage(line: PageLine, idHere: CategoryMap): IncomingPage {
  const { url, title, level, readAt, readSince, starred, text: body, visits } = line;
  const has = { text: body !== null, liveVisit: visits.some(({ source }) => source === 'live') };
  const verdict = { ...line.verdict, source: line.verdict.source ?? inferSource(line, has) };
  const correction: Correction | null = line.correction && {
    ...line.correction,
    category: line.correction.category && idHere(line.correction.category),
  };
  const version = {
    title,
    level,
    readAt,
    readSince,
    verdict,
    body,
    learned: null,
    embedding: embeddingIn(line),
  };
  return { url, starred, correction, version, earlierVersions: [], visits: visits.map(asRestored) };
}

async function mergeBatch(
  e: HistoryEdit,
  pages: IncomingPage[],
  theirs: Partial<Settings>,
  adopt: readonly Restriction[],
): Promise<Step['counts']> {
  const [settings, labelling] = await Promise.all([
    e.meta.get('settings'),
    e.meta.get('labelling'),
  ]);
  const merged = mergeSettings(settings, theirs, adopt);
  // Retention would delete these at once, so they are not reported as added.
  const cutoff = cutoffOf(merged.keepVisitsDays, Date.now());
  let expired = 0;
  const current = pages.flatMap((page) => {
    const visits = page.visits.filter(({ time }) => page.starred || time >= cutoff);
    expired += page.visits.length - visits.length;
    return visits.length > 0 ? { ...page, visits } : [];
  });
  // The backup's vectors may be another model's.
  e.meta.requestRelabelling();
  const gate = widened(gateFor(settings, labelling), gateFor(merged, labelling));
  return { ...(await mergePages(e, gate, current)), expired };
}

/**
 * This browser's gate, opened further where the backup's own settings allowed more. They never
 * close it: a backup holds what the user chose to keep when they lowered a level.
 */
function widened(ours: Gate, merged: Gate): Gate {
  return {
    ...ours,
    admit(page, atMost) {
      const here = ours.admit(page, atMost);
      if (here?.level === atMost) return here;
      const there = merged.admit(page, atMost);
      return keepsLess(here?.level ?? 'never', there?.level ?? 'never') ? there : here;
    },
  };
}

function asRestored({ estimatedSpans, ...visit }: SavedVisit): IncomingVisit {
  if (visit.source === 'live') return { ...visit, restored: true };
  const isEstimated = estimatedSpans && visit.spans.length === 0;
  return isEstimated ? { ...visit, spans: estimatedSpans, estimated: true } : visit;
}
