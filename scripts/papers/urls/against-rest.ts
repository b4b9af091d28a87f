import { mean } from '../../evaluation/figures';
import type { Row } from '../results';
import { bestPlace } from '../scoring';
import type { Example, Task } from '../task';

/**
 * Measures a model that was trained on one mix of classes under others, by Bayes' rule. The test
 * set has the natural mix; for a balanced one its rows are weighted.
 */
export function underEachMix({ classes, train, test }: Task, scores: number[][]): Row {
  const sharesOf = (examples: Example[]): number[] =>
    classes.map((name) => mean(examples, ({ label }) => label === name));
  const [trained, natural] = [sharesOf(train), sharesOf(test)];
  const rows = test.map(({ label }, place) => {
    const likelihoods = scores[place]!.map((score, at) => Math.exp(score) / trained[at]!);
    const odds = likelihoods.map((likelihood, at) => likelihood * natural[at]!);
    return {
      label: classes.indexOf(label),
      likelihoods,
      odds,
      total: odds.reduce((a, b) => a + b),
    };
  });

  /** One class against the rest, of which each row counts `weight` times. */
  const f1 = (of: number, weight: number): number => {
    let [found, missed, mistaken] = [0, 0, 0];
    for (const { label, odds, total } of rows) {
      const chosen = odds[of]! > weight * (total - odds[of]!);
      if (label !== of) mistaken += weight * Number(chosen);
      else if (chosen) found++;
      else missed++;
    }
    return (2 * found) / (2 * found + missed + mistaken);
  };
  const places = [...classes.keys()];
  const balancedF1 = (at: number): number => f1(at, natural[at]! / (1 - natural[at]!));
  return {
    'Accuracy, natural': mean(rows, ({ label, odds }) => bestPlace(odds) === label),
    'Accuracy, balanced': mean(places, (at) =>
      mean(
        rows.filter(({ label }) => label === at),
        ({ likelihoods }) => bestPlace(likelihoods) === at,
      ),
    ),
    'F1, natural': mean(places, (at) => f1(at, 1)),
    'F1, balanced': mean(places, balancedF1),
    'F1, balanced, no World': mean(
      places.filter((at) => classes[at] !== 'World'),
      balancedF1,
    ),
  };
}
