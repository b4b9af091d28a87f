import { readDataset } from '../data/datasets';
import { savedPages, type LabelledPage } from '../data/saved-pages';
import { asHistoryEntry, asPage } from '../data/training-sets';

export type DevSets<Item = LabelledPage> = Record<
  'english' | 'otherLanguages' | 'addressAndTitle' | 'everyday',
  Item[]
>;

/** For measuring only: nothing is trained or tuned on these. */
export function devSets(readability = true): DevSets {
  const pages = savedPages('dev', readability);
  const english = pages.filter(({ lang }) => lang === 'en');
  return {
    english,
    otherLanguages: pages.filter(({ lang }) => lang !== 'en'),
    addressAndTitle: english.map(asHistoryEntry),
    everyday: readDataset('everyday/dev.jsonl').map(asPage),
  };
}

export function mapSets<From, To>(sets: DevSets<From>, change: (item: From) => To): DevSets<To> {
  return Object.fromEntries(
    Object.entries(sets).map(([name, items]) => [name, items.map(change)]),
  ) as DevSets<To>;
}
