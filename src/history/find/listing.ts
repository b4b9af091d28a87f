// Lines are made only as they are reached, so the first ones come at once.
import { dayOfHour } from './calendar';
import { isWhole, marksFor } from './catalogue';
import type { Filter } from './filter';
import type { Found } from './find';
import type { VisitTest } from './listed';
import type { Nearness } from './meaning';
import { byDay, fromNewest, partOf } from './ordering';
import { RANKS } from './search';
import { matchOf, sift, type Match, type Run, type Sifted } from './sift';

export type Group = 'day' | 'named' | 'text' | 'meaning' | 'similar';

export interface Heading {
  key: string;
  group: Group;
  day?: number;
  /** Unknown while the history is still loading. */
  pages?: number;
}

/** A page with its visits of one day or, in a search, all that pass the filter. */
export interface Row extends Match {
  key: string;
  group: Group;
}

export type Line = Heading | Row;

export const isRow = (line: Line): line is Row => 'page' in line;

/** Newest first. Of a catalogue that is only the newest part, as many as are surely right. */
export function* linesByDay(sifted: Sifted): Generator<Line> {
  const { catalogue } = sifted;
  const { since = -Infinity } = catalogue;
  for (const [day, run] of byDay(sifted)) {
    if (run.times.every((time) => time < since)) return;
    const pages = isWhole(catalogue) ? run.ids.length : undefined;
    yield { key: `day ${day}`, group: 'day', day, pages };
    const passes: VisitTest = (shelf, at) =>
      dayOfHour(shelf.visits.hour[at]!) === day && sifted.passes(shelf, at);
    for (const id of fromNewest(run)) {
      const match = matchOf({ catalogue, passes }, id);
      if (match.visits[0]!.time < since) return;
      yield { ...match, key: `${id} ${day}`, group: 'day' };
    }
  }
}

function* group(
  name: Group,
  sifted: Sifted,
  pages: number,
  ids: Iterable<number>,
): Generator<Line> {
  if (pages > 0) yield { key: name, group: name, pages };
  for (const id of ids) yield { ...matchOf(sifted, id), key: `${id}`, group: name };
}

const nearestFirst = (nearness: Nearness, run: Run): number[] =>
  [...fromNewest(run)].sort((a, b) => nearness.get(b)! - nearness.get(a)!);

/** A search's results, best rank first, and after them the pages that are only near in meaning. */
export function* linesByRank(found: Found, related: number[]): Generator<Line> {
  const { ids, ranks } = found;
  function* ranked(...wanted: number[]): Generator<number> {
    for (const rank of wanted) yield* fromNewest(partOf(found, (at) => ranks?.[ids[at]!] === rank));
  }
  let inText = 0;
  for (let at = 0; at < ids.length; at++) if (ranks?.[ids[at]!] === RANKS.text) inText++;
  yield* group(
    'named',
    found,
    ids.length - inText,
    ranked(RANKS.title, RANKS.address, RANKS.inside),
  );
  yield* group('text', found, inText, ranked(RANKS.text));
  yield* group('meaning', found, related.length, related);
}

export function linesByLikeness(sifted: Sifted, similar: Nearness): Generator<Line> {
  return group('similar', sifted, sifted.ids.length, nearestFirst(similar, sifted));
}

/** Takes lines from `source` as they are asked for, and keeps them. */
export function reveal(source: Iterator<Line>): (count: number) => Line[] {
  const lines: Line[] = [];
  return (count) => {
    while (lines.length < count) {
      const next = source.next();
      if (next.done) break;
      lines.push(next.value);
    }
    return lines.slice(0, count);
  };
}

const MOST_RELATED = 25;

/** The pages nearest in meaning that pass the filter, and that the search did not find already. */
export function relatedPages(
  { catalogue, ranks }: Found,
  filter: Filter,
  nearness: Nearness,
): number[] {
  const near = marksFor(catalogue);
  for (const id of nearness.keys()) near[id] = Number(!ranks?.[id]);
  return nearestFirst(nearness, sift(catalogue, filter, near)).slice(0, MOST_RELATED);
}
