import { blockOf } from './store/blocks';
import type { Edit } from './store/edit';

/** Files round a visit's time, some to the second. */
const ROUNDING_MS = 1_000;
/** A live visit starts with the request; the browser dates it from the response. */
const LOADING_MS = 30_000;

/** Tells whether an imported visit is stored already, from an earlier import or live. */
export class KnownVisits {
  private readonly windows = new Map<number, [from: number, to: number][]>();

  static async of(edit: Edit, pages: Set<number>): Promise<KnownVisits> {
    const known = new KnownVisits();
    const numbers = [...new Set([...pages].map(blockOf))];
    const blocks = await Promise.all(numbers.map((n) => edit.tx.objectStore('visitBlocks').get(n)));
    for (const { visits } of blocks.filter((block) => block !== undefined)) {
      visits.page.forEach((page, index) => {
        if (pages.has(page)) known.add(page, visits.time[index] ?? 0, Boolean(visits.live[index]));
      });
    }
    return known;
  }

  add(page: number, time: number, live = false): void {
    const windows = this.windows.get(page) ?? [];
    windows.push(
      live ? [time - 2 * ROUNDING_MS, time + LOADING_MS] : [time - ROUNDING_MS, time + ROUNDING_MS],
    );
    this.windows.set(page, windows);
  }

  has(page: number, time: number): boolean {
    return this.windows.get(page)?.some(([from, to]) => from < time && time < to) ?? false;
  }
}
