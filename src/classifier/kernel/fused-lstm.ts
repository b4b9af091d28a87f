import { columnsOf, type BiLstmWeights, type Int8Matrix, type LstmWeights } from './weights';
import { roundUp, Workspace } from './workspace';

/** The addresses of a packed matrix. */
interface Packed {
  weights: number;
  scales: number;
}

const MAX_WIDTH = 1_024;

/** A bidirectional layer with its weights packed in a WebAssembly memory of its own. */
export class FusedBiLstm extends Workspace {
  private readonly size: number;
  private readonly inputs: number;
  /** `inputs`, padded to whole vectors. */
  private readonly width: number;
  private readonly directions: { input: Packed; hidden: Packed; bias: number }[];
  private readonly weightsEnd: number;

  constructor(module: WebAssembly.Module, { forward, backward }: BiLstmWeights) {
    super(module);
    this.size = columnsOf(forward.hidden);
    this.inputs = columnsOf(forward.input);
    this.width = roundUp(this.inputs, 4);
    if (this.size % 4 !== 0 || Math.max(this.size, this.width) > MAX_WIDTH) {
      throw new Error(`An LSTM needs a multiple of 4 units, and at most ${MAX_WIDTH} inputs`);
    }
    this.directions = [forward, backward].map(({ input, hidden, bias }: LstmWeights) => ({
      input: this.packMatrix(input),
      hidden: this.packMatrix(hidden),
      bias: this.packRows(bias),
    }));
    this.weightsEnd = this.free;
  }

  /** Takes [steps, in] and gives [steps, 2H], as a view that the next call overwrites. */
  run(values: Float32Array, steps: number): Float32Array {
    const { assembly, size, inputs, width } = this;
    const rows = roundUp(steps, 2);
    const blocks = size / 4;
    this.free = this.weightsEnd;
    const floats = this.reserve(rows * width * 4);
    const rounded = this.reserve(rows * width * 2);
    const rowScales = this.reserve(rows * 4);
    const gates = this.reserve(rows * size * 16);
    const state = this.reserve(size * 2);
    const cells = this.reserve(size * 4);
    const output = this.reserve(steps * size * 8);

    const padded = new Float32Array(assembly.memory.buffer, floats, rows * width).fill(0);
    for (let row = 0; row < steps; row++) {
      padded.set(values.subarray(row * inputs, (row + 1) * inputs), row * width);
    }
    assembly.quantise(floats, rounded, rowScales, rows, width);
    for (const [backward, { input, hidden, bias }] of this.directions.entries()) {
      assembly.project(
        rounded,
        rowScales,
        rows,
        width,
        input.weights,
        input.scales,
        bias,
        blocks,
        gates,
      );
      assembly.recur(
        gates,
        steps,
        backward,
        hidden.weights,
        hidden.scales,
        blocks,
        state,
        cells,
        output,
      );
    }
    return new Float32Array(assembly.memory.buffer, output, steps * size * 2);
  }

  /** PyTorch's row for a place in the kernel's order: block, then gate, then unit. */
  private rowAt(place: number): number {
    const [block, gate, unit] = [place >> 4, (place >> 2) & 3, place & 3];
    return gate * this.size + block * 4 + unit;
  }

  private packRows(values: Float32Array): number {
    const start = this.reserve(values.byteLength);
    const packed = values.map((_, place) => values[this.rowAt(place)]!);
    new Float32Array(this.assembly.memory.buffer, start).set(packed);
    return start;
  }

  private packMatrix(matrix: Int8Matrix): Packed {
    const rows = matrix.scales.length;
    const columns = columnsOf(matrix);
    const width = roundUp(columns, 4);
    const weights = this.reserve(rows * width * 2);
    const packed = new Int16Array(this.assembly.memory.buffer, weights);
    for (let place = 0; place < rows; place++) {
      const from = this.rowAt(place) * columns;
      const to = (place >> 4) * 16 * width + (place & 15) * 2;
      for (let column = 0; column < columns; column++) {
        packed[to + (column >> 1) * 32 + (column & 1)] = matrix.values[from + column]!;
      }
    }
    return { weights, scales: this.packRows(matrix.scales) };
  }
}
