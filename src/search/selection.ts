import { groupBy } from '../core/group-by';
import type { Selection } from '../core/selection';
import { blockOf } from '../store/blocks';
import type { Store } from '../store/store';
import { filterParams, type Filter } from './filter';
import { findMatches } from './find';
import { loadIndex, loadInParts } from './history-index';
import { listedVisits } from './listed-page';

/** The visits of one block that pass the filter, by page. */
interface Chosen {
  page: Int32Array;
  time: Float64Array;
}

/**
 * Keeps only numbers, so that a long history is never in memory whole, unless a search must weigh all
 * pages together. `onPart` gets the selection so far, after each part of the history.
 */
export async function select(
  store: Store,
  filter: Filter,
  onPart?: (soFar: Selection) => Promise<void>,
): Promise<Selection> {
  const [pages, chosen] = [[] as number[], new Map<number, Chosen>()];
  const selection: Selection = {
    pages,
    timesOf(id) {
      const { page, time } = chosen.get(blockOf(id)) ?? {};
      const first = page?.indexOf(id) ?? -1;
      return page && time && first >= 0
        ? time.subarray(first, page.lastIndexOf(id) + 1)
        : new Float64Array();
    },
    query: filterParams(filter).toString(),
  };
  const isSearch = filter.q.trim() !== '' || filter.like !== null;
  for await (const part of isSearch ? [loadIndex(store)] : loadInParts(store)) {
    const found = await findMatches(store, filter, part);
    for (const [block, ids] of groupBy(found.ids, blockOf)) {
      const visits = ids.flatMap((id) => listedVisits(part, id, found));
      chosen.set(block, {
        page: new Int32Array(visits.map(({ page }) => page)),
        time: new Float64Array(visits.map(({ time }) => time)),
      });
      pages.push(...ids);
    }
    await onPart?.(selection);
  }
  return selection;
}
