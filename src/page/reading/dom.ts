/** An element's attributes that reading looks at, by lower-case name. */
export type Attributes = Partial<Record<string, string>>;

export const ELEMENT_NODE = 1;
export const TEXT_NODE = 3;

const MAX_ATTRIBUTE = 2_000;
const WANTED = new Set(
  `id class role style hidden aria-modal contenteditable type name property content itemtype
  itemprop lang open shadowrootmode autocomplete src`.split(/\s+/),
);

/**
 * A form's controls and a document's images shadow the real properties by their names
 * (`<input name="firstChild">`), so those two are read through their prototypes.
 */
export function unclobbered<T extends Node>(node: T): T {
  if (node.nodeType === TEXT_NODE) return node;
  const tag: unknown = (node as Partial<Element>).localName;
  if (typeof tag === 'string' && tag !== 'form' && node.nodeType === ELEMENT_NODE) return node;

  const prototype = Object.getPrototypeOf(node) as object;
  return new Proxy(node, {
    get(target, key): unknown {
      const value: unknown = Reflect.get(key in prototype ? prototype : target, key, target);
      return typeof value === 'function' ? value.bind(target) : value;
    },
  });
}

export function attributesOf(element: Element): Attributes {
  const attributes: Attributes = {};
  for (const written of element.getAttributeNames()) {
    // linkedom keeps the letter case of the source.
    const name = written.toLowerCase();
    if (WANTED.has(name)) attributes[name] = element.getAttribute(written)?.slice(0, MAX_ATTRIBUTE);
  }
  return attributes;
}

/** The start of an element's own text, without copying the rest, which may be megabytes. */
export function leadingText(element: Element, limit: number): string {
  let text = '';
  let node = element.firstChild;
  for (let i = 0; i < limit && text.length < limit && node?.nodeType === TEXT_NODE; i++) {
    text += (node as Text).substringData(0, limit - text.length);
    node = node.nextSibling;
  }
  return text;
}

/** Whether style sheets hide an element. Outside a browser there are none to ask. */
export function isStyledAway(element: Element): boolean {
  if (typeof element.checkVisibility !== 'function' || element.checkVisibility()) return false;
  // Some pages hide all of themselves until their scripts have run.
  if (!unclobbered(element.ownerDocument).body?.checkVisibility()) return false;
  // An element with no box of its own still shows its children. A form is a proxy here,
  // which getComputedStyle would refuse.
  return element.localName === 'form' || getComputedStyle(element).display !== 'contents';
}
