// Runs in an extension page that only test builds have.
import browser from 'webextension-polyfill';
import { version } from '../../../models/model.json';
import { forgetEverything } from '../../../src/history/forget';
import { requestRelabelling } from '../../../src/history/relabelling';
import { edit, updateMeta } from '../../../src/history/store/edit';
import { readMeta } from '../../../src/history/store/meta';
import { historyStore } from '../../../src/platform/history-store';
import { connect, connectTab } from '../../../src/platform/messages';
import { seed, type SeedPage } from '../../seed';

const tools = {
  browser,
  connect,
  connectTab,
  edit,
  forgetEverything,
  historyStore,
  readMeta,
  updateMeta,
  /** With `classify`, the real model then labels the pages anew, and embeds them. */
  async seed(pages: SeedPage[], classify: boolean): Promise<number[]> {
    const store = await historyStore();
    const ids = await seed(store, pages, classify ? 'older' : version);
    if (classify) await requestRelabelling(store);
    return ids;
  },
};

declare global {
  var probe: typeof tools;
}

// tsx wraps named functions in a `__name` call, also in those that are sent here to run.
Object.assign(globalThis, { probe: tools, __name: (named: unknown) => named });
