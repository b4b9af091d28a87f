import { groupBy } from '../../core/group-by';
import { bodyOf, type Body } from '../../core/records';
import { BLOCK_SIZE, offsetInBlock } from '../blocks';
import { TEXT_STORES, TextReader } from '../read-texts';
import { idsOfBlock, type StoreName } from '../schema';
import { prepareText, textOf, type DeflatedText, type PreparedText } from '../text-rows';
import { runOf, splitIntoRuns, TEXTS_TO_JOIN } from '../text-runs';
import { mergeSegments, segmentOf, type MergeInput } from '../word-segments';
import { Table, unawaited } from './table';

/** A block with this many segments is merged at its next write. */
const MOST_SEGMENTS = 8;

/** By page. Null stands for a deletion. */
type Written = Map<number, PreparedText | null>;

export class TextTable extends Table {
  static stores: StoreName[] = [...TEXT_STORES, 'wordSegments'];

  private readonly written: Written = new Map();
  private readonly stored = new TextReader(this.tx);

  async get(page: number): Promise<Body | null> {
    const written = this.written.get(page);
    const [row] =
      written === undefined
        ? await this.stored.rows([page])
        : [written && { page, deflated: written.deflated }];
    return row ? bodyOf(textOf(row)) : null;
  }

  /** Null deletes the text. */
  put(page: number, body: Body | null, words?: string[]): void {
    this.written.set(page, body && prepareText(body, words));
  }

  override flush(): Promise<unknown> {
    return this.saveBlocks(this.written, (block, pages) =>
      Promise.all([this.save(block, pages), this.index(block, pages)]),
    );
  }

  private async save(block: number, pages: Written): Promise<void> {
    const keys = await this.stored.runKeys(block);
    const byRun = groupBy(pages, ([page]) => keys.find((key) => key >= page));
    await Promise.all(
      [...byRun].map(([key, entries]) =>
        key === undefined
          ? this.saveRows(block, new Map(entries))
          : this.saveRun(key, new Map(entries)),
      ),
    );
  }

  private async saveRun(key: number, pages: Written): Promise<void> {
    const old = await this.stored.run(key);
    if (!old.some(({ page }) => pages.has(page)) && ![...pages.values()].some(Boolean)) return;
    const [texts, runs] = [patched(old, pages), this.tx.objectStore('textRuns')];
    await (texts.length > 0 ? runs.put(runOf(texts), key) : runs.delete(key));
  }

  /** For pages above the block's runs. Enough of them become runs themselves. */
  private async saveRows(block: number, pages: Written): Promise<void> {
    const [rows, ids] = [this.tx.objectStore('texts'), idsOfBlock(block)];
    const [added, keys] = [patched([], pages), await rows.getAllKeys(ids)];
    const count = added.length + keys.filter((page) => !pages.has(page)).length;
    if (added.length > 0 && count >= TEXTS_TO_JOIN) {
      const old = (await rows.getAll(ids)).filter(({ page }) => !pages.has(page));
      // A plain row waits for the backfill, which needs its words.
      if (old.every((row) => 'deflated' in row)) {
        for (const texts of splitIntoRuns(patched(old, pages)))
          unawaited(this.tx.objectStore('textRuns').put(runOf(texts), texts.at(-1)?.page));
        if (keys.length > 0) unawaited(rows.delete(ids));
        return;
      }
    }
    for (const page of keys) if (pages.get(page) === null) unawaited(rows.delete(page));
    for (const text of added) unawaited(rows.put(text));
  }

  /**
   * A segment's key is the highest page id that it may hold, so a page above all keys is in none.
   * Any other write merges the block, which leaves no word of a deleted text behind.
   */
  private async index(block: number, pages: Written): Promise<unknown> {
    const segments = this.tx.objectStore('wordSegments');
    const [ids, keys] = [[...pages.keys()], await segments.getAllKeys(idsOfBlock(block))];
    const key = Math.max(...ids, ...keys);
    const byPlace = new Map(
      [...pages].map(([page, text]) => [offsetInBlock(page), text?.words ?? []]),
    );
    let segment = segmentOf(byPlace);

    const isNew = Math.min(...ids) > Math.max(...keys);
    const isFull = offsetInBlock(key) === BLOCK_SIZE - 1;
    if (keys.length > 0 && (!isNew || isFull || keys.length >= MOST_SEGMENTS)) {
      const replaced = new Set(byPlace.keys());
      const old = await segments.getAll(idsOfBlock(block));
      const inputs = old.map((each): MergeInput => [each, replaced]);
      segment = mergeSegments(segment ? [...inputs, [segment, new Set()]] : inputs);
      unawaited(segments.delete(idsOfBlock(block)));
    }
    return segment && segments.put(segment, key);
  }
}

/** In the order of their pages. */
const patched = (old: DeflatedText[], pages: Written): DeflatedText[] =>
  [
    ...old.filter(({ page }) => !pages.has(page)),
    ...[...pages].flatMap(([page, text]) => (text ? { page, deflated: text.deflated } : [])),
  ].sort((a, b) => a.page - b.page);
