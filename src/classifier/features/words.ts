import { splitWords, UNSPACED } from '../../core/words';

/** The words of a text in lower case. Accents stay: the lexicon and the keywords need them. */
export const wordsOf = (text: string, most?: number): string[] =>
  splitWords(text.normalize('NFKC').toLowerCase(), most);

/** Thai, at U+0E00, is the first of the scripts that put no spaces between words. */
export const isUnspaced = (word: string): boolean =>
  word.charCodeAt(0) >= 0x0e00 && UNSPACED.test(word);

/** A number, hash or id: it says nothing of a subject, unlike `mp3` or `1080p`. */
export function isOpaque(word: string): boolean {
  if (!/\d/.test(word)) return false;
  return /^\d+$/.test(word) || (word.length > 6 && /\d\D+\d|\d{5}/.test(word));
}
