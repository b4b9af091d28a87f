// Adds whole pages to the history, through the privacy gate: from a backup, or to undo a deletion.
import { scrubPageAddress } from '../core/address';
import { groupBy } from '../core/group-by';
import { addCounts, type JobCounts } from '../core/jobs';
import { plainPage } from '../core/page-text';
import type { Page, PageVersion, Visit } from '../core/records';
import { originOf, siteOf } from '../core/sites';
import { isClassified, readFromLess } from '../core/verdict';
import { laterCorrection } from '../labels/merge';
import { unlinked, verdictAt, type Admitted, type Gate } from '../privacy/gate';
import type { HistoryEdit } from './edit';
import { mergeVisits, type IncomingVisit } from './merge-visits';
import { deletePage, pageFor, putVersion, versionOf, withoutBody } from './pages';
import { deleteSiteOnlyCopies, notHeldElsewhere } from './site-only-copies';
import { keepVisitedVersions, replaceEarlierVersions } from './versions';

export interface IncomingPage extends Pick<Page, 'url' | 'starred' | 'correction'> {
  /** The id that it had here before it was deleted. */
  id?: number;
  version: PageVersion;
  earlierVersions: PageVersion[];
  visits: IncomingVisit[];
}

/** The visits that were added to pages which keep their address, each page's with its origin. */
type AddedWhole = [origin: string, visits: IncomingVisit[]][];

/** Wider than any window within which two records can be of one visit. */
const NEARBY_MS = 60_000;

export async function mergePages(
  e: HistoryEdit,
  gate: Gate,
  pages: IncomingPage[],
): Promise<JobCounts> {
  const counts: JobCounts = {};
  const kept = pages.flatMap((incoming): [IncomingPage, Admitted][] => {
    const { title, body, level } = incoming.version;
    const admitted = gate.admit({ ...plainPage('', title), ...body, url: incoming.url }, level);
    if (!admitted) addCounts(counts, { refused: incoming.visits.length });
    return admitted ? [[incoming, admitted]] : [];
  });
  const byAddress = groupBy(kept, ([, { page }]) => page.url);
  const addedWhole: AddedWhole = [];
  const stored = await e.pages.atEach(byAddress.keys());
  // Pages at one address must see each other's writes. The rest need not wait.
  await Promise.all(
    [...byAddress].map(async ([url, group]) => {
      for (const [turn, [incoming, admitted]] of group.entries()) {
        const here = turn === 0 ? (stored.get(url) ?? []) : await e.pages.at(url);
        addCounts(counts, await mergePage(e, gate, incoming, admitted, here, addedWhole));
      }
    }),
  );
  // Afterwards, since two pages of a site must not both take one copy for theirs.
  const byOrigin = groupBy(addedWhole, ([origin]) => origin);
  for (const known of await Promise.all(
    [...byOrigin].map(([origin, added]) =>
      deleteSiteOnlyCopies(
        e,
        origin,
        added.flatMap(([, visits]) => visits),
      ),
    ),
  )) {
    addCounts(counts, { known });
    if (counts.added) counts.added -= known;
  }
  return counts;
}

/** What the admitted level keeps of a page. */
function cut(incoming: IncomingPage, { level, page: { url, title } }: Admitted): IncomingPage {
  const version = { ...incoming.version, title };
  if (level === version.level) return { ...incoming, url, version };
  if (level === 'title') {
    const earlierVersions = incoming.earlierVersions.map(withoutBody);
    return { ...incoming, url, version: withoutBody(version), earlierVersions };
  }
  // A star or a correction is about one page, not about the whole site.
  const verdict = verdictAt(level, version.verdict);
  return {
    url,
    starred: false,
    correction: null,
    version: { ...version, level, verdict, learned: null, body: null, embedding: null },
    earlierVersions: [],
    visits: incoming.visits.map(unlinked),
  };
}

