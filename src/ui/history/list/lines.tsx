import type { VNode } from 'preact';
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { dayOf, startOfDay } from '../../../history/find/calendar';
import { datesOf } from '../../../history/find/days';
import type { Filter } from '../../../history/find/filter';
import { isRow, type Heading, type Line, type Row } from '../../../history/find/listing';
import type { Term } from '../../../history/find/query';
import type { Labelling } from '../../../labels/label';
import { formatFullDate, formatPages } from '../../kit';
import { addressOf, show } from '../address';
import { focusSearch } from '../filters/filter-bar';
import { t } from '../strings';
import { deleteMatches, pagesOf } from './actions';
import { PageRow } from './page-row';
import type { Selection } from './use-selection';
import { useShortcuts } from './shortcuts';
import { useVirtualLines } from './use-virtual-lines';

/** More lines are asked for when the end is this near. */
const AHEAD = 60;

interface Props {
  lines: Line[];
  filter: Filter;
  terms: Term[];
  labelling: Labelling;
  selection: Selection;
  onNearEnd: () => void;
  onRelabel: (pages: number[]) => void;
}

export function Lines({ lines, filter, onNearEnd, ...shared }: Props): VNode {
  const list = useRef<HTMLDivElement>(null);
  const [opened, setOpened] = useState<string | null>(null);
  /** The row that the keyboard is on. A new object with `focus` moves the focus there. */
  const [cursor, setCursor] = useState({ key: '', focus: false });
  const at = lines.findIndex(({ key }) => key === cursor.key);
  const virtualizer = useVirtualLines(list, lines, at);
  const items = virtualizer.getVirtualItems();

  const nearEnd = (items.at(-1)?.index ?? 0) + AHEAD >= lines.length;
  useEffect(() => void (nearEnd && onNearEnd()), [nearEnd, lines]);
  useLayoutEffect(() => {
    const line = cursor.focus ? list.current?.querySelector(`[data-index="${at}"]`) : null;
    line?.querySelector<HTMLElement>('.page-title')?.focus({ preventScroll: true });
    line?.scrollIntoView({ block: 'nearest' });
  }, [cursor]);

  const { selection } = shared;
  const moveTo = (row: Row | undefined): void => row && setCursor({ key: row.key, focus: true });
  const after = (): Row[] => lines.slice(at + 1).filter(isRow);
  const before = (): Row[] => lines.slice(0, Math.max(0, at)).filter(isRow).reverse();
  const current = (): Row | undefined => {
    const line = lines[at];
    return line && isRow(line) && list.current?.contains(document.activeElement) ? line : undefined;
  };
  const chosen = (): Row[] =>
    selection.rows.length > 0 ? selection.rows : [current()].filter((row) => row !== undefined);
  const onRow = (act: (row: Row) => void) => (): void => {
    const row = current();
    if (row) act(row);
  };
  useShortcuts({
    next: () => moveTo(current() ? after()[0] : lines.find(isRow)),
    previous: onRow(() => (before()[0] ? moveTo(before()[0]) : focusSearch())),
    expand: onRow(({ key }) => setOpened(key)),
    collapse: onRow((row) => (setOpened(null), moveTo(row))),
    select: onRow((row) => selection.toggle(row, false)),
    stretch: onRow((row) => selection.toggle(row, true)),
    similar: onRow(({ page }) => show({ like: page.id })),
    relabel: () => chosen().length > 0 && shared.onRelabel(pagesOf(chosen()).map(({ id }) => id)),
    unselect: selection.clear,
    remove: () => {
      const doomed = chosen();
      if (doomed.length === 0) return;
      moveTo([...after(), ...before()].find((row) => !doomed.includes(row)));
      selection.clear();
      void deleteMatches(doomed);
    },
  });

  return (
    <div
      ref={list}
      class={selection.rows.length > 0 ? 'lines selecting' : 'lines'}
      role="list"
      aria-label={t('title')}
      style={{ height: `${virtualizer.getTotalSize()}px` }}
    >
      {items.map(({ index, start }) => {
        const line = lines[index];
        if (!line) return null;
        return (
          <div
            key={line.key}
            ref={virtualizer.measureElement}
            role="listitem"
            data-index={index}
            style={{ top: `${start - virtualizer.options.scrollMargin}px` }}
            onFocusIn={() =>
              isRow(line) && line.key !== cursor.key && setCursor({ key: line.key, focus: false })
            }
          >
            {isRow(line) ? (
              <PageRow
                row={line}
                {...shared}
                open={line.key === opened}
                onOpen={(open) => setOpened(open ? line.key : null)}
              />
            ) : (
              <GroupHeading heading={line} filter={filter} />
            )}
          </div>
        );
      })}
    </div>
  );
}

function GroupHeading({
  heading: { group, day = 0, pages },
  filter,
}: {
  heading: Heading;
  filter: Filter;
}): VNode {
  const nearby = [t('today'), t('yesterday')][dayOf(Date.now()) - day];
  const date = group === 'day' && formatFullDate(startOfDay(day));
  return (
    <div class="lines-heading">
      <h2>
        {group === 'day' ? (
          <a href={addressOf({ ...filter, ...datesOf({ first: day, last: day }), active: false })}>
            {nearby ?? date}
          </a>
        ) : (
          t(`group_${group}`)
        )}
      </h2>
      <span class="muted small truncate">
        {[nearby && date, formatPages(pages)].filter(Boolean).join(' · ')}
      </span>
    </div>
  );
}
