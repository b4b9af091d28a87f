import { groupBy } from '../../src/core/group-by';
import type { CategoryId } from '../../src/core/taxonomy';
import type { Verdict } from '../../src/core/verdict';
import type { Labels } from '../data/datasets';

const CALIBRATION_BINS = 10;

/** A verdict beside the labels that it is judged by. */
export interface Outcome extends Labels {
  verdict: Verdict;
  domain?: string;
}

/** The class that a model gave, beside the right one. */
export interface Guess {
  label: string;
  given: string;
}

export const bestOf = ({ verdict }: Outcome): CategoryId => verdict.ranked[0]!.category;
export const guessOf = (outcome: Outcome): Guess => ({
  label: outcome.category!,
  given: bestOf(outcome),
});
export const isStrict = (outcome: Outcome): boolean => bestOf(outcome) === outcome.category;
export const isAccepted = (outcome: Outcome): boolean =>
  isStrict(outcome) || bestOf(outcome) === outcome.also;
export const isAnswered = ({ verdict }: Outcome): boolean => verdict.category !== 'unsure';
/** What the user sees is right. An answer by site may not be the best-ranked category. */
export const isShownRight = ({ verdict, category, also }: Outcome): boolean =>
  verdict.category === category || verdict.category === also;
export const hasRightTopic = ({ verdict, topic }: Outcome): boolean => verdict.topic === topic;
export const hasRightKind = ({ verdict, kind }: Outcome): boolean => verdict.kind === kind;

export function mean<Item>(items: Item[], measure: (item: Item) => number | boolean): number {
  return items.reduce((sum, item) => sum + Number(measure(item)), 0) / items.length;
}

/** The largest group comes first. */
export const groupedBy = <Item>(items: Item[], keyOf: (item: Item) => string): [string, Item[]][] =>
  [...groupBy(items, keyOf)].sort((a, b) => b[1].length - a[1].length);

export function f1Of(guesses: Guess[], of: string): number {
  const members = guesses.filter(({ label }) => label === of);
  const found = members.filter(({ given }) => given === of);
  return (2 * found.length) / (members.length + guesses.filter(({ given }) => given === of).length);
}

/** Strict F1, averaged over the classes that the labels hold. */
export function macroF1(guesses: Guess[]): number {
  return mean([...new Set(guesses.map(({ label }) => label))], (label) => f1Of(guesses, label));
}

/** The gap between confidence and the share accepted, averaged over bins of equal width. */
export function calibrationError(outcomes: Outcome[]): number {
  const binOf = ({ verdict }: Outcome): string =>
    String(Math.min(Math.floor(verdict.confidence * CALIBRATION_BINS), CALIBRATION_BINS - 1));
  return groupedBy(outcomes, binOf).reduce((error, [, bin]) => {
    const gap = mean(bin, isAccepted) - mean(bin, ({ verdict }) => verdict.confidence);
    return error + (Math.abs(gap) * bin.length) / outcomes.length;
  }, 0);
}
