// A filter can pass every page, so the newest few are put in order first, and the rest only when
// they are reached.
import { dayOf, startOfDay } from '../core/calendar';
import { offsetInBlock } from '../store/blocks';
import type { TimedPages, FilterResult } from './apply-filter';
import { loadedBlockOf } from './history-index';
import { shownDay, shownTime } from './listed-page';

/** More than the list asks for at first. */
const FIRST_PAGES = 200;
const SAMPLED_PAGES = 2_000;

/** The pages for whose index `keep` is true. */
export function subset({ ids, times }: TimedPages, keep: (at: number) => boolean): TimedPages {
  const part = { ids: new Int32Array(ids.length), times: new Float64Array(ids.length) };
  let length = 0;
  for (let at = 0; at < ids.length; at++) {
    if (!keep(at)) continue;
    part.ids[length] = ids[at]!;
    part.times[length++] = times[at]!;
  }
  return { ids: part.ids.subarray(0, length), times: part.times.subarray(0, length) };
}

/** Estimates, from a sample, the time after which about FIRST_PAGES pages were visited. */
function recentCutoff({ times }: TimedPages): number {
  const step = Math.ceil(times.length / SAMPLED_PAGES);
  const sample = Float64Array.from({ length: times.length / step }, (_, at) => times[at * step]!);
  return sample.sort().at(-Math.ceil(FIRST_PAGES / step)) ?? sample[0] ?? 0;
}

/** Those whose time is at least `from`, and less than `to`. */
function between({ ids, times }: TimedPages, from: number, to = Infinity): TimedPages {
  const places: number[] = [];
  for (let at = 0; at < times.length; at++)
    if (times[at]! >= from && times[at]! < to) places.push(at);
  return {
    ids: new Int32Array(places.map((at) => ids[at]!)),
    times: new Float64Array(places.map((at) => times[at]!)),
  };
}

export function* fromNewest(timed: TimedPages): Generator<number> {
  const since = recentCutoff(timed);
  for (const recent of [true, false]) {
    const { ids, times } = recent ? between(timed, since) : between(timed, -Infinity, since);
    const order = [...ids.keys()].sort((a, b) => times[b]! - times[a]! || ids[b]! - ids[a]!);
    for (const at of order) yield ids[at]!;
  }
}

/** The pages of each day, newest day first. */
export function* byDay(filtered: FilterResult): Generator<[day: number, TimedPages]> {
  const first = dayOf(recentCutoff(filtered));
  // A day's margin allows for a clock that was put back over midnight.
  const since = startOfDay(first - 1);
  const recent = between(filtered, since);
  yield* daysOf({ ...filtered, ...recent }, (day) => day >= first);
  yield* daysOf(filtered, (day) => day < first);
}

function* daysOf(
  filtered: FilterResult,
  wanted: (day: number) => boolean,
): Generator<[day: number, TimedPages]> {
  const { historyIndex, ids, passes } = filtered;
  const days = new Map<number, { ids: number[]; times: number[] }>();
  for (const id of ids) {
    const loaded = loadedBlockOf(historyIndex, id);
    const { firstVisit } = loaded;
    for (let at = firstVisit[offsetInBlock(id)]!; at < firstVisit[offsetInBlock(id) + 1]!; at++) {
      if (!passes(loaded, at)) continue;
      const day = shownDay(filtered, loaded, at);
      if (!wanted(day)) continue;
      const pages = days.get(day) ?? days.set(day, { ids: [], times: [] }).get(day)!;
      const isRepeat = pages.ids.at(-1) === id;
      if (!isRepeat) pages.ids.push(id);
      pages.times.push(
        Math.max(shownTime(filtered, loaded, at), isRepeat ? pages.times.pop()! : -Infinity),
      );
    }
  }
  for (const [day, pages] of [...days].sort((a, b) => b[0] - a[0])) {
    yield [day, { ids: new Int32Array(pages.ids), times: new Float64Array(pages.times) }];
  }
}
