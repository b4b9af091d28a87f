// Texts are most of a history's size, so each is stored as deflated JSON. CompressionStream cannot
// do this: a transaction ends while a stream is awaited.
import { deflateRaw, inflateRaw } from 'pako';
import { bodyOf, wholeText, type Body, type StoredText } from '../core/records';
import { indexWords } from '../core/search-words';

/** A row of database 1 or 2, until the backfill reaches it. */
export interface PlainTextRow extends StoredText {
  words: string[];
}

export interface DeflatedText {
  page: number;
  deflated: Uint8Array;
}

export type TextRow = PlainTextRow | DeflatedText;

/** For texts of a few kilobytes, the defaults take twice as long and save 4%. */
const OPTIONS = { level: 3, memLevel: 5, windowBits: 14, chunkSize: 8_192 };

/** What is stored of a text. Making it is most of the work, and needs no transaction. */
export interface PreparedText {
  deflated: Uint8Array;
  words: string[];
}

const prepared = new WeakMap<Body, PreparedText>();

/** Spares the transaction that stores this body the work. */
export const keepPrepared = (body: Body, text: PreparedText): void => void prepared.set(body, text);

export const prepareText = (body: Body, words?: string[]): PreparedText =>
  prepared.get(body) ?? {
    deflated: deflateRaw(JSON.stringify(bodyOf(body)), OPTIONS),
    words: words ?? indexWords(wholeText(body)),
  };

const decoder = new TextDecoder();

/** The default chunk is 64 KB for each text, which a long export leaves as garbage faster than it is collected. */
const inflated = (deflated: Uint8Array): string =>
  decoder.decode(inflateRaw(deflated, { chunkSize: 4 * deflated.length + 64 }));

export function textOf(row: TextRow): StoredText {
  const body = 'deflated' in row ? (JSON.parse(inflated(row.deflated)) as Body) : row;
  return { page: row.page, ...bodyOf(body) };
}
