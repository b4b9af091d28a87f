// Every message between Waymark's runtimes, by who may send it. Chrome carries them as JSON.
import * as v from 'valibot';
import type { Label } from '../core/label';
import { PageTextSchema, type PageText } from '../core/page-text';
import type { HealthWarning } from '../core/records';
import type { Level, Recording } from '../core/settings';
import type { Verdict } from '../core/verdict';
import type { ContentSignature, ReadingOutcome } from '../extraction/content-signature';
import type { PdfText } from '../extraction/pdf';
import type { ReadabilityInput } from '../extraction/readability-input';
import {
  SerializedDomSchema,
  ContentSignatureSchema,
  ContentOriginsSchema,
} from '../extraction/schemas';
import type { ContentOrigins } from '../extraction/stale-content';
import type { Change } from '../store/store';

/** The tab in front reports this often. */
export const HEARTBEAT_MS = 30_000;

/** A random id for one showing of a page: a load, a return to it, or an in-page navigation. */
const view = v.pipe(v.string(), v.minLength(8), v.maxLength(64));
const { url } = PageTextSchema.entries;
const milliseconds = v.pipe(v.number(), v.finite(), v.minValue(0));

/** Pages are hostile, so what a content script sends is parsed, not trusted. */
export const PAGE_REQUESTS = {
  mayRead: v.object({ url, view: v.optional(view) }),
  pageRead: v.object({
    view,
    /** When the view began, on the clock of `Date.now()`. The same in each of its reports. */
    startedAt: milliseconds,
    /**
     * `again` follows an acknowledged report of the same view (late text, a consent screen gone).
     * `adopted` is the first report of a view that began before the script was injected, or while
     * it might not read; its visit may be stored already.
     */
    reading: v.picklist(['first', 'again', 'adopted']),
    /** The document's address now, and at the view's first recorded reading. */
    url,
    firstUrl: url,
    /** What the view is known by: `firstUrl`, without its fragment where that is an anchor. */
    address: url,
    /** Null from a page that was left before it learnt whether it may be read. */
    dom: v.nullable(SerializedDomSchema),
    /** Another reading will follow if this one is stale. */
    mayWait: v.boolean(),
    /** The last reading was `held`, and no new address has come since. */
    isConfirming: v.boolean(),
    // The page keeps these two from earlier replies, since the background may end at any moment.
    origins: v.nullable(ContentOriginsSchema),
    recordedSignature: v.nullable(ContentSignatureSchema),
  }),
  /** Sent by a visible, focused page as it becomes so, every HEARTBEAT_MS, and as it stops being so. */
  heartbeat: v.object({
    view,
    /** For how long it was in front since its last heartbeat, by `performance.now()`. */
    ms: milliseconds,
    /** A video or call is running, so the user is there even with no input. */
    playing: v.boolean(),
    /** It is still in front. */
    continues: v.boolean(),
  }),
  answerNotice: v.object({ answer: v.picklist(['more', 'dismiss']) }),
};

type PageRequest<Name extends keyof typeof PAGE_REQUESTS> = v.InferOutput<
  (typeof PAGE_REQUESTS)[Name]
>;
export type PageReport = PageRequest<'pageRead'>;
export type Heartbeat = PageRequest<'heartbeat'>;

/** What became of a report. It tells a page nothing but what the page itself sent. */
export interface ReportReply {
  /** `stale`: it still shows the previous page. */
  outcome: ReadingOutcome | 'stale';
  signature: ContentSignature;
  origins: ContentOrigins | null;
}

/** Content script → background. A send that rejects was not stored, and is safe to repeat. */
export interface FromPage {
  /** Asked before each view is read. On false the script reads nothing until `wake`. */
  mayRead(request: PageRequest<'mayRead'>): boolean;
  pageRead(request: PageReport): ReportReply;
  heartbeat(request: Heartbeat): void;
  /** The user pressed a button of the budget notice. */
  answerNotice(request: PageRequest<'answerNotice'>): void;
}

