import type { Label } from '../../labels/label';
import {
  dayOfHour,
  eachHour,
  hourOfDay,
  startOfDay,
  wallClock,
  weekdayOf,
  type Period,
} from './calendar';
import { daysAround, neighbour, type Days } from './days';
import type { ListedPage } from './listed';

/** Time in front, and the number of different pages opened. */
export interface Tally {
  ms: number;
  pages: number;
}

/** A part of the period: an hour of a single day, or else a day, month or year. */
export interface Step extends Days {
  hour: number | null;
}

export interface CategoryTally extends Tally {
  category: Label['category'];
  before: Tally;
  sites: Map<string, Tally>;
  /** One for each of the overview's steps. */
  steps: Tally[];
}

export interface Overview extends Tally {
  before: Tally;
  /** The period before. While this one lasts, it is cut to as much as has passed of this one. */
  compared: Period;
  visits: number;
  /** Of the visits, those that were imported and so have no duration. */
  imported: number;
  categories: CategoryTally[];
  unit: 'hour' | 'day' | 'month' | 'year';
  steps: Step[];
  /** 24 hours for Monday, then for Tuesday, and so on. */
  week: Tally[];
}

/** Pages are gone through one by one, so the last one counted is all that needs remembering. */
class Counter implements Tally {
  ms = 0;
  pages = 0;
  private lastPage = -1;

  add(page: number, ms: number): void {
    this.ms += ms;
    if (ms > 0 || page === this.lastPage) return;
    this.pages++;
    this.lastPage = page;
  }
}

const counters = (length: number): Counter[] => Array.from({ length }, () => new Counter());

function stepsOf({ first, last }: Days): Pick<Overview, 'unit' | 'steps'> {
  if (first === last) {
    return {
      unit: 'hour',
      steps: Array.from({ length: 24 }, (_, hour) => ({ first, last, hour })),
    };
  }
  const unit = last - first < 62 ? 'day' : last - first < 1100 ? 'month' : 'year';
  const steps: Step[] = [];
  for (let day = first; day <= last; day = steps.at(-1)!.last + 1) {
    steps.push({ first: day, last: Math.min(last, daysAround(day, unit).last), hour: null });
  }
  return { unit, steps };
}

const periodOfDays = ({ first, last }: Days): Period => ({
  from: startOfDay(first),
  to: startOfDay(last + 1),
});

export function overviewOf(pages: ListedPage[], days: Days, now: number): Overview {
  const { from, to } = periodOfDays(days);
  const compared = periodOfDays(neighbour(days, -1));
  if (now >= from && now < to) compared.to = Math.min(compared.to, compared.from + now - from);

  const { unit, steps } = stepsOf(days);
  const stepOfDay = steps.flatMap((step, index) =>
    Array<number>(step.last - step.first + 1).fill(index),
  );
  const stepOf = (hour: number): number =>
    unit === 'hour' ? hourOfDay(hour) : stepOfDay[dayOfHour(hour) - days.first]!;

  const week = counters(7 * 24);
  const blank = (): {
    all: Counter;
    before: Counter;
    sites: Map<string, Counter>;
    steps: Counter[];
  } => ({
    all: new Counter(),
    before: new Counter(),
    sites: new Map(),
    steps: counters(steps.length),
  });
  const sums = new Map<Label['category'], ReturnType<typeof blank>>();
  const clock = wallClock();
  let [visits, imported] = [0, 0];

  for (const page of pages) {
    const { id, site, spans, label } = page;
    let sum = sums.get(label.category);
    if (!sum) sums.set(label.category, (sum = blank()));
    /** Counts time in one hour of the clock or, with none, the opening of the page. */
    const count = (hour: number, ms: number): void => {
      let ofSite = sum.sites.get(site);
      if (!ofSite) sum.sites.set(site, (ofSite = new Counter()));
      ofSite.add(id, ms);
      sum.all.add(id, ms);
      sum.steps[stepOf(hour)]?.add(id, ms);
      week[(weekdayOf(dayOfHour(hour)) - 1) * 24 + hourOfDay(hour)]!.add(id, ms);
    };

    for (const { time, hour, live, firstSpan, endSpan } of page.visits) {
      if (time >= from && time < to) {
        count(hour, 0);
        visits++;
        if (!live) imported++;
      } else if (time >= compared.from && time < compared.to) sum.before.add(id, 0);

      for (let span = firstSpan; span < endSpan; span++) {
        const start = spans.start[span]!;
        const end = start + spans.ms[span]!;
        eachHour(clock, Math.max(from, start), Math.min(to, end), count);
        sum.before.ms += Math.max(0, Math.min(compared.to, end) - Math.max(compared.from, start));
      }
    }
  }

  const categories = [...sums].map(([category, { all, ...parts }]) => ({
    category,
    ms: all.ms,
    pages: all.pages,
    ...parts,
  }));
  const before = total(categories.map((category) => category.before));
  return {
    ...total(categories),
    before,
    compared,
    visits,
    imported,
    categories,
    unit,
    steps,
    week,
  };
}

export function total(tallies: Tally[]): Tally {
  return tallies.reduce((sum, { ms, pages }) => ({ ms: sum.ms + ms, pages: sum.pages + pages }), {
    ms: 0,
    pages: 0,
  });
}
