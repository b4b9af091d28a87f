// Scores pages against the words of a query: each word's rarity times how well the page has it.
import { LRUCache } from 'lru-cache';
import { searchFold } from '../core/search-words';
import { wordPattern } from '../core/words';
import { offsetInBlock } from '../store/blocks';
import type { WordQuery } from './query';
import { forEachMatch, patternFinder, type SearchBlock } from './search-block';
import { mayBeMistyped } from './word-forms';
import { FIELDS, findWord, type Strictness, type WordHits } from './word-hits';

export interface WordMatches {
  /** By page id: 1 where the title has every word, and less for less. Set for partial matches too. */
  scores: Float32Array;
  /** 1 where the page matches the whole query. */
  matched: Uint8Array;
  /** 1 where a word was found only in the text. */
  inText: Uint8Array;
  /** For each word, the others that it matched. */
  forms: string[][];
}

/** Enough for the words of the queries that were typed last. */
const WORDS_CACHED = 48;
/** A word that only so few texts have is likely a typo there too. */
const RARE_PAGES = 2;
const MOST_FORMS = 24;
/** Of two titles that have the words, the shorter is the likelier. */
const TITLE_SHARE_BONUS = 0.2;
/** As in BM25, a word counts for less in a text that has more than the usual number of words. */
const LENGTH = { usualWords: 400, weight: 0.5, least: 0.75 };

/** Finds a phrase in folded text, whatever stands between its words. */
export function phrasePattern(phrase: string): RegExp {
  const runs = searchFold(phrase).match(/[\p{L}\p{N}\p{M}+#]+/gu) ?? [];
  const [start, end] = ['(?<![a-z0-9\\u00c0-\\u1fff])', '(?![a-z0-9\\u00c0-\\u1fff])'];
  return new RegExp(start + runs.map(wordPattern).join('[^\\p{L}\\p{N}\\n]+') + end, 'gu');
}

/** Searches one set of blocks. It remembers each word's hits, so a keystroke looks up only the last word. */
export class Matcher {
  private readonly size: number;
  private readonly pages: number;
  private readonly titleLengths: Uint16Array;
  /** By page id: what a word in its text is multiplied by. */
  private readonly textWeights: Float32Array;
  private readonly cache = new LRUCache<string, WordHits>({ max: WORDS_CACHED });

  constructor(private readonly blocks: readonly SearchBlock[]) {
    this.size = blocks.reduce((most, { ids }) => Math.max(most, ...ids), 0) + 1;
    this.pages = blocks.reduce((sum, { ids }) => sum + ids.length, 0);
    this.titleLengths = new Uint16Array(this.size);
    this.textWeights = new Float32Array(this.size);
    for (const { ids, ends, wordCounts } of blocks) {
      ids.forEach((id, row) => {
        this.titleLengths[id] = ends[2 * row]! - (ends[2 * row - 1] ?? 0);
        const length = wordCounts[offsetInBlock(id)]! / LENGTH.usualWords;
        this.textWeights[id] = 1 / Math.max(LENGTH.least, 1 + LENGTH.weight * (length - 1));
      });
    }
  }

  /** A page with a phrase's words counts as matched: see `inTitles`. */
  match(query: WordQuery): WordMatches {
    const quoted = searchFold(query.phrases.join(' '));
    const hitsOf = (word: string, forgives: (hits: WordHits) => boolean): WordHits => {
      if (quoted.includes(word)) return this.find(word, 'whole');
      const hits = this.find(word, 'usual');
      return mayBeMistyped(word) && forgives(hits) ? this.find(word, 'forgiving') : hits;
    };
    const found = this.combine(
      query,
      query.words.map((word) => hitsOf(word, isOnlyInFewTexts)),
    );
    if (found.matched.includes(1) || !query.words.some(mayBeMistyped)) return found;
    // A typo can be a word of its own.
    const forgiven = this.combine(
      query,
      query.words.map((word) => hitsOf(word, () => true)),
    );
    return forgiven.matched.includes(1) ? forgiven : found;
  }

  /** The pages whose title, address or keywords hold a phrase. */
  inTitles(phrase: RegExp): Set<number> {
    const ids = new Set<number>();
    for (const block of this.blocks)
      forEachMatch(block, patternFinder(phrase), (id) => Boolean(ids.add(id)));
    return ids;
  }

  private find(word: string, strictness: Strictness): WordHits {
    const key = `${strictness} ${word}`;
    const hits = this.cache.get(key) ?? findWord(this.blocks, this.size, word, strictness);
    this.cache.set(key, hits);
    return hits;
  }

  private combine({ words, excluded }: WordQuery, all: WordHits[]): WordMatches {
    const { size, textWeights, titleLengths } = this;
    const [scores, inText] = [new Float32Array(size), new Uint8Array(size)];
    // A query of only punctuation must not select every page for deletion.
    const matched = new Uint8Array(size).fill(Number(words.length + excluded.length > 0));
    const idfs = all.map(({ pages }) => Math.log(1 + this.pages / (1 + pages)));
    const total = idfs.reduce((a, b) => a + b, 0);

    for (const [index, { weights, inText: isInText }] of all.entries()) {
      const share = idfs[index]! / total / FIELDS.title;
      const { length } = words[index]!;
      for (let id = 0; id < size; id++) {
        const weight = weights[id]!;
        if (weight === 0) matched[id] = 0;
        else if (isInText[id]) {
          scores[id]! += weight * share * textWeights[id]!;
          inText[id] = 1;
        } else {
          const titleShare =
            weight > FIELDS.address ? length / Math.max(length, titleLengths[id]!) : 0;
          scores[id]! += weight * share + TITLE_SHARE_BONUS * titleShare;
        }
      }
    }
    for (const unwanted of excluded) {
      const hits = unwanted.map((word) => this.find(word, 'whole').weights);
      for (let id = 0; id < size; id++)
        if (hits.every((weights) => weights[id])) matched[id] = scores[id] = 0;
    }
    return {
      scores,
      matched,
      inText,
      forms: all.map(({ forms }) => [...forms].slice(0, MOST_FORMS)),
    };
  }
}

const isOnlyInFewTexts = ({ literal }: WordHits): boolean =>
  literal.titles === 0 && literal.texts <= RARE_PAGES;
