// Each of the user's own categories is a direction among the pages' vectors, with a bar to clear.
import type { OwnCategoryId } from '../taxonomy';
import type { Learned } from './label';
import type { Material } from './teaching';
import { blend, likeness } from './vectors';

/** An own category, with the embedding of its name and keywords if it has keywords. */
export interface Seed {
  category: OwnCategoryId;
  words: Int8Array | null;
}

export interface Subject {
  category: OwnCategoryId;
  centre: Int8Array;
  bar: number;
}

const BAR = 0.55;

export function fitSubjects({ seeds, examples }: Material): Subject[] {
  return seeds.flatMap(({ category, words }) => {
    const own = examples.filter((example) => example.category === category);
    if (!words && own.length < 2) return [];
    const parts = own.map(({ vector }): [number, Int8Array] => [1, vector]);
    return { category, centre: blend(words ? [[2, words], ...parts] : parts), bar: BAR };
  });
}

export function bySubject(subjects: Subject[], vector: Int8Array): Learned | null {
  let best: Learned | null = null;
  for (const { category, centre, bar } of subjects) {
    const margin = likeness(centre, vector) - bar;
    const confidence = 1 / (1 + Math.exp(-12 * margin));
    if (margin >= 0 && confidence > (best?.confidence ?? 0)) best = { category, confidence };
  }
  return best;
}
