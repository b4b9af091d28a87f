import { memoized } from '../core/memoized';
import type { StoredText } from '../core/records';
import { blockOf } from './blocks';
import { idRanges, idsOfBlock, type Reading } from './schema';
import type { Store } from './store';
import { textOf, type DeflatedText, type TextRow } from './text-rows';
import { textsIn } from './text-runs';

export const TEXT_STORES = ['texts', 'textRuns'] as const;

/**
 * Reads texts within one transaction, and each run only once. A run's key is the highest page id
 * that it may hold. A page above all of its block's keys has its text in a row.
 */
export class TextReader {
  /** A block's, ascending. */
  readonly runKeys = memoized((block: number) =>
    this.tx.objectStore('textRuns').getAllKeys(idsOfBlock(block)),
  );
  readonly run = memoized(async (key: number): Promise<DeflatedText[]> => {
    const run = await this.tx.objectStore('textRuns').get(key);
    return run ? textsIn(run) : [];
  });

  constructor(private readonly tx: Reading<(typeof TEXT_STORES)[number]>) {}

  /** Those of the pages' texts that are stored, in no order. */
  async rows(pages: readonly number[]): Promise<TextRow[]> {
    const keys = await Promise.all(
      pages.map(async (page) => (await this.runKeys(blockOf(page))).find((key) => key >= page)),
    );
    const wanted = new Set(pages);
    const found: TextRow[][] = await Promise.all([
      ...[...new Set(keys)].filter((key) => key !== undefined).map((key) => this.run(key)),
      ...idRanges(pages.filter((_, at) => keys[at] === undefined)).map(([first, last]) =>
        this.tx.objectStore('texts').getAll(IDBKeyRange.bound(first, last)),
      ),
    ]);
    return found.flat().filter(({ page }) => wanted.has(page));
  }
}

/** Those of the pages' texts that are stored, in no order. */
export async function readTexts({ db }: Store, pages: readonly number[]): Promise<StoredText[]> {
  return (await new TextReader(db.transaction(TEXT_STORES)).rows(pages)).map(textOf);
}
