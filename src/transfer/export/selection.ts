import type { Catalogue } from '../../history/find/catalogue';
import { filterParams, type Filter } from '../../history/find/filter';
import { findMatches } from '../../history/find/find';
import { listedVisits } from '../../history/find/listed';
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
  const found = await findMatches(store, filter, catalogue);
  return {
    pages: [...found.ids],
    visitsOf: (page) => listedVisits(found.catalogue, page, found.passes),
    query: filterParams(filter).toString(),
  };
}
