import { fold, UNSPACED } from '../search-words';
import type { Store } from '../store/store';
import type { ListedPage } from './listed';
import { withoutScheme, type Term } from './query';

/** How well a page matches, best first. A page is as good as its worst term. */
export const RANKS = { title: 0, address: 1, inside: 2, text: 3 } as const;

/** For each term, the pages whose stored text has it. */
export type TextHits = ReadonlySet<number>[];

/** Shorter beginnings start so many words that reading them would be slow, and tell nothing. */
const PREFIX_FROM_LENGTH = 3;

export function searchTexts({ db }: Store, terms: Term[]): Promise<TextHits> {
  const { store } = db.transaction('texts');
  return Promise.all(
    terms.map(async ({ word, stem }) => {
      const asPrefix = word.length >= PREFIX_FROM_LENGTH || UNSPACED.test(word);
      const keys = [asPrefix ? IDBKeyRange.bound(word, `${word}\uffff`) : word];
      if (stem !== word) keys.push(stem);
      const pages = await Promise.all(keys.map((key) => store.index('words').getAllKeys(key)));
      return new Set(pages.flat());
    }),
  );
}

/** An imported file can hold any address, `javascript:` included. Only these become links. */
export const isWebAddress = (url: string): boolean => /^https?:\/\//i.test(url);

/** An address as people read it: no scheme, and its escapes decoded. */
export function readableAddress(url: string): string {
  const address = withoutScheme(url).replace(/\/$/, '');
  try {
    return address.includes('%') ? decodeURI(address) : address;
  } catch {
    return address;
  }
}

/** The title is the first line. */
export function foldedOf(page: ListedPage): string {
  return (page.folded ??= fold(`${page.title}\n${readableAddress(page.url)} ${page.keywords}`));
}

/** One of RANKS, or null where a term is missing. Without `hits`, the text is not searched. */
export function rankOf(page: ListedPage, terms: Term[], hits: TextHits = []): number | null {
  const folded = foldedOf(page);
  let worst: number = RANKS.title;
  for (let index = 0; index < terms.length; index++) {
    const rank = rankIn(folded, terms[index]!) ?? (hits[index]?.has(page.id) ? RANKS.text : null);
    if (rank === null) return null;
    worst = Math.max(worst, rank);
  }
  return worst;
}

function rankIn(folded: string, { stem, atStart, anywhere }: Term): number | null {
  if (!folded.includes(stem)) return null;
  const at = folded.search(atStart);
  if (at >= 0) return at < folded.indexOf('\n') ? RANKS.title : RANKS.address;
  return anywhere.test(folded) ? RANKS.inside : null;
}
