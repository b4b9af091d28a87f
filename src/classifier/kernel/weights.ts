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
