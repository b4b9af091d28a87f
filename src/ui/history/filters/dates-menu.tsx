import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { dateOf, dayOf, HOUR } from '../../../history/find/calendar';
import { datesOf, daysAround, neighbour } from '../../../history/find/days';
import type { Filter } from '../../../history/find/filter';
import type { ListedPage } from '../../../history/find/listed';
import { sift } from '../../../history/find/sift';
import { formatNumber } from '../../kit';
import { show } from '../address';
import { t } from '../strings';
import { DateFields } from './date-fields';
import { Menu } from './menu';

function presets(now: number): [string, Pick<Filter, 'from' | 'to'>][] {
  const today = dayOf(now);
  const since = (day: number): Pick<Filter, 'from' | 'to'> => ({ from: dateOf(day), to: '' });
  return [
    [t('anyTime'), { from: '', to: '' }],
    [t('lastHour'), { from: new Date(now - HOUR).toISOString(), to: '' }],
    [t('today'), datesOf(daysAround(today, 'day'))],
    [t('yesterday'), datesOf(daysAround(today - 1, 'day'))],
    [t('lastDays', 7), since(today - 6)],
    [t('lastDays', 30), since(today - 29)],
    [t('lastMonth'), datesOf(neighbour(daysAround(today, 'month'), -1))],
    [t('thisYear'), datesOf(daysAround(today, 'year'))],
  ];
}

interface Props {
  filter: Filter;
  searched: ListedPage[];
}

export function DatesMenu({ filter, searched }: Props): VNode {
  return (
    <Menu name={t('dates')} set={Boolean(filter.from || filter.to)}>
      {(close) => <Choices filter={filter} searched={searched} onDone={close} />}
    </Menu>
  );
}

function Choices({ filter, searched, onDone }: Props & { onDone: () => void }): VNode {
  const choices = useMemo(
    () =>
      presets(Date.now()).map(([name, dates]) => ({
        name,
        dates,
        pages: sift(searched, { ...filter, ...dates }).matches.length,
      })),
    [filter, searched],
  );
  return (
    <>
      {choices.map(({ name, dates, pages }) => (
        <button
          key={name}
          type="button"
          class="filter-choice"
          data-roves
          aria-pressed={dates.from === filter.from && dates.to === filter.to}
          onClick={() => {
            show({ ...filter, ...dates });
            onDone();
          }}
        >
          {name}
          <span class="filter-count">{formatNumber(pages)}</span>
        </button>
      ))}
      <DateFields
        from={filter.from}
        to={filter.to}
        onChange={(dates) => show({ ...filter, ...dates })}
      />
    </>
  );
}
