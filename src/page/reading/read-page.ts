import { cleanText } from '../clean-text';
import { LIMITS } from '../limits';
import type { PageText } from '../page-text';
import { findContent } from './content';
import { Metadata } from './metadata';
import { Outline, type Passage } from './outline';
import { countSignals } from './signals';
import { writeSnapshot } from './snapshot';
import { walk } from './walk';
import { isWall } from './wall';

export interface Reading {
  page: PageText;
  /** For `refine`, where the page looks like an article. */
  snapshot: string | null;
  /** Those that were read. An observer of the document does not see into them. */
  shadowRoots: ShadowRoot[];
}

const ARTICLE = { paragraphs: 3, linkDensity: 0.5 };

function joined(passages: Passage[]): string {
  let text = '';
  for (const passage of passages) {
    if (text.length > LIMITS.text) break;
    if (passage.text) text += `${passage.text} `;
  }
  return cleanText(text, LIMITS.text);
}

/** Reads a document in small steps, between which the caller may let the page run. */
export function* readPage(document: Document, url: string): Generator<void, Reading> {
  const outline = new Outline();
  const metadata = new Metadata();
  const shadowRoots = yield* walk(document, outline, metadata);
  yield;
  const content = findContent(outline);
  yield;
  const wall = isWall(metadata.title, content);
  const signals = { ...countSignals(content), types: [...metadata.types], wall };
  yield;

  // A wall's words say nothing of the page behind it.
  const passages = wall ? [] : content.text;
  const page: PageText = {
    url: url.slice(0, LIMITS.url),
    title: metadata.title,
    description: metadata.description,
    headings: passages
      .filter(({ heading, text }) => heading && text)
      .slice(0, LIMITS.headings)
      .map(({ text }) => cleanText(text, LIMITS.heading)),
    text: joined(passages),
    language: metadata.language,
    signals,
  };
  const isArticle =
    !wall && signals.paragraphs >= ARTICLE.paragraphs && signals.linkDensity < ARTICLE.linkDensity;
  return {
    page,
    shadowRoots,
    snapshot: isArticle ? yield* writeSnapshot(outline.passages, content.shown) : null,
  };
}

export function readPageAtOnce(document: Document, url: string): Reading {
  const steps = readPage(document, url);
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
  }
}
