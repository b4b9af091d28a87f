// Products of a vector and a matrix of floats. A row's `bytes` are a whole number of vectors.
import { V } from './vectors';

/** The dot product of each row with the input. */
export function dotRows(matrix: usize, rows: usize, bytes: usize, input: usize, to: usize): void {
  for (let row: usize = 0; row < rows; row++, matrix += bytes) {
    let sums = f32x4.splat(0);
    for (let at: usize = 0; at < bytes; at += V) {
      sums = f32x4.add(sums, f32x4.mul(v128.load(matrix + at), v128.load(input + at)));
    }
    sums = f32x4.add(sums, v128.shuffle<f32>(sums, sums, 2, 3, 0, 1));
    store<f32>(to + row * 4, f32x4.extract_lane(sums, 0) + f32x4.extract_lane(sums, 1));
  }
}

/** The sum of the rows, each times its weight in the input. */
export function sumRows(matrix: usize, rows: usize, bytes: usize, input: usize, to: usize): void {
  memory.fill(to, 0, bytes);
  for (let row: usize = 0; row < rows; row++, matrix += bytes) {
    if (load<f32>(input + row * 4) == 0) continue;
    const weight = v128.load32_splat(input + row * 4);
    for (let at: usize = 0; at < bytes; at += V) {
      v128.store(to + at, f32x4.add(v128.load(to + at), f32x4.mul(v128.load(matrix + at), weight)));
    }
  }
}
