import {
  unwrap,
  type DBSchema,
  type IDBPDatabase,
  type IDBPObjectStore,
  type IDBPTransaction,
  type StoreNames,
} from 'idb';
import type {
  ContextChange,
  Page,
  PageVersion,
  PendingImport,
  PendingVisit,
  Visit,
} from '../core/records';
import {
  BLOCK_SIZE,
  withLatest,
  type PageBlock,
  type VectorBlock,
  type VisitBlock,
} from './blocks';
import { encodePages, type EncodedPages } from './encoded-pages';
import { encodeVisits, type EncodedVisits } from './encoded-visits';
import type { TextRow } from './text-rows';
import type { TextRun } from './text-runs';
import type { PackKey, VisitPack } from './visit-packs';
import type { WordSegment } from './word-segments';

export interface EarlierVersion extends PageVersion {
  page: number;
  replacedAt: number;
}

export interface Schema extends DBSchema {
  meta: { key: string; value: unknown };
  pages: { key: number; value: Page; indexes: { url: string } };
  visits: { key: [page: number, time: number]; value: Visit; indexes: { view: string } };
  visitPacks: { key: PackKey; value: VisitPack };
  texts: { key: number; value: TextRow };
  textRuns: { key: number; value: TextRun };
  versions: {
    key: [page: number, readAt: number];
    value: EarlierVersion;
    indexes: { replacedAt: number };
  };
  pendingVisits: { key: string; value: PendingVisit };
  pendingImports: { key: number; value: PendingImport };
  contextChanges: { key: number; value: ContextChange };
  jobFiles: { key: string; value: Blob };
  pageBlocks: { key: number; value: EncodedPages };
  visitBlocks: { key: number; value: EncodedVisits; indexes: { latest: number } };
  wordSegments: { key: number; value: WordSegment };
  vectorBlocks: { key: number; value: VectorBlock };
}

export type Database = IDBPDatabase<Schema>;
export type StoreName = StoreNames<Schema>;
export type Transaction = IDBPTransaction<Schema, StoreName[], 'readwrite'>;
/** Any transaction that has these stores. */
export interface Reading<Names extends StoreName> {
  objectStore<Name extends Names>(
    name: Name,
  ): Pick<IDBPObjectStore<Schema, StoreName[], Name>, 'get' | 'getAll' | 'getAllKeys' | 'count'>;
}

type Upgrade = IDBPTransaction<Schema, StoreName[], 'versionchange'>;

/** Databases 1 and 2 kept their blocks as plain arrays, and without the newer columns. */
type PlainBlocks = IDBPTransaction<
  {
    pageBlocks: { key: number; value: PageBlock };
    visitBlocks: { key: number; value: VisitBlock; indexes: { latest: number } };
  } & DBSchema,
  ['pageBlocks', 'visitBlocks'],
  'versionchange'
>;

/** The step at index n takes version n to n + 1. A released step never changes. */
const MIGRATIONS: ((db: Database, tx: Upgrade) => void | Promise<void>)[] = [
  (db) => {
    db.createObjectStore('meta');
    db.createObjectStore('pages', { keyPath: 'id' }).createIndex('url', 'url');
    db.createObjectStore('visits', { keyPath: ['page', 'time'] }).createIndex('view', 'view');
    unwrap(db.createObjectStore('texts', { keyPath: 'page' })).createIndex('words', 'words', {
      multiEntry: true,
    });
    db.createObjectStore('pendingVisits', { keyPath: 'visit.view' });
    db.createObjectStore('pendingImports', { autoIncrement: true });
    db.createObjectStore('pageBlocks');
    db.createObjectStore('visitBlocks');
    db.createObjectStore('vectorBlocks');
  },
  async (_, tx) => {
    const blocks = (tx as unknown as PlainBlocks).objectStore('visitBlocks');
    blocks.createIndex('latest', 'latest');
    for await (const block of blocks) await block.update(withLatest(block.value));
  },
  async (db, tx) => {
    db.createObjectStore('versions', { keyPath: ['page', 'readAt'] }).createIndex(
      'replacedAt',
      'replacedAt',
    );
    db.createObjectStore('jobFiles');
    db.createObjectStore('wordSegments');
    tx.objectStore('texts').deleteIndex('words');
    await db.createObjectStore('contextChanges', { autoIncrement: true }).put({ everything: true });
    await encodeBlocks(tx);
    // Rewriting every page here could outlast the background's life, so backfill.ts does it in steps.
    if (await tx.objectStore('pageBlocks').count()) await tx.objectStore('meta').put(0, 'backfill');
    await tx.objectStore('meta').delete('relabelling');
  },
  (db) => {
    db.createObjectStore('visitPacks');
    db.createObjectStore('textRuns');
  },
];

async function encodeBlocks(tx: Upgrade): Promise<void> {
  const plain = tx as unknown as PlainBlocks;
  for await (const { key, value } of plain.objectStore('pageBlocks')) {
    const [none, no] = [value.id.map(() => null), value.id.map(() => false)];
    const added = {
      predictedTopic: none,
      correctedTopic: none,
      context: none,
      bySite: no,
      starred: no,
    };
    await tx.objectStore('pageBlocks').put(encodePages({ ...value, ...added }), key);
  }
  for await (const { key, value } of plain.objectStore('visitBlocks')) {
    const spans = { ...value.spans, estimated: value.spans.page.map(() => false) };
    const visits = { ...value.visits, packed: value.visits.page.map(() => false) };
    await tx.objectStore('visitBlocks').put(encodeVisits({ ...value, visits, spans }), key);
  }
}

export const DATABASE_VERSION = MIGRATIONS.length;

/** A step that fails undoes them all, and the database then refuses to open. */
export async function migrate(db: Database, from: number, tx: Upgrade): Promise<void> {
  tx.done.catch(() => undefined);
  try {
    for (const step of MIGRATIONS.slice(from)) await step(db, tx);
  } catch (error) {
    console.error(error);
    if (!tx.error) tx.abort();
  }
}

/** The visits, or the earlier versions, of the pages from `first` to `last`. */
export function keysOfPages(first: number, last = first): IDBKeyRange {
  return IDBKeyRange.bound([first, -Infinity], [last, Infinity]);
}

export function idsOfBlock(block: number): IDBKeyRange {
  return IDBKeyRange.bound(block * BLOCK_SIZE, (block + 1) * BLOCK_SIZE - 1);
}

/** One request for consecutive ids is several times as fast as one for each. */
export function idRanges(ids: readonly number[]): [first: number, last: number][] {
  const ranges: [number, number][] = [];
  for (const id of ids) {
    const range = ranges.at(-1);
    if (range?.[1] === id - 1) range[1] = id;
    else ranges.push([id, id]);
  }
  return ranges;
}
