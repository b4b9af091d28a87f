import { hashOf } from '../../src/classifier/features/hash';
import { lastEnd, Segmenter, type Visit } from '../../src/classifier/features/segmenter';
import { domainNames } from '../data/domain-names';
import { readJson, type Costed } from './workspace';

const DICTIONARY_WORDS = 130_000;
/** A prime, so that every bit of a hash has a say in its place. */
const WEIGHTS = 393_241;
const EPOCHS = 6;
const RATE = 0.1;

export type SegmenterArrays = Record<'costs' | 'weights', Int8Array> & { hashes: Uint32Array };

/** Fits the segmenter to domain names that people split into words, by Adagrad. */
export function fitSegmenter(): SegmenterArrays {
  const words = readJson<Costed[]>('english-words').slice(0, DICTIONARY_WORDS);
  const dictionary = [...new Map(words.map(([word, cost]) => [hashOf(word), Math.round(cost)]))];
  dictionary.sort((a, b) => a[0] - b[0]);
  const hashes = Uint32Array.from(dictionary, ([hash]) => hash);
  const costs = Int8Array.from(dictionary, ([, cost]) => cost);

  const weights = new Float32Array(WEIGHTS);
  const squares = new Float32Array(WEIGHTS).fill(0.1);
  const segmenter = new Segmenter(hashes, costs, weights);
  const names = domainNames('train');
  for (let epoch = 0; epoch < EPOCHS; epoch++) {
    for (const name of names) {
      gradientOf(segmenter, weights, name).forEach((slope, feature) => {
        squares[feature]! += slope * slope;
        weights[feature]! += (RATE * slope) / Math.sqrt(squares[feature]!);
      });
    }
  }
  // Only the order of scores matters, so the scale need not be kept.
  const largest = weights.reduce((most, weight) => Math.max(most, Math.abs(weight)));
  return {
    hashes,
    costs,
    weights: Int8Array.from(weights, (w) => Math.round((w * 127) / largest)),
  };
}

/** Each feature's count in the right split, less its expected count over all splits. */
function gradientOf(
  segmenter: Segmenter,
  weights: Float32Array,
  words: string[],
): Map<number, number> {
  const joined = words.join('');
  const odds = (visitAll: (visit: Visit) => void): number => {
    let score = 0;
    visitAll((feature) => (score += weights[feature]!));
    return Math.exp(score);
  };
  const spans = Array.from(joined).flatMap((_, start) => {
    const gap = odds((visit) => segmenter.visitGap(joined, start, visit));
    return Array.from({ length: lastEnd(joined, start) - start }, (_, extra) => {
      const end = start + 1 + extra;
      return {
        start,
        end,
        odds: gap * odds((visit) => segmenter.visitWord(joined, start, end, visit)),
      };
    });
  });
  const before = new Float64Array(joined.length + 1).fill(1, 0, 1);
  const after = new Float64Array(joined.length + 1).fill(1, -1);
  for (const { start, end, odds } of spans) before[end]! += before[start]! * odds;
  for (const { start, end, odds } of spans.toReversed()) after[start]! += after[end]! * odds;

  const ends = new Map<number, number>();
  words.reduce((start, word) => ends.set(start, start + word.length).get(start)!, 0);
  const gradient = new Map<number, number>();
  const by =
    (slope: number): Visit =>
    (feature) =>
      gradient.set(feature, (gradient.get(feature) ?? 0) + slope);
  for (const { start, end, odds } of spans) {
    const slope =
      Number(ends.get(start) === end) - (before[start]! * odds * after[end]!) / after[0]!;
    if (Math.abs(slope) > 1e-3) segmenter.visitWord(joined, start, end, by(slope));
  }
  for (let at = 1; at < joined.length; at++) {
    const slope = Number(ends.has(at)) - (before[at]! * after[at]!) / after[0]!;
    if (Math.abs(slope) > 1e-3) segmenter.visitGap(joined, at, by(slope));
  }
  return gradient;
}
