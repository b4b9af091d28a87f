import { fromBase64, toBase64 } from './base64';
import type { PageText } from './page-text';
import type { CategoryId, KindId } from './taxonomy';
import type { TopicId } from './topics';

/** The length of a page's embedding. */
export const VECTOR_SIZE = 128;

export interface Score {
  category: CategoryId;
  score: number;
}

/** What a verdict was read from, from most to least. `title` includes the whole address. */
export const SOURCES = ['text', 'title', 'site'] as const;
export type Source = (typeof SOURCES)[number];

/** What the classifier says of a page. */
export interface Verdict {
  category: CategoryId | 'unsure';
  /** Inside `category`, where one is likely enough. */
  topic: TopicId | null;
  source: Source;
  /** The chance that the best-ranked category is a right one. */
  confidence: number;
  /** The best three: one on a site-only page, and none where the page was not classified. */
  ranked: Score[];
  kind: KindId;
  /** ISO 639-1, or `und`. */
  language: string;
  keywords: string[];
  /** What decided the category: a listed site, or the page's most telling words. */
  reasons: {
    site: string | null;
    words: string[];
    /** The subject could not be told, so `category` is the site's, and may not be in `ranked`. */
    bySite?: true;
  };
  model: string;
}

export interface Classification {
  verdict: Verdict;
  /** The embedding of address and text: a unit vector times 127, or zeros for an empty page. */
  vector: Int8Array;
}

export interface Classifier {
  /** Changes whenever the weights do. */
  version: string;
  classify(page: PageText): Classification;
  /** Quicker than one by one. */
  classifyAll(pages: PageText[]): Classification[];
  /** Puts a query or a few keywords in the space of the pages' vectors. */
  embed(text: string): Int8Array;
}

/** Gives one classification for each page, and rejects where the model cannot be loaded. */
export type ClassifyPages = (pages: PageText[]) => Promise<Classification[]>;

/** Gives the bytes of a file in models/. */
export type ReadModelFile = (name: string) => Promise<Uint8Array>;

/** Stands in where a page could not be classified. With `model` '', it is labelled again later. */
export function unclassified(model = ''): Classification {
  return {
    verdict: {
      category: 'unsure',
      topic: null,
      source: 'site',
      confidence: 0,
      ranked: [],
      kind: 'landing',
      language: 'und',
      keywords: [],
      reasons: { site: null, words: [] },
      model,
    },
    vector: new Int8Array(VECTOR_SIZE),
  };
}

export const isClassified = ({ model }: Pick<Verdict, 'model'>): boolean => model !== '';

export function sourceOf({ url, title, text }: PageText): Source {
  if (text !== '') return 'text';
  return title === '' && /^\w+:\/\/[^/]*\/?$/.test(url) ? 'site' : 'title';
}

export const readFromLess = (source: Source, than: Source): boolean =>
  SOURCES.indexOf(source) > SOURCES.indexOf(than);

/** A vector in Base64, as messages and backups carry it. */
export const encodeVector = (vector: Int8Array): string => toBase64(new Uint8Array(vector));

export const decodeVector = (base64: string): Int8Array => new Int8Array(fromBase64(base64).buffer);
