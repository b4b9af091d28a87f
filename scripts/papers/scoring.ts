import { macroF1, mean, type Guess } from '../evaluation/figures';
import type { Row } from './results';
import type { Method, Task } from './task';

export const THREE_SEEDS = [0, 1, 2];

export function bestPlace(scores: number[]): number {
  return scores.indexOf(Math.max(...scores));
}

export function guessesOf({ classes, test }: Task, scores: number[][]): Guess[] {
  return test.map(({ label }, place) => ({ label, given: classes[bestPlace(scores[place]!)]! }));
}

export function accuracy(guesses: Guess[]): number {
  return mean(guesses, ({ label, given }) => label === given);
}

export function measuresOf(runs: Guess[][]): Row {
  return { Accuracy: runs.map(accuracy), 'Macro-F1': runs.map(macroF1) };
}

export function accepted({ classes, test }: Task, scores: number[][]): number {
  return mean([...test.entries()], ([place, { label, also }]) =>
    [label, also].includes(classes[bestPlace(scores[place]!)]),
  );
}

export function measured(method: Method, task: Task, seeds = [0]): Row {
  return measuresOf(seeds.map((seed) => guessesOf(task, method(task, seed).scores)));
}
