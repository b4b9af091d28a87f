import { WEAK_BELOW } from '../../classifier/context';
import { HOUR } from '../../core/calendar';
import type { VisitKey } from '../../core/records';
import { partitionPoint } from '../../core/partition-point';
import { readBlockKeysByLatest, readBlocks, type Block } from '../../store/read-blocks';
import type { Store } from '../../store/store';

/** A referrer counts for this long, which bounds what deleting a visit can affect. */
export const REFERRER_MS = HOUR;
const BLOCKS_A_STEP = 16;

export interface TimelineVisit extends VisitKey {
  site: string;
  live: boolean;
  /** The first visit to a page that is weak or has a context. A page's context comes from it. */
  isTarget: boolean;
}

/** Visits in time order, without those to site-only pages, which neither take nor give context. */
export type Timeline = TimelineVisit[];

/** Reads only the blocks that have a visit at `since` or later. */
export async function* loadTimeline(store: Store, since: number): AsyncGenerator<void, Timeline> {
  const keys = await readBlockKeysByLatest(store, since);
  const timeline: Timeline = [];
  for (let start = 0; start < keys.length; start += BLOCKS_A_STEP) {
    if (start > 0) yield;
    const some = keys.slice(start, start + BLOCKS_A_STEP);
    for (const { pages, visits } of await readBlocks(store, some, ['pages', 'visits'])) {
      if (!pages || !visits) continue;
      for (const visit of visitsOf({ pages, visits }))
        if (visit.time >= since) timeline.push(visit);
    }
  }
  return timeline.sort((a, b) => a.time - b.time || a.page - b.page);
}

function visitsOf({ pages, visits: { visits } }: Pick<Block, 'pages' | 'visits'>): TimelineVisit[] {
  const rowOf = new Map(pages.id.map((id, row) => [id, row]));
  const first = new Map<number, number>();
  visits.page.forEach((page, at) =>
    first.set(page, Math.min(first.get(page) ?? Infinity, visits.time[at]!)),
  );
  return visits.page.flatMap((page, at) => {
    const [row, time] = [rowOf.get(page), visits.time[at]!];
    if (row === undefined || pages.level[row] === 'site') return [];
    const mayChange = pages.confidence[row]! < WEAK_BELOW || pages.context[row] !== null;
    const isTarget = mayChange && first.get(page) === time;
    return { page, time, site: pages.site[row]!, live: visits.live[at]!, isTarget };
  });
}

/** The position of the first visit at `time` or later. */
export const positionOf = (timeline: Timeline, time: number): number =>
  partitionPoint(timeline.length, (at) => timeline[at]!.time < time);
