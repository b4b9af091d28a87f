// Trails are built when they are shown. Only a name that the user gives is stored, on its visits.
import { cleanText } from '../core/clean-text';
import type { VisitKey } from '../core/records';
import type { KeptLevel } from '../core/settings';
import { blockOf, embeddingAt } from '../store/blocks';
import { editVisits } from '../store/edit';
import { readBlocks } from '../store/read-blocks';
import { readVisits } from '../store/read-visits';
import type { Store } from '../store/store';
import { buildTrails } from './build-trails';
import type { TrailVisit } from './trail-visit';

export const LONGEST_NAME = 120;
/** Of a day with more, only the latest are read, so that showing it stays quick. */
const MOST_VISITS = 5_000;
/** More visits than this at one moment are rows of a file that gave no times. */
const MOST_AT_ONCE = 50;

type Listed = VisitKey & TrailVisit & { level: KeptLevel };

/** The trails among one day's visits, which come oldest first. */
export async function readTrails<V extends Listed>(store: Store, day: V[]): Promise<V[][]> {
  const isUndated = (at: number, time: number): boolean => day[at + MOST_AT_ONCE]?.time === time;
  const undated = new Set(
    day.filter(({ time }, at) => isUndated(at, time)).map(({ time }) => time),
  );
  // A site-only visit in a trail would show what it was for.
  const visits = day
    .filter(({ level, time }) => level !== 'site' && !undated.has(time))
    .slice(-MOST_VISITS);
  const keys = [...new Set(visits.map(({ page }) => blockOf(page)))];
  const [rows, blocks] = await Promise.all([
    readVisits(store, visits),
    readBlocks(store, keys, ['vectors']),
  ]);
  const vectors = new Map(blocks.map((block) => [block.key, block.vectors]));
  const embeddings = visits.map(({ page }) => embeddingAt(vectors.get(blockOf(page)), page));
  const model = embeddings.findLast(Boolean)?.model;
  return buildTrails(
    visits.map((visit, at) => {
      const [{ view, referrer, trailName } = visit, embedding] = [rows[at], embeddings[at]];
      // A copy, or the trail would keep the whole block in memory.
      const vector = embedding?.model === model ? embedding?.vector.slice() : undefined;
      return { ...visit, view, referrer, trailName, vector };
    }),
  );
}

/** A blank name takes the user's away. */
export function nameTrail(store: Store, visits: VisitKey[], name: string): Promise<void> {
  const trailName = cleanText(name, LONGEST_NAME);
  return editVisits(store, async (e) => {
    const stored = await Promise.all(
      visits.map(({ page, time }) => e.visits.ofPage(page, time, time)),
    );
    for (const visit of stored.flat()) {
      delete visit.trailName;
      e.visits.put(trailName ? { ...visit, trailName } : visit);
    }
  });
}
