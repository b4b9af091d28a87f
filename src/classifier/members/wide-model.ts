import { wideBag, wordFeatures, type Bag } from '../features/bags';
import { HashIndex } from '../features/hash-index';
import type { Passage } from '../features/passage';
import { Matrix } from '../weights/matrix';
import type { Tensors } from '../weights/safetensors';
import { lengthOf } from '../weights/vectors';
import type { Opinion } from './opinion';

/** A linear model over TF-IDF of words, stems and pairs: it knows names and jargon by heart. */
export class WideModel {
  private readonly index: HashIndex;
  private readonly rarities: Float32Array;
  private readonly table: Matrix;
  private readonly bias: Float32Array;

  constructor(tensors: Tensors) {
    this.index = new HashIndex(tensors.array('hashes', 'U32'));
    this.rarities = tensors.array('rarities', 'F32');
    this.table = new Matrix(tensors, 'table');
    this.bias = tensors.array('bias', 'F32');
  }

  read(passage: Passage): Opinion {
    const rows: Bag = new Map();
    wideBag(passage).forEach((weight, hash) => {
      const row = this.index.rowOf(hash);
      if (row !== undefined) rows.set(row, weight * this.rarities[row]!);
    });
    const length = lengthOf(rows.values()) || 1;
    return {
      logits: this.table.sumRows(rows).map((sum, i) => sum / length + this.bias[i]!),
      pull: (direction) => (token) =>
        wordFeatures(token).reduce((pull, hash) => {
          const row = this.index.rowOf(hash);
          return row === undefined
            ? pull
            : pull + (rows.get(row)! / length) * this.table.dotRow(row, direction);
        }, 0),
    };
  }
}