/** Background → content script. A document that it cannot read (a PDF) must not listen at all. */
export interface ToPage {
  /** Answers true. A tab that doesn't answer is classified by address and title. */
  ping(): boolean;
  /** The id of the view on show. */
  currentView(): string | null;
  /** The address changed with no new document: pushState, replaceState, popstate, a fragment. */
  navigated(): void;
  /** Recording began, or the site's level rose: ask again, and report the view as it is now. */
  wake(): void;
  /** Whether closing the tab might lose something that the user typed. */
  hasTyped(): boolean;
  /** Puts this data: image on the tab's icon, or restores the page's own. */
  markIcon(request: { image: string | null }): void;
  /** Heard only where notice.js was injected. Its words are the same for every budget. */
  showNotice(request: Record<'text' | 'more' | 'dismiss', string>): void;
  hideNotice(): void;
}

export interface TabStatus {
  /**
   * `unreadable` is one of the browser's own pages; `excluded` a site or category set to never;
   * `noAccess` a site that the browser does not let Waymark read.
   */
  state: Exclude<Recording, 'on'> | 'unreadable' | 'excluded' | 'noAccess' | 'reading' | 'labelled';
  /** Null on an unreadable page. */
  level: Level | null;
  /** On a site-only page it has keywords and reasons that are not stored. */
  verdict: Verdict | null;
  label: Label | null;
  /** The stored page. */
  page: number | null;
}

export interface Health {
  warnings: HealthWarning[];
  /** The reasons for the `job` warning. */
  failures: string[];
  /** Visits that wait for a label. */
  queue: number;
}

/** The open tabs of one category. */
export interface TabGrouping {
  name: string;
  colour: string;
  tabIds: number[];
}

/** What was last done to tabs, and can be undone. */
export interface TabAction {
  action: 'closed' | 'grouped';
  tabs: number;
  /** How many earlier actions can be undone after it. */
  earlier: number;
}

/** Extension page → background. */
export interface FromUi {
  tabStatuses(request: { tabIds: number[] }): TabStatus[];
  health(): Health;
  /** The user has seen that the database vanished. */
  dismissVanished(): void;
  embed(request: { text: string }): number[];
  /** Starts importing the browser's own history, unless that is under way. */
  importBrowserHistory(): void;
  /** Makes the scheduled backup that failed, without waiting for the schedule. */
  retryBackup(): void;
  // A popup closes when the focus moves, so the background tidies tabs, and remembers how to undo it.
  closeTabs(request: { tabIds: number[] }): void;
  groupTabs(request: { groups: TabGrouping[] }): void;
  /** Those of these tabs that are in a group of the user's, or may hold something typed. */
  tabsInUse(request: { tabIds: number[] }): number[];
  undoTabAction(): void;
  lastTabAction(): TabAction | null;
}

/** Any extension page or the background → all the others. */
export interface Announcements {
  changed(request: Change): void;
  /** A tab's status, or the health, is no longer what was last asked for. */
  statusChanged(): void;
}

export interface HostJob {
  page: PageText;
  readabilityInput: ReadabilityInput | null;
}

export type HostResult =
  /** `vector` is in Base64. `text` is the page's text after Readability, where that changed it. */
  | { verdict: Verdict; vector: string; text: string | null }
  /** This page alone could not be classified. */
  | { error: string };

/** Background → model host. `classify` and `embed` reject where the model cannot be loaded. */
export interface ToHost {
  classify(request: { jobs: HostJob[] }): HostResult[];
  embed(request: { text: string }): number[];
  startTextWorker(): void;
}

/** Chrome's service worker → its offscreen document. */
export interface ToOffscreen {
  addressOfStaged(name: string): string;
  readPdf(base64: string): PdfText | null;
}

export interface Channels {
  fromPage: FromPage;
  toPage: ToPage;
  fromUi: FromUi;
  announcements: Announcements;
  toHost: ToHost;
  toOffscreen: ToOffscreen;
}

/** A channel as its sender sees it. */
export type Remote<Channel> = {
  [Name in keyof Channel]: Channel[Name] extends (...request: infer Request) => infer Reply
    ? (...request: Request) => Promise<Reply>
    : never;
};

export type ModelHost = Remote<ToHost>;
