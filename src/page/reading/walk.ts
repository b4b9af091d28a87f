import { LIMITS } from '../limits';
import {
  attributesOf,
  ELEMENT_NODE,
  firstChildOf,
  nextSiblingOf,
  partOfText,
  shadowRootOf,
  tagOf,
  TEXT_NODE,
  typeOf,
  unclobbered,
} from './dom';
import { holdsNoText, isEditable, isHidden, isInline, markOf, purposeOf } from './elements';
import type { Metadata } from './metadata';
import type { Outline } from './outline';

/** The walk ends at whichever of these it meets first. */
const MAX_NODES = 30_000;
const MAX_PROSE = LIMITS.text * 3;
const MAX_LENGTH = LIMITS.text * 8;

const NODES_PER_STEP = 100;

/** Stands in the stack for the end of an element. */
const LEAVE = Symbol();

/**
 * Walks a document, open shadow roots included, and yields often so that the caller can pause.
 * It keeps a stack of its own, because a page can nest deeper than the call stack allows.
 */
export function* walk(
  document: Document,
  outline: Outline,
  metadata: Metadata,
): Generator<void, ShadowRoot[]> {
  const root = unclobbered(document);
  const wholePageIsEditable = root.designMode === 'on';
  const stack: (Node | typeof LEAVE | null)[] = [root.firstElementChild];
  const shadowRoots: ShadowRoot[] = [];
  let visited = 0;
  let read = 0;

  while (stack.length > 0 && outline.prose < MAX_PROSE && outline.length < MAX_LENGTH) {
    const next = stack.pop();
    if (next === LEAVE) outline.leave();
    if (!next || next === LEAVE) continue;
    if (++visited > MAX_NODES || read > MAX_LENGTH * 10) break;
    if (visited % NODES_PER_STEP === 0) yield;

    const type = typeOf(next);
    const sibling = nextSiblingOf(next);
    if (sibling) stack.push(sibling);
    if (type === ELEMENT_NODE) {
      visit(next as Element);
    } else if (type === TEXT_NODE && !wholePageIsEditable) {
      const text = partOfText(next as Text, 0, LIMITS.text);
      read += text.length;
      outline.write(text);
    }
  }
  outline.finish();
  return shadowRoots;

  function visit(element: Element): void {
    const tag = tagOf(element);
    const attributes = attributesOf(element);
    metadata.notice(element, tag, attributes);

    const mark = markOf(tag, attributes);
    const purpose = purposeOf(tag, attributes);
    if (isHidden(element, tag, attributes, mark ?? purpose)) return;
    if (mark) outline.mark(mark);

    // A browser turns this template into a shadow root; linkedom leaves it as it is written.
    const isShadowRoot = tag === 'template' && attributes.shadowrootmode === 'open';
    if (isEditable(tag, attributes) || (holdsNoText(tag) && !isShadowRoot)) {
      if (!isInline(tag)) outline.write(' ');
    } else if (tag === 'br') {
      outline.write(' ');
    } else {
      outline.enter(tag, attributes, purpose);
      stack.push(LEAVE, firstChildOf(element));
      const shadowRoot = shadowRootOf(element);
      if (shadowRoot) {
        shadowRoots.push(shadowRoot);
        stack.push(firstChildOf(shadowRoot));
      }
    }
  }
}
