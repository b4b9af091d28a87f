// The one definition of an export's fields: the files, the preview and the data card all follow it.
// Names and meanings are a promise to the readers of earlier exports. Add, but never change.
import { isoDate } from '../core/calendar';
import type { Gap, Visit } from '../core/records';
import { totalMs } from '../core/spans';
import type { Verdict } from '../core/verdict';
import { maskText, type PageContent } from '../privacy/mask';
import type { ExportLabel } from './candidates';
import type { ExportOptions } from './options';
import type { Split } from './splits';
import type { Column, FieldType, Row, Value, Values } from './table';

export const DATASET_VERSION = 1;

/** A page as it may be shared. */
export interface SharedPage extends PageContent, ExportLabel {
  site: string;
  categoryId: string;
  categoryName: string;
  verdict: Verdict;
  split: Split;
  /** Oldest first. */
  visits: Visit[];
}

export interface Field<From> extends Column {
  value(from: From): Value;
}

type Moment = Pick<Visit, 'time' | 'zoneOffset'>;

interface FieldMakers<From> {
  field: <Type extends FieldType>(
    name: string,
    type: Type,
    about: string,
    value: (from: From) => Values[Type] | null,
  ) => Field<From>;
  /** A time, or its day where the options ask for that. */
  time: (name: string, about: string, at: (from: From) => Moment | undefined) => Field<From>;
}

function fieldsOf<From>({ dayOnly }: ExportOptions): FieldMakers<From> {
  const field: FieldMakers<From>['field'] = (name, type, about, value) => ({
    name,
    type,
    about,
    value,
  });
  const time: FieldMakers<From>['time'] = (name, about, at) =>
    field(name, dayOnly ? 'day' : 'time', about, (from) => {
      const moment = at(from);
      if (!moment) return null;
      return dayOnly
        ? isoDate(moment.time, moment.zoneOffset ?? 0)
        : new Date(moment.time).toISOString();
    });
  return { field, time };
}

export const maskedBy = ({ mask }: ExportOptions, text: string): string =>
  mask ? maskText(text) : text;

const rounded = (score: number): number => Math.round(score * 1e4) / 1e4;

// prettier-ignore
function sharedFields(options: ExportOptions): Field<SharedPage>[] {
  const { field } = fieldsOf<SharedPage>(options);
  return [
    field('url', 'string', 'The address, without credentials or tracking parameters.', (page) => page.url),
    field('site', 'string', 'The host, without `www.`', (page) => page.site),
    field('title', 'string', 'The title; empty where it was not kept.', (page) => page.title),
    field('category', 'string', 'The label: the id of a category, or `unsure`.', (page) => page.categoryId),
    field('category_name', 'string', 'The name that the user gave that category, else its English one.', (page) => maskedBy(options, page.categoryName)),
    field('labelled_by', 'string', 'Who gave the label: `user`, `rule`, `learned` or `model`.', (page) => page.by),
    field('confidence', 'number', 'The chance that the label is right; 1 for `user` and `rule`, and 0 in a hidden category.', (page) => rounded(page.confidence)),
    field('kind', 'string', 'What sort of page it is, by the model.', (page) => page.verdict.kind),
    field('language', 'string', 'ISO 639-1, or `und`.', (page) => page.verdict.language),
    field('model_category', 'string', 'What the model itself said, whoever gave the label.', (page) => page.verdict.category),
    field('model_confidence', 'number', 'How sure the model was of its best category.', (page) => rounded(page.verdict.confidence)),
    field('ranked', 'scores', 'The best three categories by the model, each with its score.', (page) =>
      page.verdict.ranked.map(({ category, score }) => ({ category, score: rounded(score) }))),
    field('model_version', 'string', 'The version of that model.', (page) => page.verdict.model),
    field('split', 'string', '`train`, `validation` or `test`, decided by the domain.', (page) => page.split),
  ];
}

