import browser from 'webextension-polyfill';
import type { Trouble } from '../history/store/meta';
import { listen } from '../platform/messages';
import { checkedStore } from './checked-store';
import { embed } from './model';
import { queueLength } from './queue';
import { statusReader } from './tab-status';
import { checkSiteAccess, setTrouble, troubles } from './troubles';

listen('fromUi', {
  async tabStatuses({ tabIds }) {
    const [reader, tabs] = await Promise.all([statusReader(), browser.tabs.query({})]);
    const byId = new Map(tabs.map((tab) => [tab.id, tab]));
    return Promise.all(tabIds.map((id) => reader.statusOf(byId.get(id) ?? { id })));
  },
  async health() {
    await checkSiteAccess();
    // A history that won't open is among the troubles.
    const queue = await checkedStore().then(queueLength, () => 0);
    return { troubles: Object.keys(await troubles()) as Trouble[], queue };
  },
  dismissVanished: () => setTrouble('vanished', false),
  embed: ({ text }) => embed(text),
});
