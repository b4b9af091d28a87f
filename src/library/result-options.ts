// The options that need no model. They apply last, and so after any context.
import { Refusal } from '../backup/refusal';
import type { Labelling } from '../core/label';
import { siteOf } from '../core/sites';
import { unclassified, type Verdict } from '../core/verdict';
import { factsOf, labelResolver } from '../labels/resolve';
import { pageOfInput } from './page-input';
import TAXONOMIES from './taxonomies.json';
import type { ClassifierOptions, PageResult } from './types';

type Result = PageResult<string>;
type Step = (result: Result) => void;

const NEAREST: Partial<Record<string, Record<'iab' | 'topics', string[] | null>>> = TAXONOMIES;

function withThreshold(threshold: number): Step {
  if (!(threshold >= 0 && threshold <= 1))
    throw new RangeError('the threshold must be from 0 to 1');
  return (result) => {
    const category =
      result.confidence >= threshold ? (result.ranked[0]?.category ?? 'unsure') : 'unsure';
    if (category !== result.category) result.topic = null;
    result.category = category;
    delete result.bySite;
  };
}

async function labellingIn(text: string): Promise<Labelling> {
  // It brings the store along, which would slow every start.
  const { readRulesFile } = await import('../backup/rules-file');
  try {
    return (await readRulesFile(new Blob([text]))).labelling;
  } catch (cause) {
    if (!(cause instanceof Refusal)) throw cause;
    const faults = {
      foreign: "is not one of Waymark's",
      newer: 'is from a newer Waymark',
      truncated: 'is cut short',
      damaged: `is damaged (${cause.detail})`,
      large: 'is too large',
    };
    throw new Error(`the rules file ${faults[cause.reason]}`, { cause });
  }
}

function withRules(labelling: Labelling): Step {
  const resolve = labelResolver(labelling);
  return (result) => {
    const { url, title } = pageOfInput({ url: result.url, title: result.title });
    const { category, topic, confidence } = result;
    const verdict = { ...unclassified().verdict, category, topic, confidence } as Verdict;
    const label = resolve(factsOf({ url, site: siteOf(url), title, verdict }));
    if (label.by === 'rule') delete result.bySite;
    Object.assign(result, { category: label.category, topic: label.topic, labelledBy: label.by });
  };
}

function withTaxonomy(taxonomy: 'iab' | 'topics'): Step {
  return (result) => {
    const [taxonomyId = null, taxonomyName = null] =
      NEAREST[result.topic ?? result.category]?.[taxonomy] ?? [];
    Object.assign(result, { taxonomyId, taxonomyName });
  };
}

export async function resultFinisher({
  threshold,
  rules,
  taxonomy,
}: ClassifierOptions): Promise<<R extends Result>(result: R) => R> {
  const steps = [
    threshold !== undefined && withThreshold(threshold),
    rules !== undefined && withRules(await labellingIn(rules)),
    taxonomy && withTaxonomy(taxonomy),
  ];
  return (result) => {
    const finished = { ...result };
    for (const step of steps) if (step) step(finished);
    return finished;
  };
}
