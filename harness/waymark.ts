import type { Page as Tab } from 'puppeteer-core';
import type { TabState } from '../src/background/tabs/tab-states';
import type { Page, StoredText, Visit } from '../src/core/records';
import type { Settings } from '../src/core/settings';
import { CATEGORIES, type CategoryId } from '../src/core/taxonomy';
import type { TimePlan } from '../src/core/time-plan';
import type { TabStatus } from '../src/platform/protocol';
import type { Meta, MetaKey } from '../src/store/meta';
import type {} from './probe';
import type { SeedPage } from './seed';
import { BrowserSession } from './session';
import { until } from './until';
import type { Served } from './web';

export interface OpenTab {
  page: Tab;
  id: number;
}

interface Rows {
  pages: Page;
  visits: Visit;
  texts: StoredText;
}

/** Uses Waymark in a real browser, and looks at what it did. */
export class Waymark extends BrowserSession {
  /** Consents without the welcome page. */
  turnOn(settings: Partial<Settings> = {}): Promise<void> {
    const usual = { consentedAt: Date.now(), deviceName: 'Laptop', keepWorkTitles: true };
    return this.changeSettings({ ...usual, ...settings });
  }

  changeSettings(changes: Partial<Settings>): Promise<void> {
    return this.probe.evaluate(async (given) => {
      const store = await probe.historyStore();
      await probe.updateMeta(store, 'settings', (settings) => ({ ...settings, ...given }));
    }, changes);
  }

  changePlan(changes: Partial<TimePlan>): Promise<void> {
    return this.probe.evaluate(async (given) => {
      const store = await probe.historyStore();
      await probe.updateMeta(store, 'timePlan', (plan) => ({ ...plan, ...given }));
    }, changes);
  }

  /** Opens a web page in a new tab, serving `resource` there first if given. */
  async visit(url: string, resource?: Served): Promise<OpenTab> {
    if (resource !== undefined) this.web.serve(url, resource);
    const tabIds = (): Promise<number[]> =>
      this.probe.evaluate(async () => (await probe.browser.tabs.query({})).map(({ id }) => id!));
    const before = await tabIds();
    const page = await this.browser.newPage();
    const id = Math.max(...(await tabIds()).filter((tabId) => !before.includes(tabId)));
    await page.goto(url, { timeout: 90_000 });
    return { page, id };
  }

  /** A badge comes before its page is stored. This waits for both, so the history may be read next. */
  async badge({ id }: Pick<OpenTab, 'id'>): Promise<{ text: string; title: string }> {
    const { isPreview, ...badge } = await this.probe.evaluate(async (tabId) => {
      const { action, storage } = probe.browser;
      const [text, title] = [
        await action.getBadgeText({ tabId }),
        await action.getTitle({ tabId }),
      ];
      const [state] = Object.values(await storage.session.get(`tab:${tabId}`)) as TabState[];
      return { text, title, isPreview: !!state?.preview };
    }, id);
    if (isPreview) await until(async () => (await this.status({ id })).state !== 'reading');
    return badge;
  }

  /** What this browser's badge shows of a built-in category's code. */
  codeOf(category: CategoryId): string {
    return CATEGORIES[category].code.slice(0, this.name === 'chrome' ? 3 : 2);
  }

  status({ id }: Pick<OpenTab, 'id'>): Promise<TabStatus> {
    return this.probe.evaluate(
      async (tabId) => (await probe.connect('fromUi').tabStatuses({ tabIds: [tabId] }))[0]!,
      id,
    );
  }

  /** Waits until the tab's page has its label. */
  labelled(tab: Pick<OpenTab, 'id'>): Promise<TabStatus> {
    return until(async () => {
      const status = await this.status(tab);
      return status.state === 'labelled' && status;
    });
  }

  /** Waits until nothing is queued, re-labelling and context included. */
  async settled(): Promise<void> {
    await until(() =>
      this.probe.evaluate(async () => {
        const store = await probe.historyStore();
        const { model, block } = await probe.readMeta(store, 'relabelling');
        const { queue } = await probe.connect('fromUi').health();
        const stale = await store.db.count('contextChanges');
        return queue + stale === 0 && model !== '' && block === null;
      }),
    );
  }

  async rows<Name extends keyof Rows>(name: Name): Promise<Rows[Name][]> {
    const json = await this.probe.evaluate(async (of) => {
      const store = await probe.historyStore();
      const read = {
        pages: () => store.db.getAll('pages'),
        visits: probe.storedVisits,
        texts: probe.storedTexts,
      };
      return JSON.stringify(await read[of](store));
    }, name);
    return JSON.parse(json) as Rows[Name][];
  }

  /** The address of each stored visit, oldest first. */
  async visited(): Promise<string[]> {
    const urls = new Map((await this.rows('pages')).map(({ id, url }) => [id, url]));
    const visits = (await this.rows('visits')).sort((a, b) => a.time - b.time);
    return visits.map(({ page }) => urls.get(page)!);
  }

  meta<K extends MetaKey>(key: K): Promise<Meta[K]> {
    return this.probe.evaluate(
      async (name) => probe.readMeta(await probe.historyStore(), name),
      key,
    ) as Promise<Meta[K]>;
  }

  /** All that is on disk, in every store, as one JSON text. */
  everythingStored(): Promise<string> {
    return this.probe.evaluate(async () => {
      const contents = await probe.storedContents(await probe.historyStore());
      return contents + JSON.stringify(await probe.browser.storage.local.get(null));
    });
  }

  /** With `classify`, the real model labels and embeds the pages, instead of what they say. */
  async seed(pages: SeedPage[], { classify = false } = {}): Promise<number[]> {
    const ids = await this.probe.evaluate(
      (json, anew) => probe.seed(JSON.parse(json) as SeedPage[], anew),
      JSON.stringify(pages),
      classify,
    );
    if (classify) await this.settled();
    return ids;
  }

  deleteEverything(): Promise<void> {
    return this.probe.evaluate(async () => probe.deleteEverything(await probe.historyStore()));
  }
}
