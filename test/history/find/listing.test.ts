import fc from 'fast-check';
import { expect, test } from 'vitest';
import { isRow, linesByRank } from '../../../src/history/find/listing';

test('results of one rank come newest first, however many there are', () => {
  const times = fc.array(fc.nat(300), { maxLength: 3_000, size: 'max' });
  fc.assert(
    fc.property(times, (all) => {
      const matches = all.map((time, id) => ({ page: { id }, visits: [{ time }] }));
      const ranks = new Map(matches.map(({ page }) => [page, 0]));
      const rows = [...linesByRank({ matches, ranks }, [])].filter(isRow);
      const ids = [...all.keys()].sort((a, b) => all[b] - all[a] || b - a);
      expect(rows.map(({ page }) => page.id)).toEqual(ids);
    }),
    { seed: 4, numRuns: 30 },
  );
});
