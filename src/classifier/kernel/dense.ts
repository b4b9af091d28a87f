import type { Matrix } from '../weights/matrix';
import { roundUp, Workspace } from './workspace';

/** A small matrix, every row of which is used for every page. */
export interface Dense {
  /** The dot product of each row with a vector. */
  dotRows(vector: Float32Array): Float32Array;
  /** The sum of the rows, each times its weight. */
  sumRows(weights: Float32Array): Float32Array;
}

export function plainDense(matrix: Matrix): Dense {
  return {
    dotRows: (vector) => matrix.scales.map((_, row) => matrix.dotRow(row, vector)),
    sumRows: (weights) => matrix.sumRows(weights.entries()),
  };
}

function simdDense(workspace: Workspace, { values, scales, rows, columns }: Matrix): Dense {
  const { assembly } = workspace;
  const width = roundUp(columns, 4);
  const floats = (at: number, length: number): Float32Array =>
    new Float32Array(assembly.memory.buffer, at, length);
  const matrix = workspace.reserve(rows * width * 4);
  // Each has an input of its own, so that the padding stays zero.
  const [vector, weights] = [workspace.reserve(width * 4), workspace.reserve(rows * 4)];
  const output = workspace.reserve(Math.max(rows, width) * 4);
  const packed = floats(matrix, rows * width);
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) {
      packed[row * width + column] = values[row * columns + column]! * scales[row]!;
    }
  }
  return {
    dotRows(input) {
      floats(vector, columns).set(input);
      assembly.dotRows(matrix, rows, width * 4, vector, output);
      return floats(output, rows).slice();
    },
    sumRows(input) {
      floats(weights, rows).set(input);
      assembly.sumRows(matrix, rows, width * 4, weights, output);
      return floats(output, columns).slice();
    },
  };
}

let workspace: Workspace | undefined;

/** Matrices that are made dense from now on use the compiled assembly/dense.ts. */
export function registerSimdDense(module: WebAssembly.Module): void {
  workspace = new Workspace(module);
}

export const dense = (matrix: Matrix): Dense =>
  workspace ? simdDense(workspace, matrix) : plainDense(matrix);
