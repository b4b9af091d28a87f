import fc from 'fast-check';
import { expect, test } from 'vitest';
import { emptyVisitBlock, patch, withLatest } from '../../src/store/blocks';
import { decodeTexts, encodeTexts, encodeValues, textAt, valueAt } from '../../src/store/columns';
import { decodeVisits, encodeVisits } from '../../src/store/encoded-visits';

test('a column of texts gives back each of them', () => {
  const text = fc.oneof(fc.string(), fc.string({ unit: 'grapheme' }), fc.constant('\ufeffa'));
  const property = fc.property(fc.array(text), (texts) => {
    const column = encodeTexts(texts);
    expect(decodeTexts(column)).toEqual(texts);
    expect(texts.map((_, row) => textAt(column, row))).toEqual(texts);
  });
  fc.assert(property, { seed: 20 });
});

test.each([0, 1, 2, 256, 257])('a column with %i different values gives back each', (count) => {
  const rows = Array.from({ length: 2 * count }, (_, row) => `device ${row % count}`);
  const column = encodeValues(rows);
  expect(rows.map((_, row) => valueAt(column, row))).toEqual(rows);
});

test('a block gives back each visit with its spans, in the order of their pages', () => {
  const visit = fc.record({
    page: fc.constantFrom(512, 513, 600, 767),
    time: fc.nat(20),
    device: fc.constantFrom('Laptop', 'Phone'),
    live: fc.boolean(),
    packed: fc.boolean(),
    estimated: fc.boolean(),
    spans: fc.array(fc.record({ start: fc.nat(), ms: fc.nat() }), { maxLength: 3 }),
  });
  const blockOf = (visits) => {
    const empty = emptyVisitBlock();
    const spans = visits.flatMap(({ page, time, estimated, spans: own }) =>
      own.map((span) => ({ ...span, page, visit: time, estimated })),
    );
    return withLatest({
      visits: patch(empty.visits, Boolean, visits),
      spans: patch(empty.spans, Boolean, spans),
    });
  };
  const visits = fc.uniqueArray(visit, { selector: ({ page, time }) => `${page} ${time}` });
  const property = fc.property(visits, (given) => {
    expect(decodeVisits(encodeVisits(blockOf(given)))).toEqual(
      blockOf(given.toSorted((a, b) => a.page - b.page)),
    );
  });
  fc.assert(property, { seed: 20 });
});
