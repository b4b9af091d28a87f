import { readableAddress } from '../core/display-address';
import { searchFold } from '../core/search-words';
import { BLOCK_SIZE, type PageBlock } from '../store/blocks';
import type { WordSegment } from '../store/word-segments';

/** A block of pages as search holds it. */
export interface SearchBlock {
  ids: number[];
  /** For each page in turn, a line with its title, and a line with its address and keywords. All folded. */
  lines: string;
  /** Where each line ends. */
  ends: Uint32Array;
  /** Empty where only titles, addresses and keywords are searched. */
  words: WordSegment[];
  /** By a page's place: how many different words its text has. */
  wordCounts: Uint16Array;
}

export function searchBlock(
  { id: ids, title, url, keywords }: PageBlock,
  words: WordSegment[] = [],
): SearchBlock {
  const lines = ids.flatMap((_, row) => [
    searchFold(title[row]!),
    searchFold(`${readableAddress(url[row]!)} ${keywords[row]!}`),
  ]);
  const wordCounts = new Uint16Array(BLOCK_SIZE);
  for (const { postings } of words) {
    for (let at = 0; at < postings.length; at++) wordCounts[postings[at]!]!++;
  }
  let end = -1;
  return {
    ids,
    lines: lines.join('\n'),
    ends: Uint32Array.from(lines, ({ length }) => (end += length + 1)),
    words,
    wordCounts,
  };
}

/** Gives the place of the first match at `from` or later, or -1. */
export type Finder = (lines: string, from: number) => number;

/** The pattern is global. */
export const patternFinder =
  (pattern: RegExp): Finder =>
  (lines, from) => {
    pattern.lastIndex = from;
    return pattern.exec(lines)?.index ?? -1;
  };

/** Calls `take` for each match. Once it gives true, the rest of that page is skipped. */
export function forEachMatch(
  { ids, lines, ends }: SearchBlock,
  find: Finder,
  take: (id: number, isTitle: boolean, at: number) => boolean,
): void {
  let line = 0;
  for (let at = find(lines, 0); at >= 0;) {
    while (ends[line]! < at) line++;
    at = find(lines, take(ids[line >> 1]!, line % 2 === 0, at) ? ends[line | 1]! : at + 1);
  }
}
