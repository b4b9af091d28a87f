import type { PageText } from '../../core/page-text';
import type { Matches, SiteTable } from '../site-table';
import { wordsOfAddress, type Address } from './address';
import type { Lexicon, Token } from './lexicon';
import { readRowShape } from './row-shape';
import type { Segmenter } from './segmenter';
import { wordsOf } from './words';

const LEAD_CHARACTERS = 900;
const TEXT_CHARACTERS = 3_500;
/** Chinese and Japanese have a word in every two characters, and are slow to split. */
const DENSE_TEXT_CHARACTERS = 1_100;
const TEXT_TOKENS = 500;
/** Shorter names are single words or abbreviations, and longer ones are ids. */
const COMPOUND = /^[a-z\d]{6,32}$/;
const SYMBOL = / [-–—] |[\p{S}?!#@%(["【]/gu;

/** What it takes to read a page. */
export interface Reader {
  lexicon: Lexicon;
  segmenter: Pick<Segmenter, 'split'>;
  sites: SiteTable;
  languages: { languageOf(page: PageText): string };
}

/** A page as the models read it. */
export interface Passage {
  address: Address;
  listed: Matches;
  language: string;
  english: boolean;
  /** A search on a site of many subjects, where only the query tells the subject. */
  isWebSearch: boolean;
  /** The row has no address, and its title named the site. */
  isSiteFromTitle: boolean;
  site: Token[];
  path: Token[];
  /** The title, after any search query. */
  title: Token[];
  /** The title's punctuation and emoji: "Artist - Song" is told by its dash. */
  symbols: string[];
  /** The description and headings. */
  lead: Token[];
  text: Token[];
}

export function readPassage(page: PageText, reader: Reader): Passage {
  const { address, title, site, pattern } = readRowShape(page, reader.sites);
  const listed = { site, pattern };
  const language = reader.languages.languageOf({ ...page, title });
  // An address alone, or a few names, is best read as English.
  const english = language === 'en' || language === 'und';
  const tokens = (words: string[]): Token[] => reader.lexicon.tokens(words, english);
  const mixed = listed.site?.mixed === true;
  const isWebSearch = mixed && address.query !== '';
  const { siteWords, pathWords } = wordsOfAddress(address, (name) =>
    english ? wordsIn(name, reader) : [name],
  );
  const lead = [page.description.slice(0, LEAD_CHARACTERS / 2), ...page.headings].join(' ');
  const isDense = language === 'zh' || language === 'ja';
  const text = page.text.slice(0, isDense ? DENSE_TEXT_CHARACTERS : TEXT_CHARACTERS);
  return {
    address,
    listed,
    language,
    english,
    isWebSearch,
    isSiteFromTitle: page.url === '' && address.site !== '',
    // The name of a site of many subjects says nothing of this page's.
    site: isWebSearch || (mixed && listed.site!.host === address.site) ? [] : tokens(siteWords),
    path: tokens(
      isWebSearch ? pathWords.filter((word) => !/^(search|results)$/.test(word)) : pathWords,
    ),
    title: tokens(wordsOf(title)),
    symbols: title.match(SYMBOL) ?? [],
    lead: tokens(wordsOf(lead.slice(0, LEAD_CHARACTERS))),
    text: tokens(wordsOf(text, TEXT_TOKENS)),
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

/** The English words that a name runs together. */
export function wordsIn(name: string, { lexicon, segmenter }: Reader): string[] {
  if (!COMPOUND.test(name) || lexicon.rowOf(name, true) !== undefined) return [name];
  // The segmenter spells an abbreviation out, and the lexicon knows it whole.
  return segmenter
    .split(name)
    .join(' ')
    .replace(/(?<=\b\w) (?=\w\b)/g, '')
    .split(' ');
}
