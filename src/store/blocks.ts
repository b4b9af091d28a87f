// IndexedDB scans slowly, so what a filter needs is kept a second time, packed in columns.
// Block n covers the page ids from n × BLOCK_SIZE, with all their visits. These are the
// columns as plain arrays; encoded-pages.ts and encoded-visits.ts have the stored form.
import type { LabelFacts } from '../core/label';
import type { Embedding, Page, Span, Visit } from '../core/records';
import type { KeptLevel } from '../core/settings';
import type { KindId } from '../core/taxonomy';
import { VECTOR_SIZE } from '../core/verdict';
import { factsOf } from '../labels/resolve';

const BLOCK_BITS = 8;
export const BLOCK_SIZE = 1 << BLOCK_BITS;

export const blockOf = (page: number): number => page >> BLOCK_BITS;
/** A page's offset in its block. */
export const offsetInBlock = (page: number): number => page & (BLOCK_SIZE - 1);

export type Columns<Row> = { [Field in keyof Row]: Row[Field][] };

export interface PageRow extends LabelFacts {
  id: number;
  level: KeptLevel;
  starred: boolean;
  kind: KindId;
  language: string;
  keywords: string;
}

export type VisitRow = Pick<Visit, 'page' | 'time' | 'device'> & {
  live: boolean;
  /** It is in a pack, and has no row. */
  packed: boolean;
};
export type SpanRow = Span & { page: number; visit: number; estimated: boolean };

export type NamedVisit = Required<Pick<Visit, 'page' | 'time' | 'trailName'>>;

export type PageBlock = Columns<PageRow>;

export interface VisitBlock {
  visits: Columns<VisitRow>;
  spans: Columns<SpanRow>;
  /** The few visits whose trail the user has named. Missing where there is none. */
  named?: NamedVisit[];
  /** The time of its newest visit, or the end of its latest span: a tab can stay open for weeks. */
  latest: number;
}

/** Indexed by a page's place in its block. */
export interface VectorBlock {
  /** The model that made each vector; '' where there is none. */
  models: string[];
  vectors: Int8Array;
}

export function pageRow(page: Page): PageRow {
  const { id, level, starred } = page;
  const { kind, language, keywords } = page.verdict;
  return Object.assign(factsOf(page), {
    id,
    level,
    starred,
    kind,
    language,
    keywords: keywords.join(' '),
  });
}

/** Field by field, since objects of one fixed shape are several times as fast to make and read. */
export const rowAt = (block: PageBlock, row: number): PageRow => ({
  id: block.id[row]!,
  url: block.url[row]!,
  site: block.site[row]!,
  title: block.title[row]!,
  level: block.level[row]!,
  starred: block.starred[row]!,
  kind: block.kind[row]!,
  language: block.language[row]!,
  keywords: block.keywords[row]!,
  predicted: block.predicted[row]!,
  predictedTopic: block.predictedTopic[row] ?? null,
  confidence: block.confidence[row]!,
  bySite: block.bySite[row]!,
  corrected: block.corrected[row] ?? null,
  correctedTopic: block.correctedTopic[row] ?? null,
  learned: block.learned[row] ?? null,
  context: block.context[row] ?? null,
});

export const rowsOf = (block: PageBlock): PageRow[] => block.id.map((_, row) => rowAt(block, row));

export const withLatest = ({
  visits,
  spans,
  named = [],
}: Omit<VisitBlock, 'latest'>): VisitBlock => ({
  visits,
  spans,
  ...(named.length > 0 && { named }),
  latest: spans.start.reduce(
    (latest, start, row) => Math.max(latest, start + spans.ms[row]!),
    visits.time.reduce((a, b) => Math.max(a, b), 0),
  ),
});

export function vectorAt({ vectors }: VectorBlock, page: number): Int8Array {
  const start = offsetInBlock(page) * VECTOR_SIZE;
  return vectors.subarray(start, start + VECTOR_SIZE);
}

export function embeddingAt(block: VectorBlock | undefined, page: number): Embedding | null {
  const model = block?.models[offsetInBlock(page)];
  return block && model ? { model, vector: vectorAt(block, page) } : null;
}

export function unpack<Row>(columns: Columns<Row>): Row[] {
  const fields = Object.keys(columns) as (keyof Row)[];
  const rows: Row[] = [];
  for (const field of fields) {
    columns[field].forEach((value, index) => ((rows[index] ??= {} as Row)[field] = value));
  }
  return rows;
}

/** The columns without the rows that `drop` picks, and with `added` at the end. */
export function patch<Row>(
  columns: Columns<Row>,
  drop: (index: number) => boolean,
  added: Row[],
): Columns<Row> {
  const patched = { ...columns };
  let kept: number[] | undefined;
  for (const field of Object.keys(columns) as (keyof Row)[]) {
    const column = columns[field];
    kept ??= [...column.keys()].filter((index) => !drop(index));
    const values =
      kept.length === column.length ? column.slice() : kept.map((index) => column[index]!);
    for (const row of added) values.push(row[field]);
    patched[field] = values;
  }
  return patched;
}

export const emptyPageBlock = (): PageBlock => ({
  id: [],
  url: [],
  site: [],
  title: [],
  level: [],
  starred: [],
  kind: [],
  language: [],
  keywords: [],
  predicted: [],
  predictedTopic: [],
  confidence: [],
  bySite: [],
  corrected: [],
  correctedTopic: [],
  learned: [],
  context: [],
});

export const emptyVisitBlock = (): VisitBlock => ({
  visits: { page: [], time: [], device: [], live: [], packed: [] },
  spans: { page: [], visit: [], start: [], ms: [], estimated: [] },
  latest: 0,
});

export const emptyVectorBlock = (): VectorBlock => ({
  models: Array<string>(BLOCK_SIZE).fill(''),
  vectors: new Int8Array(BLOCK_SIZE * VECTOR_SIZE),
});
