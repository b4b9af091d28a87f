// Apart from the types that they check, so that the content script carries no schema library.
import * as v from 'valibot';
import { LIMITS, upTo } from '../core/page-text';
import type { ContentSignature } from './content-signature';
import type { SerializedDom } from './serialized-dom';
import { PARTS, type ContentOrigins } from './stale-content';

const text = upTo(LIMITS.text);

function isPiece(piece: unknown): boolean {
  if (typeof piece === 'string') return piece.length <= LIMITS.text;
  if (piece === null) return true;
  if (typeof piece !== 'object' || !('tag' in piece)) return false;
  for (const name in piece) {
    const value = (piece as Record<string, unknown>)[name];
    if (value === undefined && (name === 'text' || name === 'skipped')) continue;
    if (
      typeof value !== 'string' ||
      value.length > LIMITS[name === 'text' ? 'linkedData' : 'attribute']
    )
      return false;
    if (name === 'skipped' && value !== 'hidden' && value !== 'unread') return false;
  }
  return true;
}

/** A schema for each of a page's thousands of pieces would take as long as extracting its text. */
export const SerializedDomSchema = v.custom<SerializedDom>(
  (dom) => Array.isArray(dom) && dom.length <= LIMITS.nodes * 2 && Array.from(dom).every(isPiece),
  'This is no serialized document',
);

const blocks = v.pipe(v.array(v.number()), v.maxLength(LIMITS.nodes * 2));

export const ContentOriginsSchema: v.GenericSchema<ContentOrigins> = v.object({
  parts: v.record(v.picklist(PARTS), v.object({ value: v.number(), address: upTo(LIMITS.url) })),
  ticks: v.number(),
  address: upTo(LIMITS.url),
  blocks,
  previousBlocks: blocks,
});

export const ContentSignatureSchema: v.GenericSchema<ContentSignature> = v.object({
  title: upTo(LIMITS.title),
  description: upTo(LIMITS.description),
  headings: upTo(LIMITS.heading * LIMITS.headings),
  words: text,
  exact: v.number(),
  isBlocked: v.boolean(),
  hasPasswordField: v.boolean(),
  hasOwnTitle: v.boolean(),
  hasOwnText: v.boolean(),
});
