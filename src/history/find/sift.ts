import { dayOfHour, eachHour, hourOfDay, wallClock, weekdayOf } from './calendar';
import { periodOf, type Facet, type Filter } from './filter';
import type { ListedPage, ListedVisit } from './listed';

export interface Match {
  page: ListedPage;
  /** The visits that pass the filter, newest first. There is at least one. */
  visits: ListedVisit[];
}

/** For each value of a facet, how many pages have it and pass the rest of the filter. */
export type Counts = Record<Facet, Map<string, number>>;

/** Applies a filter's facets and times to pages, keeping their order. */
export function sift(pages: ListedPage[], filter: Filter): { matches: Match[]; counts: Counts } {
  const counts: Counts = {
    category: new Map(),
    kind: new Map(),
    site: new Map(),
    language: new Map(),
    device: new Map(),
  };
  const matches: Match[] = [];
  const inTime = timeTest(filter);
  const sites = filter.site.map((site) => `.${site}`);

  for (const page of pages) {
    const category = missed(filter.category, page.label.category);
    const kind = missed(filter.kind, page.kind);
    const language = missed(filter.language, page.language);
    const site = missed(filter.site, page.site) && +!sites.some((end) => page.site.endsWith(end));
    if (category + kind + language + site > 1) continue;

    const timely = inTime ? page.visits.filter((visit) => inTime(page, visit)) : page.visits;
    if (timely.length === 0) continue;
    const visits = filter.device.length
      ? timely.filter((visit) => filter.device.includes(visit.device))
      : timely;
    const device = +(visits.length === 0);

    // A page counts for a facet when it misses no other.
    const misses = category + kind + language + site + device;
    if (misses === category) count(counts.category, page.label.category);
    if (misses === kind) count(counts.kind, page.kind);
    if (misses === language) count(counts.language, page.language);
    if (misses === site) count(counts.site, page.site);
    if (misses === device) countDevices(counts.device, timely);
    if (misses === 0) matches.push({ page, visits });
  }
  return { matches, counts };
}

const missed = (wanted: string[], value: string): number =>
  +(wanted.length > 0 && !wanted.includes(value));

function count(counts: Map<string, number>, value: string): void {
  counts.set(value, (counts.get(value) ?? 0) + 1);
}

function countDevices(counts: Map<string, number>, visits: ListedVisit[]): void {
  const first = visits[0]!.device;
  if (visits.every(({ device }) => device === first)) count(counts, first);
  else for (const device of new Set(visits.map((visit) => visit.device))) count(counts, device);
}

type TimeTest = (page: ListedPage, visit: ListedVisit) => boolean;

/** Null where every visit passes. */
function timeTest(filter: Filter): TimeTest | null {
  const { weekday, hour, active } = filter;
  if (!filter.from && !filter.to && weekday === null && hour === null && !active) return null;
  const { from, to } = periodOf(filter);
  const onClock = (shown: number): boolean =>
    (hour === null || hourOfDay(shown) === hour) &&
    (weekday === null || weekdayOf(dayOfHour(shown)) === weekday);
  if (!active) return (_, visit) => visit.time >= from && visit.time < to && onClock(visit.hour);

  const clock = wallClock();
  let found: boolean;
  const look = (shown: number): void => void (found ||= onClock(shown));
  return ({ spans }, { firstSpan, endSpan }) => {
    found = false;
    for (let span = firstSpan; span < endSpan; span++) {
      const start = spans.start[span]!;
      eachHour(clock, Math.max(from, start), Math.min(to, start + spans.ms[span]!), look);
    }
    return found;
  };
}
