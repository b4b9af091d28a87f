const segmenter = new Intl.Segmenter('und', { granularity: 'word' });

/** Text as search compares it: no case, no accents. */
export function fold(text: string): string {
  return text
    .normalize('NFKD')
    .replace(/[\u0300-\u036f]/g, '')
    .toLowerCase();
}

/** The distinct folded words of a text. */
export function searchWords(text: string): string[] {
  const words = new Set<string>();
  for (const { segment, isWordLike } of segmenter.segment(fold(text))) {
    if (isWordLike) words.add(segment);
  }
  return [...words];
}
