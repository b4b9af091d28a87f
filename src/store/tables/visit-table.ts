import { groupBy } from '../../core/group-by';
import { memoized } from '../../core/memoized';
import type { Visit, VisitKey } from '../../core/records';
import { blockOf, emptyVisitBlock, type VisitBlock } from '../blocks';
import { decodeVisits, encodeVisits, timesOfPage } from '../encoded-visits';
import { VISIT_STORES } from '../read-visits';
import { keysOfPages, type StoreName } from '../schema';
import {
  keyOfPack,
  packOf,
  packsOfBlock,
  packVisit,
  unpackVisit,
  visitsIn,
  type PackedVisit,
} from '../visit-packs';
import { addedIn, isReplaced, patched, type VisitWrites, type Written } from '../visit-writes';
import { Table, unawaited } from './table';

/** What a block held before this transaction. */
interface Stored {
  block: VisitBlock | undefined;
  /** The times of a page's visits, each with whether it is in a pack. */
  timesOf(page: number): Map<number, boolean>;
}

/**
 * A visit that was recorded here has a row, by which its open tab finds it. The others are packed,
 * unless an earlier database gave them a row.
 */
export class VisitTable extends Table {
  static stores: StoreName[] = [...VISIT_STORES, 'visitBlocks', 'contextChanges'];

  private readonly written: VisitWrites = new Map();
  private readonly inOpenTab = new Set<Visit>();
  private readonly stored = memoized((block: number) => this.readBlock(block));
  private readonly packs = memoized((block: number) =>
    this.tx.objectStore('visitPacks').getAll(packsOfBlock(block)),
  );
  /** By block, and then by page. */
  private readonly packed = memoized(async (block: number): Promise<Map<number, PackedVisit[]>> =>
    groupBy(
      (await this.packs(block)).flatMap((pack) => visitsIn(pack)),
      ({ page }) => page,
    ),
  );

  /** A packed visit is found only by the `time` at which it began. */
  async ofView(view: string, time?: number): Promise<Visit | undefined> {
    const row = await this.tx.objectStore('visits').index('view').get(view);
    const stored = row ?? (time === undefined ? [] : await this.packedAt(time));
    return [stored]
      .flat()
      .filter((visit) => !isReplaced(this.written, visit.page, visit.time))
      .concat(addedIn(this.written))
      .find((visit) => visit.view === view);
  }

  /** Oldest first. Both ends are included. */
  async ofPage(page: number, from = -Infinity, to = Infinity): Promise<Visit[]> {
    const isWithin = ({ time }: Pick<Visit, 'time'>): boolean => time >= from && time <= to;
    const forms = new Set<boolean>();
    for (const [time, isPacked] of await this.storedTimes(page))
      if (isWithin({ time })) forms.add(isPacked);
    const [rows, packed] = await Promise.all([
      forms.has(false)
        ? this.tx.objectStore('visits').getAll(IDBKeyRange.bound([page, from], [page, to]))
        : [],
      forms.has(true) ? this.packed(blockOf(page)).then((pages) => pages.get(page) ?? []) : [],
    ]);
    const written = [...(this.written.get(page)?.byTime.values() ?? [])];
    return [...rows, ...packed.filter(isWithin).map(unpackVisit)]
      .filter(({ time }) => !isReplaced(this.written, page, time))
      .concat(written.flatMap((visit) => (visit && isWithin(visit) ? { ...visit } : [])))
      .sort((a, b) => a.time - b.time);
  }

  async firstTime(page: number): Promise<number | undefined> {
    const stored = await this.storedTimes(page);
    let first: number | undefined;
    for (const time of [...stored.keys(), ...(this.written.get(page)?.byTime.keys() ?? [])])
      if (time < (first ?? Infinity) && this.has(stored, page, time)) first = time;
    return first;
  }

  async hasAny(page: number): Promise<boolean> {
    return (await this.firstTime(page)) !== undefined;
  }

  /** Quicker than the visits themselves, but without this transaction's own writes. */
  async block(block: number): Promise<VisitBlock | undefined> {
    return (await this.stored(block)).block;
  }

  /** With `isOpen`, a tab shows the visit, wherever it came from. */
  put(visit: Visit, isOpen = visit.source === 'live' && !visit.restored): void {
    this.writtenTo(visit.page).byTime.set(visit.time, visit);
    if (isOpen) this.inOpenTab.add(visit);
  }

