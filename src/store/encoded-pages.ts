// A block of pages as it is stored, and as the history page holds it.
import type { LabelFacts } from '../core/label';
import { BLOCK_SIZE, type PageBlock, type PageRow } from './blocks';
import {
  decodeTexts,
  encodeTexts,
  encodeValues,
  textAt,
  valueAt,
  type CodedColumn,
  type TextColumn,
} from './columns';

const TEXTS = ['url', 'title', 'keywords'] as const;
type TextField = (typeof TEXTS)[number];

const CODED = [
  'site',
  'level',
  'starred',
  'kind',
  'language',
  'predicted',
  'predictedTopic',
  'bySite',
  'corrected',
  'correctedTopic',
  'learned',
  'context',
] as const;
type CodedField = (typeof CODED)[number];

export type EncodedPages = { id: Int32Array; confidence: Float64Array } & Record<
  TextField,
  TextColumn
> & { [Field in CodedField]: CodedColumn<PageRow[Field]> };

export const encodePages = (block: PageBlock): EncodedPages =>
  Object.fromEntries([
    ['id', new Int32Array(block.id)],
    ['confidence', new Float64Array(block.confidence)],
    ...TEXTS.map((field) => [field, encodeTexts(block[field])]),
    ...CODED.map((field) => [field, encodeValues<unknown>(block[field])]),
  ]) as EncodedPages;

export function decodePages(block: EncodedPages): PageBlock {
  const id = [...block.id];
  return Object.fromEntries([
    ['id', id],
    ['confidence', [...block.confidence]],
    ...TEXTS.map((field) => [field, decodeTexts(block[field])]),
    ...CODED.map((field) => [field, id.map((_, row) => valueAt<unknown>(block[field], row))]),
  ]) as PageBlock;
}

const NO_TEXTS: TextColumn = { bytes: new Uint8Array(), ends: new Uint32Array(BLOCK_SIZE) };

/** Keywords are a quarter of a block, and only a search reads them. */
export const withoutKeywords = (block: EncodedPages): EncodedPages => ({
  ...block,
  keywords: NO_TEXTS,
});

export const decodePageRow = (block: EncodedPages, row: number): PageRow =>
  Object.fromEntries([
    ['id', block.id[row]],
    ['confidence', block.confidence[row]],
    ...TEXTS.map((field) => [field, textAt(block[field], row)]),
    ...CODED.map((field) => [field, valueAt<unknown>(block[field], row)]),
  ]) as PageRow;

/** What a row's label is resolved from. Only a rule reads the address or title, so only then are they decoded. */
export class EncodedFacts implements LabelFacts {
  readonly site: string;
  readonly corrected: LabelFacts['corrected'];
  readonly correctedTopic: LabelFacts['correctedTopic'];
  readonly learned: LabelFacts['learned'];
  readonly context: LabelFacts['context'];
  readonly predicted: LabelFacts['predicted'];
  readonly predictedTopic: LabelFacts['predictedTopic'];
  readonly confidence: number;
  readonly bySite: boolean;

  constructor(
    private readonly block: EncodedPages,
    private readonly row: number,
  ) {
    this.site = valueAt(block.site, row);
    this.corrected = valueAt(block.corrected, row);
    this.correctedTopic = valueAt(block.correctedTopic, row);
    this.learned = valueAt(block.learned, row);
    this.context = valueAt(block.context, row);
    this.predicted = valueAt(block.predicted, row);
    this.predictedTopic = valueAt(block.predictedTopic, row);
    this.confidence = block.confidence[row]!;
    this.bySite = valueAt(block.bySite, row);
  }

  get url(): string {
    return textAt(this.block.url, this.row);
  }

  get title(): string {
    return textAt(this.block.title, this.row);
  }
}
