// The second part of the migration to database 3. It gives each older verdict its source, compresses
// each text, and moves its words from its row to the index.
import { foldKana } from '../core/search-words';
import { BLOCK_SIZE } from './blocks';
import { decodeVisits } from './encoded-visits';
import { readMeta } from './meta';
import { inferSource, isOld, withDefaults, withSource } from './old-records';
import { TextReader } from './read-texts';
import { idsOfBlock, type Transaction } from './schema';
import type { Change, Store } from './store';
import { TextTable } from './tables/text-table';

/** One step for each block. */
export async function* backfillPages(store: Store): AsyncGenerator<void> {
  for (let block = await readMeta(store, 'backfill'); block !== null;) {
    const tx = store.db.transaction(
      ['meta', 'pages', 'visitBlocks', ...TextTable.stores],
      'readwrite',
    );
    const change: Change = { blocks: [], pages: [], meta: [], queued: false };
    [block] = await Promise.all([backfillBlock(tx, change, block), tx.done]);
    store.announce(change);
    yield;
  }
}

/** Gives the next block. */
async function backfillBlock(
  tx: Transaction,
  change: Change,
  block: number,
): Promise<number | null> {
  const [pages, texts, visitBlock, next = null] = await Promise.all([
    tx.objectStore('pages').getAll(idsOfBlock(block)),
    new TextReader(tx).rows(
      Array.from({ length: BLOCK_SIZE }, (_, place) => block * BLOCK_SIZE + place),
    ),
    tx.objectStore('visitBlocks').get(block),
    tx.objectStore('visitBlocks').getKey(IDBKeyRange.lowerBound(block, true)),
  ]);
  const table = new TextTable(tx, change);
  for (const text of texts)
    if ('words' in text) table.put(text.page, text, [...new Set(text.words.map(foldKana))]);

  const withText = new Set(texts.map(({ page }) => page));
  const visits = visitBlock && decodeVisits(visitBlock).visits;
  const live = new Set(visits?.page.filter((_, at) => visits.live[at]));
  // The page blocks hold no source, so they stay as they are.
  const writes = pages
    .filter(isOld)
    .map(withDefaults)
    .map((page) => {
      const source = inferSource(page, {
        text: withText.has(page.id),
        liveVisit: live.has(page.id),
      });
      return tx.objectStore('pages').put(withSource(page, source));
    });
  await Promise.all([...writes, table.flush(), tx.objectStore('meta').put(next, 'backfill')]);
  return next;
}
