import * as tf from '@tensorflow/tfjs-core';
import { sequence } from '../features/bags';
import type { Passage } from '../features/passage';
import { biLstm, type BiLstmWeights, type LstmWeights } from '../kernel/lstm';
import { Linear, Matrix } from '../weights/matrix';
import type { Tensors } from '../weights/safetensors';
import { joined } from '../weights/vectors';
import { OUTPUTS } from './opinion';

/** GloVe vectors into a stacked BiLSTM, pooled over its steps. It reads English only. */
export class TextModel {
  /** For each lexicon row, one more than its row in `glove`, or 0. */
  private readonly places: Uint16Array;
  private readonly glove: Matrix;
  /** Turns the teacher's vector into GloVe's, for a word that GloVe lacks. */
  private readonly bridge: Matrix;
  private readonly layers: [BiLstmWeights, BiLstmWeights];
  private readonly output: Linear;

  constructor(
    tensors: Tensors,
    private readonly meanings: Matrix,
  ) {
    this.places = tensors.array('places', 'U16');
    this.glove = new Matrix(tensors, 'glove');
    this.bridge = new Matrix(tensors, 'bridge');
    this.layers = [layer(tensors, 'first'), layer(tensors, 'second')];
    this.output = new Linear(tensors, 'output');
  }

  read(passage: Passage): Float32Array {
    const rows = passage.english ? sequence(passage) : [];
    if (rows.length === 0) return new Float32Array(OUTPUTS);
    const vectors = joined(...rows.map((row) => this.vectorOf(row)));
    return tf.tidy(() => {
      const first = biLstm(tf.tensor2d(vectors, [rows.length, this.glove.columns]), this.layers[0]);
      const second = biLstm(first, this.layers[1]);
      const [a, b] = [pooled(first), pooled(second)];
      return this.output.apply(joined(a.mean, b.mean, a.max, b.max));
    });
  }

  private vectorOf(row: number): Float32Array {
    const place = this.places[row]!;
    if (place > 0) return this.glove.sumRows([[place - 1, 1]]);
    const meaning = this.meanings.sumRows([[row, 1]]);
    return this.bridge.scales.map((_, i) => this.bridge.dotRow(i, meaning));
  }
}

function layer(tensors: Tensors, name: string): BiLstmWeights {
  const direction = (suffix: string): LstmWeights => ({
    input: new Matrix(tensors, `${name}.weight_ih_l0${suffix}`),
    hidden: new Matrix(tensors, `${name}.weight_hh_l0${suffix}`),
    bias: tensors.array(`${name}.bias_l0${suffix}`, 'F32'),
  });
  return { forward: direction(''), backward: direction('_reverse') };
}

function pooled(states: tf.Tensor2D): { mean: Float32Array; max: Float32Array } {
  const [steps, width] = states.shape;
  const values = states.dataSync<'float32'>();
  const mean = new Float32Array(width);
  const max = values.slice(0, width);
  for (let at = 0; at < values.length; at += width) {
    for (let i = 0; i < width; i++) {
      mean[i]! += values[at + i]! / steps;
      max[i] = Math.max(max[i]!, values[at + i]!);
    }
  }
  return { mean, max };
}
