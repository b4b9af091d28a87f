import type { VNode } from 'preact';
import { dateOf, dayOf, HOUR } from '../../../history/find/calendar';
import { datesOf, daysAround, neighbour } from '../../../history/find/days';
import type { Filter } from '../../../history/find/filter';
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

export function DatesMenu({ filter }: { filter: Filter }): VNode {
  return (
    <Menu name={t('dates')} set={Boolean(filter.from || filter.to)}>
      {(close) => (
        <>
          {presets(Date.now()).map(([name, dates]) => (
            <button
              key={name}
              type="button"
              class="filter-choice"
              data-roves
              aria-pressed={dates.from === filter.from && dates.to === filter.to}
              onClick={() => {
                show({ ...filter, ...dates });
                close();
              }}
            >
              {name}
            </button>
          ))}
          <DateFields
            from={filter.from}
            to={filter.to}
            onChange={(dates) => show({ ...filter, ...dates })}
          />
        </>
      )}
    </Menu>
  );
}
