import { Dictionary } from '../core/dictionary';
import type { Labelling } from '../core/label';
import { labelResolver, type LabelResolver } from '../labels/resolve';
import { blockOf } from '../store/blocks';
import { withoutKeywords } from '../store/encoded-pages';
import { readMeta } from '../store/meta';
import {
  readBlockKeys,
  readBlockKeysByLatest,
  readEncodedBlocks,
  readEncodedRange,
  type EncodedBlock,
} from '../store/read-blocks';
import type { Change, Store } from '../store/store';
import { FACETS } from './filter';
import { blockLoader, type Dictionaries, type LoadedBlock } from './loaded-block';

/** The history in memory, without text and vectors. A change makes a new one. */
export interface HistoryIndex {
  labelling: Labelling;
  resolve: LabelResolver;
  dictionaries: Dictionaries;
  /** Only an index that is searched without a `Searcher` needs them. */
  hasKeywords?: boolean;
  /** By block. */
  loadedBlocks: readonly (LoadedBlock | undefined)[];
  /** Every page that has a visit, ascending. */
  ids: readonly number[];
  /** Set where it is only the newest part of the history: visits before this time may be missing. */
  since?: number;
}

export const isWhole = ({ since }: HistoryIndex): boolean => since === undefined;

/** A byte for each page, at its id. */
export const pageMask = ({ ids }: HistoryIndex): Uint8Array =>
  new Uint8Array((ids.at(-1) ?? 0) + 1);

/** The block of one of an index's `ids`. */
export const loadedBlockOf = ({ loadedBlocks }: HistoryIndex, id: number): LoadedBlock =>
  loadedBlocks[blockOf(id)]!;

/** Few enough that the page stays quick while it loads. */
const BLOCKS_AT_ONCE = 16;
/** Each has at least one of the newest rows, so together they fill a window. */
const NEWEST_BLOCKS = 16;

async function keysInParts(store: Store): Promise<number[][]> {
  const keys = await readBlockKeys(store);
  return Array.from({ length: Math.ceil(keys.length / BLOCKS_AT_ONCE) }, (_, part) =>
    keys.slice(part * BLOCKS_AT_ONCE, (part + 1) * BLOCKS_AT_ONCE),
  );
}

export async function loadIndex(store: Store, { hasKeywords = false } = {}): Promise<HistoryIndex> {
  const [labelling, parts] = await Promise.all([readMeta(store, 'labelling'), keysInParts(store)]);
  return withBlocks(
    { ...emptyIndex(labelling), hasKeywords },
    parts.map((keys) => readEncodedRange(store, keys)),
  );
}

/** An index of each few blocks in turn, for a pass that need not hold the whole history. */
export async function* loadInParts(store: Store): AsyncGenerator<HistoryIndex> {
  const [labelling, parts] = await Promise.all([readMeta(store, 'labelling'), keysInParts(store)]);
  for (const keys of parts)
    yield withBlocks(emptyIndex(labelling), [readEncodedRange(store, keys)]);
}

/** Enough for the first rows of a history of any length. Null where all of it is as quick to load. */
export async function loadNewest(store: Store): Promise<HistoryIndex | null> {
  const [labelling, keys] = await Promise.all([
    readMeta(store, 'labelling'),
    readBlockKeysByLatest(store),
  ]);
  if (keys.length <= NEWEST_BLOCKS) return null;
  const newest = await readEncodedBlocks(store, keys.slice(-NEWEST_BLOCKS));
  const since = newest[0]?.visits?.latest ?? Infinity;
  return { ...(await withBlocks(emptyIndex(labelling), [Promise.resolve(newest)])), since };
}

export const changesIndex = (change: Pick<Change, 'blocks' | 'meta'>): boolean =>
  change.blocks.length > 0 || change.meta.includes('labelling');

/** The index after an edit. Only the blocks that it touched are read. */
export function patchIndex(
  store: Store,
  historyIndex: HistoryIndex,
  change: Pick<Change, 'blocks' | 'meta'>,
): Promise<HistoryIndex> {
  if (change.meta.includes('labelling')) return loadIndex(store, historyIndex);
  return withBlocks(historyIndex, [readEncodedBlocks(store, [...new Set(change.blocks)])]);
}

function emptyIndex(labelling: Labelling): HistoryIndex {
  const dictionaries = Object.fromEntries(FACETS.map((facet) => [facet, new Dictionary()]));
  return {
    labelling,
    resolve: labelResolver(labelling),
    dictionaries: dictionaries as Dictionaries,
    loadedBlocks: [],
    ids: [],
  };
}

/** Each part is loaded as it arrives, while the browser fetches the next. */
async function withBlocks(
  historyIndex: HistoryIndex,
  parts: Promise<EncodedBlock[]>[],
): Promise<HistoryIndex> {
  const load = blockLoader(historyIndex.resolve, historyIndex.dictionaries);
  const loadedBlocks = [...historyIndex.loadedBlocks];
  await Promise.all(
    parts.map(async (part) => {
      for (const { key, pages, visits } of await part) {
        loadedBlocks[key] =
          pages && load(historyIndex.hasKeywords ? pages : withoutKeywords(pages), visits);
      }
    }),
  );
  const ids: number[] = [];
  for (const loaded of loadedBlocks) if (loaded) ids.push(...loaded.ids);
  return { ...historyIndex, loadedBlocks, ids };
}
