// Texts are joined into runs once a block has enough of them. Firefox would leave a third of each disk
// page empty around single texts. Chromium keeps a value of over 64 KB in a file of its own, where
// LevelDB does not copy it at every compaction.
import type { DeflatedText } from './text-rows';

/** Each text is deflated alone, so that reading one inflates no other. */
export interface TextRun {
  /** Ascending. */
  pages: Int32Array;
  ends: Uint32Array;
  bytes: Uint8Array;
}

/** A block's texts are joined when it has so many in no run. */
export const TEXTS_TO_JOIN = 32;
const LEAST_RUN_BYTES = 68_000;

const sizeOf = (texts: DeflatedText[]): number =>
  texts.reduce((sum, { deflated }) => sum + deflated.length, 0);

export function runOf(texts: DeflatedText[]): TextRun {
  const bytes = new Uint8Array(sizeOf(texts));
  let end = 0;
  const ends = texts.map(({ deflated }) => (bytes.set(deflated, end), (end += deflated.length)));
  return {
    pages: new Int32Array(texts.map(({ page }) => page)),
    ends: new Uint32Array(ends),
    bytes,
  };
}

export const textsIn = ({ pages, ends, bytes }: TextRun): DeflatedText[] =>
  Array.from(pages, (page, at) => ({
    page,
    deflated: bytes.subarray(ends[at - 1] ?? 0, ends[at]),
  }));

/** Splits texts, in order, into runs of at least the least size, or else into one. */
export function splitIntoRuns(texts: DeflatedText[]): DeflatedText[][] {
  const runs: DeflatedText[][] = [];
  let [run, size, left] = [[] as DeflatedText[], 0, sizeOf(texts)];
  for (const text of texts) {
    run.push(text);
    size += text.deflated.length;
    left -= text.deflated.length;
    if (size < LEAST_RUN_BYTES || left < LEAST_RUN_BYTES) continue;
    runs.push(run);
    [run, size] = [[], 0];
  }
  return [...runs, run];
}