/** These came later, and stand last so that no earlier column of a CSV file moves. */
// prettier-ignore
function topicAndBasisFields(options: ExportOptions): Field<SharedPage>[] {
  const { field } = fieldsOf<SharedPage>(options);
  return [
    field('topic', 'string', 'A topic of `category`, such as `sports/football`, or null.', (page) => page.topic),
    field('topic_labelled_by', 'string', 'Who gave the topic: `user`, `rule`, `model`, or null.', (page) => page.topicBy),
    field('model_topic', 'string', 'The topic that the model itself gave the page, or null.', (page) => page.verdict.topic),
    field('basis', 'string', 'What a `model` label rests on: `page`, `site`, `search`, `referrer`, `neighbours` or `site_pages`; else null.', (page) => page.basis),
  ];
}

// prettier-ignore
export function pageFields(options: ExportOptions): Field<SharedPage>[] {
  const { field, time } = fieldsOf<SharedPage>(options);
  return [
    ...sharedFields(options),
    field('keywords', 'words', 'The most telling words of the page.', (page) => page.keywords),
    field('visit_count', 'integer', 'Its visits within the filter, with those of its duplicates.', (page) => page.visits.length),
    time('first_visit', 'The first of those visits.', (page) => page.visits[0]),
    time('last_visit', 'The last of them.', (page) => page.visits.at(-1)),
    field('text', 'string', 'The main text; empty where it was not kept.', (page) => page.text),
    ...topicAndBasisFields(options),
  ].filter(({ name }) => options.text || name !== 'text');
}

/** The fields of its page that a visit's row repeats. */
export function visitedPageFields(options: ExportOptions): Field<SharedPage>[] {
  const without = options.siteOnly ? ['url', 'title'] : [];
  return [...sharedFields(options), ...topicAndBasisFields(options)].filter(
    ({ name }) => !without.includes(name),
  );
}

const secondsOf = ({ spans }: Visit): number => Math.round(totalMs(spans)) / 1000;

// prettier-ignore
export function visitFields(options: ExportOptions): Field<Visit>[] {
  const { field, time } = fieldsOf<Visit>(options);
  return [
    time('visited_at', 'When the page was opened.', (visit) => visit),
    field('zone_offset', 'integer', 'Minutes east of UTC; null where an import did not say.', (visit) => visit.zoneOffset),
    field('duration_seconds', 'number', 'Time in front of the user; null where an import did not say.', (visit) =>
      !visit.estimated && (visit.source === 'live' || visit.spans.length > 0) ? secondsOf(visit) : null),
    field('transition', 'string', 'How it was reached: `link`, `typed`, `bookmark`, `search`, `form`, `reload`, `back_forward`, `in_page` or `other`.', (visit) => visit.transition),
    field('source', 'string', '`live` or `imported`.', (visit) => visit.source),
    field('device', 'string', 'The name of the device, or of the participant.', (visit) => options.participant.trim() || maskedBy(options, visit.device)),
  ];
}

/** These came later, and stand after the page's fields so that no earlier column of a CSV file moves. */
// prettier-ignore
export function estimateFields(options: ExportOptions): Field<Visit>[] {
  const { field } = fieldsOf<Visit>(options);
  return [
    field('estimated_seconds', 'number', 'Where an import gave no duration: the gap to the next visit, up to five minutes; else null.', (visit) =>
      visit.estimated ? secondsOf(visit) : null),
  ];
}

// prettier-ignore
export function gapFields(options: ExportOptions): Field<Gap>[] {
  const { field, time } = fieldsOf<Gap>(options);
  const moment = (at: number): Moment => ({ time: at, zoneOffset: -new Date(at).getTimezoneOffset() });
  return [
    time('start', 'When recording stopped.', ({ from }) => moment(from)),
    time('end', 'When it began again; empty if it had not.', ({ to }) => (to === null ? undefined : moment(to))),
    field('reason', 'string', '`paused` by the user, or broken: `storage`, `permission` or `vanished`.', (gap) => gap.reason),
  ];
}

export function columnsOf(options: ExportOptions): Column[] {
  return options.rows === 'pages'
    ? pageFields(options)
    : [...visitFields(options), ...visitedPageFields(options), ...estimateFields(options)];
}

export function rowOf<From>(fields: Field<From>[], from: From): Row {
  const row: Row = {};
  for (const field of fields) row[field.name] = field.value(from);
  return row;
}
