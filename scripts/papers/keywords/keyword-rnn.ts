import type { WordVectors } from '../glove';
import { inPython } from '../python';
import { bestPlace } from '../scoring';
import { stemsOf } from '../stems';
import { examplesOf, type Fitted, type Method, type Task } from '../task';
import { documentCounts, tally } from '../tf-idf';
import { wordLists } from './word-lists';

/** Scores each word for each class, having learned from a list of words for each. */
type Judge = (lists: string[][], words: string[], seed: number) => Fitted;

/** Each test page's stems with the highest count × log(N / DF), the paper's formula. */
export function keywordsOf(task: Task, count: number): string[][] {
  const documents = examplesOf(task).map(({ text }) => stemsOf(text));
  const holders = new Map(documentCounts(documents));
  return documents.slice(task.train.length).map((stems) =>
    [...tally(stems)]
      .map(([stem, times]) => ({
        stem,
        weight: times * Math.log(documents.length / holders.get(stem)!),
      }))
      .sort((a, b) => b.weight - a.weight)
      .slice(0, count)
      .map(({ stem }) => stem),
  );
}

/** Each keyword has one vote, and a tie goes to the class of the earlier keyword. */
function byVote(judge: Judge): (voters: number, vectors: () => WordVectors) => Method {
  return (voters, vectors) => (task, seed) => {
    const keywords = keywordsOf(task, voters);
    const words = [...new Set(keywords.flat())];
    const judged = judge(wordLists(task, vectors()), words, seed);
    const scoresOf = new Map(words.map((word, place) => [word, judged.scores[place]!]));
    const scores = keywords.map((own) => {
      const votes = task.classes.map(() => 0);
      own.forEach((word, rank) => {
        const ofWord = scoresOf.get(word)!;
        if (ofWord.some(Boolean)) votes[bestPlace(ofWord)]! += 1 + 2 ** -(rank + 1);
      });
      return votes;
    });
    return { ...judged, scores, milliseconds: judged.milliseconds * voters };
  };
}

export const keywordRnn = byVote((lists, words, seed) =>
  inPython('keywords.characters', { lists, words, seed }),
);

/** The plain baseline: a word belongs to the class whose list has it nearest the top. */
export const keywordLookup = byVote((lists, words) => ({
  scores: words.map((word) =>
    lists.map((list) => (list.includes(word) ? 1 / (1 + list.indexOf(word)) : 0)),
  ),
  megabytes: lists.join().length / 1e6,
  milliseconds: NaN,
}));
