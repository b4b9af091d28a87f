import type { BiLstmWeights, Int8Matrix, LstmWeights } from '../../../src/classifier/kernel/lstm';
import { columnsOf } from '../../../src/classifier/kernel/weights';

export const STEPS = 200;
export const WIDTH = 100;

/** Evenly spread between -1 and 1, and the same wherever they are made. */
const numbers = (length: number, seed: number): Float32Array =>
  Float32Array.from({ length }, (_, i) => (Math.sin(i + seed * 1e6) * 1e4) % 1);

const matrix = (rows: number, columns: number, seed: number): Int8Matrix => ({
  values: Int8Array.from(numbers(rows * columns, seed), (value) => value * 127),
  scales: new Float32Array(rows).fill(1 / 127 / Math.sqrt(columns)),
});

function layer(inputs: number, size: number): BiLstmWeights {
  const direction = (seed: number): LstmWeights => ({
    input: matrix(4 * size, inputs, seed),
    hidden: matrix(4 * size, size, seed + 1),
    bias: numbers(4 * size, seed + 2),
  });
  return { forward: direction(size), backward: direction(size + 3) };
}

/** The text model's shape. No runtime's time depends on the values. */
export const LAYERS = [layer(WIDTH, 64), layer(128, 32)];
export const INPUT = numbers(STEPS * WIDTH, 0);

export const dequantised = (weights: Int8Matrix): Float32Array =>
  Float32Array.from(
    weights.values,
    (value, i) => value * weights.scales[Math.floor(i / columnsOf(weights))]!,
  );
