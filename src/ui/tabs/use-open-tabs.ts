import { useEffect, useState } from 'preact/hooks';
import browser from 'webextension-polyfill';
import type { Tidying } from '../../protocol';
import { useStatus } from '../health/use-status';
import { shelvesOf, type OpenTab, type Shelf } from './open-tabs';

interface OpenTabs {
  tabs: OpenTab[];
  shelves: Shelf[];
  tidying: Tidying | null;
}

/** Every window's tabs, kept current; undefined at first. */
export function useOpenTabs(): OpenTabs | undefined {
  const [changes, setChanges] = useState(0);
  useEffect(() => {
    const changed = (): void => setChanges((count) => count + 1);
    const events = [browser.tabs.onCreated, browser.tabs.onRemoved, browser.tabs.onUpdated];
    for (const event of events) event.addListener(changed);
    return () => events.forEach((event) => event.removeListener(changed));
  }, []);

  return useStatus(
    async (background) => {
      const all = await browser.tabs.query({});
      const tabs = all.filter((tab): tab is OpenTab => tab.id !== undefined);
      const [statuses, tidying] = await Promise.all([
        background.tabStatuses({ tabIds: tabs.map(({ id }) => id) }),
        background.lastTidying(),
      ]);
      return { tabs, shelves: shelvesOf(tabs, statuses), tidying };
    },
    [changes],
  );
}
