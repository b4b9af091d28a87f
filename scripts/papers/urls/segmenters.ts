import { inPython } from '../python';
import { tally } from '../tf-idf';

/** Learns from names that were split into words, and splits others. */
export type Splitter = (train: string[][], names: string[]) => string[][];

const UNKNOWN_LETTER_COST = 4;

export const biRnnCrf: Splitter = (train, names) =>
  inPython('urls.crf', { train, names, epochs: 8 });

/** The plain baseline: the likeliest words, by their counts in the training names. */
export const likeliestWords: Splitter = (train, names) => {
  const counts = tally(train.flat());
  const total = train.flat().length;
  const costOf = (word: string): number =>
    Math.log(total / (counts.get(word) ?? 1)) +
    (counts.has(word) ? 0 : UNKNOWN_LETTER_COST * word.length);
  return names.map((name) => {
    const best = [{ cost: 0, words: [] as string[] }];
    for (let end = 1; end <= name.length; end++) {
      const ways = best.map(({ cost, words }, start) => ({
        cost: cost + costOf(name.slice(start, end)),
        words: [...words, name.slice(start, end)],
      }));
      best.push(ways.reduce((a, b) => (b.cost < a.cost ? b : a)));
    }
    return best.at(-1)!.words;
  });
};
