import type { Embedding, Page, StoredText, Visit } from '../core/records';
import { blockOf, embeddingAt } from './blocks';
import { withDefaults } from './old-records';
import { readBlocks } from './read-blocks';
import { TEXT_STORES, TextReader } from './read-texts';
import { VISIT_STORES, visitsOfPages } from './read-visits';
import { idRanges } from './schema';
import type { Store } from './store';
import { textOf } from './text-rows';

/** Few enough that a live page does not wait long behind the work on one batch. */
const PAGES_A_BATCH = 64;

export interface WholePage {
  page: Page;
  text: StoredText | null;
  /** Oldest first. */
  visits: Visit[];
}

export interface Parts {
  text: boolean;
  visits: boolean;
}

/** Reads the pages with these ids, which ascend, a batch at a time. Deleted ones are passed over. */
export async function* readWholePages(
  store: Store,
  ids: readonly number[] | Int32Array,
  parts: Parts,
): AsyncGenerator<WholePage[]> {
  for (let start = 0; start < ids.length; start += PAGES_A_BATCH) {
    const tx = store.db.transaction(['pages', ...TEXT_STORES, ...VISIT_STORES]);
    const some = [...ids.slice(start, start + PAGES_A_BATCH)];
    const [pages, texts, visits] = await Promise.all([
      Promise.all(
        idRanges(some).map((range) => tx.objectStore('pages').getAll(IDBKeyRange.bound(...range))),
      ),
      parts.text ? new TextReader(tx).rows(some) : [],
      parts.visits ? visitsOfPages(tx, some) : [],
      tx.done,
    ]);
    yield join(pages.flat().map(withDefaults), texts.map(textOf), visits);
  }
}

/** Of those of the pages that have one. */
export async function readEmbeddings(store: Store, ids: number[]): Promise<Map<number, Embedding>> {
  const blocks = await readBlocks(store, [...new Set(ids.map(blockOf))], ['vectors']);
  const vectorsOf = new Map(blocks.map(({ key, vectors }) => [key, vectors]));
  return new Map(
    ids.flatMap((id) => {
      const embedding = embeddingAt(vectorsOf.get(blockOf(id)), id);
      return embedding ? [[id, embedding]] : [];
    }),
  );
}

function join(pages: Page[], texts: StoredText[], visits: Visit[]): WholePage[] {
  const textOf = new Map(texts.map((text) => [text.page, text]));
  const whole = new Map<number, WholePage>(
    pages.map((page) => [page.id, { page, text: textOf.get(page.id) ?? null, visits: [] }]),
  );
  for (const visit of visits) whole.get(visit.page)?.visits.push(visit);
  return [...whole.values()];
}
