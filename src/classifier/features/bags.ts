import { hostAndParents } from '../../core/sites';
import { fold } from '../../core/words';
import { Bag } from './bag';
import { extendHash, hashOf, addGrams } from './hash';
import type { Token } from './lexicon';
import { weighTokens, type Passage } from './passage';

export const SEQUENCE_LENGTH = 200;
const PAIRED_TEXT_TOKENS = 150;
const GRAM_PATH_CHARACTERS = 80;
const GRAM_TOKENS = 14;
const LONG_TEXT_TOKENS = 30;

const GRAM = hashOf('gram ');
const PAIR = hashOf('pair ');
const TITLE = hashOf('title ');
const PATH = hashOf('path ');
const HOST = hashOf('host ');
const PARAMETER = hashOf('parameter ');

/** The lexicon rows of the whole page. */
export function embeddingBag(passage: Passage): Bag {
  const bag = new Bag();
  weighTokens(passage, ({ rows }, weight) => {
    for (const row of rows) bag.add(row, weight / rows.length);
  });
  return bag.damp();
}

/** The lexicon rows of address and title. */
export function headlineBag(passage: Passage): Bag {
  return embeddingBag({ ...passage, lead: [], text: [] });
}

/** The lexicon rows that the BiLSTM reads, in order. */
export function sequence({ title, path, lead, text }: Passage, length = SEQUENCE_LENGTH): number[] {
  const tokens = (title.length > 0 ? title : path).concat(lead.slice(0, 50), text);
  const rows: number[] = [];
  for (const token of tokens.slice(0, length)) for (const row of token.rows) rows.push(row);
  return rows.slice(0, length);
}

/** The wide model's features: words, and character n-grams. Each half has unit length. */
export function wideBag(passage: Passage): Bag {
  const bag = wordBag(passage).scale(1);
  // Where there is a text, its words say more than the spelling of its title.
  const grams = gramBag(passage).scale(passage.text.length > LONG_TEXT_TOKENS ? 0.4 : 1);
  grams.features.forEach((hash, place) => bag.add(hash, grams.weights[place]!));
  return bag;
}

/** Words, stems and pairs of words, with the places that give some words another meaning. */
function wordBag(passage: Passage): Bag {
  const { address, path, title, lead, text } = passage;
  const bag = new Bag();
  weighTokens(passage, ({ sense, stem }, weight) => {
    bag.add(sense, weight);
    if (stem !== null) bag.add(stem, weight);
  });
  addPairs(bag, title, 4);
  addPairs(bag, lead, 0.5);
  addPairs(bag, text.slice(0, PAIRED_TEXT_TOKENS), 0.4);
  for (const token of title) bag.add(extendHash(TITLE, token.sense), 1);
  for (const symbol of passage.symbols) bag.add(hashOf(symbol, TITLE), 2);
  if (passage.isWebSearch) return bag.damp();
  for (const { word } of path) bag.add(hashOf(word, PATH), 2);
  for (const name of address.parameters) bag.add(hashOf(name, PARAMETER), 1);
  if (address.site) for (const host of hostAndParents(address.site)) bag.add(hashOf(host, HOST), 3);
  return bag.damp();
}

function addPairs(bag: Bag, tokens: Token[], weight: number): void {
  for (let i = 1; i < tokens.length; i++) {
    bag.add(extendHash(extendHash(PAIR, tokens[i - 1]!.sense), tokens[i]!.sense), weight);
  }
}

/** The character n-grams of the title and the site's name, which find misspelt and joined words. */
function gramBag({ address, site, path, title }: Passage): Bag {
  const words = (title.length > 0 ? title : path)
    .slice(0, GRAM_TOKENS)
    .filter(({ isOpaque }) => !isOpaque)
    .map(({ word }) => word);
  const labels = site.length > 0 ? address.site.split('.').slice(0, -1) : [];
  const bag = new Bag();
  for (const word of [...words, ...labels]) {
    // A letter of Chinese, Japanese or Korean is a whole syllable.
    if (word >= '\u3000') addGrams(bag, word, 1, 2, 1, GRAM);
    else addGrams(bag, ` ${fold(word)} `, 3, 5, 1, GRAM);
  }
  return bag.damp();
}

/** The address's words and character n-grams. */
export function addressBag(passage: Passage): Bag {
  const { site, path, parameters } = passage.address;
  const bag = new Bag();
  if (!site || passage.isWebSearch) return bag;
  const outline = path.slice(0, GRAM_PATH_CHARACTERS).replace(/\d/g, '0');
  addGrams(bag, `.${site}/`, 3, 5, 1);
  addGrams(bag, `${outline}?`, 4, 4, 0.5);
  for (const { word } of [...passage.site, ...passage.path]) bag.add(hashOf(word, PATH), 6);
  for (const name of parameters) bag.add(hashOf(name, PARAMETER), 2);
  for (const host of hostAndParents(site)) bag.add(hashOf(host, HOST), 4);
  return bag.damp();
}
