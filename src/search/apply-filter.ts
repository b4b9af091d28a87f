import { memoized } from '../core/memoized';
import { isTopicId } from '../core/topics';
import { valueAt } from '../store/columns';
import type { Facet, Filter } from './filter';
import {
  FacetCounter,
  filterBlock,
  type CountedFacet,
  type Counters,
  type PartialResult,
} from './filter-block';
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

/** Null passes every value. */
type ValueTest = ((value: string) => boolean) | null;

const oneOf = (wanted: string[]): ValueTest =>
  wanted.length > 0 ? (value) => wanted.includes(value) : null;

function siteTest(sites: string[]): ValueTest {
  if (sites.length === 0) return null;
  const ends = sites.map((site) => `.${site}`);
  return (site) => sites.includes(site) || ends.some((end) => site.endsWith(end));
}

/** Takes a value of the topic column: a topic's id, or a category's. */
const categoryOf = (value: string): string => value.split('/')[0]!;

/** Passes the chosen topics, and all of each chosen category that has no chosen topic. */
function topicTest({ category, topic }: Filter): ValueTest {
  if (topic.length + category.length === 0) return null;
  const whole = category.filter((id) => !topic.some((chosen) => categoryOf(chosen) === id));
  return (value) => topic.includes(value) || whole.includes(categoryOf(value));
}

/** Only an open menu shows the other facets, so each of them is counted when it is first read. */
function countsOf(
  byTopic: Map<string, number>,
  count: (facet: CountedFacet) => Map<string, number>,
): FacetCounts {
  const category = new Map<string, number>();
  for (const [value, pages] of byTopic) {
    category.set(categoryOf(value), (category.get(categoryOf(value)) ?? 0) + pages);
  }
  const counted = memoized(count);
  return {
    category,
    topic: new Map([...byTopic].filter(([value]) => isTopicId(value))),
    get kind() {
      return counted('kind');
    },
    get site() {
      return counted('site');
    },
    get language() {
      return counted('language');
    },
    get device() {
      return counted('device');
    },
  };
}

function countersFor({ dictionaries }: HistoryIndex, filter: Filter): Counters {
  const counterOf = (facet: Facet, isWanted = oneOf(filter[facet])): FacetCounter =>
    new FacetCounter(dictionaries[facet].values, isWanted);
  return {
    topic: counterOf('topic', topicTest(filter)),
    kind: counterOf('kind'),
    site: counterOf('site', (filter.exact ? oneOf : siteTest)(filter.site)),
    language: counterOf('language'),
    device: counterOf('device'),
  };
}

/** Applies a filter's facets and times to all pages, or to those that the mask `among` marks. */
export function applyFilter(
  historyIndex: HistoryIndex,
  filter: Filter,
  among: Uint8Array | null = null,
): FilterResult {
  const times = timeFilter(filter);
  const inTime = times?.passes;
  const chosen = filter.page.length > 0 ? chosenAmong(historyIndex, filter.page, among) : among;
  const mask = filter.starred ? starredAmong(historyIndex, chosen) : chosen;
  const scan = (counted: CountedFacet): { counters: Counters; passed: PartialResult } => {
    const [counters, room] = [countersFor(historyIndex, filter), historyIndex.ids.length + 1];
    const passed = {
      ids: new Int32Array(room),
      times: new Float64Array(room),
      pages: 0,
      visits: 0,
    };
    for (const loaded of historyIndex.loadedBlocks)
      if (loaded) filterBlock(loaded, mask, counters, counted, times, passed);
    return { counters, passed };
  };
  const { counters, passed } = scan('topic');
  const { misses } = counters.device;
  return {
    historyIndex,
    ids: passed.ids.subarray(0, passed.pages),
    times: passed.times.subarray(0, passed.pages),
    visits: passed.visits,
    passes: (loaded, visit) =>
      !misses[loaded.visits.device[visit]!] && (!inTime || inTime(loaded, visit)),
    active: times?.active,
    counts: countsOf(counters.topic.counts(), (facet) => scan(facet).counters[facet].counts()),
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
