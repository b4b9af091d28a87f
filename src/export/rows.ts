// The second pass: the planned pages are read again, a batch at a time, and become rows.
import type { Visit } from '../core/records';
import { exportedName } from '../labels/categories';
import { exportedId } from '../labels/category-changes';
import { maskPage } from '../privacy/mask';
import { readWholePages, type WholePage } from '../store/read-pages';
import {
  estimateFields,
  pageFields,
  rowOf,
  visitedPageFields,
  visitFields,
  type SharedPage,
} from './fields';
import { isShareable, dropReason, type Plan } from './plan';
import type { Row } from './table';

export interface RowBatch {
  pages: SharedPage[];
  rows: Row[];
}

export async function* readRows(plan: Plan, chosen: Plan['pages']): AsyncGenerator<RowBatch> {
  const { options } = plan;
  const ids = chosen.map((row) => plan.survey.candidates.id(row));
  const byPage = options.rows === 'pages';
  const ofPage = byPage ? pageFields(options) : visitedPageFields(options);
  const ofVisit = visitFields(options);
  const estimates = estimateFields(options);
  // Masking needs the text even where it is not exported, to know which keywords to drop.
  const text = byPage && (options.text || options.mask);

  for await (const batch of readWholePages(plan.survey.store, ids, { text, visits: true })) {
    const merged = await visitsOfDuplicates(plan, batch);
    const pages = batch.flatMap((whole) => sharedPage(plan, whole, merged) ?? []);
    const rows = pages.flatMap((page): Row[] => {
      const row = rowOf(ofPage, page);
      return byPage
        ? [row]
        : page.visits.map((visit) => ({
            ...rowOf(ofVisit, visit),
            ...row,
            ...rowOf(estimates, visit),
          }));
    });
    yield { pages, rows };
  }
}

async function visitsOfDuplicates(plan: Plan, batch: WholePage[]): Promise<Map<number, Visit[]>> {
  const ids = batch.flatMap(({ page }) => plan.duplicates.get(page.id) ?? []).sort((a, b) => a - b);
  const found = new Map<number, Visit[]>();
  for await (const wholes of readWholePages(plan.survey.store, ids, {
    text: false,
    visits: true,
  })) {
    for (const { page, visits } of wholes) found.set(page.id, visits);
  }
  return found;
}

function sharedPage(plan: Plan, whole: WholePage, merged: Map<number, Visit[]>): SharedPage | null {
  const { survey, options } = plan;
  const { id, url, site, title, verdict } = whole.page;
  // The page may have been read or labelled anew since the preview.
  const label = survey.exportLabelOf(whole.page);
  if (!isShareable(label, options) || dropReason(label, options)) return null;

  const selected = (page: number, all: Visit[] = []): Visit[] => {
    const times = new Set(survey.selection.timesOf(page));
    return all.filter(({ time }) => times.has(time));
  };
  const visits = selected(id, whole.visits)
    .concat((plan.duplicates.get(id) ?? []).flatMap((other) => selected(other, merged.get(other))))
    .sort((a, b) => a.time - b.time);
  if (visits.length === 0) return null;

  const { description = '', headings = [] } = whole.text ?? {};
  const content = {
    url,
    title: readable(title),
    text: readable(whole.text?.text ?? ''),
    keywords: verdict.keywords.map(readable),
  };
  return {
    ...label,
    ...(options.mask ? maskPage(content, verdict.language, [description, ...headings]) : content),
    site,
    categoryId: exportedId(survey.labelling, label.category),
    categoryName: readable(exportedName(survey.labelling, label.category)),
    verdict,
    split: plan.splitOf(site),
    visits,
  };
}

/** Arrow and DuckDB refuse a whole file for half a surrogate pair, and pandas ends a cell at NUL. */
const readable = (text: string): string => text.toWellFormed().replaceAll('\0', '');

/** The first rows, for the preview. */
export async function sampleRows(plan: Plan, count: number): Promise<Row[]> {
  for await (const { rows } of readRows(plan, plan.pages.slice(0, count)))
    return rows.slice(0, count);
  return [];
}