  /** A visit's key is its page and time, so a second one in the same millisecond takes the next. */
  async add(visit: Visit, isOpen?: boolean): Promise<number> {
    const stored = await this.storedTimes(visit.page);
    let { time } = visit;
    while (this.has(stored, visit.page, time)) time++;
    this.put({ ...visit, time }, isOpen);
    return time;
  }

  delete({ page, time }: VisitKey): void {
    this.writtenTo(page).byTime.set(time, null);
  }

  deleteAll(page: number): void {
    this.written.set(page, { cleared: true, byTime: new Map() });
  }

  override async flush(): Promise<void> {
    const [times, shortened] = [new Set<number>(), new Set<number>()];
    await this.saveBlocks(this.written, async (block, pages) => {
      const stored = await this.stored(block);
      const old = stored.block ?? emptyVisitBlock();
      let isAnyPackedLost = false;
      // A visit that is only rewritten, as for its time spent, changes no context.
      for (const [page, { cleared, byTime }] of pages) {
        const before = stored.timesOf(page);
        for (const time of new Set([...byTime.keys(), ...(cleared ? before.keys() : [])])) {
          const [was, is] = [before.has(time), !!byTime.get(time)];
          if (was !== is) times.add(time);
          if (was && !is) shortened.add(page);
          isAnyPackedLost ||= before.get(time) === true;
        }
      }
      const isPacked = (visit: Visit): boolean =>
        !this.inOpenTab.has(visit) && stored.timesOf(visit.page).get(visit.time) !== false;
      this.saveRows(stored, pages, isPacked);
      if (isAnyPackedLost) await this.removeFromPacks(block, pages);
      this.putPack(addedIn(pages).filter(isPacked).map(packVisit));
      const [next, blocks] = [patched(old, pages, isPacked), this.tx.objectStore('visitBlocks')];
      return next.visits.page.length > 0
        ? blocks.put(encodeVisits(next), block)
        : blocks.delete(block);
    });
    this.queueContextChange({ times: [...times], shortened: [...shortened] });
  }

  private saveRows(stored: Stored, pages: VisitWrites, isPacked: (visit: Visit) => boolean): void {
    const rows = this.tx.objectStore('visits');
    for (const [page, { cleared, byTime }] of pages) {
      const before = stored.timesOf(page);
      if (cleared && [...before.values()].includes(false))
        unawaited(rows.delete(keysOfPages(page)));
      for (const [time, visit] of byTime) {
        if (visit && !isPacked(visit)) unawaited(rows.put(visit));
        else if (before.get(time) === false) unawaited(rows.delete([page, time]));
      }
    }
  }

  /** Only a pack that loses a visit is written again. */
  private async removeFromPacks(block: number, pages: VisitWrites): Promise<void> {
    for (const pack of await this.packs(block)) {
      const left = visitsIn(pack, (page, time) => !isReplaced(pages, page, time));
      if (left.length === pack.page.length) continue;
      unawaited(this.tx.objectStore('visitPacks').delete(keyOfPack(pack)));
      this.putPack(left);
    }
  }

  private putPack(visits: PackedVisit[]): void {
    if (visits.length === 0) return;
    const pack = packOf(visits);
    unawaited(this.tx.objectStore('visitPacks').put(pack, keyOfPack(pack)));
  }

  private async packedAt(time: number): Promise<Visit[]> {
    const blocks = await this.tx
      .objectStore('visitBlocks')
      .index('latest')
      .getAllKeys(IDBKeyRange.lowerBound(time));
    const packs = await Promise.all(
      blocks.map((block) => this.tx.objectStore('visitPacks').getAll(packsOfBlock(block, time))),
    );
    return packs
      .flat()
      .flatMap((pack) => visitsIn(pack, (_, began) => began === time))
      .map(unpackVisit);
  }

  private async readBlock(key: number): Promise<Stored> {
    const encoded = await this.tx.objectStore('visitBlocks').get(key);
    return {
      block: encoded && decodeVisits(encoded),
      timesOf: memoized((page) =>
        encoded ? timesOfPage(encoded, page) : new Map<number, boolean>(),
      ),
    };
  }

  private async storedTimes(page: number): Promise<Map<number, boolean>> {
    return (await this.stored(blockOf(page))).timesOf(page);
  }

  private has(stored: Map<number, boolean>, page: number, time: number): boolean {
    return isReplaced(this.written, page, time)
      ? !!this.written.get(page)?.byTime.get(time)
      : stored.has(time);
  }

  private writtenTo(page: number): Written {
    const written = this.written.get(page) ?? { cleared: false, byTime: new Map() };
    this.written.set(page, written);
    return written;
  }
}
