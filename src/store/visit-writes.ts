// What a transaction did to visits, and what that makes of their block.
import type { Visit } from '../core/records';
import { patch, withLatest, type VisitBlock } from './blocks';

export interface Written {
  /** All that the page had before were deleted. */
  cleared: boolean;
  /** Null stands for a deletion. */
  byTime: Map<number, Visit | null>;
}

/** By page. */
export type VisitWrites = Map<number, Written>;

export const addedIn = (pages: VisitWrites): Visit[] =>
  [...pages.values()].flatMap(({ byTime }) =>
    [...byTime.values()].filter((visit) => visit !== null),
  );

/** Whether what was stored under this key has been overwritten or deleted. */
export function isReplaced(pages: VisitWrites, page = -1, time = NaN): boolean {
  const written = pages.get(page);
  return written !== undefined && (written.cleared || written.byTime.has(time));
}

export function patched(
  { visits, spans, named = [] }: VisitBlock,
  pages: VisitWrites,
  isPacked: (visit: Visit) => boolean,
): VisitBlock {
  const added = addedIn(pages);
  return withLatest({
    named: [
      ...named.filter(({ page, time }) => !isReplaced(pages, page, time)),
      ...added.flatMap(({ page, time, trailName }) => (trailName ? { page, time, trailName } : [])),
    ],
    visits: patch(
      visits,
      (index) => isReplaced(pages, visits.page[index], visits.time[index]),
      added.map((visit) => ({
        page: visit.page,
        time: visit.time,
        device: visit.device,
        live: visit.source === 'live',
        packed: isPacked(visit),
      })),
    ),
    spans: patch(
      spans,
      (index) => isReplaced(pages, spans.page[index], spans.visit[index]),
      added.flatMap(({ page, time, spans: own, estimated = false }) =>
        own.map((span) => ({ ...span, page, visit: time, estimated })),
      ),
    ),
  });
}
