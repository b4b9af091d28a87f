import { wideBag } from '../features/bags';
import type { Passage } from '../features/passage';
import type { Tensors } from '../weights/safetensors';
import { SparseMatrix } from '../weights/sparse-matrix';
import { joined } from '../weights/vectors';
import type { Member, MemberOutput } from './member';

/** A linear SVM over words, pairs and character n-grams. It knows names and jargon. */
export class WideModel implements Member {
  private readonly weights: SparseMatrix;
  private readonly bias: Float32Array;
  private readonly sum: Float64Array;

  constructor(tensors: Tensors) {
    this.weights = new SparseMatrix(tensors, 'table');
    this.bias = tensors.array('bias', 'F32');
    this.sum = new Float64Array(this.bias.length);
  }

  read(passage: Passage): MemberOutput {
    const bag = wideBag(passage);
    this.sum.set(this.bias);
    this.weights.addRows(this.sum, bag);
    return {
      logits: joined(this.sum),
      attribution: (category) => {
        const share = (hash: number | null): number =>
          hash === null ? 0 : bag.weightOf(hash) * this.weights.valueAt(hash, category);
        return ({ sense, stem }) => share(sense) + share(stem);
      },
    };
  }
}
