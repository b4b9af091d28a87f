import { cleanText } from '../clean-text';
import { LIMITS } from '../limits';
import { leadingText, type Attributes } from './dom';

const MAX_LINKED_DATA = 100_000;
// A pattern, not a parser: much of the web's JSON-LD is malformed, and only the types are wanted.
const LINKED_TYPE = /"@type"\s{0,9}:[\s[]{0,99}"([^"]{1,99})"/g;
const DESCRIPTIONS = ['description', 'og:description', 'twitter:description'];

/** Gathers what a document says about itself, from the elements that the walk passes. */
export class Metadata {
  title = '';
  language = '';
  readonly types = new Set<string>();

  private readonly descriptions = new Map<string, string>();
  private linkedDataLeft = MAX_LINKED_DATA;

  get description(): string {
    return DESCRIPTIONS.map((name) => this.descriptions.get(name)).find(Boolean) ?? '';
  }

  notice(element: Element, tag: string, attributes: Attributes): void {
    if (attributes.itemtype) this.addType('', attributes.itemtype);
    if (tag === 'meta') {
      this.noticeMeta(attributes);
    } else if (tag === 'title') {
      this.title ||= cleanText(leadingText(element, LIMITS.title * 8), LIMITS.title);
    } else if (tag === 'html') {
      this.language ||= cleanText(attributes.lang ?? '', 35);
    } else if (tag === 'script' && attributes.type?.includes('ld+json')) {
      const json = leadingText(element, this.linkedDataLeft);
      this.linkedDataLeft -= json.length;
      for (const [, type = ''] of json.matchAll(LINKED_TYPE)) this.addType('', type);
    }
  }

  private noticeMeta({ name, property, content = '' }: Attributes): void {
    for (const key of [name?.toLowerCase(), property?.toLowerCase()]) {
      if (key === 'og:type') this.addType('og:', content);
      if (key && DESCRIPTIONS.includes(key) && !this.descriptions.get(key)) {
        this.descriptions.set(key, cleanText(content, LIMITS.description));
      }
    }
  }

  private addType(prefix: string, written: string): void {
    const type = cleanText(written.slice(written.lastIndexOf('/') + 1), 28).toLowerCase();
    if (type && this.types.size < LIMITS.types) this.types.add(prefix + type);
  }
}
