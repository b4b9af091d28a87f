import type { Store } from '../store/store';
import { isWhole, loadCatalogue, marksFor, type Catalogue } from './catalogue';
import type { Filter } from './filter';
import { loadVectors, similarPages, type Nearness } from './meaning';
import { termsOf } from './query';
import { RANKS, rankShelf, searchTexts, type TextHits } from './search';
import { sift, type Sifted } from './sift';

/** What a filter needs from the database, beyond the catalogue. */
export interface Lookups {
  texts?: TextHits;
  /** For a filter with `like`. */
  similar?: Nearness;
}

export interface Found extends Sifted {
  /** Each page's rank in the search, before the rest of the filter, at its id. Null with no search. */
  ranks: Uint8Array | null;
}

/** Applies a whole filter in memory. What `lookups` lacks as yet matches nothing. */
export function findIn(catalogue: Catalogue, filter: Filter, lookups: Lookups): Found {
  const { similar = new Map<number, number>(), texts = [] } = lookups;
  let ranks: Uint8Array | null = null;
  if (filter.q.trim()) {
    // A query of signs alone has no terms, and finds nothing: it must not select all for deletion.
    const terms = termsOf(filter.q);
    ranks = marksFor(catalogue);
    for (const shelf of catalogue.shelves) if (shelf) rankShelf(shelf, terms, texts, ranks);
  }
  if (filter.like !== null) {
    const searched = ranks;
    ranks = marksFor(catalogue);
    for (const id of similar.keys()) ranks[id] = searched?.[id] ?? RANKS.title;
  }
  const sifted = sift(catalogue, filter, ranks);
  // The counts of a part would be wrong.
  const { counts } = isWhole(catalogue) ? sifted : sift(catalogue, filter, marksFor(catalogue));
  return { ...sifted, counts, ranks };
}

/**
 * The pages that pass a filter, ascending. A search covers
 * titles, addresses, keywords and stored text, but not the pages that match only by meaning.
 */
export async function findMatches(
  store: Store,
  filter: Filter,
  catalogue?: Catalogue,
): Promise<Found> {
  const texts = await searchTexts(store, termsOf(filter.q));
  const similar =
    filter.like === null ? undefined : similarPages(await loadVectors(store), filter.like);
  return findIn(catalogue ?? (await loadCatalogue(store)), filter, { texts, similar });
}
