import { useEffect, useMemo, useRef, useState } from 'preact/hooks';
import { surveyPages, type Survey } from '../../export/survey';
import type { Job } from '../../jobs/progress';
import { historyStore } from '../../platform/history-store';
import { filterParams, type Filter } from '../../search/filter';
import { changesIndex } from '../../search/history-index';
import { select } from '../../search/selection';
import { patchedSignal } from '../history/patched-signal';

/** A history that is read faster than this is simply read again when it changes. */
const QUICK_MS = 2_000;
/** A longer selection's first pages are surveyed first, for the preview's rows. */
const FIRST_PAGES = 100;

export interface SurveyState {
  /** The latest finished survey for this filter. */
  survey: Survey | undefined;
  /** Until then, a survey of just its first pages. */
  first: Survey | undefined;
  /** Waits for the survey in progress, if there is one. */
  whenReady: () => Promise<Survey>;
  share: number;
  error: unknown;
  /** Set when the history has changed since, and reading it again would take a while. */
  refresh: (() => void) | undefined;
}

/** A number that grows when the history changes. */
export const useRevision = patchedSignal<number>({
  load: () => Promise.resolve(1),
  patch: (_, revision) => Promise.resolve(revision + 1),
  isRelevant: changesIndex,
});

async function surveyFor(
  filter: Filter,
  job: Job,
  onFirst: (first: Survey) => void,
): Promise<Survey> {
  const store = await historyStore();
  let hasFirst = false;
  const selection = await select(store, filter, async (soFar) => {
    job.signal?.throwIfAborted();
    if (hasFirst || soFar.pages.length <= FIRST_PAGES) return;
    hasFirst = true;
    const pages = soFar.pages.slice(0, FIRST_PAGES);
    onFirst(await surveyPages(store, { ...soFar, pages }, { signal: job.signal }));
  });
  return surveyPages(store, selection, job);
}

export function useSurvey(filter: Filter, revision: number): SurveyState {
  const query = filterParams(filter).toString();
  const [surveyed, setSurveyed] = useState(revision);
  const [share, setShare] = useState(0);
  const [first, setFirst] = useState<Survey>();
  const [ended, setEnded] = useState<{
    of: unknown;
    ms: number;
    survey?: Survey;
    error?: unknown;
  }>();

  const current = useMemo(() => {
    const stop = new AbortController();
    const promise = surveyFor(filter, { signal: stop.signal, onProgress: setShare }, setFirst);
    return { stop, promise, began: performance.now(), awaited: false };
  }, [query, surveyed]);
  const latest = useRef(current);
  latest.current = current;

  useEffect(() => {
    const end = (result: { survey: Survey } | { error: unknown }): void => {
      if (latest.current !== current || current.stop.signal.aborted) return;
      setEnded({ of: current, ms: performance.now() - current.began, ...result });
    };
    current.promise.then(
      (survey) => end({ survey }),
      (error: unknown) => end({ error }),
    );
    // An export that waits for it goes on when the user leaves this view.
    return () => void (current.awaited || current.stop.abort());
  }, [current]);

  const stale = ended?.of === current && surveyed !== revision;
  const quick = (ended?.ms ?? 0) < QUICK_MS;
  useEffect(() => void (stale && quick && setSurveyed(revision)), [stale, revision]);

  return {
    survey: ended?.survey?.selection.query === query ? ended.survey : undefined,
    first: first?.selection.query === query ? first : undefined,
    whenReady: () => Object.assign(current, { awaited: true }).promise,
    share,
    error: ended?.of === current ? ended.error : undefined,
    refresh: stale && !quick ? () => (setEnded(undefined), setSurveyed(revision)) : undefined,
  };
}
