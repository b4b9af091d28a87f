import type { AnyCategoryId } from '../taxonomy';
import type { LabelFacts, Learned } from './label';
import { byNeighbours, type Neighbours, groupNeighbours } from './neighbours';
import { bySubject, fitSubjects, type Seed, type Subject } from './subjects';

/** What a page is about. */
export interface Content {
  vector: Int8Array;
  /** With spaces between them. */
  keywords: string;
}

/** What learning looks at in a page. */
export interface Seen extends Content, Pick<LabelFacts, 'site' | 'predicted'> {}

/** A page that the user labelled. */
export interface Example extends Seen {
  category: AnyCategoryId;
  /** Its site spans many subjects. */
  mixedSite: boolean;
}

export interface Material {
  /** Oldest first. */
  examples: Example[];
  seeds: Seed[];
  /** Pages of the history that the user has not labelled. */
  others: Content[];
}

export interface Teaching {
  neighbours: Neighbours;
  subjects: Subject[];
}

export function teach(material: Material): Teaching {
  return { neighbours: groupNeighbours(material.examples), subjects: fitSubjects(material) };
}

export function taughtLabel({ neighbours, subjects }: Teaching, page: Seen): Learned | null {
  const learned = bySubject(subjects, page) ?? byNeighbours(neighbours, page);
  // In coarse steps, so that one more example does not rewrite every page that it has taught.
  return learned && { ...learned, confidence: Math.round(learned.confidence * 20) / 20 };
}
