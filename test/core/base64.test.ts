import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fromBase64, toBase64 } from '../../src/core/base64';

test('bytes of any length are written as Node writes them, and read back', () => {
  const bytes = fc.oneof(fc.uint8Array(), fc.uint8Array({ minLength: 8_190, maxLength: 8_195 }));
  fc.assert(
    fc.property(bytes, (given) => {
      expect(toBase64(given)).toBe(Buffer.from(given).toString('base64'));
      expect(fromBase64(toBase64(given))).toEqual(given);
    }),
    { seed: 1, numRuns: 20 },
  );
});
