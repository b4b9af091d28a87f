import { columnsOf, type Int8Matrix } from '../../../src/classifier/kernel/weights';

export const dequantised = (weights: Int8Matrix): Float32Array =>
  Float32Array.from(
    weights.values,
    (value, i) => value * weights.scales[Math.floor(i / columnsOf(weights))]!,
  );
