// A visit is in a row of its own or in a pack, and these read both.
import type { Visit, VisitKey } from '../core/records';
import { blockOf } from './blocks';
import { idRanges, keysOfPages, type Reading } from './schema';
import type { Store } from './store';
import { packsOfBlock, unpackVisit, visitsIn } from './visit-packs';

export const VISIT_STORES = ['visits', 'visitPacks'] as const;
type VisitReading = Reading<(typeof VISIT_STORES)[number]>;

const nameOf = (page: number, time: number): string => `${page} ${time}`;

/** In the order of `keys`, with undefined for one that has been deleted. */
export async function readVisits(
  { db }: Store,
  keys: readonly VisitKey[],
): Promise<(Visit | undefined)[]> {
  const tx: VisitReading = db.transaction(VISIT_STORES);
  const rows = await Promise.all(
    keys.map(({ page, time }) => tx.objectStore('visits').get([page, time])),
  );
  const missing = keys.filter((_, at) => !rows[at]);
  const names = new Set(missing.map(({ page, time }) => nameOf(page, time)));
  const packed = await packedVisits(
    tx,
    missing.map(({ page }) => page),
    missing.reduce((least, { time }) => Math.min(least, time), Infinity),
    (page, time) => names.has(nameOf(page, time)),
  );
  const byName = new Map(packed.map((visit) => [nameOf(visit.page, visit.time), visit]));
  return keys.map(({ page, time }, at) => rows[at] ?? byName.get(nameOf(page, time)));
}

/** Of pages whose ids ascend: by page, and oldest first. */
export async function visitsOfPages(tx: VisitReading, ids: number[]): Promise<Visit[]> {
  const found = await Promise.all([
    ...idRanges(ids).map((range) => tx.objectStore('visits').getAll(keysOfPages(...range))),
    packedVisits(tx, ids),
  ]);
  return found.flat().sort((a, b) => a.page - b.page || a.time - b.time);
}

async function packedVisits(
  tx: VisitReading,
  ids: number[],
  since = -Infinity,
  isWanted: (page: number, time: number) => boolean = () => true,
): Promise<Visit[]> {
  const pages = new Set(ids);
  const blocks = [...new Set(ids.map(blockOf))];
  const packs = await Promise.all(
    blocks.map((block) => tx.objectStore('visitPacks').getAll(packsOfBlock(block, since))),
  );
  return packs
    .flat()
    .flatMap((pack) => visitsIn(pack, (page, time) => pages.has(page) && isWanted(page, time)))
    .map(unpackVisit);
}

export async function countVisits({ db }: Store): Promise<number> {
  const tx: VisitReading = db.transaction(VISIT_STORES);
  const [rows, packs] = await Promise.all([
    tx.objectStore('visits').count(),
    tx.objectStore('visitPacks').getAllKeys(),
  ]);
  return packs.reduce((sum, [, , , visits]) => sum + visits, rows);
}
