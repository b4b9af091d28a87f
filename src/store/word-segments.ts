// The inverted index of stored text, in segments as in Lucene: each write adds a small one, and those
// of a block of pages are merged from time to time. A search runs over them in memory.
import { partitionPoint } from '../core/partition-point';

/** Words to a chunk: a lookup finds its chunk by binary search, and splits only that. */
const CHUNK_WORDS = 32;

export interface WordSegment {
  /** The sorted words, joined by spaces. A space sorts before any letter, so chunks sort as their first words do. */
  chunks: string[];
  /** Where each chunk's postings begin. */
  starts: Uint32Array;
  /** For each word, how many pages have it, less one. */
  counts: Uint8Array;
  /** For each word in turn, the places in the block of the pages that have it. */
  postings: Uint8Array;
}

/** Calls `take` with each word that begins with `prefix`, and the range of its postings. */
export function forEachWord(
  { chunks, starts, counts }: WordSegment,
  prefix: string,
  take: (word: string, start: number, end: number) => void,
  mayHold: (chunk: string) => boolean = () => true,
): void {
  const first = Math.max(0, partitionPoint(chunks.length, (at) => chunks[at]! < prefix) - 1);
  for (let at = first; at < chunks.length; at++) {
    const chunk = chunks[at]!;
    if (at > first && !chunk.startsWith(prefix)) return;
    if (!mayHold(chunk)) continue;
    let start = starts[at]!;
    chunk.split(' ').forEach((word, index) => {
      const end = start + counts[at * CHUNK_WORDS + index]! + 1;
      if (word.startsWith(prefix)) take(word, start, end);
      start = end;
    });
  }
}

/** Indexes the words of pages, given by their places in one block. Null where there is no word. */
export function segmentOf(pages: Map<number, string[]>): WordSegment | null {
  const places = new Map<string, number[]>();
  for (const [place, words] of pages) {
    for (const word of words) {
      if (!places.get(word)?.push(place)) places.set(word, [place]);
    }
  }
  const writer = new SegmentWriter();
  for (const word of [...places.keys()].sort()) {
    for (const place of places.get(word)!) writer.addPosting(place);
    writer.endWord(word);
  }
  return writer.segment();
}

/** A segment, with the places whose postings in it are out of date. */
export type MergeInput = [segment: WordSegment, dropped: ReadonlySet<number>];

/** Joins segments of one block, in one pass over their sorted words. Null where no word is left. */
export function mergeSegments(inputs: MergeInput[]): WordSegment | null {
  const cursors = inputs.map(([{ chunks, counts, postings }, dropped]) => ({
    words: chunks.join(' ').split(' '),
    counts,
    postings,
    dropped,
    word: 0,
    posting: 0,
  }));
  const writer = new SegmentWriter();
  for (;;) {
    let least: string | undefined;
    for (const { words, word } of cursors) {
      if (word < words.length && (least === undefined || words[word]! < least)) least = words[word];
    }
    if (least === undefined) return writer.segment();
    for (const cursor of cursors) {
      if (cursor.words[cursor.word] !== least) continue;
      for (let left = cursor.counts[cursor.word++]!; left >= 0; left--) {
        const place = cursor.postings[cursor.posting++]!;
        if (!cursor.dropped.has(place)) writer.addPosting(place);
      }
    }
    writer.endWord(least);
  }
}

const [encoder, decoder] = [new TextEncoder(), new TextDecoder()];

/** A text with one curly quote has two bytes a character, and so have its words until they are made anew. */
const compacted = (text: string): string => decoder.decode(encoder.encode(text));

/** Takes words in sorted order, each after its postings. A word without any is left out. */
class SegmentWriter {
  private readonly words: string[] = [];
  private readonly starts: number[] = [];
  private readonly counts: number[] = [];
  private readonly postings: number[] = [];
  private start = 0;

  addPosting(place: number): void {
    this.postings.push(place);
  }

  endWord(word: string): void {
    const { length } = this.postings;
    if (length === this.start) return;
    if (this.words.length % CHUNK_WORDS === 0) this.starts.push(this.start);
    this.words.push(word);
    this.counts.push(length - this.start - 1);
    this.start = length;
  }

  segment(): WordSegment | null {
    if (this.words.length === 0) return null;
    return {
      chunks: this.starts.map((_, chunk) =>
        compacted(this.words.slice(chunk * CHUNK_WORDS, (chunk + 1) * CHUNK_WORDS).join(' ')),
      ),
      starts: new Uint32Array(this.starts),
      counts: new Uint8Array(this.counts),
      postings: new Uint8Array(this.postings),
    };
  }
}