async function mergePage(
  e: HistoryEdit,
  gate: Gate,
  whole: IncomingPage,
  admitted: Admitted,
  here: Page[],
  addedWhole: AddedWhole,
): Promise<JobCounts> {
  const incoming = cut(whole, admitted);
  const { url, version, visits } = incoming;
  const { title, level, readAt, verdict, learned } = version;
  const known = pageFor(here, level, verdict);
  const fromUser = {
    starred: incoming.starred || (known?.starred ?? false),
    correction: laterCorrection(known?.correction ?? null, incoming.correction),
  };
  const theirs = {
    id: -1,
    url,
    site: siteOf(url),
    title,
    level,
    readAt,
    verdict,
    learned,
    ...fromUser,
  };
  if (!gate.keeps(theirs)) return { refused: visits.length };

  // The same visits may be here already under another page: the uncut one, or a site's page of
  // another category, where one of the two was stored before it had a verdict.
  const holders = new Set([
    ...(known ? [known] : []),
    ...(level === 'site' && whole.version.level !== 'site'
      ? await e.pages.at(scrubPageAddress(whole.url) ?? '')
      : []),
    ...here.filter(
      (page) => level === 'site' && !(isClassified(page.verdict) && isClassified(verdict)),
    ),
  ]);
  const { updated, superseded, ...merged } = mergeVisits(
    await visitsNear(e, holders, visits),
    visits,
  );
  const added =
    level === 'site' && merged.added.length > 0
      ? await notHeldElsewhere(e, url, merged.added, {
          wasWhole: whole.version.level !== 'site',
          except: new Set([...holders].map(({ id }) => id)),
        })
      : merged.added;
  const counts = { added: added.length, known: visits.length - added.length };
  for (const visit of updated) e.visits.put(visit);
  if (!known && added.length === 0) return counts;

  const id = known?.id ?? incoming.id ?? (await e.pages.newId());
  for (const visit of added) e.visits.put({ ...visit, page: id });
  if (known) await mergeVersions(e, known, { ...known, ...fromUser }, incoming);
  else {
    putVersion(e, { ...theirs, id }, version);
    if (incoming.earlierVersions.length > 0)
      await replaceEarlierVersions(e, id, readAt, incoming.earlierVersions);
  }
  // Undoing one of several deletions must not bring back what was read in the others.
  if (incoming.id !== undefined) await keepVisitedVersions(e, id);
  if (level !== 'site') addedWhole.push([originOf(url), added]);
  for (const visit of superseded) {
    e.visits.delete(visit);
    if (!(await e.visits.hasAny(visit.page))) deletePage(e, visit.page);
  }
  return counts;
}

async function mergeVersions(
  e: HistoryEdit,
  known: Page,
  page: Page,
  incoming: IncomingPage,
): Promise<void> {
  const ours = await versionOf(e, known);
  const [current, other] = isBetter(incoming.version, ours)
    ? [incoming.version, ours]
    : [ours, incoming.version];
  if (current !== ours) putVersion(e, page, current);
  else if (page.correction !== known.correction || page.starred !== known.starred)
    e.pages.put(page);
  const isNothingEarlier = other.readAt === current.readAt && incoming.earlierVersions.length === 0;
  if (page.level === 'site' || isNothingEarlier) return;
  const earlier = [...(await e.versions.ofPage(page.id)), ...incoming.earlierVersions, other];
  await replaceEarlierVersions(
    e,
    page.id,
    current.readAt,
    current.level === 'text' ? earlier : earlier.map(withoutBody),
  );
}

/** A version with text beats one without, then one whose verdict was read from more, then the later. */
function isBetter(theirs: PageVersion, ours: PageVersion): boolean {
  if (!theirs.body !== !ours.body) return theirs.body !== null;
  if (isClassified(theirs.verdict) !== isClassified(ours.verdict))
    return isClassified(theirs.verdict);
  if (theirs.verdict.source !== ours.verdict.source) {
    return readFromLess(ours.verdict.source, theirs.verdict.source);
  }
  return theirs.readAt > ours.readAt;
}

async function visitsNear(
  e: HistoryEdit,
  pages: Set<Page>,
  visits: IncomingVisit[],
): Promise<Visit[]> {
  if (visits.length === 0) return [];
  const from = visits.reduce((least, { time }) => Math.min(least, time), Infinity) - NEARBY_MS;
  const to = visits.reduce((most, { time }) => Math.max(most, time), -Infinity) + NEARBY_MS;
  return (await Promise.all([...pages].map(({ id }) => e.visits.ofPage(id, from, to)))).flat();
}
