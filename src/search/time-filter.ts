import { dayOfHour, eachHour, hourOfDay, wallClock, weekdayOf } from '../core/calendar';
import type { Span } from '../core/records';
import { periodOf, type Filter } from './filter';
import type { VisitFilter, VisitTest } from './listed-page';
import type { LoadedBlock } from './loaded-block';

/** The part of a filter that is about times. Null where every visit passes. */
export function timeFilter(filter: Filter): VisitFilter | null {
  const { weekday, hour, active } = filter;
  const anyHour = weekday === null && hour === null;
  if (!filter.from && !filter.to && anyHour && !active) return null;
  const { from, to } = periodOf(filter);
  const onClock = (shown: number): boolean =>
    (hour === null || hourOfDay(shown) === hour) &&
    (weekday === null || weekdayOf(dayOfHour(shown)) === weekday);
  const beganWithin: VisitTest = ({ visits }, at) =>
    visits.time[at]! >= from && visits.time[at]! < to && (anyHour || onClock(visits.hour[at]!));
  if (!active) return { passes: beganWithin, ...(anyHour && { period: { from, to } }) };

  const clock = wallClock();
  const spansOf = ({ visits, spans }: LoadedBlock, at: number): Span[] => {
    const parts: Span[] = [];
    for (let span = visits.firstSpan[at]!; span < visits.endSpan[at]!; span++) {
      let start = Math.max(from, spans.start[span]!);
      eachHour(clock, start, Math.min(to, spans.start[span]! + spans.ms[span]!), (shown, ms) => {
        if (onClock(shown)) parts.push({ start, ms });
        start += ms;
      });
    }
    return parts;
  };
  return {
    passes: (loaded, at) => spansOf(loaded, at).length > 0,
    active: { spansOf, beganWithin },
  };
}
