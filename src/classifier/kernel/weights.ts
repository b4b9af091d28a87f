import { zeros } from '../weights/vectors';

/** A row-major matrix: each weight is its value times its row's scale. */
export interface Int8Matrix {
  values: Int8Array;
  scales: Float32Array;
}

/** One direction in PyTorch's layout, with the gates in the order i, f, g, o. */
export interface LstmWeights {
  /** `weight_ih`, [4H, in] */
  input: Int8Matrix;
  /** `weight_hh`, [4H, H] */
  hidden: Int8Matrix;
  /** `bias_ih + bias_hh`, [4H] */
  bias: Float32Array;
}

export interface BiLstmWeights {
  forward: LstmWeights;
  backward: LstmWeights;
}

export const columnsOf = ({ values, scales }: Int8Matrix): number => values.length / scales.length;

/** Gives each token, a whole number, its vector. */
export interface TokenEmbedding {
  columns: number;
  /** Writes a token's vector into `floats`, from place `start`. */
  copyRow(token: number, floats: Float32Array, start: number): void;
}

export interface Network {
  embedding: TokenEmbedding;
  layers: BiLstmWeights[];
}

/** The first layer's input: a row for each token. */
export function embedded(tokens: number[], embedding: TokenEmbedding): Float32Array {
  const vectors = zeros(tokens.length * embedding.columns);
  tokens.forEach((token, step) => embedding.copyRow(token, vectors, step * embedding.columns));
  return vectors;
}
