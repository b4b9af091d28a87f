// A backup is gzipped JSON Lines: a header, the user's choices, the pages, and an end.
// Every released version must stay readable. docs/backups.md describes them.
import * as v from 'valibot';
import { LIMITS, PageTextSchema } from '../core/page-text';
import { REFERRALS, TRANSITIONS, type Embedding } from '../core/records';
import { SettingsSchema } from '../core/settings';
import { CATEGORY_IDS, KIND_IDS } from '../core/taxonomy';
import { SitePurposesSchema, TimePlanSchema } from '../core/time-plan';
import { TOPIC_IDS } from '../core/topics';
import { decodeVector, encodeVector, SOURCES } from '../core/verdict';
import { CorrectionSchema, LabellingSchema } from '../labels/labelling-schema';

export const BACKUP_FORMAT = 'waymark-backup';
export const BACKUP_VERSION = 1;

/** A page with more visits goes on in further lines. */
export const VISITS_A_LINE = 1_000;
export const MAX_LINE_CHARACTERS = 32_000_000;

const between = (min: number, max: number): v.GenericSchema<number> =>
  v.pipe(v.number(), v.minValue(min), v.maxValue(max));
const time = between(Date.UTC(1000, 0), Date.UTC(9999, 0));
const score = v.pipe(v.number(), v.finite());

// What is too long is cut and not refused: a later, lower limit must not lock anyone out.
const cutTo = (length: number): v.GenericSchema<string> =>
  v.pipe(
    v.string(),
    v.transform((text) => text.slice(0, length)),
  );
const few = <T>(item: v.GenericSchema<unknown, T>, count: number): v.GenericSchema<unknown, T[]> =>
  v.pipe(
    v.array(item),
    v.transform((items) => items.slice(0, count)),
  );
const name = cutTo(LIMITS.title);
const words = few(name, 100);

const verdict = v.object({
  category: v.picklist([...CATEGORY_IDS, 'unsure']),
  topic: v.optional(v.nullable(v.picklist(TOPIC_IDS)), null),
  source: v.optional(v.picklist(SOURCES)),
  confidence: score,
  ranked: few(v.object({ category: v.picklist(CATEGORY_IDS), score }), 3),
  kind: v.picklist(KIND_IDS),
  language: name,
  keywords: words,
  reasons: v.object({ site: v.nullable(name), words, bySite: v.optional(v.literal(true)) }),
  model: name,
});

const text = v.object({
  description: cutTo(LIMITS.description),
  headings: few(cutTo(LIMITS.heading), LIMITS.headings),
  text: cutTo(LIMITS.text),
  language: cutTo(35),
  // They serve only to label the page again, and change with the model.
  signals: v.fallback(PageTextSchema.entries.signals, null),
});

const spans = v.array(v.object({ start: time, ms: between(0, Number.MAX_SAFE_INTEGER) }));

const BASE64_VECTOR = /^[A-Za-z\d+/]{171}=$/;

/** A vector's 128 bytes in Base64. Without one, the page is classified again once it is restored. */
const embedding = v.fallback(
  v.optional(
    v.object({
      model: name,
      vector: v.pipe(v.string(), v.regex(BASE64_VECTOR)),
    }),
  ),
  undefined,
);

const visit = v.object({
  time,
  zoneOffset: v.nullable(between(-1_440, 1_440)),
  transition: v.picklist(TRANSITIONS),
  device: name,
  container: v.nullable(name),
  source: v.picklist(['live', 'imported']),
  view: v.optional(name),
  referrer: v.optional(v.object({ view: name, by: v.picklist(REFERRALS) })),
  trailName: v.optional(name),
  spans,
  /** Apart from `spans`, so that no reader takes an estimate for measured time. */
  estimatedSpans: v.optional(spans),
});

export const HeaderSchema = v.object({
  format: v.literal(BACKUP_FORMAT),
  version: v.number(),
  createdAt: time,
});

export const LineSchema = v.variant('type', [
  v.object({
    type: v.literal('choices'),
    // A setting that was added later is missing from older backups.
    settings: v.partial(SettingsSchema),
    labelling: LabellingSchema,
    timePlan: v.optional(TimePlanSchema),
    sitePurposes: v.optional(SitePurposesSchema),
    gaps: v.array(
      v.object({
        from: time,
        to: v.nullable(time),
        reason: v.picklist(['paused', 'storage', 'permission', 'vanished']),
      }),
    ),
  }),
  v.object({
    type: v.literal('page'),
    /** It repeats the page of the line before, with more visits. */
    continued: v.optional(v.literal(true)),
    url: v.string(),
    title: name,
    level: v.picklist(['text', 'title', 'site']),
    readAt: time,
    readSince: v.optional(time),
    starred: v.optional(v.boolean(), false),
    verdict,
    correction: v.nullable(CorrectionSchema),
    text: v.nullable(text),
    embedding,
    visits: v.pipe(v.array(visit), v.maxLength(VISITS_A_LINE)),
  }),
  v.object({ type: v.literal('end'), pages: v.number(), visits: v.number() }),
]);

export type Header = v.InferOutput<typeof HeaderSchema>;
export type Line = v.InferOutput<typeof LineSchema>;
export type ChoicesLine = Extract<Line, { type: 'choices' }>;
export type PageLine = Extract<Line, { type: 'page' }>;
export type SavedVisit = PageLine['visits'][number];

export interface Totals {
  pages: number;
  visits: number;
}

export function addToTotals(totals: Totals, line: PageLine): void {
  if (!line.continued) totals.pages++;
  totals.visits += line.visits.length;
}

export const savedEmbedding = ({ model, vector }: Embedding): PageLine['embedding'] => ({
  model,
  vector: encodeVector(vector),
});

export const embeddingIn = ({ embedding }: PageLine): Embedding | null =>
  embedding ? { ...embedding, vector: decodeVector(embedding.vector) } : null;
