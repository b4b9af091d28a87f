import browser from 'webextension-polyfill';
import { connect, listen } from '../../platform/messages';
import { closeTabs, reopenTabs, type Closed } from './closing';
import { groupTabs, ungroupTabs, type Grouped } from './grouping';

/** Session storage is in memory, so closed addresses never reach the disk. */
async function remember(tidying: Closed | Grouped | null): Promise<void> {
  await browser.storage.session.set({ tidying });
  // It rejects when the popup has closed.
  connect('announcements')
    .statusChanged()
    .catch(() => undefined);
}

async function last(): Promise<Closed | Grouped | null> {
  const { tidying = null } = await browser.storage.session.get('tidying');
  return tidying as Closed | Grouped | null;
}

/** A double click must not undo twice. */
const inTurn = (work: () => Promise<void>): Promise<void> =>
  navigator.locks.request('tidying', work);

listen('fromUi', {
  closeTabs: ({ tabIds }) => inTurn(() => closeTabs(tabIds, remember)),
  groupTabs: ({ groups }) =>
    inTurn(async () => {
      const grouped = await groupTabs(groups);
      if (grouped.tabs.length > 0) await remember(grouped);
    }),
  undoTidying: () =>
    inTurn(async () => {
      const tidying = await last();
      if (tidying) await (tidying.action === 'closed' ? reopenTabs(tidying) : ungroupTabs(tidying));
      await remember(null);
    }),
  async lastTidying() {
    const tidying = await last();
    return tidying && { action: tidying.action, tabs: tidying.tabs.length };
  },
});
