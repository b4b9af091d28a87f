/** Bytes in a vector. */
export const V: usize = 16;

// V8 rebuilds a vector constant from two scalars at each use; a load from memory is cheaper.
const CONSTANTS = memory.data<f32>([
  4.97, -4.97, 135135, 17325, 378, 62370, 3150, 28, 0.5, 12582912,
]);

function constant(index: usize): v128 {
  return v128.load32_splat(CONSTANTS + index * 4);
}

/** Lambert's continued fraction, cut where it reaches 1. Its error is under 0.0001. */
export function tanh(value: v128): v128 {
  const x = f32x4.pmax(f32x4.pmin(value, constant(0)), constant(1));
  const x2 = f32x4.mul(x, x);
  let above = f32x4.add(x2, constant(4));
  above = f32x4.add(f32x4.mul(above, x2), constant(3));
  above = f32x4.add(f32x4.mul(above, x2), constant(2));
  let below = f32x4.add(f32x4.mul(constant(7), x2), constant(6));
  below = f32x4.add(f32x4.mul(below, x2), constant(5));
  below = f32x4.add(f32x4.mul(below, x2), constant(2));
  return f32x4.div(f32x4.mul(above, x), below);
}

export function sigmoid(x: v128): v128 {
  const half = constant(8);
  return f32x4.add(f32x4.mul(tanh(f32x4.mul(x, half)), half), half);
}

/** Rounds four floats to i16. Adding 1.5 × 2²³ leaves the nearest integer in a float's low bits. */
export function storeRounded(to: usize, values: v128): void {
  const bits = f32x4.add(values, constant(9));
  v128.store64_lane(to, v128.shuffle<i16>(bits, bits, 0, 2, 4, 6, 0, 2, 4, 6), 0);
}

/** Adds to each of four sums its two weights times a pair of inputs. */
export function addProducts(sums: v128, weights: v128, pair: v128): v128 {
  return i32x4.add(sums, i32x4.dot_i16x8_s(weights, pair));
}

/** `base + sums × scale` */
export function rescale(base: v128, sums: v128, scale: v128): v128 {
  return f32x4.add(base, f32x4.mul(f32x4.convert_i32x4_s(sums), scale));
}
