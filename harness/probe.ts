// Runs in an extension page that only test builds have.
import browser from 'webextension-polyfill';
import { version } from '../models/model.json';
import { claim } from '../src/jobs/scheduler';
import { startJob } from '../src/jobs/stored-jobs';
import { historyStore } from '../src/platform/history-store';
import { connect, connectTab } from '../src/platform/messages';
import { editHistory, editMeta, editQueues, updateMeta } from '../src/store/edit';
import { readMeta } from '../src/store/meta';
import { deleteEverything } from '../src/store/open';
import { countVisits } from '../src/store/read-visits';
import { seed, type SeedPage } from './seed';
import { storedContents, storedTexts, storedVisits } from './stored-contents';

const tools = {
  browser,
  claim,
  connect,
  connectTab,
  countVisits,
  editHistory,
  editQueues,
  deleteEverything,
  historyStore,
  readMeta,
  startJob,
  storedContents,
  storedTexts,
  storedVisits,
  updateMeta,
  /** With `classify`, the real model then labels the pages anew, and embeds them. */
  async seed(pages: SeedPage[], classify: boolean): Promise<number[]> {
    const store = await historyStore();
    const ids = await seed(store, pages, classify ? 'older' : version);
    if (classify) await editMeta(store, (e) => e.meta.requestRelabelling());
    return ids;
  },
};

declare global {
  var probe: typeof tools;
}

// tsx wraps named functions in a `__name` call, also in those that are sent here to run.
Object.assign(globalThis, { probe: tools, __name: (named: unknown) => named });
