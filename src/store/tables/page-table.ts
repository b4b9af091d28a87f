import { unwrap, wrap } from 'idb';
import { fingerprint } from '../../core/fingerprint';
import type { Page } from '../../core/records';
import { isOverruled } from '../../labels/resolve';
import { emptyPageBlock, pageRow, patch, rowAt, type PageRow } from '../blocks';
import { decodePages, encodePages } from '../encoded-pages';
import { withDefaults } from '../old-records';
import type { StoreName } from '../schema';
import { MetaTable } from './meta-table';
import { Table, unawaited } from './table';

export class PageTable extends Table {
  static stores: StoreName[] = ['pages', 'pageBlocks', 'meta', 'contextChanges'];

  private readonly meta = new MetaTable(this.tx, this.change);
  /** Null stands for a deletion. */
  private readonly written = new Map<number, Page | null>();
  private readonly reread = new Map<number, number[]>();
  private firstNewId: Promise<number> | undefined;
  private newIds = 0;

  async get(id: number): Promise<Page | undefined> {
    const page = await this.tx.objectStore('pages').get(id);
    return page && withDefaults(page);
  }

  /** Pages that have been deleted are left out. */
  async getMany(ids: Iterable<number>): Promise<Page[]> {
    const pages = await Promise.all([...ids].map((id) => this.get(id)));
    return pages.filter((page) => page !== undefined);
  }

  /** Several only at a site's origin, where each category has a site-only page. */
  async at(url: string): Promise<Page[]> {
    return (await this.tx.objectStore('pages').index('url').getAll(url)).map(withDefaults);
  }

  /** As `at`, for so many addresses that a promise for each would slow it. */
  async atEach(urls: Iterable<string>): Promise<Map<string, Page[]>> {
    const index = unwrap(this.tx).objectStore('pages').index('url');
    const requests = [...urls].map((url): [string, IDBRequest<Page[]>] => [
      url,
      index.getAll(url) as IDBRequest<Page[]>,
    ]);
    // A transaction's requests are answered in order.
    const last = requests.at(-1)?.[1];
    if (last) await wrap(last);
    return new Map(requests.map(([url, { result }]) => [url, result.map(withDefaults)]));
  }

  /** Of the pages whose address begins so. */
  idsUnder(prefix: string): Promise<number[]> {
    const range = IDBKeyRange.bound(prefix, `${prefix}\uffff`);
    return this.tx.objectStore('pages').index('url').getAllKeys(range);
  }

  async newId(): Promise<number> {
    return (await (this.firstNewId ??= this.meta.get('nextPageId'))) + this.newIds++;
  }

  put(page: Page): void {
    this.written.set(page.id, page);
    // An import writes so many rows that a promise for each would slow it.
    unwrap(this.tx).objectStore('pages').put(page);
  }

  /**
   * A new reading of a page updates context only around these visits. Otherwise an inbox would
   * do so around thousands, each time that it was opened.
   */
  noteReread(id: number, times: number[]): void {
    this.reread.set(id, times);
  }

  /** Deletes the row alone: see `deletePage`. */
  delete(id: number): void {
    this.written.set(id, null);
    unawaited(this.tx.objectStore('pages').delete(id));
  }

  override async flush(): Promise<void> {
    if (this.firstNewId) {
      unawaited(
        this.tx.objectStore('meta').put((await this.firstNewId) + this.newIds, 'nextPageId'),
      );
    }
    this.change.pages = [...this.written.keys()];
    const [relabelled, sites] = [new Set<number>(), new Set<number>()];
    await this.saveBlocks(this.written, async (block, pages) => {
      const blocks = this.tx.objectStore('pageBlocks');
      const stored = await blocks.get(block);
      const old = stored ? decodePages(stored) : emptyPageBlock();
      const corrected = new Map(old.id.map((id, index) => [id, old.corrected[index]]));
      const correctionChanged = [...pages].some(
        ([id, page]) => (corrected.get(id) ?? null) !== (page?.correction?.category ?? null),
      );
      if (correctionChanged) this.meta.requestRetraining();
      const rows = [...pages.values()].filter((page) => page !== null).map(pageRow);
      const rowOf = new Map(rows.map((row) => [row.id, row]));
      for (const [index, id] of old.id.entries()) {
        if (!pages.has(id) || old.level[index] === 'site') continue;
        const [before, row] = [rowAt(old, index), rowOf.get(id)];
        if (!row) sites.add(fingerprint(before.site));
        else if (!this.reread.has(id) && !isSameEvidence(before, row)) relabelled.add(id);
      }
      const next = patch(old, (index) => pages.has(old.id[index] ?? -1), rows);
      return next.id.length > 0 ? blocks.put(encodePages(next), block) : blocks.delete(block);
    });
    const times = [...this.reread.values()].flat();
    this.queueContextChange({ times, relabelled: [...relabelled], sites: [...sites] });
  }
}

const EVIDENCE = ['title', 'predicted', 'predictedTopic', 'confidence', 'bySite'] as const;

const isSameEvidence = (a: PageRow, b: PageRow): boolean =>
  EVIDENCE.every((field) => a[field] === b[field]) && isOverruled(a) === isOverruled(b);
