/** The pages and visits that pass a filter: what search hands to export. */
export interface Selection {
  /** Ascending. */
  pages: readonly number[];
  /** Of those of a page's visits that pass the filter. */
  timesOf(page: number): Float64Array;
  /** The filter, as in the history page's address. */
  query: string;
}
