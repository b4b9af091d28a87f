import { CopyX, Group } from 'lucide-preact';
import type { VNode } from 'preact';
import { useRef } from 'preact/hooks';
import { lookOf } from '../../labels/categories';
import type { Labelling } from '../../labels/label';
import { connect } from '../../platform/messages';
import type { TabGrouping } from '../../protocol';
import { Button, formatNumber, toastError } from '../kit';
import { duplicatesIn, type OpenTab, type Shelf } from './open-tabs';
import { t } from './strings';
import { TabShelf } from './tab-shelf';
import { useOpenTabs } from './use-open-tabs';
import './tabs.css';

function groupingsOf(shelves: Shelf[], labelling: Labelling): TabGrouping[] {
  return shelves.flatMap(({ category, tabs }) => {
    const loose = tabs.filter(({ pinned, groupId = -1 }) => !pinned && groupId === -1);
    if (category === null || category === 'unsure' || loose.length === 0) return [];
    const { name, colour } = lookOf(labelling, category);
    return { name, colour, tabIds: loose.map(({ id }) => id) };
  });
}

/** All open tabs by category, with ways to tidy them. */
export function TabsPanel({ labelling }: { labelling: Labelling }): VNode | null {
  const open = useOpenTabs();
  const heading = useRef<HTMLHeadingElement>(null);
  if (!open) return null;
  const { tabs, shelves, tidying } = open;
  const duplicates = duplicatesIn(tabs);
  const groups = groupingsOf(shelves, labelling);
  const background = connect('fromUi');

  const tidy = (request: Promise<void>): void => {
    // The button that was pressed is about to go. Undo is the next stop from here.
    heading.current?.focus({ preventScroll: true });
    request.catch(toastError);
  };
  const close = (closing: OpenTab[]): void =>
    tidy(background.closeTabs({ tabIds: closing.map(({ id }) => id) }));

  return (
    <section class="tabs-panel stack" aria-labelledby="tabs-heading">
      <h2 id="tabs-heading" ref={heading} tabIndex={-1}>
        {t('heading')} <span class="muted figures">{formatNumber(tabs.length)}</span>
      </h2>
      <div class="tabs-undo" role="status">
        {tidying && (
          <p class="notice">
            {t(`${tidying.action}${tidying.tabs === 1 ? 'One' : 'Many'}`, tidying.tabs)}
            <Button small onClick={() => tidy(background.undoTidying())}>
              {t('undo')}
            </Button>
          </p>
        )}
      </div>
      <div class="cluster">
        <Button
          small
          icon={Group}
          disabled={groups.length === 0}
          onClick={() => tidy(background.groupTabs({ groups }))}
        >
          {t('group')}
        </Button>
        {duplicates.length > 0 && (
          <Button small icon={CopyX} onClick={() => close(duplicates)}>
            {t(duplicates.length === 1 ? 'closeDuplicate' : 'closeDuplicates', duplicates.length)}
          </Button>
        )}
      </div>
      {shelves.map((shelf) => (
        <TabShelf key={shelf.category} {...shelf} labelling={labelling} onClose={close} />
      ))}
    </section>
  );
}
