// Runs in an extension page, so that the pages need not pass through the browser's driver.
import { seed } from '../../../harness/seed';
import { version } from '../../../models/model.json';
import { historyStore } from '../../../src/platform/history-store';
import { BLOCK_SIZE } from '../../../src/store/blocks';
import { readMeta } from '../../../src/store/meta';
import { madeUpPage, type RealPage } from './made-up';

async function fill(pages: number): Promise<void> {
  const store = await historyStore();
  const first = await readMeta(store, 'nextPageId');
  // The texts would stay in the extension's process as garbage, and count as its memory.
  if (first >= pages) return;
  const real = (await (await fetch('/real-pages.json')).json()) as RealPage[];
  // Nothing is announced, so the background rests until all is there.
  const silent = { db: store.db, announce: (): void => undefined };
  for (let next = first; next < pages; next += 4 * BLOCK_SIZE) {
    const length = Math.min(4 * BLOCK_SIZE, pages - next);
    await seed(
      silent,
      Array.from({ length }, (_, index) => madeUpPage(next + index, real)),
      version,
    );
    // No made-up page is weak, so none needs a context.
    await store.db.clear('contextChanges');
  }
}

Object.assign(globalThis, { fill });
