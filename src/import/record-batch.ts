import { groupBy } from '../core/group-by';
import { plainPage } from '../core/page-text';
import type { Page, PendingImport, QueuedImport as Row, Visit } from '../core/records';
import { originOf } from '../core/sites';
import { timeSpentOf } from '../core/spans';
import type { Classification, ClassifyPages } from '../core/verdict';
import type { Steps } from '../jobs/scheduler';
import { unlinked, type Gate } from '../privacy/gate';
import { editImportedBatch, readHistory, type Edit } from '../store/edit';
import { updateImport } from '../store/import-jobs';
import { KnownVisits, type KnownVisit } from '../store/known-visits';
import { embeddingOf, newPage, putPage, pageFor } from '../store/pages';
import { readPendingImport, readPendingImportKeys } from '../store/reads';
import { wholePagesNear } from '../store/site-only-copies';
import type { Store } from '../store/store';
import { noteSkipped, type SkippedRow } from './skipped-rows';

const keyOf = ({ level, url }: Pick<Row, 'level' | 'url'>): string => `${level} ${url}`;

/** Whether the row has the title that an earlier import of this page lacked. */
const fillsTitle = (row: Row, page: Page): boolean =>
  row.title !== '' && page.title === '' && page.level === 'title' && page.verdict.source !== 'text';

/** Whether the row has the time spent that an earlier import lacked, or could only estimate. */
const fillsTime = ({ ms, estimated }: Row, { live, timed }: KnownVisit): boolean =>
  !!ms && !live && (timed === undefined || (timed === 'estimated' && !estimated));

/** The verdicts of a batch's new pages, each with the row that names it. */
type Verdicts = Map<string, { row: Row; result?: Classification }>;

/** Labels and stores the queued imports, a batch a step. The model works one batch ahead of the writes. */
export async function* recordImports(store: Store, classify: ClassifyPages): Steps {
  const label = async (rows: Row[]): Promise<Verdicts> => {
    const results = await classify(rows.map(({ url, title }) => plainPage(url, title)));
    return new Map(rows.map((row, index) => [keyOf(row), { row, result: results[index] }]));
  };
  let ahead: { key: number; verdicts: Promise<Verdicts> } | undefined;
  for (;;) {
    const [key, nextKey] = await readPendingImportKeys(store, 2);
    if (key === undefined) return;
    const [verdicts, nextRows] = await Promise.all([
      ahead?.key === key ? ahead.verdicts : newPagesIn(store, key).then(label),
      nextKey === undefined ? [] : newPagesIn(store, nextKey),
    ]);
    // A live page may have come while the model worked.
    yield;
    ahead = nextKey === undefined ? undefined : { key: nextKey, verdicts: label(nextRows) };
    // A failure is reported by the step that needs these verdicts.
    ahead?.verdicts.catch(() => undefined);

    yield await editImportedBatch(store, async (e) => {
      // It may have been cancelled, or cut to a lower level, while the model worked.
      const batch = await e.importQueue.get(key);
      if (batch && (await recordBatch(e, batch, verdicts))) e.importQueue.delete(key);
    });
  }
}

/** One row for each page of a batch that is new or gains a title: the latest that has a title. */
async function newPagesIn(store: Store, key: number): Promise<Row[]> {
  const distinct = new Map<string, Row>();
  for (const row of (await readPendingImport(store, key))?.visits ?? []) {
    if (!distinct.get(keyOf(row))?.title) distinct.set(keyOf(row), row);
  }
  const rows = [...distinct.values()];
  const stored = await readHistory(store, (e) => e.pages.atEach(rows.map(({ url }) => url)));
  return rows.filter((row) => {
    const page = pageFor(stored.get(row.url) ?? [], row.level);
    return !page || fillsTitle(row, page);
  });
}

