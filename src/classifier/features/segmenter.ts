import type { Tensors } from '../weights/safetensors';
import { extendHash, hashOf } from './hash';
import { HashIndex } from './hash-index';

const LONGEST_WORD = 16;
/** A gap is judged by the runs of letters that touch it, up to this many on a side. */
const CONTEXT = 4;
const WORD = hashOf('word ');

/** Is told each feature of a word or gap, as a place in the weights. */
export type Visit = (feature: number) => void;

/** Finds the words in a name that runs them together, by a semi-Markov conditional random field. */
export class Segmenter {
  private readonly index: HashIndex;

  constructor(
    /** The sorted hashes of a dictionary's words. */
    hashes: Uint32Array,
    /** Each of those words' negative log probability, rounded. */
    private readonly costs: Int8Array,
    private readonly weights: Int8Array | Float32Array,
  ) {
    this.index = new HashIndex(hashes);
  }

  static from(tensors: Tensors): Segmenter {
    const hashes = tensors.array('hashes', 'U32');
    return new Segmenter(hashes, tensors.array('costs', 'I8'), tensors.array('weights', 'I8'));
  }

  /** `thisoldhouse` gives this, old, house. An abbreviation comes apart into its letters. */
  split(joined: string): string[] {
    const best = new Float64Array(joined.length + 1).fill(-Infinity);
    const starts = new Uint16Array(joined.length + 1);
    best[0] = 0;
    let score = 0;
    const add: Visit = (feature) => (score += this.weights[feature]!);
    for (let start = 0; start < joined.length; start++) {
      score = best[start]!;
      this.visitGap(joined, start, add);
      const before = score;
      for (let end = start + 1; end <= lastEnd(joined, start); end++) {
        score = before;
        this.visitWord(joined, start, end, add);
        if (score <= best[end]!) continue;
        best[end] = score;
        starts[end] = start;
      }
    }
    const words: string[] = [];
    for (let end = joined.length; end > 0; end = starts[end]!) {
      words.push(joined.slice(starts[end], end));
    }
    return words.reverse();
  }

  visitGap(joined: string, at: number, visit: Visit): void {
    if (at === 0) return;
    for (let left = 0; left <= CONTEXT; left++) {
      let [letters, shape] = [extendHash(1, left), extendHash(2, left)];
      for (let i = at - left; i < at + CONTEXT; i++) {
        letters = extendHash(letters, joined.charCodeAt(i) || 0);
        shape = extendHash(shape, shapeOf(joined[i]));
        if (i < at - 1) continue;
        visit(this.placeOf(shape));
        if (i - at + left < CONTEXT + 1) visit(this.placeOf(letters));
      }
    }
  }

  visitWord(joined: string, start: number, end: number, visit: Visit): void {
    const word = joined.slice(start, end);
    const cost = this.costOf(word);
    const place = Number(start === 0) + 2 * Number(end === joined.length);
    const note = (kind: number, a: number, b: number): void =>
      visit(this.placeOf(extendHash(extendHash(extendHash(3, kind), a), b)));
    note(0, cost, word.length);
    note(1, cost, place);
    note(2, place, word.length);
    if (cost > 0) {
      visit(this.placeOf(hashOf(word, WORD)));
      note(3, cost, 0);
    } else {
      note(4, this.costOf(word.slice(0, -1)) >> 2, word.charCodeAt(word.length - 1));
      note(5, hashOf(word.slice(0, 2)), 0);
      note(6, hashOf(word.slice(-2)), 0);
    }
  }

  /** 0 for a word that the dictionary lacks. */
  private costOf(word: string): number {
    const row = this.index.rowOf(hashOf(word));
    return row === undefined ? 0 : this.costs[row]!;
  }

  private placeOf(hash: number): number {
    return hash % this.weights.length;
  }
}

/** Where the longest word that may begin at `start` ends. */
export function lastEnd(joined: string, start: number): number {
  return Math.min(joined.length, start + LONGEST_WORD);
}

/** Edge, digit, vowel or consonant. */
function shapeOf(letter: string | undefined): number {
  if (letter === undefined) return 0;
  if (letter <= '9') return 1;
  return 'aeiouy'.includes(letter) ? 2 : 3;
}
