import { sequence } from '../features/bags';
import type { Passage } from '../features/passage';
import { dense } from '../kernel/dense';
import { pooledBiLstm } from '../kernel/lstm';
import type { BiLstmWeights, LstmWeights, Network, TokenEmbedding } from '../kernel/weights';
import { Linear } from '../weights/linear';
import { Matrix } from '../weights/matrix';
import type { Tensors } from '../weights/safetensors';
import { zeros } from '../weights/vectors';
import type { Member, MemberOutput } from './member';

/** GloVe vectors into a stacked BiLSTM, pooled over its steps. */
export class TextModel implements Member, Network {
  readonly embedding: TokenEmbedding;
  readonly layers: [BiLstmWeights, BiLstmWeights];
  /** Classifies the pooled states. */
  readonly output: Linear;

  constructor(
    tensors: Tensors,
    embeddings: Matrix,
    private readonly outputs: number,
  ) {
    this.embedding = gloveEmbedding(tensors, embeddings);
    this.layers = [layer(tensors, 'first'), layer(tensors, 'second')];
    this.output = new Linear(tensors, 'output');
  }

  read(passage: Passage, steps?: number): MemberOutput {
    const tokens = sequence(passage, steps);
    if (tokens.length === 0) return { logits: zeros(this.outputs) };
    const pooled = pooledBiLstm(tokens, this);
    const logits = this.output.apply(pooled.dataSync<'float32'>());
    pooled.dispose();
    return { logits };
  }
}

/** By lexicon row. A word that GloVe lacks has its own embedding mapped into GloVe's space. */
function gloveEmbedding(tensors: Tensors, embeddings: Matrix): TokenEmbedding {
  // One more than each word's row in `glove`, or 0.
  const places = tensors.array('places', 'U16');
  const glove = new Matrix(tensors, 'glove');
  const projection = dense(new Matrix(tensors, 'projection'));
  const own = new Float32Array(embeddings.columns);
  return {
    columns: glove.columns,
    copyRow(row, floats, start) {
      const place = places[row]!;
      if (place > 0) return glove.copyRow(place - 1, floats, start);
      embeddings.copyRow(row, own, 0);
      floats.set(projection.dotRows(own), start);
    },
  };
}

function layer(tensors: Tensors, name: string): BiLstmWeights {
  const direction = (suffix: string): LstmWeights => ({
    input: new Matrix(tensors, `${name}.weight_ih_l0${suffix}`),
    hidden: new Matrix(tensors, `${name}.weight_hh_l0${suffix}`),
    bias: tensors.array(`${name}.bias_l0${suffix}`, 'F32'),
  });
  return { forward: direction(''), backward: direction('_reverse') };
}
