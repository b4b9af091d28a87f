// A long history has too many pages and visits to make an object of each, so a filter runs over
// arrays of numbers, and only what is shown becomes an object.
import { HOUR, wallClock } from '../core/calendar';
import type { Dictionary } from '../core/dictionary';
import type { LabelResolver } from '../labels/resolve';
import { BLOCK_SIZE, emptyVisitBlock, offsetInBlock } from '../store/blocks';
import { codeAt, type CodedColumn } from '../store/columns';
import { EncodedFacts, type EncodedPages } from '../store/encoded-pages';
import { encodeVisits, type EncodedVisits } from '../store/encoded-visits';
import type { Facet } from './filter';

export type Dictionaries = Record<Facet, Dictionary>;

/** One block in memory. Arrays are indexed by a page's place, and hold a facet's dictionary codes. */
export interface LoadedBlock
  extends
    Record<Exclude<Facet, 'device'>, Uint16Array | Uint32Array>,
    Pick<EncodedVisits, 'firstVisit' | 'spans' | 'named' | 'latest'> {
  /** The pages that have a visit, ascending. */
  ids: number[];
  stored: EncodedPages;
  /** Where in `stored` a page is. */
  row: Uint8Array;
  visits: Visits;
  /** The time of a page's newest visit. */
  newest: Float64Array;
}

export interface Visits extends Pick<EncodedVisits, 'time' | 'live' | 'estimated'> {
  /** The wall clock's hours since 1970. */
  hour: Int32Array;
  device: Uint8Array | Uint32Array;
  /** A visit's spans go from this index up to, but without, `endSpan`. */
  firstSpan: Uint32Array;
  endSpan: Uint32Array;
}

type BlockLoader = (pages: EncodedPages, visits?: EncodedVisits) => LoadedBlock;

/** Gives the function from a row of a column to its value's code in the whole history's dictionary. */
function recoder(column: CodedColumn<string>, dictionary: Dictionary): (row: number) => number {
  const codes = column.values.map((value) => dictionary.encode(value));
  // Each block brings its own copy of a string.
  column.values = codes.map((code) => dictionary.values[code]!);
  return (row) => codes[codeAt(column, row)]!;
}

const fewByPlace = (): Uint16Array => new Uint16Array(BLOCK_SIZE);

/** Makes the function that turns a stored block into a loaded one. */
export function blockLoader(resolve: LabelResolver, dictionaries: Dictionaries): BlockLoader {
  const clock = wallClock();
  return (stored, visits = encodeVisits(emptyVisitBlock())) => {
    const [category, topic, kind] = [fewByPlace(), fewByPlace(), fewByPlace()];
    const [site, language] = [new Uint32Array(BLOCK_SIZE), new Uint32Array(BLOCK_SIZE)];
    const kindAt = recoder(stored.kind, dictionaries.kind);
    const siteAt = recoder(stored.site, dictionaries.site);
    const languageAt = recoder(stored.language, dictionaries.language);
    const { firstVisit, spans, named, latest } = visits;
    const row = new Uint8Array(BLOCK_SIZE);
    const ids: number[] = [];
    for (let at = 0; at < stored.id.length; at++) {
      const place = offsetInBlock(stored.id[at]!);
      if (firstVisit[place]! < firstVisit[place + 1]!) ids.push(stored.id[at]!);
      row[place] = at;
      const label = resolve(new EncodedFacts(stored, at));
      category[place] = dictionaries.category.encode(label.category);
      // A page with no topic goes under its category's id, so that one column can filter by both.
      topic[place] = dictionaries.topic.encode(label.topic ?? label.category);
      kind[place] = kindAt(at);
      site[place] = siteAt(at);
      language[place] = languageAt(at);
    }
    return {
      newest: newestOf(visits),
      ids: ids.sort((a, b) => a - b),
      stored,
      row,
      category,
      topic,
      kind,
      site,
      language,
      firstVisit,
      visits: loadedVisits(visits, dictionaries.device, clock),
      spans,
      named,
      latest,
    };
  };
}

/** It spares most filters a look at each visit. */
function newestOf({ firstVisit, time }: EncodedVisits): Float64Array {
  const newest = new Float64Array(BLOCK_SIZE).fill(-Infinity);
  for (let place = 0; place < BLOCK_SIZE; place++) {
    for (let at = firstVisit[place]!; at < firstVisit[place + 1]!; at++)
      newest[place] = Math.max(newest[place]!, time[at]!);
  }
  return newest;
}

function loadedVisits(
  stored: EncodedVisits,
  devices: Dictionary,
  clock: (time: number) => number,
): Visits {
  const { time, live, estimated, firstSpan } = stored;
  const deviceAt = recoder(stored.device, devices);
  const hour = new Int32Array(time.length);
  const device = new (devices.values.length <= 256 ? Uint8Array : Uint32Array)(time.length);
  for (let at = 0; at < time.length; at++) {
    hour[at] = Math.floor(clock(time[at]!) / HOUR);
    device[at] = deviceAt(at);
  }
  return { time, hour, device, live, estimated, firstSpan, endSpan: firstSpan.subarray(1) };
}