/** Gives false, having changed nothing, where a page needs a verdict that `fresh` lacks. */
async function recordBatch(
  e: Edit<'meta' | 'pages' | 'visits' | 'vectors'>,
  { job, device, visits: rows }: PendingImport,
  fresh: Verdicts,
): Promise<boolean> {
  const origins = new Map(
    [...new Set(rows.map(({ url }) => url))].map((url) => [url, originOf(url)]),
  );
  const pages = await e.pages.atEach(new Set([...origins].flat()));
  const at = (url = ''): Page[] => pages.get(url) ?? [];
  if (rows.some((row) => !fresh.has(keyOf(row)) && !pageFor(at(row.url), row.level))) return false;

  const [gate, personal] = await Promise.all([e.meta.gate(), e.meta.get('lessons')]);
  const unpurged = await unpurgedPages(e, gate, rows);
  const known = await KnownVisits.of(e, [...pages.values(), ...unpurged.values()].flat(), rows);

  const pageOf = async (row: Row): Promise<Page | null> => {
    // The user may have lowered the site's level while the row waited.
    if (gate.admit(plainPage(row.url), row.level)?.level !== row.level) return null;
    const { row: named = row, result } = fresh.get(keyOf(row)) ?? {};
    const present = pageFor(at(row.url), row.level, result?.verdict);
    if (present) return gate.keeps(present) ? present : null;
    if (!result) return null;
    const admitted = { level: row.level, page: plainPage(row.url, named.title) };
    // An imported title stands for all of the page's earlier visits.
    const page = { ...newPage(admitted, result, row.time, personal), readSince: 0 };
    if (!gate.keeps(page)) return null;
    page.id = await e.pages.newId();
    putPage(e, page, embeddingOf(row.level, result));
    at(row.url).push(page);
    return page;
  };

  const counts = { added: 0, known: 0, filled: 0 };
  for (const { row, result } of fresh.values()) {
    const page = pageFor(at(row.url), row.level);
    if (!page || !result || !fillsTitle(row, page)) continue;
    const admitted = gate.admit(plainPage(row.url, row.title), row.level);
    if (admitted?.level !== 'title') continue;
    const { title, verdict, learned } = newPage(admitted, result, row.time, personal);
    if (!gate.keeps({ ...page, title, verdict, learned })) continue;
    putPage(e, Object.assign(page, { title, verdict, learned }), embeddingOf('title', result));
    counts.filled++;
  }

  // A spreadsheet that saves a file again drops the seconds.
  const toTheMinute = rows.every(({ time }) => time % 60_000 === 0);
  const find = (among: Page[], { time }: Row): KnownVisit | undefined =>
    among.map(({ id }) => known.find(id, time, toTheMinute)).find(Boolean);
  const chosen = new Map<string, Page>();
  const vacated = new Set<number>();
  const refused: SkippedRow[] = [];
  const timed: [KnownVisit, Row][] = [];
  for (const row of rows) {
    const sitePages = at(origins.get(row.url)).filter(({ level }) => level === 'site');
    const ownPages =
      row.level === 'site'
        ? [...at(row.url), ...(unpurged.get(row.url) ?? [])]
        : at(row.url).filter(({ level }) => level !== 'site');
    const atSite = row.undated ? undefined : find(sitePages, row);
    const own = row.undated ? undefined : find(ownPages, row);
    if (own && fillsTime(row, own)) timed.push([own, row]);
    // A live visit stays with its site: its page may have had a password field.
    if (row.undated ? at(row.url).length + ownPages.length > 0 : own || atSite?.live) {
      counts.known++;
      continue;
    }
    const page = chosen.get(keyOf(row)) ?? (await pageOf(row));
    if (page || atSite) counts[atSite ? 'known' : 'added']++;
    else refused.push({ reason: 'privacy', place: row.place });
    if (!page) continue;
    chosen.set(keyOf(row), page);
    known.add(page.id, row.time);
    e.visits.put(visitOf(row, page, device));
    if (!atSite) continue;
    // It was imported while only its site was kept.
    const { correction } = sitePages.find(({ id }) => id === atSite.page) ?? {};
    if (correction && !page.correction) e.pages.put(Object.assign(page, { correction }));
    e.visits.delete(atSite);
    known.remove(atSite);
    vacated.add(atSite.page);
    counts.filled++;
  }
  await fillTimes(e, timed);
  for (const id of vacated) if (!(await e.visits.hasAny(id))) e.pages.delete(id);

  await updateImport(e, job, (totals) => {
    totals.waiting = Math.max(0, totals.waiting - rows.length);
    totals.added += counts.added;
    totals.known += counts.known;
    if (counts.filled > 0) totals.filled = (totals.filled ?? 0) + counts.filled;
    noteSkipped(totals, refused);
  });
  return true;
}

/** By origin: the pages that may hold site-only rows' visits whole, from before a level was lowered. */
async function unpurgedPages(
  e: Edit<'pages' | 'visits'>,
  gate: Gate,
  rows: Row[],
): Promise<Map<string, Page[]>> {
  const siteOnly = rows.filter(({ level }) => level === 'site');
  const found = [...new Set(siteOnly.map(({ url }) => url))].map(async (origin) => {
    const times = siteOnly.filter(({ url }) => url === origin).map(({ time }) => time);
    const pages = await wholePagesNear(e, origin, times);
    return [
      origin,
      pages.filter(({ url }) => gate.admit(plainPage(url))?.level === 'site'),
    ] as const;
  });
  return new Map(await Promise.all(found));
}

async function fillTimes(e: Edit<'visits'>, timed: [KnownVisit, Row][]): Promise<void> {
  for (const [page, pairs] of groupBy(timed, ([known]) => known.page)) {
    const rowAt = new Map(pairs.map(([{ time }, row]) => [time, row]));
    for (const visit of await e.visits.ofPage(
      page,
      Math.min(...rowAt.keys()),
      Math.max(...rowAt.keys()),
    )) {
      const row = rowAt.get(visit.time);
      if (!row) continue;
      delete visit.estimated;
      e.visits.put({ ...visit, ...timeSpentOf({ ...row, time: visit.time }) });
    }
  }
}

function visitOf(row: Row, page: Page, thisDevice: string): Visit {
  const { time, zoneOffset, transition, device = thisDevice, view, referrer } = row;
  const visit: Visit = {
    page: page.id,
    time,
    zoneOffset,
    transition,
    device,
    container: null,
    source: 'imported',
    ...timeSpentOf(row),
    ...(view && { view }),
    ...(referrer && { referrer }),
  };
  return page.level === 'site' ? unlinked(visit) : visit;
}
