import { stemmer } from 'stemmer';
import { wordsOf } from '../../../src/classifier/features/words';
import { joined, ranking } from '../../../src/classifier/weights/vectors';
import { DIMENSIONS, type WordVectors } from '../glove';
import { isContentWord } from '../stems';
import type { Task } from '../task';
import { documentCounts } from '../tf-idf';
import { cosine } from '../vectors';

const FROM_TEXT = 200;
const FROM_GLOVE = 150;
/** The neighbours are those of this many of a class's most telling words, taken together. */
const SEEDS = 20;
const COMMON_WORDS = 40_000;

/** For each class, the stems of its most telling words and of their neighbours in GloVe. */
export function wordLists({ classes, train }: Task, vectors: WordVectors): string[][] {
  const documents = train.map(({ text }) => wordsOf(text).filter(isContentWord));
  const overall = new Map(documentCounts(documents));
  const common = [...vectors.keys()].slice(0, COMMON_WORDS).filter(isContentWord);
  return classes.map((name) => {
    const own = documents.filter((_, place) => train[place]!.label === name);
    const telling = documentCounts(own)
      .filter(
        ([word, count]) => count > 1 && count / own.length > overall.get(word)! / train.length,
      )
      .map(([word, count]) => ({ word, worth: count ** 1.5 / overall.get(word)! }))
      .sort((a, b) => b.worth - a.worth)
      .slice(0, FROM_TEXT)
      .map(({ word }) => word);
    const centre = new Float32Array(DIMENSIONS);
    for (const word of telling.slice(0, SEEDS))
      vectors.get(word)?.forEach((x, i) => (centre[i]! += x));
    const likeness = joined(common.map((word) => cosine(vectors.get(word)!, centre)));
    const neighbours = ranking(likeness)
      .slice(0, FROM_GLOVE)
      .map((place) => common[place]!);
    return [...new Set([...telling, ...neighbours].map((word) => stemmer(word)))];
  });
}
