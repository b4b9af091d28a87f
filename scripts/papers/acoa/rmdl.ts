import { fitBaseline } from '../baselines';
import type { WordVectors } from '../glove';
import { inPython } from '../python';
import { isContentWord } from '../stems';
import { examplesOf, targetsOf, type Method, type Task } from '../task';
import { packedWith, tfIdf, type Features } from '../tf-idf';
import { aspectTerms, tenFeatures } from './features';

/** Every word is a further weight for each first-layer unit, which the optimiser has to search. */
const BAG_OF_WORDS = 490;
const CHARACTERS = 4_000;

export type Optimiser = 'acoa' | 'aoa' | 'random' | 'adam';

const tokenised = new Map<string, string[]>();

function bertTokens(texts: string[]): string[][] {
  const fresh = texts.filter((text) => !tokenised.has(text));
  if (fresh.length > 0) {
    const cut = fresh.map((text) => text.slice(0, CHARACTERS).toWellFormed());
    const tokens = inPython<string[][]>('acoa.bert', { texts: cut });
    fresh.forEach((text, place) => tokenised.set(text, tokens[place]!));
  }
  return texts.map((text) => tokenised.get(text)!);
}

/** An aspect term counts twice in the bag of words. */
function featuresOf(task: Task, vectors: WordVectors): Features {
  const texts = examplesOf(task).map(({ text }) => text);
  const terms = bertTokens(texts).map((tokens) => [
    ...tokens.filter((token) => isContentWord(token.replace('##', ''))),
    ...aspectTerms(tokens),
  ]);
  const figures = texts.map((text) => tenFeatures(text.slice(0, CHARACTERS), vectors));
  return packedWith(tfIdf(terms, task.train.length, BAG_OF_WORDS), figures);
}

/** A random ensemble of a dense, a recurrent and a convolutional network. */
export function rmdl(optimiser: Optimiser, vectors: () => WordVectors): Method {
  return (task, seed) => {
    const features = featuresOf(task, vectors());
    return inPython('acoa.rmdl', { optimiser, features, ...targetsOf(task), seed });
  };
}

export function svmOnFeatures(vectors: () => WordVectors): Method {
  return (task) => fitBaseline('linear', featuresOf(task, vectors()), task);
}
