import { dayOfHour } from './calendar';
import type { Catalogue } from './catalogue';
import type { Filter } from './filter';
import type { Found } from './find';
import type { Nearness } from './meaning';
import { RANKS } from './search';
import { sift, type Match } from './sift';

export type Group = 'day' | 'named' | 'text' | 'meaning' | 'similar';

export interface Heading {
  key: string;
  group: Group;
  day?: number;
  pages: number;
}

/** A page with its visits of one day or, in a search, all that pass the filter. */
export interface Row extends Match {
  key: string;
  group: Group;
}

export type Line = Heading | Row;

export const isRow = (line: Line): line is Row => 'page' in line;

const newestFirst = (a: Match, b: Match): number =>
  b.visits[0]!.time - a.visits[0]!.time || b.page.id - a.page.id;

/** Newest first. A day is sorted only when it is reached, so the first lines come at once. */
export function* linesByDay(matches: Match[]): Generator<Line> {
  const days = new Map<number, Match[]>();
  for (const match of matches) {
    for (const { hour } of match.visits) {
      const day = days.get(dayOfHour(hour));
      if (!day) days.set(dayOfHour(hour), [match]);
      else if (day[day.length - 1] !== match) day.push(match);
    }
  }
  for (const [day, ofDay] of [...days].sort((a, b) => b[0] - a[0])) {
    yield { key: `day ${day}`, group: 'day', day, pages: ofDay.length };
    yield* ofDay
      .map(({ page, visits }): Row => ({
        key: `${page.id} ${day}`,
        group: 'day',
        page,
        visits: visits.filter(({ hour }) => dayOfHour(hour) === day),
      }))
      .sort(newestFirst);
  }
}

/** Several times what the list asks for at first. */
const FIRST_LINES = 1_000;

/** A letter can match every page, so all but the newest few are sorted only when they are reached. */
function* fromNewest(matches: Match[]): Generator<Match> {
  const times = new Float64Array(matches.length);
  matches.forEach(({ visits }, at) => (times[at] = visits[0]!.time));
  const since = times.toSorted().at(-FIRST_LINES) ?? -Infinity;
  yield* matches.filter((_, at) => times[at]! >= since).sort(newestFirst);
  yield* matches.filter((_, at) => times[at]! < since).sort(newestFirst);
}

type Order = (matches: Match[]) => Iterable<Match>;

function* group(name: Group, runs: Match[][], order: Order = fromNewest): Generator<Line> {
  const pages = runs.reduce((sum, run) => sum + run.length, 0);
  if (pages > 0) yield { key: name, group: name, pages };
  for (const run of runs) {
    for (const match of order(run)) yield { ...match, key: `${match.page.id}`, group: name };
  }
}

const nearestFirst =
  (nearness: Nearness) =>
  (a: Match, b: Match): number =>
    (nearness.get(b.page.id) ?? 0) - (nearness.get(a.page.id) ?? 0) || newestFirst(a, b);

/** A search's results, best rank first, and after them the pages that are only near in meaning. */
export function* linesByRank({ matches, ranks }: Found, related: Match[]): Generator<Line> {
  const runs = Object.values(RANKS).map((): Match[] => []);
  for (const match of matches) runs[ranks.get(match.page)!]!.push(match);
  yield* group('named', runs.slice(0, RANKS.text));
  yield* group('text', runs.slice(RANKS.text));
  yield* group('meaning', [related], (run) => run);
}

export function linesByLikeness(matches: Match[], similar: Nearness): Generator<Line> {
  return group('similar', [matches], (run) => run.toSorted(nearestFirst(similar)));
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
export function relatedMatches(
  catalogue: Catalogue,
  filter: Filter,
  { ranks }: Found,
  nearness: Nearness,
): Match[] {
  const pages = catalogue.pages.filter((page) => nearness.has(page.id) && !ranks.has(page));
  return sift(pages, filter).matches.sort(nearestFirst(nearness)).slice(0, MOST_RELATED);
}
