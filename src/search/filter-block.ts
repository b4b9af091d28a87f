// Applies a filter to one block, and counts its pages for one facet.
import { BLOCK_SIZE, blockOf } from '../store/blocks';
import type { Facet } from './filter';
import { shownTime, type VisitFilter } from './listed-page';
import type { LoadedBlock } from './loaded-block';

/** Counts the pages for each value of one facet. Its arrays are indexed by dictionary code. */
export class FacetCounter {
  /** 1 for a value that the filter does not want. */
  readonly misses: Uint8Array;
  readonly isFiltered: boolean;
  readonly pages: Int32Array;

  constructor(
    private readonly values: string[],
    isWanted: ((value: string) => boolean) | null,
  ) {
    this.pages = new Int32Array(values.length);
    this.misses = new Uint8Array(values.length);
    if (isWanted) values.forEach((value, code) => (this.misses[code] = Number(!isWanted(value))));
    this.isFiltered = this.misses.includes(1);
  }

  counts(): Map<string, number> {
    const counts = new Map<string, number>();
    this.pages.forEach((pages, number) => pages > 0 && counts.set(this.values[number]!, pages));
    return counts;
  }
}

/** A category's count is the sum of its topics'. */
export type CountedFacet = Exclude<Facet, 'category'>;
export type Counters = Record<CountedFacet, FacetCounter>;

/** The result so far: only the first `pages` entries count. The arrays have one to spare. */
export interface PartialResult {
  ids: Int32Array;
  times: Float64Array;
  pages: number;
  visits: number;
}

/** For one block at a time, by a page's place: how many facets it misses, and its visits that pass. */
const missesOf = new Uint8Array(BLOCK_SIZE);
const visitsOf = new Int32Array(BLOCK_SIZE);
const newestOf = new Float64Array(BLOCK_SIZE);
/** A page that misses two facets is counted under neither. */
const LEFT_OUT = 2;
const PAGE_FACETS = ['topic', 'kind', 'site', 'language'] as const;

/** A column at a time, in short loops with few branches. */
export function filterBlock(
  loaded: LoadedBlock,
  among: Uint8Array | null,
  counters: Counters,
  counted: CountedFacet,
  times: VisitFilter | null,
  passed: PartialResult,
): void {
  const first = blockOf(loaded.ids[0] ?? 0) * BLOCK_SIZE;
  missesOf.fill(0);
  if (among)
    for (let place = 0; place < BLOCK_SIZE; place++)
      missesOf[place] =
        first + place < among.length ? LEFT_OUT * (1 - among[first + place]!) : LEFT_OUT;
  for (const facet of PAGE_FACETS) addMisses(loaded[facet], counters[facet]);
  if (!times && !counters.device.isFiltered && counted !== 'device') passAllVisits(loaded);
  else passVisits(loaded, counters.device, times);
  if (counted !== 'device') countPages(loaded[counted], counters[counted]);
  addPassed(first, passed);
}

function addPassed(first: number, passed: PartialResult): void {
  const { ids, times } = passed;
  let { pages, visits } = passed;
  // Each page is written, and only one that passes is kept, so there is no branch to mispredict.
  for (let place = 0; place < BLOCK_SIZE; place++) {
    const passes = +(missesOf[place] === 0);
    ids[pages] = first + place;
    times[pages] = newestOf[place]!;
    pages += passes;
    visits += passes * visitsOf[place]!;
  }
  passed.pages = pages;
  passed.visits = visits;
}

function addMisses(codes: Uint16Array | Uint32Array, { misses, isFiltered }: FacetCounter): void {
  if (isFiltered)
    for (let place = 0; place < BLOCK_SIZE; place++) missesOf[place]! += misses[codes[place]!]!;
}

/** A page is counted under its value if it passes every other facet. */
function countPages(codes: Uint16Array | Uint32Array, { misses, pages }: FacetCounter): void {
  for (let place = 0; place < BLOCK_SIZE; place++) {
    const code = codes[place]!;
    pages[code]! += +(missesOf[place] === misses[code]);
  }
}

function passAllVisits({ firstVisit, newest }: LoadedBlock): void {
  newestOf.set(newest);
  for (let place = 0; place < BLOCK_SIZE; place++) {
    visitsOf[place] = firstVisit[place + 1]! - firstVisit[place]!;
    if (visitsOf[place] === 0) missesOf[place] = LEFT_OUT;
  }
}

function passVisits(
  loaded: LoadedBlock,
  { pages, misses }: FacetCounter,
  times: VisitFilter | null,
): void {
  const { firstVisit } = loaded;
  const { time, device } = loaded.visits;
  const { from = -Infinity, to = Infinity } = times?.period ?? {};
  const test = times && !times.period ? times.passes : null;
  const lastPlaceOfDevice = new Int32Array(pages.length).fill(-1);
  for (let place = 0; place < BLOCK_SIZE; place++) {
    if (missesOf[place]! >= LEFT_OUT) continue;
    const isOnlyCounted = missesOf[place]! > 0;
    let visits = 0;
    let newest = -Infinity;
    for (let at = firstVisit[place]!, end = firstVisit[place + 1]!; at < end; at++) {
      if (time[at]! < from || time[at]! >= to || (test && !test(loaded, at))) continue;
      const code = device[at]!;
      if (!isOnlyCounted && lastPlaceOfDevice[code] !== place) pages[code]!++;
      lastPlaceOfDevice[code] = place;
      if (misses[code]) continue;
      visits++;
      if (isOnlyCounted) break;
      newest = Math.max(newest, times?.active ? shownTime(times, loaded, at) : time[at]!);
    }
    if (visits === 0) missesOf[place] = LEFT_OUT;
    visitsOf[place] = visits;
    newestOf[place] = newest;
  }
}
