import type { Reading } from '../page/reading/read-page';
import { openingOf, withoutCounts } from './changes';

type Part = 'title' | 'description' | 'types' | 'text';

/**
 * After in-page navigation, a document keeps parts of the last page: its text for a moment, and
 * often its description and structured data for good. A part belongs to the address at which it
 * was first seen, until it changes.
 */
export class Leftovers {
  private readonly seen = new Map<Part, { value: string; address: string }>();

  /** `isComplete` is false while the title or the text is still the last page's. */
  remove(reading: Reading, address: string): Reading & { isComplete: boolean } {
    const { page } = reading;
    const { signals } = page;
    const title = this.leftBy('title', withoutCounts(page.title), address);
    const text = this.leftBy('text', openingOf(page.text), address);
    const description = this.leftBy('description', page.description, address);
    const types = this.leftBy('types', signals?.types.join() ?? '', address);

    const fresh = { ...page };
    if (description) fresh.description = '';
    // Two videos have the same types; a new description shows that the page keeps them current.
    if (signals && types && (description || !page.description)) {
      fresh.signals = { ...signals, types: [] };
    }
    // Another query, such as a sort order, may well show the same text.
    const isLeftOver = text !== null && text.split('?')[0] !== address.split('?')[0];
    if (isLeftOver) Object.assign(fresh, { text: '', headings: [] });
    // Many apps have one title for all their pages, so new text vouches for it.
    if (isLeftOver && title) fresh.title = '';
    return {
      ...reading,
      page: fresh,
      snapshot: isLeftOver ? null : reading.snapshot,
      isComplete: !title && !text,
    };
  }

  /** The other address that a part was left by, if any. */
  private leftBy(part: Part, value: string, address: string): string | null {
    const last = this.seen.get(part);
    if (value && last?.value === value) return last.address === address ? null : last.address;
    this.seen.set(part, { value, address });
    return null;
  }
}
