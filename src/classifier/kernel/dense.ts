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
    sumRows: (weights) => matrix.sumRows({ features: [...weights.keys()], weights: [...weights] }),
  };
}

/** The weights stay int8, so that all the matrices fit in the processor's cache. */
function simdDense(workspace: Workspace, matrix: Matrix): Dense {
  const { assembly } = workspace;
  const { rows, columns } = matrix;
  const [height, width] = [roundUp(rows, 4), roundUp(columns, 8)];
  const [values, scales] = [workspace.reserve(height * width), workspace.reserve(height * 4)];
  // Each has an input of its own, so that the padding stays zero.
  const [vector, weights] = [workspace.reserve(width * 4), workspace.reserve(rows * 4)];
  const [rounded, scale] = [workspace.reserve(width * 2), workspace.reserve(4)];
  const output = workspace.reserve(Math.max(height, width) * 4);
  const padded = new Int8Array(assembly.memory.buffer, values);
  for (let row = 0; row < rows; row++) {
    padded.set(matrix.values.subarray(row * columns, (row + 1) * columns), row * width);
  }
  workspace.write(scales, matrix.scales);
  return {
    dotRows(input) {
      workspace.write(vector, input);
      assembly.quantise(vector, rounded, scale, 1, width);
      assembly.dotRows(values, scales, rows, width, rounded, scale, output);
      return workspace.read(output, rows);
    },
    sumRows(input) {
      workspace.write(weights, input);
      assembly.sumRows(values, scales, rows, width, weights, output);
      return workspace.read(output, columns);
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
