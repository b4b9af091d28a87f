import { fold } from '../../core/words';
import type { Tensors } from '../weights/safetensors';
import { extendHash, hashOf, hashOfPart } from './hash';
import { HashIndex } from './hash-index';
import { isOpaque, isUnspaced } from './words';

/** Marks an entry that is a whole word or the start of one, as in SentencePiece. */
export const WORD_START = '▁';
/** Marks the English sense of a word that other languages use more: `die`, `pour`, `war`. */
export const ENGLISH_SENSE = '=';

/** Costs are kept as whole numbers of these parts of a nat. */
export const COST_STEPS = 5;

const STARTING = hashOf(WORD_START);
const CONTINUING = hashOf('');
const ENGLISH = hashOf(ENGLISH_SENSE);
const LONGEST_ENTRY = 18;
const UNKNOWN_LETTER_COST = 20 * COST_STEPS;
/** A word of this length may also stand inside a compound: `zinsen` in `hypothekenzinsen`. */
const SHORTEST_PART = 4;
const STEM_LENGTH = 5;
const [STEM, ROW] = [hashOf('stem '), hashOf('row ')];
/** Most of a page's words were on an earlier page. So many are kept, as English and as other words. */
const CACHED_WORDS = 10_000;
/** V8 keeps a longer word as a slice of its text, which the cache would then hold on to. */
const LONGEST_CACHED = 12;

export interface Token {
  word: string;
  /** The lexicon's rows for the word or its pieces; none for a word that it can't read. */
  rows: number[];
  /** A number, hash or id. */
  isOpaque: boolean;
  /** A hash, which its translations share. */
  sense: number;
  /** A hash of its first letters. Null for a word that is too short, or opaque. */
  stem: number | null;
}

/**
 * English words, names, the pieces that spell other languages, and those languages' common words.
 * A word with an English translation shares its row, and so all that was learned of it.
 */
export class Lexicon {
  private readonly index: HashIndex;
  private readonly cached = { english: new Map<string, Token>(), other: new Map<string, Token>() };

  constructor(
    hashes: Uint32Array,
    /** Each entry's negative log probability. */
    private readonly costs: Int8Array,
    private readonly rows: Uint32Array,
  ) {
    this.index = new HashIndex(hashes);
  }

  static from(tensors: Tensors): Lexicon {
    const hashes = tensors.array('hashes', 'U32');
    return new Lexicon(hashes, tensors.array('costs', 'I8'), tensors.array('rows', 'U32'));
  }

  tokens(words: string[], english: boolean): Token[] {
    // Once compiled, `map` makes another kind of array, and V8 would compile all that reads it again.
    const tokens: Token[] = [];
    const cached = english ? this.cached.english : this.cached.other;
    if (cached.size > CACHED_WORDS) cached.clear();
    for (const word of words) {
      let token = cached.get(word);
      if (!token) {
        token = this.tokenOf(word, english);
        if (word.length <= LONGEST_CACHED) cached.set(word, token);
      }
      tokens.push(token);
    }
    return tokens;
  }

  rowOf(word: string, english: boolean): number | undefined {
    const sense = english ? this.index.rowOf(hashOf(word, ENGLISH)) : undefined;
    const entry = sense ?? this.index.rowOf(hashOf(word, STARTING));
    return entry === undefined ? undefined : this.rows[entry];
  }

  private tokenOf(word: string, english: boolean): Token {
    const opaque = isOpaque(word);
    const rows = this.rowsOf(word, opaque, english);
    const spelling = opaque ? '0'.repeat(Math.min(word.length, 7)) : word;
    const hasStem = !opaque && (word.length >= STEM_LENGTH || word > 'z');
    return {
      word,
      rows,
      isOpaque: opaque,
      sense: rows.length === 1 ? extendHash(ROW, rows[0]!) : hashOf(spelling),
      stem: hasStem ? hashOfPart(word, 0, Math.min(word.length, STEM_LENGTH), STEM) : null,
    };
  }

  private rowsOf(word: string, opaque: boolean, english: boolean): number[] {
    if (isUnspaced(word)) return this.split(word, CONTINUING);
    if (opaque) return [];
    const whole = this.rowOf(word, english) ?? this.rowOf(fold(word), english);
    return whole === undefined ? this.split(word, STARTING) : [whole];
  }

  /** The rows of the likeliest entries that spell a word, by Viterbi's algorithm. */
  private split(word: string, firstMark: number): number[] {
    const best = new Array<number>(word.length + 1).fill(Infinity);
    const steps: { start: number; entry: number | undefined }[] = [];
    best[0] = 0;
    for (let start = 0; start < word.length; start++) {
      let piece = start === 0 ? firstMark : CONTINUING;
      let part = STARTING;
      for (let end = start + 1; end <= Math.min(word.length, start + LONGEST_ENTRY); end++) {
        piece = extendHash(piece, word.charCodeAt(end - 1));
        part = extendHash(part, word.charCodeAt(end - 1));
        const entry =
          (end - start >= SHORTEST_PART ? this.index.rowOf(part) : undefined) ??
          this.index.rowOf(piece);
        if (entry === undefined && end > start + 1) continue;
        const cost =
          best[start]! + (entry === undefined ? UNKNOWN_LETTER_COST : this.costs[entry]!);
        if (cost >= best[end]!) continue;
        best[end] = cost;
        steps[end] = { start, entry };
      }
    }
    const rows: number[] = [];
    for (let end = word.length; end > 0; end = steps[end]!.start) {
      const { entry } = steps[end]!;
      if (entry !== undefined) rows.push(this.rows[entry]!);
    }
    return rows.reverse();
  }
}
