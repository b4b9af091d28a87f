import type { VNode } from 'preact';
import { useEffect, useMemo } from 'preact/hooks';
import { parseFilter, type Filter } from '../../history/find/filter';
import { ImportView } from '../import/import-view';
import { ExportView } from '../export/export-view';
import { placeName, Shell, type Place } from '../kit';
import { HealthBanner } from '../health/health-banner';
import { ReviewView } from '../review/review-view';
import { addressOf, useSearch } from './address';
import { ListView } from './list/list-view';
import { OverviewView } from './overview/overview-view';

type View = (props: { filter: Filter; params: URLSearchParams }) => VNode | null;

/** By the value of `?view=`. */
const VIEWS = new Map<Place, View>([
  ['history', ListView],
  ['overview', OverviewView],
  ['review', ReviewView],
  ['import', ImportView],
  ['export', ExportView],
]);

export function HistoryPage(): VNode {
  const search = useSearch();
  const params = useMemo(() => new URLSearchParams(search), [search]);
  const filter = useMemo(() => parseFilter(params), [params]);
  const place = [...VIEWS.keys()].find((name) => name === params.get('view')) ?? 'history';
  const View = VIEWS.get(place) ?? ListView;

  useEffect(() => {
    document.title = [filter.q.trim(), placeName(place), 'Waymark'].filter(Boolean).join(' · ');
  }, [place, filter.q]);

  const hrefs = place === 'history' ? { export: addressOf(filter, { view: 'export' }) } : {};
  return (
    <Shell current={place} hrefs={hrefs} banner={<HealthBanner />}>
      <View filter={filter} params={params} />
    </Shell>
  );
}
