import type { PageText } from '../page/page-text';
import { unclobbered } from '../page/reading/dom';
import type { Reading } from '../page/reading/read-page';
import type { PageReport } from '../protocol';
import { askMayRead, deliver } from './background';
import { hasChanged } from './changes';
import { startHeartbeat } from './heartbeat';
import { currentTitle, currentUrl, placeOf, type Place } from './place';
import { lastReading, readings } from './readings';
import { documentEvent, unlessAborted } from './waiting';

/** A document that is still arriving after this long is read as far as it has come. */
const PATIENCE_MS = 3_000;
/** Reading would hold up the end of a page's load, so it waits this long for that. */
const LOAD_PATIENCE_MS = 300;
const MAX_REPORTS = 12;

const isLoading = (): boolean => unclobbered(document).readyState === 'loading';

/** One showing of a page: a load, a return to it, or an in-page navigation. */
export class View {
  /** Null until the view is reported: up to then, a change of address is taken as a redirect. */
  place: Place | null = null;
  /** The document's title when the view was last at its place. */
  title: string | null = null;

  private readonly id = crypto.getRandomValues(new Uint32Array(4)).join('-');
  private readonly life = new AbortController();
  private work = new AbortController();
  private address: string | null = null;
  private isAllowed = false;
  private isAcknowledged = false;
  private unsent: PageReport | null = null;

  /** `settled` resolves once any change of address has been dealt with, which may end the view. */
  constructor(
    private readonly startedAt: number,
    private isAdopted: boolean,
    private readonly settled: () => Promise<void>,
  ) {}

  /** Reads and reports the view as it is now, and follows it while it changes. */
  read(): void {
    this.work.abort();
    this.work = new AbortController();
    if (!this.life.signal.aborted) this.follow(this.work.signal).catch(unlessAborted);
  }

  end(): void {
    this.work.abort();
    this.life.abort();
  }

  /** The document is going. A visit that is not yet stored gets a last chance. */
  leave(): void {
    if (this.life.signal.aborted) return;
    if (!this.place && !this.isAdopted && !isLoading()) {
      const url = currentUrl();
      // With no answer yet, only the address goes, as it did in the question.
      const page = {
        url,
        title: '',
        description: '',
        headings: [],
        text: '',
        language: '',
        signals: null,
      };
      this.unsent = this.reportOf(
        this.isAllowed ? lastReading(placeOf(url).address) : { page, snapshot: null },
      );
    }
    if (this.unsent) deliver(this.unsent, this.life.signal).catch(unlessAborted);
    this.end();
  }

  private async follow(signal: AbortSignal): Promise<void> {
    if (!(await this.mayRead(signal))) return;
    let reported: PageText | null = null;
    let reports = 0;

    for await (const reading of readings(() => this.settledAddress(signal), signal)) {
      this.title = currentTitle();
      if (reported && !hasChanged(reported, reading.page)) continue;
      if (++reports > MAX_REPORTS) return;
      reported = reading.page;
      this.place ??= placeOf(reading.page.url);
      this.address ??= this.place.address;

      this.unsent = this.reportOf(reading);
      await deliver(this.unsent, signal);
      this.unsent = null;
      if (!this.isAcknowledged) startHeartbeat(this.id, this.life.signal);
      this.isAcknowledged = true;
      // The address may have moved on while the first reading was made.
      this.settled().catch(unlessAborted);
      signal.throwIfAborted();
    }
  }

  private async mayRead(signal: AbortSignal): Promise<boolean> {
    this.isAllowed = await askMayRead(currentUrl(), signal);
    signal.throwIfAborted();
    if (!this.isAllowed) {
      this.isAdopted = true;
      this.place ??= placeOf(currentUrl());
      return false;
    }
    if (isLoading()) await documentEvent('DOMContentLoaded', signal, PATIENCE_MS);
    if (unclobbered(document).readyState !== 'complete') {
      await documentEvent('pageshow', signal, LOAD_PATIENCE_MS);
    }
    return true;
  }

  private async settledAddress(signal: AbortSignal): Promise<string> {
    await this.settled();
    signal.throwIfAborted();
    return this.address ?? placeOf(currentUrl()).address;
  }

  private reportOf({ page, snapshot }: Pick<Reading, 'page' | 'snapshot'>): PageReport {
    const reading = this.isAcknowledged ? 'again' : this.isAdopted ? 'adopted' : 'first';
    return { view: this.id, startedAt: this.startedAt, reading, page, snapshot };
  }
}
