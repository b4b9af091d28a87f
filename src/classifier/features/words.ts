/** Chinese and Japanese put no spaces between words. */
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}ー]+/gu;
const WORD = /[\p{L}\p{M}\p{N}]{1,40}/gu;

/** The words of a text in lower case. A run of Chinese or Japanese stays whole. */
export function wordsOf(text: string): string[] {
  return text.normalize('NFKC').toLowerCase().replace(UNSPACED, ' $& ').match(WORD) ?? [];
}

export function isUnspaced(word: string): boolean {
  return word.charCodeAt(0) > 0x3000 && word.search(UNSPACED) === 0;
}

/** A number, hash or id: it says nothing of a subject, unlike `mp3` or `1080p`. */
export function isOpaque(word: string): boolean {
  return /^\d+$/.test(word) || (word.length > 6 && /\d\D+\d|\d{5}/.test(word));
}
