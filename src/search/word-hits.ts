// Finds the pages that have one word of a query, and how well each has it.
import { continuesWord, UNSPACED, wordPattern, wordStartPattern } from '../core/words';
import { BLOCK_SIZE, blockOf } from '../store/blocks';
import { forEachWord, type WordSegment } from '../store/word-segments';
import { forEachMatch, patternFinder, type Finder, type SearchBlock } from './search-block';
import { endsWord, wordAround } from './word-bounds';
import { formsOf, halvesOf, isOneEditApart } from './word-forms';

/** A hit's weight is its field's times its likeness. */
export const FIELDS = { title: 100, address: 60, text: 35 };
const LIKENESS = { same: 1, form: 0.9, prefix: 0.7, typo: 0.7, inside: 0.5 };

/** A word this long also counts inside another, as in `thisoldhouse`. */
export const INSIDE_FROM_LENGTH = 4;
/** A shorter prefix matches so many words of a text that it is useless. Two Korean syllables make a word. */
const isTextPrefix = (word: string): boolean =>
  word.length >= 3 || UNSPACED.test(word) || /[가-힣]{2}/.test(word);

export interface WordHits {
  /** By page id; 0 where the page lacks the word. */
  weights: Uint8Array;
  /** 1 where the best hit is in the text. */
  inText: Uint8Array;
  /** How many pages have it. */
  pages: number;
  /** The other words that matched. */
  forms: Set<string>;
  /** About how many titles and addresses, and how many texts, have the word as it was typed. */
  literal: { titles: number; texts: number };
}

/** `whole` takes no prefixes and no parts of words, and `forgiving` also words that are one edit away. */
export type Strictness = 'whole' | 'usual' | 'forgiving';

/** Finds a word as it is spelled: at the start of a word or, with `isInside`, anywhere. */
const literalFinder =
  (word: string, isInside: boolean): Finder =>
  (lines, from) => {
    let at = lines.indexOf(word, from);
    while (at > 0 && !isInside && continuesWord(lines.charCodeAt(at - 1)))
      at = lines.indexOf(word, at + 1);
    return at;
  };

export function findWord(
  blocks: readonly SearchBlock[],
  size: number,
  word: string,
  strictness: Strictness,
): WordHits {
  const hits: WordHits = {
    weights: new Uint8Array(size),
    inText: new Uint8Array(size),
    pages: 0,
    forms: new Set(),
    literal: { titles: 0, texts: 0 },
  };
  const { weights, inText, literal } = hits;
  const { root, isForm } = formsOf(word);
  const [isWhole, isForgiving] = [strictness === 'whole', strictness === 'forgiving'];
  const isInside = UNSPACED.test(word) || (!isWhole && word.length >= INSIDE_FROM_LENGTH);
  const insideLikeness = UNSPACED.test(word) ? LIKENESS.same : LIKENESS.inside;

  const known = new Map([[word, LIKENESS.same]]);
  const likenessOf = (found: string): number => {
    let likeness = known.get(found);
    if (likeness !== undefined) return likeness;
    if (found.startsWith(root) && found.length <= word.length + 5 && isForm(found))
      likeness = LIKENESS.form;
    else if (isForgiving && isOneEditApart(word, found)) likeness = LIKENESS.typo;
    if (likeness) hits.forms.add(found);
    likeness ??= !isWhole && found.startsWith(word) ? LIKENESS.prefix : 0;
    known.set(found, likeness);
    return likeness;
  };

  const halves = halvesOf(word);
  const starts = [isInside ? wordPattern(root) : wordStartPattern(root), ...halves];
  const find = isForgiving
    ? patternFinder(new RegExp(starts.join('|'), 'g'))
    : literalFinder(root, isInside);
  const hasHalf = (chunk: string): boolean =>
    chunk.includes(root) || halves.some((half) => chunk.includes(half));

  // A first letter or two begin a word of nearly every page, so the rest of that word is not read.
  const isStart = !isWhole && !isTextPrefix(word);
  const findStartInTitles = (block: SearchBlock): void =>
    forEachMatch(block, find, (id, isTitle, at) => {
      const likeness = endsWord(block.lines, at + root.length) ? LIKENESS.same : LIKENESS.prefix;
      weights[id] = (isTitle ? FIELDS.title : FIELDS.address) * likeness;
      return true;
    });

  const findInTitles = (block: SearchBlock): void => {
    const { lines } = block;
    forEachMatch(block, find, (id, isTitle, at) => {
      const found = wordAround(lines, at);
      const isLiteral = lines.startsWith(word, at);
      if (isLiteral) literal.titles++;
      const inside = isInside && isLiteral ? insideLikeness : 0;
      const weight =
        (isTitle ? FIELDS.title : FIELDS.address) * Math.max(likenessOf(found), inside);
      weights[id] = Math.max(weights[id]!, weight);
      return weights[id] >= FIELDS.address;
    });
  };

  /** `first` is the first page id of the segment's block. */
  const findInTexts = (segment: WordSegment, first: number): void => {
    const take = (found: string, start: number, end: number): void => {
      const likeness = likenessOf(found);
      if (likeness === 0 || (likeness < LIKENESS.form && !isTextPrefix(word))) return;
      if (found.startsWith(word)) literal.texts += end - start;
      const weight = Math.floor(FIELDS.text * likeness);
      for (let at = start; at < end; at++) {
        const id = first + segment.postings[at]!;
        if (weight <= weights[id]!) continue;
        weights[id] = weight;
        inText[id] = 1;
      }
    };
    // Searching every word of every text for a typo would be slow, so the first letter must be right.
    if (isForgiving) forEachWord(segment, word.charAt(0), take, hasHalf);
    else if (isTextPrefix(word)) forEachWord(segment, root, take);
    // The word itself sorts before all that begin with it.
    else forEachWord(segment, word, take, (chunk) => chunk < `${word}!`);
  };

  for (const block of blocks) {
    (isStart ? findStartInTitles : findInTitles)(block);
    for (const segment of block.words) findInTexts(segment, blockOf(block.ids[0]!) * BLOCK_SIZE);
  }
  for (let id = 0; id < size; id++) if (weights[id]) hits.pages++;
  return hits;
}
