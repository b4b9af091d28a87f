import { extendHash, hashOf } from './hash';
import { HashIndex } from './hash-index';
import { isOpaque, isUnspaced } from './words';

/** Marks an entry that is a whole word or the start of one, as in SentencePiece. */
export const WORD_START = '▁';
/** Marks the English sense of a word that other languages use more: `die`, `pour`, `war`. */
export const ENGLISH_SENSE = '=';

const STARTING = hashOf(WORD_START);
const CONTINUING = hashOf('');
const ENGLISH = hashOf(ENGLISH_SENSE);
const LONGEST_ENTRY = 18;
const UNKNOWN_LETTER_COST = 20;
const SHORTEST_COMPOUND = 6;

export interface Token {
  word: string;
  /** The lexicon's rows for the word or its pieces; none for a word that it can't read. */
  rows: number[];
}

/** English words, and the pieces that spell the words of other languages. */
export class Lexicon {
  private readonly index: HashIndex;

  constructor(
    hashes: Uint32Array,
    /** Each entry's negative log probability. */
    private readonly costs: Float32Array,
  ) {
    this.index = new HashIndex(hashes);
  }

  tokens(words: string[], english: boolean): Token[] {
    return words.flatMap((word) => {
      if (isUnspaced(word)) return this.split(word, CONTINUING, CONTINUING);
      if (isOpaque(word)) return { word, rows: [] };
      const whole = this.rowOf(word, english);
      if (whole !== undefined) return { word, rows: [whole] };
      return { word, rows: this.split(word, STARTING, CONTINUING).flatMap(({ rows }) => rows) };
    });
  }

  /** The words that an address runs together: `thisoldhouse` gives this, old, house. */
  segment(joined: string): string[] {
    const single = joined.length < SHORTEST_COMPOUND || isUnspaced(joined);
    if (single || this.rowOf(joined, true) !== undefined) return [joined];
    return this.split(joined, STARTING, STARTING).map(({ word }) => word);
  }

  rowOf(word: string, english: boolean): number | undefined {
    const sense = english ? this.index.rowOf(hashOf(word, ENGLISH)) : undefined;
    return sense ?? this.index.rowOf(hashOf(word, STARTING));
  }

  /** The likeliest entries that spell a word, by Viterbi's algorithm. */
  private split(word: string, firstMark: number, laterMark: number): Token[] {
    const best = new Array<number>(word.length + 1).fill(Infinity);
    const steps: { start: number; row: number | undefined }[] = [];
    best[0] = 0;
    for (let start = 0; start < word.length; start++) {
      let hash = start === 0 ? firstMark : laterMark;
      for (let end = start + 1; end <= Math.min(word.length, start + LONGEST_ENTRY); end++) {
        hash = extendHash(hash, word.charCodeAt(end - 1));
        const row = this.index.rowOf(hash);
        if (row === undefined && end > start + 1) continue;
        const cost = best[start]! + (row === undefined ? UNKNOWN_LETTER_COST : this.costs[row]!);
        if (cost >= best[end]!) continue;
        best[end] = cost;
        steps[end] = { start, row };
      }
    }
    const pieces: Token[] = [];
    for (let end = word.length; end > 0; end = steps[end]!.start) {
      const { start, row } = steps[end]!;
      pieces.push({ word: word.slice(start, end), rows: row === undefined ? [] : [row] });
    }
    return pieces.reverse();
  }
}
