import type { Bag } from '../features/bag';
import type { Tensors } from './safetensors';

const KEY_BITS = 12;
const KEYS = 2 ** KEY_BITS;
const BUCKETS = 2 ** 16;

/**
 * A pruned matrix whose rows are found by the low 28 bits of a hash. The upper 16 of those choose a
 * bucket. Each weight in it takes 32 bits: the other 12, its column in 8, and its value in 12.
 */
export class SparseMatrix {
  /** Sorted within each bucket. */
  private readonly entries: Int32Array;
  private readonly starts: Int32Array;
  private readonly scale: number;

  constructor(tensors: Tensors, name: string) {
    this.entries = signed(tensors.array(`${name}.entries`, 'U32'));
    this.starts = signed(tensors.array(`${name}.starts`, 'U32'));
    this.scale = tensors.array(`${name}.scale`, 'F32')[0]!;
  }

  addRows(sum: Float64Array, { features, weights }: Bag): void {
    const { entries, starts } = this;
    const [firsts, widest] = this.bucketsOf(features);
    // The table is far larger than the processor's cache. The binary searches take each step
    // together, with no branch on what they find, so that their reads from memory overlap.
    for (let step = 1 << (31 - Math.clz32(widest | 1)); step > 0; step >>= 1) {
      for (let i = 0; i < features.length; i++) {
        const end = starts[bucketOf(features[i]!) + 1]!;
        const next = firsts[i]! + step;
        const isInside = (next - end - 1) >> 31;
        const isBefore = ((entries[(next - 1) & isInside]! >>> 20) - keyOf(features[i]!)) >> 31;
        firsts[i]! += step & isInside & isBefore;
      }
    }
    for (let i = 0; i < features.length; i++) {
      const key = keyOf(features[i]!);
      const end = starts[bucketOf(features[i]!) + 1]!;
      const scale = weights[i]! * this.scale;
      for (let at = firsts[i]!; at < end; at++) {
        const entry = entries[at]!;
        if (entry >>> 20 !== key) break;
        sum[(entry >> 12) & 0xff]! += scale * valueOf(entry);
      }
    }
  }

  /** Where each hash's bucket begins, and a number with as many bits as the longest has entries. */
  private bucketsOf(hashes: number[]): [firsts: number[], widest: number] {
    const firsts: number[] = [];
    let widest = 0;
    for (const hash of hashes) {
      const start = this.starts[bucketOf(hash)]!;
      firsts.push(start);
      widest |= this.starts[bucketOf(hash) + 1]! - start;
    }
    return [firsts, widest];
  }

  valueAt(hash: number, column: number): number {
    const at = this.seek(hash, column);
    const isThere =
      at < this.starts[bucketOf(hash) + 1]! &&
      this.entries[at]! >>> 12 === ((keyOf(hash) << 8) | column);
    return isThere ? this.scale * valueOf(this.entries[at]!) : 0;
  }

  /** The first entry of the hash's bucket that is not before this row and column. */
  private seek(hash: number, column: number): number {
    const wanted = (keyOf(hash) << 8) | column;
    let low = this.starts[bucketOf(hash)]!;
    let high = this.starts[bucketOf(hash) + 1]!;
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (this.entries[middle]! >>> 12 < wanted) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}

const bucketOf = (hash: number): number => (hash >>> KEY_BITS) & (BUCKETS - 1);
const keyOf = (hash: number): number => hash & (KEYS - 1);
const valueOf = (entry: number): number => (entry << 20) >> 20;
/** Engines keep a signed 32-bit number in a register, and may make a double of an unsigned one. */
const signed = ({ buffer, byteOffset, length }: Uint32Array): Int32Array =>
  new Int32Array(buffer, byteOffset, length);
