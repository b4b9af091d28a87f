import manifest from '../../models/model.json';
import type { PageText } from '../core/page-text';
import type { ReadModelFile } from '../core/verdict';
import { outputCount, splitHeads, type Classes } from './classes';
import { gatingFeatures } from './features/gating-features';
import { Lexicon } from './features/lexicon';
import { markupFeatures } from './features/markup-features';
import { readPassage, type Passage, type Reader } from './features/passage';
import { Segmenter } from './features/segmenter';
import { Fusion, type Fused } from './fusion';
import { startBackend } from './kernel/backend';
import { LanguageModel } from './language';
import { EmbeddingModel } from './members/embedding-model';
import type { MemberOutput } from './members/member';
import { TextModel } from './members/text-model';
import { UrlModel } from './members/url-model';
import { WideModel } from './members/wide-model';
import { SiteTable } from './site-table';
import { readWeights } from './weights/model-files';
import { argMax, softmax } from './weights/vectors';

/** Where the embedding model gives the wide model's category this chance, the BiLSTM reads only a text's start. */
const SURE = 0.8;
const STEPS_WHEN_SURE = 48;

/** The members, in the order of their votes. */
export const MEMBERS = ['embedding', 'wide', 'text', 'url'] as const;

export interface Model extends Reader {
  classes: Classes;
  /** The inverse document frequency of each lexicon row, in the steps of a lexicon's costs. */
  idf: Int8Array;
  embedding: EmbeddingModel;
  wide: WideModel;
  text: TextModel;
  url: UrlModel;
  fusion: Fusion;
}

/** All that the model makes of one page. */
export interface Prediction {
  passage: Passage;
  gatingFeatures: number[];
  /** In the order of `MEMBERS`. */
  outputs: MemberOutput[];
  vector: Float32Array;
  fused: Fused;
}

export async function loadModel(read: ReadModelFile): Promise<Model> {
  const [lexicon, segmenter, language, sites, vectors, wide, text, url, fusion, corrections] =
    await Promise.all([
      readWeights(read, 'lexicon.bin'),
      readWeights(read, 'segmenter.bin'),
      readWeights(read, 'language.bin'),
      readWeights(read, 'sites.bin'),
      readWeights(read, 'embedding.bin'),
      readWeights(read, 'wide.bin'),
      readWeights(read, 'text.bin'),
      readWeights(read, 'url.bin'),
      readWeights(read, 'fusion.bin'),
      read('site-corrections.tsv'),
      startBackend(read),
    ]);
  const classes = manifest.classes as Classes;
  const embedding = new EmbeddingModel(vectors);
  return {
    classes,
    lexicon: Lexicon.from(lexicon),
    idf: lexicon.array('idf', 'I8'),
    segmenter: Segmenter.from(segmenter),
    languages: new LanguageModel(language, manifest.languages),
    sites: SiteTable.from(sites, classes, new TextDecoder().decode(corrections)),
    embedding,
    wide: new WideModel(wide),
    text: new TextModel(text, embedding.vectors, outputCount(classes)),
    url: new UrlModel(url),
    fusion: new Fusion(fusion, classes),
  };
}

export const predict = (model: Model, page: PageText, options?: PredictOptions): Prediction =>
  predictAll(model, [page], options)[0]!;

export interface PredictOptions {
  /** Has the BiLSTM read all of its tokens, as in training, however sure the other members are. */
  readsAll?: boolean;
}

/** Each member takes all the pages in turn, while its weights are in the processor's cache. */
export function predictAll(
  model: Model,
  pages: PageText[],
  { readsAll }: PredictOptions = {},
): Prediction[] {
  const passages = pages.map((page) => readPassage(page, model));
  const embedding = passages.map((passage) => model.embedding.read(passage));
  const wide = passages.map((passage) => model.wide.read(passage));
  const url = passages.map((passage) => model.url.read(passage));
  const text = passages.map((passage, at) => {
    const isShortened =
      !readsAll && passage.text.length > 0 && areSure(embedding[at]!, wide[at]!, model.classes);
    return model.text.read(passage, isShortened ? STEPS_WHEN_SURE : undefined);
  });
  const byMember = { embedding, wide, text, url };
  return passages.map((passage, at) => {
    const outputs = MEMBERS.map((name) => byMember[name][at]!);
    const gating = gatingFeatures(passage);
    const fused = model.fusion.fuse({
      logits: outputs.map(({ logits }) => logits),
      listed: passage.listed,
      gatingFeatures: gating,
      markupFeatures: markupFeatures(passage, pages[at]!.signals),
    });
    return { passage, gatingFeatures: gating, outputs, vector: embedding[at]!.vector, fused };
  });
}

function areSure(embedding: MemberOutput, wide: MemberOutput, classes: Classes): boolean {
  const chances = softmax(splitHeads(embedding.logits, classes).categories);
  return chances[argMax(splitHeads(wide.logits, classes).categories)]! >= SURE;
}
