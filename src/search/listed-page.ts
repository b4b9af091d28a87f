import { dayOf, dayOfHour, type Period } from '../core/calendar';
import type { Label } from '../core/label';
import type { Span } from '../core/records';
import { offsetInBlock, type PageRow } from '../store/blocks';
import { decodePageRow } from '../store/encoded-pages';
import { loadedBlockOf, type HistoryIndex } from './history-index';
import type { LoadedBlock } from './loaded-block';

export interface ListedVisit {
  page: number;
  time: number;
  device: string;
  live: boolean;
  /** For how long the page was in front. */
  ms: number;
  /** That time was not measured. */
  estimated: boolean;
  /** When it was opened or, under a filter on time spent, first in front within the filter. */
  shownAt: number;
  /** Set for a visit that began outside the filter: only this time spent is part of the result. */
  only?: Span[];
}

export interface ListedPage extends Omit<PageRow, 'keywords'> {
  label: Label;
  /** All of them, newest first. */
  visits: () => ListedVisit[];
}

/** Takes a visit by its position in its block. */
export type VisitTest = (loaded: LoadedBlock, visit: number) => boolean;

/** Which visits pass a filter. */
export interface VisitFilter {
  passes: VisitTest;
  /** Set where `passes` only asks whether a visit began in this period. */
  period?: Period;
  /** Set where the filter is on time spent. */
  active?: {
    /** The parts of a visit's time spent that lie within the filter. */
    spansOf: (loaded: LoadedBlock, visit: number) => Span[];
    beganWithin: VisitTest;
  };
}

export function shownTime(
  { active }: Pick<VisitFilter, 'active'>,
  loaded: LoadedBlock,
  visit: number,
): number {
  const opened = loaded.visits.time[visit]!;
  if (!active || active.beganWithin(loaded, visit)) return opened;
  return Math.min(...active.spansOf(loaded, visit).map(({ start }) => start));
}

/** The day under which a visit is listed. */
export function shownDay(filter: VisitFilter, loaded: LoadedBlock, visit: number): number {
  return filter.active
    ? dayOf(shownTime(filter, loaded, visit))
    : dayOfHour(loaded.visits.hour[visit]!);
}

export function listedPage(historyIndex: HistoryIndex, id: number): ListedPage {
  const { stored, row } = loadedBlockOf(historyIndex, id);
  const page = decodePageRow(stored, row[offsetInBlock(id)]!);
  return {
    ...page,
    label: historyIndex.resolve(page),
    visits: () => listedVisits(historyIndex, id),
  };
}

/** Newest first. */
export function listedVisits(
  historyIndex: HistoryIndex,
  id: number,
  { passes, active }: Partial<VisitFilter> = {},
): ListedVisit[] {
  const loaded = loadedBlockOf(historyIndex, id);
  const { firstVisit, visits, spans } = loaded;
  const place = offsetInBlock(id);
  const listed: ListedVisit[] = [];
  for (let at = firstVisit[place]!; at < firstVisit[place + 1]!; at++) {
    if (passes && !passes(loaded, at)) continue;
    const within = active?.spansOf(loaded, at);
    const spent = within?.map(({ ms }) => ms) ?? [
      ...spans.ms.subarray(visits.firstSpan[at], visits.endSpan[at]),
    ];
    listed.push({
      page: id,
      time: visits.time[at]!,
      device: historyIndex.dictionaries.device.values[visits.device[at]!]!,
      live: visits.live[at] === 1,
      ms: spent.reduce((a, b) => a + b, 0),
      estimated: visits.estimated[at] === 1,
      shownAt: shownTime({ active }, loaded, at),
      ...(active && !active.beganWithin(loaded, at) && { only: within }),
    });
  }
  return listed.sort((a, b) => b.shownAt - a.shownAt);
}

export const timeSpent = (visits: ListedVisit[]): number =>
  visits.reduce((sum, { ms }) => sum + ms, 0);
