import type { Store } from '../store/store';
import { loadCatalogue, type Catalogue } from './catalogue';
import type { Filter } from './filter';
import type { ListedPage } from './listed';
import { loadVectors, similarPages, type Nearness } from './meaning';
import { termsOf } from './query';
import { rankOf, searchTexts, type TextHits } from './search';
import { sift, type Counts, type Match } from './sift';

export type { Match };

/** What a filter needs from the database, beyond the catalogue. */
export interface Lookups {
  texts?: TextHits;
  /** For a filter with `like`. */
  similar?: Nearness;
}

export interface Found {
  matches: Match[];
  counts: Counts;
  /** The pages that pass the search, before the rest of the filter. */
  searched: ListedPage[];
  /** In a search, each matching page's rank. */
  ranks: Map<ListedPage, number>;
}

/** Applies a whole filter in memory. What `lookups` lacks as yet matches nothing. */
export function findIn({ pages }: Catalogue, filter: Filter, lookups: Lookups): Found {
  const ranks = new Map<ListedPage, number>();
  if (filter.like !== null) pages = pages.filter(({ id }) => lookups.similar?.has(id));
  if (filter.q.trim()) {
    const terms = termsOf(filter.q);
    // A query of signs alone finds nothing: it must not select everything for deletion.
    for (const page of terms.length > 0 ? pages : []) {
      const rank = rankOf(page, terms, lookups.texts);
      if (rank !== null) ranks.set(page, rank);
    }
    pages = [...ranks.keys()];
  }
  return { ...sift(pages, filter), searched: pages, ranks };
}

/**
 * The pages that pass a filter, each with the visits that do, in no set order. A search covers
 * titles, addresses, keywords and stored text, but not the pages that match only by meaning.
 */
export async function findMatches(
  store: Store,
  filter: Filter,
  catalogue?: Catalogue,
): Promise<Match[]> {
  const texts = await searchTexts(store, termsOf(filter.q));
  const similar =
    filter.like === null ? undefined : similarPages(await loadVectors(store), filter.like);
  return findIn(catalogue ?? (await loadCatalogue(store)), filter, { texts, similar }).matches;
}
