import { VECTOR_SIZE } from '../classifier/verdict';

/** The length of a page's vector. */
const LENGTH = 127;

/** The cosine of two vectors that have the length of a page's. */
export function likeness(a: Int8Array, b: Int8Array): number {
  let sum = 0;
  for (let index = 0; index < VECTOR_SIZE; index++) sum += (a[index] ?? 0) * (b[index] ?? 0);
  return sum / (LENGTH * LENGTH);
}

/** The direction of a weighted sum, in the form of a page's vector. */
export function blend(parts: [weight: number, vector: Int8Array][]): Int8Array {
  const sum = new Float64Array(VECTOR_SIZE);
  for (const [weight, vector] of parts) {
    vector.forEach((value, index) => (sum[index] = (sum[index] ?? 0) + weight * value));
  }
  const length = Math.hypot(...sum) || 1;
  return Int8Array.from(sum, (value) => Math.round((value * LENGTH) / length));
}
