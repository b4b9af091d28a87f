import type { PageText } from '../../page/page-text';
import { readAddress, type Address } from './address';
import type { Lexicon, Token } from './lexicon';
import { wordsOf } from './words';

const LEAD_CHARACTERS = 900;
const TEXT_CHARACTERS = 3_500;
const TEXT_TOKENS = 500;
/** "(3) Inbox": the count of unread items. */
const UNREAD_COUNT = /^\(\d+\+?\)/;

/** A page as the models read it. */
export interface Passage {
  address: Address;
  english: boolean;
  site: Token[];
  path: Token[];
  /** The title, after any search query. */
  title: Token[];
  /** The description and headings. */
  lead: Token[];
  text: Token[];
}

export function readPassage(page: PageText, english: boolean, lexicon: Lexicon): Passage {
  const address = readAddress(page.url, lexicon);
  const read = (text: string): Token[] => lexicon.tokens(wordsOf(text), english);
  const title = page.title.replace(UNREAD_COUNT, '');
  const lead = [page.description.slice(0, LEAD_CHARACTERS / 2), ...page.headings].join(' ');
  return {
    address,
    english,
    site: lexicon.tokens(address.siteWords, english),
    path: lexicon.tokens(address.pathWords, english),
    title: read(title.includes(address.query) ? title : `${address.query} ${title}`),
    lead: read(lead.slice(0, LEAD_CHARACTERS)),
    text: read(page.text.slice(0, TEXT_CHARACTERS)).slice(0, TEXT_TOKENS),
  };
}

/** Every token with its weight: the title counts most, and the text less the further it runs. */
export function weighTokens(passage: Passage, visit: (token: Token, weight: number) => void): void {
  for (const token of passage.site) visit(token, 2);
  for (const token of passage.path) visit(token, 2);
  for (const token of passage.title) visit(token, 5);
  for (const token of passage.lead) visit(token, 1.5);
  passage.text.forEach((token, place) => visit(token, 200 / (200 + place)));
}
