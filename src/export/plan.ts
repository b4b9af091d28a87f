import type { Basis, Label } from '../core/label';
import type { TopicId } from '../core/topics';
import type { ExportLabel } from './candidates';
import { findDuplicates } from './duplicates';
import { FORMATS } from './formats';
import type { ExportOptions, Guarded } from './options';
import { splitOf, type Split } from './splits';
import type { Survey } from './survey';

/** Why a page that is safe to share has no row. */
export const DROPPED = ['duplicate', 'unconfirmed', 'doubtful', 'unlabelled'] as const;
export type Dropped = (typeof DROPPED)[number];

export class Counts<Key> extends Map<Key, number> {
  add(key: Key, count = 1): void {
    this.set(key, this.of(key) + count);
  }

  of(key: Key): number {
    return this.get(key) ?? 0;
  }

  largestFirst(): [Key, number][] {
    return [...this].sort(([, a], [, b]) => b - a);
  }
}

/** Rows, counted every way that the preview and the data card show them. */
export class Balance {
  rows = 0;
  readonly categories = new Counts<Label['category']>();
  readonly topics = new Counts<TopicId>();
  readonly bases = new Counts<Basis>();
  readonly labellers = new Counts<Label['by']>();
  readonly splits = new Counts<Split>();

  add({ category, topic, by, basis }: ExportLabel, split: Split, rows: number): void {
    this.rows += rows;
    this.categories.add(category, rows);
    if (topic) this.topics.add(topic, rows);
    if (basis) this.bases.add(basis, rows);
    this.labellers.add(by, rows);
    this.splits.add(split, rows);
  }
}

/** What an export will hold. Nothing has been written yet. */
export interface Plan {
  survey: Survey;
  options: ExportOptions;
  /** Those of the survey's candidates that are exported, ascending. */
  pages: Int32Array;
  splitOf(site: string): Split;
  /** For a page's id, those of the duplicates whose visits it takes. */
  duplicates: Map<number, number[]>;
  balance: Balance;
  /** The pages in each guarded group, whether it is included or not. */
  guarded: Counts<Guarded>;
  /** Pages left out because one of their groups is not included. */
  withheld: number;
  dropped: Counts<Dropped>;
}

export const isShareable = ({ guards }: ExportLabel, { included }: ExportOptions): boolean =>
  guards.every((guard) => included.includes(guard));

export function dropReason(label: ExportLabel, options: ExportOptions): Dropped | null {
  const { by, category, confidence } = label;
  // Nobody confirmed Unsure: there, the user's label is in a hidden category.
  const isConfirmed = (by === 'user' || by === 'rule') && category !== 'unsure';
  if (options.confirmedOnly && !isConfirmed) return 'unconfirmed';
  if (confidence < options.leastConfidence) return 'doubtful';
  return category === 'unsure' && FORMATS[options.format].labelledPagesOnly ? 'unlabelled' : null;
}

export function planExport(survey: Survey, options: ExportOptions): Plan {
  const { candidates, selection } = survey;
  const splits = new Map<string, Split>();
  const shareable = candidates.rows().filter((row) => isShareable(candidates.label(row), options));
  const plan: Plan = {
    survey,
    options,
    pages: shareable,
    splitOf(site) {
      const split = splits.get(site) ?? splitOf(site, options.seed);
      splits.set(site, split);
      return split;
    },
    duplicates: new Map(),
    balance: new Balance(),
    guarded: new Counts(),
    withheld: candidates.length - shareable.length,
    dropped: new Counts(),
  };
  for (let row = 0; row < candidates.length; row++)
    for (const guard of candidates.label(row).guards) plan.guarded.add(guard);

  const byPage = options.rows === 'pages';
  const joins = byPage && options.mergeDuplicates ? findDuplicates(candidates, shareable) : null;
  plan.pages = shareable.filter((row) => {
    const [id, label, leader] = [candidates.id(row), candidates.label(row), joins?.get(row)];
    if (leader !== undefined) {
      const others = plan.duplicates.get(candidates.id(leader)) ?? [];
      others.push(id);
      plan.duplicates.set(candidates.id(leader), others);
    }
    const reason = leader === undefined ? dropReason(label, options) : 'duplicate';
    if (reason) plan.dropped.add(reason);
    else
      plan.balance.add(
        label,
        plan.splitOf(candidates.site(row)),
        byPage ? 1 : selection.timesOf(id).length,
      );
    return !reason;
  });
  return plan;
}
