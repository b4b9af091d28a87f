// Few sources say how long a page was in front. The gap to the next visit stands in for that.
import { DAY } from '../core/calendar';
import { groupBy } from '../core/group-by';
import { partitionPoint } from '../core/partition-point';
import type { ImportedVisit, Span } from '../core/records';
import { readMeta } from '../store/meta';
import { readBlockKeysByLatest, readBlocks } from '../store/read-blocks';
import type { Store } from '../store/store';

/** After a longer gap, the user has more likely left than gone on reading. */
export const LONGEST_ESTIMATE_MS = 5 * 60_000;

type Moment = Pick<ImportedVisit, 'time' | 'device'>;

/** When each device opened a page, ascending. */
export type VisitTimes = Map<string | undefined, Float64Array>;

export function visitTimesOf(visits: Moment[]): VisitTimes {
  const byDevice = [...groupBy(visits, ({ device }) => device)];
  return new Map(
    byDevice.map(([device, own]) => [device, Float64Array.from(own, ({ time }) => time).sort()]),
  );
}

/** How many of the ascending times are at or before this one. */
const countUpTo = (times: ArrayLike<number>, time: number): number =>
  partitionPoint(times.length, (at) => times[at]! <= time);

/** A date with no time of day says nothing of when the next page was opened. */
const isBareDate = (time: number): boolean =>
  time % 60_000 === 0 &&
  (time % DAY === 0 || (time - new Date(time).getTimezoneOffset() * 60_000) % DAY === 0);

/**
 * Gives each visit that has no time spent the gap to its device's next visit, capped, and never
 * running into time that was `measured`. Visits of one moment share their gap.
 */
export function withEstimates(
  visits: ImportedVisit[],
  times: VisitTimes,
  measured: Span[],
  now: number,
): ImportedVisit[] {
  // A list of bookmarks says when pages were saved, not when they were read.
  if (visits.every(({ transition }) => transition === 'bookmark')) return visits;
  const spans = measured.toSorted((a, b) => a.start - b.start);
  const starts = spans.map(({ start }) => start);
  return visits.map((visit) => {
    const { time, device } = visit;
    const ofDevice = times.get(device);
    if (visit.ms || visit.undated || !ofDevice || isBareDate(time)) return visit;
    const [next, nextSpan] = [countUpTo(ofDevice, time), countUpTo(starts, time)];
    const earlier = spans[nextSpan - 1];
    if (earlier && earlier.start + earlier.ms > time) return visit;
    const latest = Math.min(time + LONGEST_ESTIMATE_MS, now);
    const end = Math.min(latest, ofDevice[next] ?? latest, starts[nextSpan] ?? latest);
    const ms = Math.floor((end - time) / Math.max(1, next - countUpTo(ofDevice, time - 1)));
    return ms > 0 ? { ...visit, ms, estimated: true } : visit;
  });
}

/** The time that Waymark itself measured around these visits. */
async function measuredAround(store: Store, visits: Moment[]): Promise<Span[]> {
  const from = visits.reduce((least, { time }) => Math.min(least, time), Infinity);
  const to = visits.reduce((most, { time }) => Math.max(most, time), 0) + LONGEST_ESTIMATE_MS;
  const since = Math.max(from, (await readMeta(store, 'settings')).consentedAt ?? Infinity);
  if (since > to) return [];
  const blocks = await readBlocks(store, await readBlockKeysByLatest(store, since - DAY), [
    'visits',
  ]);
  return blocks.flatMap(({ visits: block }) => {
    const { start = [], ms = [], estimated = [] } = block?.spans ?? {};
    return start.flatMap((at, row) =>
      estimated[row] || at > to || at + ms[row]! < since ? [] : { start: at, ms: ms[row]! },
    );
  });
}

/** `times` must hold every visit of the source that lies among these. */
export async function estimateTimes(
  store: Store,
  visits: ImportedVisit[],
  times = visitTimesOf(visits.filter(({ undated }) => !undated)),
): Promise<ImportedVisit[]> {
  return withEstimates(visits, times, await measuredAround(store, visits), Date.now());
}

/** Whether the visits run forwards or backwards in time, so that no others of their file lie among them. */
export function isInOrder(visits: Moment[]): boolean {
  const steps = visits.slice(1).map(({ time }, index) => time - visits[index]!.time);
  return steps.every((step) => step >= 0) || steps.every((step) => step <= 0);
}
