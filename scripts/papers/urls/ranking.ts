import { mean } from '../../evaluation/figures';
import { inPython } from '../python';
import type { Row } from '../results';
import { byClass, lot } from '../splits';
import { targetsOf, taskOf, type Example } from '../task';
import { cosine } from '../vectors';
import { addressWords } from './transformer';

const DRAWS = 20;

/** Gives a vector for each text. */
export type Embedder = (texts: string[]) => Float32Array[];

/** all-MiniLM-L6-v2, tuned on the examples' texts and addresses if there are any. */
export function miniLm(loss: 'multiple-negatives' | 'triplet', train: Example[]): Embedder {
  return (wanted) =>
    inPython<number[][]>('urls.ranking', {
      loss,
      texts: train.map(({ text }) => text.toWellFormed()),
      addresses: train.map(({ page }) => addressWords(page.url)),
      labels: targetsOf(taskOf(train, [])).labels,
      wanted,
    }).map((vector) => Float32Array.from(vector));
}

/** The mean reciprocal rank of the right address, among one address from each class. */
export function reciprocalRanks(test: Example[], embed: Embedder): Row {
  const vectors = embed(test.flatMap(({ text, page }) => [text, addressWords(page.url)]));
  const pairs = test.map(({ label }, at) => ({
    label,
    text: vectors[2 * at]!,
    address: vectors[2 * at + 1]!,
  }));
  const classes = byClass(pairs);
  const draws = pairs.flatMap((query, place) =>
    Array.from({ length: DRAWS }, (_, draw) => {
      const drawn = classes.map((members, at) => {
        const others = members.filter((member) => member !== query);
        const { address } =
          others[Math.floor(others.length * lot(`${place} ${draw} ${at}`))] ?? query;
        return { right: members[0]!.label === query.label, likeness: cosine(query.text, address) };
      });
      // A tie counts as half a place.
      const reciprocal = (likeness: number): number =>
        1 /
        drawn.reduce(
          (rank, other) =>
            rank + (other.right ? 0 : (1 + Math.sign(other.likeness - likeness)) / 2),
          1,
        );
      return {
        sameClass: reciprocal(drawn.find(({ right }) => right)!.likeness),
        own: reciprocal(cosine(query.text, query.address)),
      };
    }),
  );
  return {
    'MRR, an address of its class': mean(draws, ({ sameClass }) => sameClass),
    'MRR, its own address': mean(draws, ({ own }) => own),
  };
}
