import { readFileSync } from 'node:fs';
import { once } from '../once';
import { installGlove } from '../training/python';

/** The vector of each word, the commonest word first. */
export type WordVectors = ReadonlyMap<string, Float32Array>;

export const DIMENSIONS = 100;

export const glove = once((): WordVectors => {
  const { words, vectors } = JSON.parse(readFileSync(installGlove(), 'utf8')) as {
    words: string[];
    vectors: Record<string, number[]>;
  };
  return new Map(
    words.map((word) => [word, Float32Array.from(vectors[word]!.slice(0, DIMENSIONS))]),
  );
});
