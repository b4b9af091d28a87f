import type { Catalogue } from '../../history/find/catalogue';
import { filterParams, type Filter } from '../../history/find/filter';
import { findMatches } from '../../history/find/find';
import type { Store } from '../../history/store/store';

/** What a filter picked. */
export interface Selection {
  /** Ascending. */
  pages: readonly number[];
  /** Those of a page's visits that pass the filter. */
  visitsOf(page: number): readonly { time: number }[];
  /** The filter, as in the history page's address. */
  query: string;
}

export async function select(
  store: Store,
  filter: Filter,
  catalogue?: Catalogue,
): Promise<Selection> {
  const matches = await findMatches(store, filter, catalogue);
  const visits = new Map(matches.map((match) => [match.page.id, match.visits]));
  return {
    pages: [...visits.keys()].sort((a, b) => a - b),
    visitsOf: (page) => visits.get(page) ?? [],
    query: filterParams(filter).toString(),
  };
}
