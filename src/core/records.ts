import type { Context, Correction, Learned } from './label';
import type { PageText } from './page-text';
import type { KeptLevel } from './settings';
import type { Verdict } from './verdict';

export interface Page {
  id: number;
  /** Scrubbed. At the `site` level it is the origin alone, and each category has its own page. */
  url: string;
  site: string;
  title: string;
  level: KeptLevel;
  /** The time of the latest visit that showed this title and text. */
  readAt: number;
  /** Set where earlier visits showed the same: the time of the first of them. */
  readSince?: number;
  starred: boolean;
  verdict: Verdict;
  correction: Correction | null;
  /** A cache, rebuilt from the corrections. */
  learned: Learned | null;
  /** A cache, rebuilt from the other pages and visits. */
  context?: Context;
}

export const TRANSITIONS = [
  'link',
  'typed',
  'bookmark',
  'search',
  'form',
  'reload',
  'back_forward',
  'in_page',
  'other',
] as const;
export type Transition = (typeof TRANSITIONS)[number];

/** A stretch of time for which a page was in front of the user. */
export interface Span {
  start: number;
  ms: number;
}

/** The device of a visit that the browser synced, without saying from where. */
export const OTHER_DEVICE = 'Another device';

export interface Visit {
  page: number;
  /** Whole milliseconds since 1970. */
  time: number;
  /** Minutes east of UTC; null where an import does not say. */
  zoneOffset: number | null;
  transition: Transition;
  device: string;
  /** Firefox's cookie store id, outside the default container. */
  container: string | null;
  source: 'live' | 'imported';
  /** A live visit that came from a backup, and so perhaps from another profile. */
  restored?: true;
  /** A random id for one showing of a page in a tab, however often it is reported. */
  view?: string;
  referrer?: Referrer;
  /** The user's name for its trail. Each of the trail's visits has it, so it goes with the last. */
  trailName?: string;
  spans: Span[];
  /** Its spans were not measured, but estimated from the gap to the next visit. */
  estimated?: true;
}

export type VisitKey = Pick<Visit, 'page' | 'time'>;

export const REFERRALS = ['link', 'opener', 'search'] as const;

/**
 * The visit that led to another. It holds only that visit's random id, so it reveals nothing once
 * that visit is deleted. A visit to a site-only page neither has a referrer nor is one.
 */
export interface Referrer {
  view: string;
  /** A link in the same tab, a link that opened a new tab, or a search result. */
  by: (typeof REFERRALS)[number];
}

export interface Embedding {
  /** Only vectors of the same model can be compared. */
  model: string;
  vector: Int8Array;
}

/** What the `text` level keeps beyond the address and the title. */
export type Body = Omit<PageText, 'url' | 'title'>;

export function bodyOf({ description, headings, text, language, signals }: Body): Body {
  return { description, headings, text, language, signals };
}

export const wholeText = ({ description, headings, text }: Body): string =>
  [text, description, ...headings].join('\n');

/** What a page showed at some of its visits, and what the model made of it. */
export interface PageVersion extends Pick<
  Page,
  'title' | 'level' | 'readAt' | 'readSince' | 'verdict' | 'learned'
> {
  body: Body | null;
  embedding: Embedding | null;
}

export interface StoredText extends Body {
  page: number;
}

/** A live visit that waits for its verdict. It holds only what its level allows. */
export interface PendingVisit {
  visit: Omit<Visit, 'page'> & { view: string };
  level: KeptLevel;
  page: PageText;
  /** The visit was stored already, so it must not return if it is deleted meanwhile. */
  isUpdate?: boolean;
  /** Tells this report from a later one of the same view. */
  report: string;
}

/** A visit from the browser's own history or from a file. */
export interface ImportedVisit extends Pick<
  Visit,
  'time' | 'zoneOffset' | 'transition' | 'estimated'
> {
  url: string;
  title: string;
  /** Its row had no time and `time` is the file's, so it adds a page but never a further visit. */
  undated?: true;
  /** Set where it was made on another device. */
  device?: string;
  /** The time spent on it. */
  ms?: number;
  /** Its id in its source, where it led to another visit. */
  id?: string;
  /** The visit that led to it. */
  from?: { id: string; url: string; by: Referrer['by'] };
  place?: RowPlace;
}

/** Where a row is in its file. Both count from 1. */
export interface RowPlace {
  row: number;
  line: number;
}

export interface QueuedImport
  extends Omit<ImportedVisit, 'id' | 'from'>, Pick<Visit, 'view' | 'referrer'> {
  level: KeptLevel;
}

/** Imported visits that wait for their verdicts, already cut to what their levels allow. */
export interface PendingImport {
  job: string;
  device: string;
  visits: QueuedImport[];
}

export interface ImportJob {
  id: string;
  name: string;
  /** `browser`, or what tells one file from another. */
  source: string;
  startedAt: number;
  /** `queued` is done once `waiting` reaches 0. `reading` with no page at work was interrupted. */
  state: 'reading' | 'queued' | 'cancelled';
  waiting: number;
  added: number;
  known: number;
  /** Rows left out, by reason. */
  skipped: Record<string, number>;
  /** The first of them. */
  skippedRows?: (RowPlace & { reason: string })[];
  /** How many known visits gained a title or an address that an earlier import left out. */
  filled?: number;
  /** What the reader has noted, stored with each handful of rows that it queued. */
  reading: ImportReading;
}

export interface ImportReading {
  /** Where to resume: a count of a file's rows, or a time in the browser's history. */
  position?: number;
  /** How much of the source is read, from 0 to 1. */
  share?: number;
  /** The time of the newest row so far, where that may be long ago. */
  newest?: number;
  /** How many rows had no time. */
  undated?: number;
  /** The first line that was skipped for each reason. */
  firstLines?: Record<string, number>;
  /** What the user should know of the file. */
  note?: string;
  /** Why it ended early. */
  stopped?: { problem: string; line: number };
}

/** What an edit changed that the context of pages may depend on. */
export interface ContextChange {
  /** Of the visits that were added or deleted. */
  times?: number[];
  /** Pages whose title or verdict changed. */
  relabelled?: number[];
  /** Pages that lost visits. */
  shortened?: number[];
  /** Fingerprints of the sites that lost a page, so that no deleted site's name stays here. */
  sites?: number[];
  everything?: true;
}

/** A period in which nothing was recorded. */
export interface Gap {
  from: number;
  /** Null while it lasts. */
  to: number | null;
  reason: 'paused' | 'storage' | 'permission' | 'vanished';
}

/** Why Waymark is not working as it should. `job` is any other failure of the background's work. */
export type HealthWarning = 'storage' | 'permission' | 'vanished' | 'newer' | 'model' | 'job';

export interface ScheduledBackups {
  /** `path` is within the Downloads folder, unless the user chose another place. `turn` is the number in its name. */
  last: { at: number; folder: string; turn: number; path: string } | null;
  /** Why the latest attempt failed. */
  failure: string | null;
  /** When the browser asked where to save one, while none has been saved since. */
  promptedAt?: number;
}
