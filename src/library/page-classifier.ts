import manifest from '../../models/model.json';
import { classify, classifyAll, type Analysis } from '../classifier/classifier';
import { loadModel, type Model } from '../classifier/model';
import type { PageText } from '../core/page-text';
import { CATEGORIES, CATEGORY_IDS, type CategoryId } from '../core/taxonomy';
import type { ReadModelFile } from '../core/verdict';
import { fold } from '../core/words';
import { evaluationOf, type Outcome } from './codebook/evaluation';
import { featuresOf } from './codebook/features';
import { parseCodebook, type Codebook } from './codebook/model-file';
import { MOST_EXAMPLES, trainCodebook, type Example } from './codebook/training';
import { pageOfInput } from './page-input';
import { resultFinisher } from './result-options';
import { rounded, roundedScores } from './rounding';
import type {
  ClassifierFor,
  ClassifierOptions,
  PageClassifier,
  PageInput,
  PageResult,
} from './types';

const CATEGORY_BY_NAME = new Map(
  CATEGORY_IDS.flatMap((id): [string, CategoryId][] => [
    [id, id],
    [fold(CATEGORIES[id].name), id],
  ]),
);

function categoryNamed(label: string): CategoryId {
  const category = CATEGORY_BY_NAME.get(fold(label.trim()));
  if (category) return category;
  throw new Error(
    `"${label}" is not one of Waymark's categories. For labels of your own, train a model and name it`,
  );
}

type Named = Pick<PageResult, 'url' | 'title'>;

/** More pages at once would no longer fit in the processor's cache. */
const PAGES_AT_ONCE = 32;

function resultsOf(
  model: Model,
  inputs: Iterable<PageInput>,
  options: ClassifierOptions,
  codebook?: Codebook,
): PageResult[] {
  const results: PageResult[] = [];
  const waiting: { page: PageText; named: Named }[] = [];
  const classifyWaiting = (): void => {
    const analyses = classifyAll(
      model,
      waiting.map(({ page }) => page),
      { namesWords: false },
    );
    for (const [at, { named }] of waiting.splice(0).entries())
      results.push(resultOf(model, named, analyses[at] as Analysis, options, codebook));
  };
  for (const input of inputs) {
    const page = pageOfInput(input);
    const named = { url: input.url ?? '', title: input.title || page.title };
    if (waiting.push({ page, named }) === PAGES_AT_ONCE) classifyWaiting();
  }
  classifyWaiting();
  return results;
}

function resultOf(
  model: Model,
  { url, title }: Named,
  analysis: Analysis,
  options: ClassifierOptions,
  codebook?: Codebook,
): PageResult {
  const { verdict, vector, prediction } = analysis;
  const scores = (): [CategoryId, number][] =>
    model.classes.categories.map((id, index) => [
      id,
      rounded(prediction.fused.categories[index] ?? 0),
    ]);
  return {
    url,
    title,
    category: verdict.category,
    topic: verdict.topic,
    ...roundedScores(verdict),
    kind: verdict.kind,
    keywords: verdict.keywords,
    language: verdict.language,
    modelVersion: verdict.model,
    ...(verdict.reasons.bySite && { bySite: true }),
    ...(options.scores && { scores: Object.fromEntries(scores()) as Record<CategoryId, number> }),
    ...(options.embedding && { embedding: Array.from(vector, (value) => rounded(value / 127)) }),
    ...codebook?.predict(featuresOf(analysis)),
  };
}

/** `parsed` stands in for `options.model`, where the caller has read that already. */
export async function loadPageClassifier<Options extends ClassifierOptions>(
  read: ReadModelFile,
  options: Options,
  parsed?: Codebook,
): Promise<ClassifierFor<Options>> {
  const codebook = options.model === undefined ? parsed : parseCodebook(options.model);
  const finish = await resultFinisher(options);
  const model = await loadModel(read).catch((cause: Error) => {
    throw new Error(`the model cannot be loaded: ${cause.message}`, { cause });
  });
  const all = (pages: Iterable<PageInput>): PageResult<string>[] =>
    resultsOf(model, pages, options, codebook).map(finish);
  const one = (page: PageInput): PageResult<string> => all([page])[0] as PageResult<string>;

  const classifier: PageClassifier<string> = {
    version: manifest.version,
    classify: one,
    classifyAll: all,
    async *classifyStream(pages) {
      for await (const page of pages) yield one(page);
    },
    async train(pages) {
      const examples: Example[] = [];
      for await (const { label, weight = 1, ...input } of pages) {
        if (examples.length === MOST_EXAMPLES)
          throw new Error(`training takes ${MOST_EXAMPLES.toLocaleString('en')} rows at most`);
        const page = pageOfInput(input);
        examples.push({
          label,
          weight,
          url: page.url,
          features: featuresOf(classify(model, page, { namesWords: false })),
        });
      }
      return trainCodebook(examples);
    },
    async evaluate(pages) {
      const outcomes: Outcome[] = [];
      for await (const { label, weight = 1, ...page } of pages) {
        const result = resultsOf(model, [page], {}, codebook)[0] as PageResult;
        outcomes.push({
          label: codebook ? codebook.spellingOf(label) : categoryNamed(label),
          predicted: result.label ?? result.ranked[0]?.category ?? 'unsure',
          confidence: result.labelConfidence ?? result.confidence,
          weight,
        });
      }
      return evaluationOf(outcomes);
    },
  };
  return classifier as ClassifierFor<Options>;
}
