let segmenter: Intl.Segmenter | undefined;

/** The segmenter is made on first use, since loading its rules would slow every start. */
export const segmentsOf = (text: string): Intl.Segments =>
  (segmenter ??= new Intl.Segmenter('und', { granularity: 'word' })).segment(text);

/** Scripts that put no spaces between words. */
export const UNSPACED =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/u;

const LONGEST_WORD = 40;

/** What a character can do in a word, as bits. 0 is for one that has not been looked up. */
const [SEEN, STARTS, CONTINUES, IS_UNSPACED] = [1, 2, 4, 8];
const roles = new Uint8Array(0x10000);

function roleOf(code = 0): number {
  const known = code < roles.length && roles[code];
  if (known) return known;
  const character = String.fromCodePoint(code);
  return (roles[code] =
    SEEN |
    (/[\p{L}\p{N}]/u.test(character) ? STARTS | CONTINUES : 0) |
    (/\p{M}/u.test(character) ? CONTINUES : 0) |
    (UNSPACED.test(character) ? IS_UNSPACED : 0));
}

const isSign = (character?: string): boolean => character === '+' || character === '#';

/** Accents, and the vowel points of Hebrew and Arabic. Other scripts' marks spell the word. */
const ACCENTS = /[\u0300-\u036f]|[\u0591-\u05bd]|[\u064b-\u065f]/g;

/** Letters that Unicode does not take apart, as people type them without the key. */
const PLAIN: Record<string, string> = {
  ß: 'ss',
  æ: 'ae',
  œ: 'oe',
  ø: 'o',
  ł: 'l',
  đ: 'd',
  ı: 'i',
  ς: 'σ',
};
const UNPLAIN = new RegExp(`[${Object.keys(PLAIN).join('')}]`, 'g');

/** Text as search compares it: no case, no accents. */
export function fold(text: string): string {
  if (!/[\u0080-\uffff]/.test(text)) return text.toLowerCase();
  return text
    .normalize('NFKD')
    .toLowerCase()
    .replace(ACCENTS, '')
    .replace(UNPLAIN, (letter) => PLAIN[letter] ?? letter)
    .normalize('NFC');
}

/**
 * The first `most` words of a text, as they are spelled there. Search, keywords and rules share it.
 * A word is a run of letters and digits, with the signs that end names such as C++ and C#.
 */
export function splitWords(text: string, most = Infinity): string[] {
  const words: string[] = [];
  for (let at = 0; at < text.length && words.length < most;) {
    const start = at;
    let found = 0;
    for (let wanted = STARTS; at < text.length; wanted = CONTINUES) {
      const code = text.codePointAt(at) ?? 0;
      const role = roleOf(code);
      if (!(role & wanted)) break;
      found |= role;
      at += code > 0xffff ? 2 : 1;
    }
    if (at === start) {
      at++;
      continue;
    }
    if (at < text.length && isSign(text[at])) {
      at += isSign(text[at + 1]) ? 2 : 1;
      if (roleOf(text.codePointAt(at)) & STARTS) at--;
    }
    if (!(found & IS_UNSPACED)) words.push(text.slice(start, Math.min(at, start + LONGEST_WORD)));
    else for (const { segment } of segmentsOf(text.slice(start, at))) words.push(segment);
  }
  return words.length > most ? words.slice(0, most) : words;
}

/** The distinct folded words of a text. */
export const searchWords = (text: string): string[] => [...new Set(splitWords(fold(text)))];

/**
 * A pattern that finds one of `searchWords` at the start of a word of folded text, or anywhere in
 * a script without spaces. Looking back only from where the letters were found is the quicker way.
 */
export function wordStartPattern(word: string): string {
  const letters = wordPattern(word);
  return UNSPACED.test(word) ? letters : `${letters}(?<![a-z0-9\\u00c0-\\u1fff]${letters})`;
}

/** Whether no word starts after this character, as `wordStartPattern` has it. */
export const continuesWord = (code: number): boolean =>
  (code >= 0x61 && code <= 0x7a) ||
  (code >= 0x30 && code <= 0x39) ||
  (code >= 0xc0 && code <= 0x1fff);

/** A pattern for one of `searchWords`. A plus is the only special character that one can hold. */
export const wordPattern = (word: string): string => word.replaceAll('+', '\\+');

/** The same for most words and their plurals. */
export const stemOf = (word: string): string => word.replace(/(?<=...)e?s?$/, '');
