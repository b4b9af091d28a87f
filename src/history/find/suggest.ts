import type { Catalogue } from './catalogue';
import { NO_FILTER } from './filter';
import { findIn } from './find';
import type { ListedPage } from './listed';
import { isRow, linesByRank, reveal } from './listing';
import { isWebAddress } from './search';

/** The first pages that the history page would list for a query, from titles and addresses alone. */
export function suggestPages(catalogue: Catalogue, q: string, most: number): ListedPage[] {
  if (!q.trim()) return [];
  const found = findIn(catalogue, { ...NO_FILTER, q }, {});
  const matches = found.matches.filter(({ page }) => isWebAddress(page.url));
  const withHeading = reveal(linesByRank({ ...found, matches }, []))(most + 1);
  return withHeading.filter(isRow).map(({ page }) => page);
}
