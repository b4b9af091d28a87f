import { LIMITS } from '../limits';
import { attributeNamesOf, attributeOf, matches } from './dom';
import { EDITOR_CLASSES, isInline, type Attributes } from './elements';

const OF_ANY_TAG = 'hidden style role contenteditable itemtype itemprop'.split(' ');
const OF_SOME_TAGS = {
  html: ['lang'],
  meta: ['name', 'property', 'content'],
  script: ['type'],
  input: ['type', 'autocomplete'],
  iframe: ['src'],
  dialog: ['open'],
  template: ['shadowrootmode'],
};

const WANTED = new Set(['id', 'class', ...OF_ANY_TAG, ...Object.values(OF_SOME_TAGS).flat()]);
const TELLING = [
  ...Object.keys(OF_SOME_TAGS),
  ...OF_ANY_TAG.map((name) => `[${name}]`),
  ...EDITOR_CLASSES.map((name) => `[class*=${name}]`),
].join();

/** In a browser, one selector is quicker than a look at each attribute. In linkedom it is slower. */
const IS_BROWSER = 'Element' in globalThis;

function copyOne(element: Element, written: string, name: string, into: Attributes): number {
  const value = attributeOf(element, written);
  return value === null ? 0 : (into[name] = value.slice(0, LIMITS.attribute)).length;
}

/** Copies the attributes that reading looks at, and gives their length. */
export function copyAttributes(element: Element, tag: string, into: Attributes): number {
  if (IS_BROWSER && !matches(element, TELLING)) {
    if (isInline(tag)) return 0;
    return copyOne(element, 'id', 'id', into) + copyOne(element, 'class', 'class', into);
  }
  let length = 0;
  for (const written of attributeNamesOf(element)) {
    // linkedom keeps the letter case of the source.
    const name = written.toLowerCase();
    if (WANTED.has(name)) length += copyOne(element, written, name, into);
  }
  return length;
}
