import type { Label } from '../../labels/label';
import { placeOf, rowAt, type PageRow } from '../store/blocks';
import { shelfOf, type Catalogue } from './catalogue';
import type { Shelf } from './shelf';

export interface ListedVisit {
  page: number;
  time: number;
  device: string;
  live: boolean;
  /** For how long the page was in front. */
  ms: number;
}

export interface ListedPage extends PageRow {
  label: Label;
  /** All of them, newest first. */
  visits: () => ListedVisit[];
}

/** Takes a visit by its index on its shelf. */
export type VisitTest = (shelf: Shelf, visit: number) => boolean;

export function listedPage(catalogue: Catalogue, id: number): ListedPage {
  const { stored, row } = shelfOf(catalogue, id);
  const page = rowAt(stored, row[placeOf(id)]!);
  return { ...page, label: catalogue.resolve(page), visits: () => listedVisits(catalogue, id) };
}

/** Newest first. */
export function listedVisits(catalogue: Catalogue, id: number, passes?: VisitTest): ListedVisit[] {
  const shelf = shelfOf(catalogue, id);
  const { firstVisit, visits, spans } = shelf;
  const place = placeOf(id);
  const listed: ListedVisit[] = [];
  for (let at = firstVisit[place]!; at < firstVisit[place + 1]!; at++) {
    if (passes && !passes(shelf, at)) continue;
    listed.push({
      page: id,
      time: visits.time[at]!,
      device: catalogue.numberings.device.values[visits.device[at]!]!,
      live: visits.live[at] === 1,
      ms: spans.ms.slice(visits.firstSpan[at], visits.endSpan[at]).reduce((a, b) => a + b, 0),
    });
  }
  return listed.sort((a, b) => b.time - a.time);
}

export const timeSpent = (visits: ListedVisit[]): number =>
  visits.reduce((sum, { ms }) => sum + ms, 0);
