// All of reading that needs the page's own thread. On a new site it runs before the browser has
// compiled it, so it does as little as it can, and leaves the sense to `readCopy`.
import { LIMITS } from '../limits';
import { copyAttributes } from './attributes';
import {
  ELEMENT_NODE,
  firstChildOf,
  leadingText,
  nextSiblingOf,
  partOfText,
  shadowRootOf,
  tagOf,
  TEXT_NODE,
  typeOf,
  unclobbered,
} from './dom';
import { holdsNoText, isEditable, isHidden, type Attributes } from './elements';

export type CopiedElement = Attributes & {
  tag: string;
  /** Why nothing inside it was copied. A shut element has no end. */
  shut?: 'hidden' | 'unread';
  /** Of a title or of linked data. */
  text?: string;
};

/** A document as a flat list: text, the start of an element, or (as null) the end of one. */
export type Copy = (string | CopiedElement | null)[];

export interface Copied {
  copy: Copy;
  /** Those that were copied. An observer of the document does not see into them. */
  shadowRoots: ShadowRoot[];
}

const NODES_PER_STEP = 100;
/** In characters, with attributes and white space. */
const MAX_SIZE = 2_000_000;

/**
 * Copies what may be read of a document, open shadow roots included, and yields often so that the
 * caller can pause. It keeps a stack of its own, because a page can nest deeper than calls can.
 */
export function* copyPage(document: Document): Generator<void, Copied> {
  const root = unclobbered(document);
  const wholePageIsEditable = root.designMode === 'on';
  const stack: (Node | null)[] = root.firstElementChild ? [root.firstElementChild] : [];
  const copy: Copy = [];
  const shadowRoots: ShadowRoot[] = [];
  let linkedDataLeft: number = LIMITS.linkedData;
  let [visited, length, size] = [0, 0, 0];

  while (stack.length > 0 && length < LIMITS.copiedText && size < MAX_SIZE) {
    const node = stack.pop();
    if (!node) {
      copy.push(null);
      continue;
    }
    if (++visited > LIMITS.nodes) break;
    if (visited % NODES_PER_STEP === 0) yield;

    const type = typeOf(node);
    const sibling = nextSiblingOf(node);
    if (sibling) stack.push(sibling);
    if (type === ELEMENT_NODE) {
      visit(node as Element);
    } else if (type === TEXT_NODE && !wholePageIsEditable) {
      const text = partOfText(node as Text, 0, LIMITS.text);
      size += text.length;
      length += text.trim().length;
      copy.push(text);
    }
  }
  return { copy, shadowRoots };

  function visit(element: Element): void {
    const tag = tagOf(element).slice(0, LIMITS.attribute);
    const copied: CopiedElement = { tag };
    size += tag.length + copyAttributes(element, tag, copied);
    copy.push(copied);

    if (tag === 'title') {
      copied.text = leadingText(element, LIMITS.title * 8);
      size += copied.text.length;
    } else if (tag === 'script' && copied.type?.includes('ld+json')) {
      copied.text = leadingText(element, linkedDataLeft);
      linkedDataLeft -= copied.text.length;
    }

    if (isHidden(element, tag, copied)) {
      copied.shut = 'hidden';
    } else if (isEditable(tag, copied) || holdsNoText(tag, copied)) {
      copied.shut = 'unread';
    } else {
      const child = firstChildOf(element);
      const shadowRoot = shadowRootOf(element);
      stack.push(null);
      if (child) stack.push(child);
      if (shadowRoot) shadowRoots.push(shadowRoot);
      const shadowChild = shadowRoot && firstChildOf(shadowRoot);
      if (shadowChild) stack.push(shadowChild);
    }
  }
}

export function copyPageAtOnce(document: Document): Copy {
  const steps = copyPage(document);
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value.copy;
  }
}
