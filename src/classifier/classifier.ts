import manifest from '../../models/model.json';
import { plainPage, type PageText } from '../core/page-text';
import type { CategoryId } from '../core/taxonomy';
import { isTopicId, type TopicId } from '../core/topics';
import {
  sourceOf,
  type Classification,
  type Classifier,
  type ReadModelFile,
  type Verdict,
} from '../core/verdict';
import type { Classes } from './classes';
import { embeddingBag } from './features/bags';
import { readPassage } from './features/passage';
import { destinationOf } from './features/row-shape';
import { keywordsOf, termsOf, type Term } from './keywords';
import { loadModel, predict, predictAll, type Model, type Prediction } from './model';
import { tellingWords } from './reasons';
import { argMax, joined, largest, lengthOf, softmax, unit } from './weights/vectors';

/** A topic is given where it has at least this chance within its category. */
const LEAST_TOPIC_CHANCE = 0.45;
/** Above this confidence, the best guess is more often right than the site's category. */
const BY_SITE_BELOW = 0.35;

type Answer = Pick<Verdict, 'category' | 'topic' | 'reasons'>;

export interface Analysis extends Classification {
  /** What gave the verdict its category. */
  prediction: Prediction;
}

export async function loadClassifier(read: ReadModelFile): Promise<Classifier> {
  const model = await loadModel(read);
  return {
    version: manifest.version,
    classify(page) {
      const { verdict, vector } = classify(model, page);
      return { verdict, vector };
    },
    classifyAll: (pages) =>
      classifyAll(model, pages).map(({ verdict, vector }) => ({ verdict, vector })),
    embed(text) {
      const bag = embeddingBag(readPassage(plainPage('', '', text), model));
      return quantized(unit(model.embedding.vectors.sumRows(bag)));
    },
  };
}

export interface ClassifyOptions {
  /** Without it, the reasons have no words, which saves a tenth of the time. */
  namesWords?: boolean;
}

export const classify = (model: Model, page: PageText, options?: ClassifyOptions): Analysis =>
  classifyAll(model, [page], options)[0]!;

/** Quicker than one by one, up to a few dozen pages. */
export function classifyAll(
  model: Model,
  pages: PageText[],
  { namesWords = true }: ClassifyOptions = {},
): Analysis[] {
  const predictions = predictAll(model, pages);
  return pages.map((page, at) =>
    withDestination(model, page, classifyPage(model, page, namesWords, predictions[at])),
  );
}

/** A sign-in page or a redirect takes the category of the page to which it leads. */
function withDestination(model: Model, page: PageText, own: Analysis): Analysis {
  const destination = destinationOf(page.url);
  if (!destination) return own;
  const { verdict, prediction } = classifyPage(model, plainPage(destination), false);
  const { category, topic, confidence, ranked, reasons } = verdict;
  if (category === 'unsure') return own;
  // The destination may be more private than this page, so the reasons name nothing of it.
  const unnamed = { ...reasons, site: null };
  return {
    ...own,
    prediction,
    verdict: { ...own.verdict, category, topic, confidence, ranked, reasons: unnamed },
  };
}

function classifyPage(
  model: Model,
  page: PageText,
  namesWords: boolean,
  prediction = predict(model, page),
): Analysis {
  if (page.signals?.wall) return classifyBlocked(model, page, namesWords);
  const { passage, vector, fused } = prediction;
  const kind = model.classes.kinds[argMax(fused.kinds)]!;
  if (kind === 'blocked' && page.text) return classifyBlocked(model, page, namesWords);

  const best = largest(fused.categories, 3);
  const chances = best.map((index) => fused.categories[index]!);
  const nothingRead = !passage.listed.site && lengthOf(vector) === 0;
  const confidence = nothingRead
    ? 0
    : rounded(model.fusion.confidence(chances, prediction.gatingFeatures));
  const terms = termsOf(passage, model.idf);
  const isListed = Boolean(passage.listed.site ?? passage.listed.pattern);
  const least = isListed ? BY_SITE_BELOW : manifest.unsureBelow[page.text ? 'text' : 'title'];
  const isSure = confidence >= least;
  const { category, topic, reasons } = isSure
    ? answerOfModel(best[0]!, prediction, namesWords ? terms : [], model.classes)
    : answerOfSite(prediction);
  return {
    prediction,
    vector: quantized(vector),
    verdict: {
      category,
      topic,
      reasons,
      source: sourceOf(page),
      confidence,
      ranked: best.map((index, rank) => ({
        category: model.classes.categories[index]!,
        score: rounded(chances[rank]!),
      })),
      kind,
      language: passage.language,
      keywords: keywordsOf(terms, passage),
      model: manifest.version,
    },
  };
}

function answerOfModel(
  index: number,
  prediction: Prediction,
  terms: Term[],
  classes: Classes,
): Answer {
  const category = classes.categories[index]!;
  const { site } = prediction.passage.listed;
  return {
    category,
    topic: topicIn(category, prediction.fused.topics, classes),
    reasons: {
      site: site?.category === category ? site.host : null,
      words: tellingWords(index, prediction, terms),
    },
  };
}

/** Where the subject can't be told, the site's own category is better than none. */
function answerOfSite({ passage }: Prediction): Answer {
  const listing = passage.listed.site ?? passage.listed.pattern;
  if (!listing) return { category: 'unsure', topic: null, reasons: { site: null, words: [] } };
  return {
    category: listing.category,
    // A video that can't be told is not of the topic that most of its site's are.
    topic: passage.listed.site?.mixed ? null : (listing.topic ?? null),
    reasons: { site: listing.host, words: [], bySite: true },
  };
}

function topicIn(category: CategoryId, logits: Float32Array, { topics }: Classes): TopicId | null {
  const own = topicsOf(category, topics);
  const chances = softmax(joined(own.map((index) => logits[index]!)));
  const best = argMax(chances);
  const topic = topics[own[best]!]!;
  return isTopicId(topic) && chances[best]! >= LEAST_TOPIC_CHANCE ? topic : null;
}

const topicIndices = new Map<CategoryId, number[]>();

/** The places of a category's topics among the classes. */
function topicsOf(category: CategoryId, topics: Classes['topics']): number[] {
  const known = topicIndices.get(category);
  if (known) return known;
  const indices = [...topics.keys()].filter((index) => topics[index]!.startsWith(category));
  topicIndices.set(category, indices);
  return indices;
}

/** A wall's own words say nothing of the page behind it. */
function classifyBlocked(model: Model, { url, title }: PageText, namesWords: boolean): Analysis {
  const { verdict, ...rest } = classifyPage(model, plainPage(url, title), namesWords);
  return { ...rest, verdict: { ...verdict, kind: 'blocked' } };
}

function quantized(vector: Float32Array): Int8Array {
  const bytes = new Int8Array(vector.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = Math.floor(vector[i]! * 127 + 0.5);
  return bytes;
}

function rounded(chance: number): number {
  return Math.round(chance * 10_000) / 10_000;
}
