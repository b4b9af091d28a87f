import { getDomain } from 'tldts';
import { classify } from '../../src/classifier/classifier';
import type { Model } from '../../src/classifier/model';
import { datasetsIn, readDataset } from '../data/datasets';
import { mapSets, type DevSets } from './dev-sets';
import {
  calibrationError,
  groupedBy,
  guessOf,
  hasRightKind,
  isAccepted,
  isAnswered,
  isStrict,
  macroF1,
  mean,
  type Outcome,
} from './figures';

/** A category with fewer dev pages than this has a recall that says little. */
export const FEWEST_PAGES = 15;

export type Figures = Record<string, number>;

export function outcomesOf(model: Model, sets: DevSets): DevSets<Outcome> {
  return mapSets(sets, ({ page, ...labels }) => ({
    ...labels,
    verdict: classify(model, page).verdict,
  }));
}

export function headlineFigures(outcomes: DevSets<Outcome>): Figures {
  const { english, otherLanguages } = outcomes;
  const pages = [...english, ...otherLanguages];
  const recalls = groupedBy(pages, ({ category }) => category!)
    .filter(([, members]) => members.length >= FEWEST_PAGES)
    .map(([, members]) => mean(members, isAccepted));
  const bySet = Object.entries(outcomes).flatMap(([name, members]): [string, number][] => [
    [`${name}Accepted`, mean(members, isAccepted)],
    [`${name}Strict`, mean(members, isStrict)],
    [`${name}MacroF1`, macroF1(members.map(guessOf))],
    [`${name}Answered`, mean(members, isAnswered)],
    [`${name}AcceptedWhenAnswered`, mean(members.filter(isAnswered), isAccepted)],
    [`${name}Kind`, mean(members, hasRightKind)],
    [`${name}CalibrationError`, calibrationError(members)],
  ]);
  return {
    ...Object.fromEntries(bySet),
    kind: mean(pages, hasRightKind),
    calibrationError: calibrationError(pages),
    lowestRecall: Math.min(...recalls),
    language: mean(pages, ({ verdict, lang }) => verdict.language === lang),
  };
}

/** The figures on pages whose domain is in no training file, nor in the site list. */
export function unseenDomainFigures(
  { english, otherLanguages }: DevSets<Outcome>,
  model: Model,
): Figures {
  const unseen = new Set([...english, ...otherLanguages].map(({ domain }) => domain));
  const forget = (address: string): unknown => unseen.delete(getDomain(address) ?? '');
  for (const host of model.sites.keys()) forget(host);
  for (const name of [...datasetsIn('text'), ...datasetsIn('urls')]) {
    for (const { url } of readDataset(name)) if (url) forget(url);
  }
  const isUnseen = ({ domain }: Outcome): boolean => unseen.has(domain);
  return {
    unseenEnglishPages: english.filter(isUnseen).length,
    unseenEnglishAccepted: mean(english.filter(isUnseen), isAccepted),
    unseenOtherLanguagesPages: otherLanguages.filter(isUnseen).length,
    unseenOtherLanguagesAccepted: mean(otherLanguages.filter(isUnseen), isAccepted),
  };
}
