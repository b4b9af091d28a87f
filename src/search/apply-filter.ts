import { isTopicId } from '../core/topics';
import { valueAt } from '../store/columns';
import type { Facet, Filter } from './filter';
import { FacetCounter, filterBlock, type Counters, type PartialResult } from './filter-block';
import { pageMask, type HistoryIndex } from './history-index';
import {
  listedPage,
  listedVisits,
  type VisitFilter,
  type ListedPage,
  type ListedVisit,
} from './listed-page';
import { timeFilter } from './time-filter';

/** For each value of a facet, how many pages have it and pass the rest of the filter. */
export type FacetCounts = Record<Facet, Map<string, number>>;

/** Page ids, each with the time of its newest visit that passes the filter. */
export interface TimedPages {
  ids: Int32Array;
  times: Float64Array;
}

/** The pages that pass a filter, ascending. */
export interface FilterResult extends TimedPages, VisitFilter {
  historyIndex: HistoryIndex;
  /** How many visits pass. */
  visits: number;
  counts: FacetCounts;
}

export interface Match {
  page: ListedPage;
  /** The visits that pass the filter, newest first. There is at least one. */
  visits: ListedVisit[];
}

export function matchOf(
  { historyIndex, passes, active }: Pick<FilterResult, 'historyIndex' | 'passes' | 'active'>,
  id: number,
): Match {
  return {
    page: listedPage(historyIndex, id),
    visits: listedVisits(historyIndex, id, { passes, active }),
  };
}

type ValueTest = (value: string) => boolean;

const oneOf =
  (wanted: string[]): ValueTest =>
  (value) =>
    wanted.length === 0 || wanted.includes(value);

function siteTest(sites: string[]): ValueTest {
  const [isListed, ends] = [oneOf(sites), sites.map((site) => `.${site}`)];
  return (site) => isListed(site) || ends.some((end) => site.endsWith(end));
}

/** Takes a value of the topic column: a topic's id, or a category's. */
const categoryOf = (value: string): string => value.split('/')[0]!;

/** Passes the chosen topics, and all of each chosen category that has no chosen topic. */
function topicTest({ category, topic }: Filter): ValueTest {
  if (topic.length + category.length === 0) return () => true;
  const whole = category.filter((id) => !topic.some((chosen) => categoryOf(chosen) === id));
  return (value) => topic.includes(value) || whole.includes(categoryOf(value));
}

function countsOf({ topic, kind, site, language, device }: Counters): FacetCounts {
  const topics = [...topic.counts()];
  const category = new Map<string, number>();
  for (const [value, pages] of topics) {
    category.set(categoryOf(value), (category.get(categoryOf(value)) ?? 0) + pages);
  }
  let sites: Map<string, number> | undefined;
  return {
    category,
    topic: new Map(topics.filter(([value]) => isTopicId(value))),
    kind: kind.counts(),
    // There are thousands, and only an open menu shows them.
    get site() {
      return (sites ??= site.counts());
    },
    language: language.counts(),
    device: device.counts(),
  };
}

/** Applies a filter's facets and times to all pages, or to those that the mask `among` marks. */
export function applyFilter(
  historyIndex: HistoryIndex,
  filter: Filter,
  among: Uint8Array | null = null,
): FilterResult {
  const counterOf = (facet: Facet, isWanted = oneOf(filter[facet])): FacetCounter =>
    new FacetCounter(historyIndex.dictionaries[facet].values, isWanted);
  const counters = {
    topic: counterOf('topic', topicTest(filter)),
    kind: counterOf('kind'),
    site: counterOf('site', (filter.exact ? oneOf : siteTest)(filter.site)),
    language: counterOf('language'),
    device: counterOf('device'),
  };
  const times = timeFilter(filter);
  const inTime = times?.passes;
  const passed: PartialResult = {
    ids: new Int32Array(historyIndex.ids.length),
    times: new Float64Array(historyIndex.ids.length),
    pages: 0,
    visits: 0,
  };
  const chosen = filter.page.length > 0 ? chosenAmong(historyIndex, filter.page, among) : among;
  const mask = filter.starred ? starredAmong(historyIndex, chosen) : chosen;
  for (const loaded of historyIndex.loadedBlocks)
    if (loaded) filterBlock(loaded, mask, counters, times, passed);
  const { misses } = counters.device;
  return {
    historyIndex,
    ids: passed.ids.subarray(0, passed.pages),
    times: passed.times.subarray(0, passed.pages),
    visits: passed.visits,
    passes: (loaded, visit) =>
      !misses[loaded.visits.device[visit]!] && (!inTime || inTime(loaded, visit)),
    active: times?.active,
    counts: countsOf(counters),
  };
}

function chosenAmong(
  historyIndex: HistoryIndex,
  ids: number[],
  among: Uint8Array | null,
): Uint8Array {
  const mask = pageMask(historyIndex);
  for (const id of ids) if (!among || among[id]) mask[id] = 1;
  return mask;
}

function starredAmong(historyIndex: HistoryIndex, among: Uint8Array | null): Uint8Array {
  const mask = pageMask(historyIndex);
  for (const loaded of historyIndex.loadedBlocks) {
    loaded?.stored.id.forEach((id, row) => {
      if (valueAt(loaded.stored.starred, row) && (!among || among[id])) mask[id] = 1;
    });
  }
  return mask;
}
