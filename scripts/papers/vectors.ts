import { lengthOf } from '../../src/classifier/weights/vectors';

/** 0 where either vector is all zeros. */
export function cosine(a: Float32Array, b: Float32Array): number {
  let dot = 0;
  for (let i = 0; i < a.length; i++) dot += a[i]! * b[i]!;
  return dot && dot / lengthOf(a) / lengthOf(b);
}
