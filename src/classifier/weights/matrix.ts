import type { Bag } from '../features/bag';
import type { Tensors } from './safetensors';
import { joined, lengthOf } from './vectors';

/** An int8 matrix with a scale for each row. Only the rows in use are ever widened to floats. */
export class Matrix {
  readonly values: Int8Array;
  readonly scales: Float32Array;
  readonly rows: number;
  readonly columns: number;
  /** Doubles, since rounding each partial sum to a float takes longer than adding to it. */
  protected readonly sum: Float64Array;

  constructor(tensors: Tensors, name: string, valuesPerByte = 1) {
    this.values = tensors.array(name, 'I8');
    this.scales = tensors.array(`${name}.scales`, 'F32');
    this.rows = this.scales.length;
    this.columns = ((this.values.length * valuesPerByte) / this.rows) | 0;
    this.sum = new Float64Array(this.columns);
  }

  /** Writes a row into `floats`, from place `start`. */
  copyRow(row: number, floats: Float32Array, start: number): void {
    const { values, columns } = this;
    const scale = this.scales[row]!;
    for (let i = 0, at = row * columns; i < columns; i++, at++)
      floats[start + i] = scale * values[at]!;
  }

  sumRows({ features: rows, weights }: Pick<Bag, 'features' | 'weights'>): Float32Array {
    const { scales } = this;
    const last = rows.length - 1;
    this.sum.fill(0);
    // Four at a time, which are then fetched from memory together. Past the end they weigh nothing.
    for (let i = 0; i <= last; i += 4) {
      const a = rows[i]!;
      const b = rows[Math.min(i + 1, last)]!;
      const c = rows[Math.min(i + 2, last)]!;
      const d = rows[Math.min(i + 3, last)]!;
      FACTORS[0] = weights[i]! * scales[a]!;
      FACTORS[1] = i + 1 > last ? 0 : weights[i + 1]! * scales[b]!;
      FACTORS[2] = i + 2 > last ? 0 : weights[i + 2]! * scales[c]!;
      FACTORS[3] = i + 3 > last ? 0 : weights[i + 3]! * scales[d]!;
      this.addFour(a, b, c, d);
    }
    return joined(this.sum);
  }

  /** Each hash picks a row by its remainder, and the weights are scaled to unit length. */
  sumHashed({ features, weights }: Bag): Float32Array {
    const rows: number[] = [];
    for (let i = 0; i < features.length; i++) rows.push(((features[i]! >>> 0) % this.rows) | 0);
    const [sum, length] = [this.sumRows({ features: rows, weights }), lengthOf(weights) || 1];
    for (let i = 0; i < sum.length; i++) sum[i]! /= length;
    return sum;
  }

  dotRow(row: number, vector: Float32Array): number {
    const { values, columns } = this;
    let sum = 0;
    for (let i = 0, at = row * columns; i < columns; i++, at++) sum += vector[i]! * values[at]!;
    return sum * this.scales[row]!;
  }

  /** Adds these rows, times `FACTORS`, to `sum`. */
  protected addFour(a: number, b: number, c: number, d: number): void {
    const { values, columns, sum } = this;
    const p = FACTORS[0]!,
      q = FACTORS[1]!,
      r = FACTORS[2]!,
      s = FACTORS[3]!;
    a *= columns;
    b *= columns;
    c *= columns;
    d *= columns;
    for (let i = 0; i < columns; i++)
      sum[i]! +=
        p * values[a + i]! + q * values[b + i]! + (r * values[c + i]! + s * values[d + i]!);
  }
}

/** As arguments, each would be made an object. */
const FACTORS = new Float64Array(4);

/** The value of each half of a byte: n stands for n + 0.5. */
const HALVES = Float64Array.from({ length: 16 }, (_, n) => ((n << 28) >> 28) + 0.5);
const low = (byte: number): number => HALVES[byte & 15]!;
const high = (byte: number): number => HALVES[(byte >> 4) & 15]!;

/** Two values in each byte, the first in its low half. */
export class Int4Matrix extends Matrix {
  constructor(tensors: Tensors, name: string) {
    super(tensors, name, 2);
  }

  override copyRow(row: number, floats: Float32Array, start: number): void {
    const { values, columns } = this;
    const scale = this.scales[row]!;
    for (let i = 0, at = (row * columns) >> 1; i < columns; i += 2, at++) {
      floats[start + i] = scale * low(values[at]!);
      floats[start + i + 1] = scale * high(values[at]!);
    }
  }

  override dotRow(row: number, vector: Float32Array): number {
    const { values, columns } = this;
    let sum = 0;
    for (let i = 0, at = (row * columns) >> 1; i < columns; i += 2, at++)
      sum += vector[i]! * low(values[at]!) + vector[i + 1]! * high(values[at]!);
    return sum * this.scales[row]!;
  }

  protected override addFour(a: number, b: number, c: number, d: number): void {
    const { values, sum } = this;
    const bytes = this.columns >> 1;
    const p = FACTORS[0]!,
      q = FACTORS[1]!,
      r = FACTORS[2]!,
      s = FACTORS[3]!;
    a *= bytes;
    b *= bytes;
    c *= bytes;
    d *= bytes;
    for (let i = 0; i < bytes; i++) {
      const w = values[a + i]!,
        x = values[b + i]!,
        y = values[c + i]!,
        z = values[d + i]!;
      sum[2 * i]! += p * low(w) + q * low(x) + (r * low(y) + s * low(z));
      sum[2 * i + 1]! += p * high(w) + q * high(x) + (r * high(y) + s * high(z));
    }
  }
}
