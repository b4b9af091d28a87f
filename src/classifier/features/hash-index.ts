const BUCKETS = 2 ** 16;

/** Finds a hash's place in a sorted list of them. */
export class HashIndex {
  /** Where the hashes that share their top 16 bits begin. */
  private readonly starts = new Uint32Array(BUCKETS + 1);

  constructor(private readonly hashes: Uint32Array) {
    for (let row = 0; row < hashes.length; row++) this.starts[(hashes[row]! >>> 16) + 1]!++;
    for (let i = 0; i < BUCKETS; i++) this.starts[i + 1]! += this.starts[i]!;
  }

  rowOf(hash: number): number | undefined {
    const bucket = hash >>> 16;
    for (let row = this.starts[bucket]!; row < this.starts[bucket + 1]!; row++) {
      if (this.hashes[row] === hash) return row;
    }
    return undefined;
  }
}
