import { columnsOf, type Int8Matrix, type Network, type TokenEmbedding } from './weights';
import { roundUp, Workspace } from './workspace';

/** The addresses of a packed matrix. */
interface Packed {
  weights: number;
  scales: number;
}

interface Layer {
  /** Of an input row. */
  width: number;
  /** The units of one direction. */
  size: number;
  /** `gates` has the input's share of the gates: a row for each token or step. */
  directions: { input: Packed; hidden: Packed; bias: number; gates: number }[];
}

const MAX_WIDTH = 1_024;
export const MAX_STEPS = 256;
/** The first layer's projection of so many tokens is kept. Two in three of a text's are among them. */
export const CACHED_TOKENS = 3_072;

/** PyTorch's row for a place in the kernel's order: block, then gate, then unit. */
function rowAt(place: number, rows: number): number {
  const [block, gate, unit] = [place >> 4, (place >> 2) & 3, place & 3];
  return (gate * rows) / 4 + block * 4 + unit;
}

/** Stacked bidirectional layers, with their weights packed in a WebAssembly memory of their own. */
export class FusedBiLstm extends Workspace {
  private readonly layers: Layer[];
  private readonly embedding: TokenEmbedding;
  /** Each token's row in the first layer's `gates`. */
  private readonly projected = new Map<number, number>();
  private readonly weightsEnd: number;

  constructor(module: WebAssembly.Module, { embedding, layers }: Network) {
    super(module);
    this.embedding = embedding;
    this.layers = layers.map(({ forward, backward }, depth) => {
      const [width, size] = [columnsOf(forward.input), columnsOf(forward.hidden)];
      if (size % 4 !== 0 || width % 4 !== 0 || Math.max(size, width) > MAX_WIDTH) {
        throw new Error(`An LSTM's units and inputs must be a multiple of 4, up to ${MAX_WIDTH}`);
      }
      // Rows are projected in pairs. What a spare one gives is never read.
      const rows = (depth === 0 ? CACHED_TOKENS : MAX_STEPS) + 1;
      const directions = [forward, backward].map(({ input, hidden, bias }) => ({
        input: this.packMatrix(input),
        hidden: this.packMatrix(hidden),
        bias: this.packRows(bias),
        gates: this.reserve(rows * size * 16),
      }));
      return { width, size, directions };
    });
    this.weightsEnd = this.free;
  }

  /** Gives every layer's mean state, then every layer's maximum. */
  run(tokens: number[]): Float32Array {
    this.free = this.weightsEnd;
    const steps = tokens.length;
    const units = this.layers.reduce((sum, { size }) => sum + 2 * size, 0);
    const pooled = this.reserve(2 * units * 4);
    let [states, means] = [0, pooled];
    for (const [depth, layer] of this.layers.entries()) {
      if (depth > 0) this.project(layer, states, steps, 0);
      states = this.recur(
        layer,
        depth > 0 ? [...tokens.keys()] : this.projectTokens(layer, tokens),
      );
      this.assembly.pool(states, steps, layer.size * 8, means, means + units * 4);
      means += layer.size * 8;
    }
    return this.read(pooled, 2 * units);
  }

  /** Projects the tokens that are new, and gives every token's row. */
  private projectTokens(layer: Layer, tokens: number[]): number[] {
    const { projected } = this;
    if (projected.size + tokens.length > CACHED_TOKENS) projected.clear();
    const firstRow = projected.size;
    const vectors = this.reserve(tokens.length * layer.width * 4);
    const rows: number[] = [];
    for (const token of tokens) {
      let row = projected.get(token);
      if (row === undefined) {
        projected.set(token, (row = projected.size));
        this.embedding.copyRow(token, this.floats, vectors / 4 + (row - firstRow) * layer.width);
      }
      rows.push(row);
    }
    this.project(layer, vectors, projected.size - firstRow, firstRow);
    return rows;
  }

  /** From the address of [count, in] to the layer's `gates`, from `firstRow` on. */
  private project(layer: Layer, floats: number, count: number, firstRow: number): void {
    const { width, size, directions } = layer;
    const rows = roundUp(count, 2);
    const [rounded, scales] = [this.reserve(rows * width * 2), this.reserve(rows * 4)];
    this.assembly.quantise(floats, rounded, scales, count, width);
    for (const { input, bias, gates } of directions) {
      const to = gates + firstRow * size * 16;
      this.assembly.project(
        rounded,
        scales,
        rows,
        width,
        input.weights,
        input.scales,
        bias,
        size / 4,
        to,
      );
    }
  }

  /** Takes each step's row of `gates`, and gives the address of [steps, 2H]. */
  private recur({ size, directions }: Layer, rows: number[]): number {
    const steps = rows.length;
    const [order, output] = [this.reserve(steps * 4), this.reserve(steps * size * 8)];
    // For one step's gates, cells and state.
    const scratch = this.reserve(size * (16 + 4 + 2));
    this.writeIntegers(order, rows);
    directions.forEach(({ hidden: { weights, scales }, gates }, backward) => {
      this.assembly.recur(
        gates,
        order,
        steps,
        backward,
        weights,
        scales,
        size / 4,
        scratch,
        output,
      );
    });
    return output;
  }

  private packRows(values: Float32Array): number {
    const start = this.reserve(values.byteLength);
    this.write(
      start,
      values.map((_, place) => values[rowAt(place, values.length)]!),
    );
    return start;
  }

  private packMatrix(matrix: Int8Matrix): Packed {
    const rows = matrix.scales.length;
    const columns = columnsOf(matrix);
    const weights = this.reserve(rows * columns * 2);
    const packed = new Int16Array(this.assembly.memory.buffer, weights);
    for (let place = 0; place < rows; place++) {
      const from = rowAt(place, rows) * columns;
      const to = (place >> 4) * 16 * columns + (place & 15) * 2;
      for (let column = 0; column < columns; column++) {
        packed[to + (column >> 1) * 32 + (column & 1)] = matrix.values[from + column]!;
      }
    }
    return { weights, scales: this.packRows(matrix.scales) };
  }
}
