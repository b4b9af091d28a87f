// Reads the stored pages that the classifier needs to put a visit in context.
import {
  labelInContext,
  rowOf,
  tallyChannels,
  WINDOW,
  type ContextLabel,
  type Row,
  type Tally,
} from '../../classifier/context';
import type { Context } from '../../core/label';
import type { Page, Visit } from '../../core/records';
import { unclassified } from '../../core/verdict';
import { factsOf, isOverruled } from '../../labels/resolve';
import { isPrivate } from '../../privacy/private-sites';
import { readVisits } from '../../store/read-visits';
import { readPageIdsUnder, readPages } from '../../store/reads';
import type { Store } from '../../store/store';
import { positionOf, REFERRER_MS, type Timeline } from './timeline';

/** So many pages, evenly spread, stand for a site or channel. */
const SAMPLED_PAGES = 32;
/** A larger site, such as a search engine, is nearly always one of many subjects. */
const MOST_SITE_PAGES = 1_000;
const MOST_CACHED_TALLIES = 2_000;
/** More visits than this at one moment come from a file without times, and have no order. */
const MOST_AT_ONCE = 2 * WINDOW.visits + 1;

const NO_EVIDENCE = rowOf({ url: '', title: '', time: 0, verdict: unclassified().verdict });

export interface Evaluated {
  page: Page;
  context: Context | undefined;
}

const rowOfPage = ({ url, title, verdict }: Page): Row => rowOf({ url, title, verdict, time: 0 });

/** A private page must not show through the label of another, which may be exported. */
const evidenceOf = (page: Page): Row =>
  page.level === 'site' || isPrivate(page.url) || isOverruled(factsOf(page))
    ? NO_EVIDENCE
    : rowOfPage(page);

/** Makes the function that gives the context of the targets at some positions of a timeline. */
export function contextEvaluator(
  store: Store,
  timeline: Timeline,
): (targets: number[]) => Promise<Evaluated[]> {
  const tallyOf = tallyReader(store);
  return async (targets) => {
    const referrers = await referrersOf(store, timeline, targets);
    const windows = targets.map((at) => windowOf(timeline, at, referrers.get(at)));
    const ids = new Set(windows.flat().map((at) => timeline[at]!.page));
    const pages = new Map((await readPages(store, [...ids])).map((page) => [page.id, page]));
    const evidence = new Map([...pages].map(([id, page]) => [id, evidenceOf(page)]));

    const evaluated = targets.map(async (target, index) => {
      const [page, window] = [pages.get(timeline[target]!.page), windows[index]!];
      if (!page) return [];
      const referrer = referrers.get(target);
      const own = {
        ...rowOfPage(page),
        ledFrom: referrer === undefined ? undefined : window.indexOf(referrer),
      };
      const rows = window.map((at) => {
        const { page: id, time } = timeline[at]!;
        return { ...(at === target ? own : (evidence.get(id) ?? NO_EVIDENCE)), time };
      });
      const label = labelInContext(rows, window.indexOf(target), await tallyOf(own));
      return { page, context: contextOf(page, label) };
    });
    return (await Promise.all(evaluated)).flat();
  };
}

/** The positions of the visits that led to these. */
async function referrersOf(
  store: Store,
  timeline: Timeline,
  targets: number[],
): Promise<Map<number, number>> {
  const read = async (positions: Iterable<number>): Promise<[number, Visit | undefined][]> => {
    const live = [...positions].filter((at) => timeline[at]!.live);
    const visits = await readVisits(
      store,
      live.map((at) => timeline[at]!),
    );
    return live.map((at, index) => [at, visits[index]]);
  };
  const referred = (await read(targets)).filter(([, visit]) => visit?.referrer);
  const earliest = (target: number): number =>
    positionOf(timeline, timeline[target]!.time - REFERRER_MS);
  const before = new Set<number>();
  for (const [target] of referred)
    for (let at = earliest(target); at < target; at++) before.add(at);
  const positionOfView = new Map((await read(before)).map(([at, visit]) => [visit?.view, at]));

  const positions = new Map<number, number>();
  for (const [target, visit] of referred) {
    const at = positionOfView.get(visit?.referrer?.view) ?? -1;
    if (at >= earliest(target) && at < target) positions.set(target, at);
  }
  return positions;
}

/** The positions of a target, its neighbours and its referrer, ascending. */
function windowOf(timeline: Timeline, target: number, referrer = target): number[] {
  const { time } = timeline[target]!;
  if (positionOf(timeline, time + 1) - positionOf(timeline, time) > MOST_AT_ONCE) return [target];
  const from = Math.max(target - WINDOW.visits, 0);
  const to = Math.min(target + WINDOW.visits + 1, timeline.length);
  const near = Array.from({ length: to - from }, (_, offset) => from + offset);
  return referrer < from ? [referrer, ...near] : near;
}

function tallyReader(store: Store): (row: Row) => Promise<Tally | undefined> {
  const cache = new Map<string, Promise<Map<string, Tally>>>();
  const read = async (prefix: string): Promise<Map<string, Tally>> => {
    const ids = await readPageIdsUnder(store, prefix, MOST_SITE_PAGES + 1);
    if (ids.length > MOST_SITE_PAGES) return new Map();
    const stride = Math.ceil(ids.length / SAMPLED_PAGES);
    const sample = await readPages(
      store,
      ids.filter((_, index) => index % stride === 0),
    );
    return tallyChannels(sample.map(evidenceOf));
  };
  return async ({ url, channel }) => {
    const prefix = channelPrefix(url, channel);
    if (cache.size > MOST_CACHED_TALLIES) cache.clear();
    if (!cache.has(prefix)) cache.set(prefix, read(prefix));
    return (await cache.get(prefix))?.get(channel);
  };
}

/** How the addresses of a channel such as `reddit.com/r/rust` begin, as they are stored. */
function channelPrefix(url: string, channel: string): string {
  const segments = channel.split('/').length - 1;
  const parts = url.split(/[?#]/)[0]!.split('/');
  return parts.slice(0, 3 + segments).join('/') + (segments === 0 ? '/' : '');
}

/** Undefined where context would only repeat what the page's own verdict says. */
function contextOf({ verdict }: Page, label: ContextLabel | null): Context | undefined {
  if (!label) return undefined;
  const { category, topic, confidence, reason } = label;
  if (category === verdict.category && topic === verdict.topic && !verdict.reasons.bySite)
    return undefined;
  // Rounded, so that each further neighbour does not rewrite the page.
  const rounded = Math.min(Math.round(confidence * 20) / 20, 0.95);
  return { category, topic, confidence: rounded, basis: reason === 'site' ? 'site_pages' : reason };
}
