import { headlineBag, meaningBag, type Bag } from '../features/bags';
import type { Token } from '../features/lexicon';
import type { Passage } from '../features/passage';
import { Linear } from '../weights/linear';
import { Matrix } from '../weights/matrix';
import type { Tensors } from '../weights/safetensors';
import { joined, lengthOf, relu, unit } from '../weights/vectors';
import type { Opinion } from './opinion';

export interface Meaning extends Opinion {
  /** The page's embedding: a unit vector, or zeros. */
  vector: Float32Array;
}

/** Pools vectors distilled from sentence models, one space for all languages, and classifies them. */
export class MeaningModel {
  readonly vectors: Matrix;
  private readonly hidden: Linear;
  private readonly output: Linear;

  constructor(tensors: Tensors) {
    this.vectors = new Matrix(tensors, 'table');
    this.hidden = new Linear(tensors, 'hidden');
    this.output = new Linear(tensors, 'output');
  }

  read(passage: Passage): Meaning {
    const bags = [meaningBag(passage), headlineBag(passage)];
    const sums = bags.map((bag) => this.vectors.sumRows(bag));
    const pooled = sums.map(unit);
    const hidden = relu(this.hidden.apply(joined(...pooled)));
    return {
      vector: pooled[0]!,
      logits: this.output.apply(hidden),
      pull: (direction) => this.pullAlong(this.slope(hidden, direction), bags, sums),
    };
  }

  /** The gradient of the logits, in a direction, with respect to the pooled vectors. */
  private slope(hidden: Float32Array, direction: Float32Array): Float32Array {
    const lead = this.output.weight.sumRows(direction);
    return this.hidden.weight.sumRows(lead.map((value, row) => (hidden[row]! > 0 ? value : 0)));
  }

  private pullAlong(
    slope: Float32Array,
    bags: Bag[],
    sums: Float32Array[],
  ): (token: Token) => number {
    const parts = bags.map((bag, part) => ({
      bag,
      length: lengthOf(sums[part]!),
      slope: slope.subarray(part * this.vectors.columns),
    }));
    return ({ rows }) => {
      let pull = 0;
      for (const { bag, length, slope } of parts) {
        for (const row of rows) {
          if (bag.has(row)) pull += (bag.get(row)! / length) * this.vectors.dotRow(row, slope);
        }
      }
      return pull;
    };
  }
}
