// A row costs the browser as much as several kilobytes do, so visits that come in bulk, from an import
// or a backup, are stored together: one pack for each block that a transaction adds to.
import type { Visit, VisitKey } from '../core/records';
import { blockOf } from './blocks';
import { encodeTexts, textAt, type TextColumn } from './columns';

export interface VisitPack {
  page: Int32Array;
  time: Float64Array;
  /** Each visit's other fields, as JSON. */
  rest: TextColumn;
}

/** With the time and page of the pack's latest visit. */
export type PackKey = [block: number, time: number, page: number, visits: number];

/** A visit of a pack, which is parsed only when it is wanted. */
export interface PackedVisit extends VisitKey {
  rest: () => string;
}

export const packVisit = ({ page, time, ...rest }: Visit): PackedVisit => ({
  page,
  time,
  rest: () => JSON.stringify(rest),
});

export const unpackVisit = ({ page, time, rest }: PackedVisit): Visit => ({
  page,
  time,
  ...(JSON.parse(rest()) as Omit<Visit, keyof VisitKey>),
});

/** The visits are of one block, and there is at least one. */
export const packOf = (visits: PackedVisit[]): VisitPack => ({
  page: new Int32Array(visits.map(({ page }) => page)),
  time: new Float64Array(visits.map(({ time }) => time)),
  rest: encodeTexts(visits.map(({ rest }) => rest())),
});

export function keyOfPack({ page, time }: VisitPack): PackKey {
  const latest = time.reduce((best, each, at) => (each > time[best]! ? at : best), 0);
  return [blockOf(page[latest]!), time[latest]!, page[latest]!, page.length];
}

/** The keys of a block's packs that have a visit at `since` or later. */
export const packsOfBlock = (block: number, since = -Infinity): IDBKeyRange =>
  IDBKeyRange.bound([block, since], [block + 1], false, true);

export function visitsIn(
  { page, time, rest }: VisitPack,
  isWanted: (page: number, time: number) => boolean = () => true,
): PackedVisit[] {
  const visits: PackedVisit[] = [];
  for (let at = 0; at < page.length; at++) {
    if (isWanted(page[at]!, time[at]!))
      visits.push({ page: page[at]!, time: time[at]!, rest: () => textAt(rest, at) });
  }
  return visits;
}
