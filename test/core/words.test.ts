import fc from 'fast-check';
import { expect, test } from 'vitest';
import { segmentsOf, splitWords, UNSPACED } from '../../src/core/words';

const WORD = /[\p{L}\p{N}][\p{L}\p{N}\p{M}]*(?:[+#]{1,2}(?![\p{L}\p{N}]))?/gu;
const byPattern = (text) =>
  (text.match(WORD) ?? []).flatMap((run) =>
    UNSPACED.test(run) ? [...segmentsOf(run)].map(({ segment }) => segment) : run.slice(0, 40),
  );

test('a text is split as the pattern of a word would split it', () => {
  const telling = fc.constantFrom(...'aZ9+# é\u0301猫カไ𠮷😀', '\ud842', '\udfb7', 'x'.repeat(39));
  const unit = fc.oneof(telling, fc.string({ unit: 'binary', maxLength: 1 }));
  fc.assert(
    fc.property(fc.string({ unit, maxLength: 30 }), fc.nat(8), (text, most) => {
      expect(splitWords(text)).toEqual(byPattern(text));
      expect(splitWords(text, most)).toEqual(byPattern(text).slice(0, most));
    }),
    { seed: 1, numRuns: 3_000 },
  );
  expect(splitWords('C++, C# and a+b')).toEqual(['C++', 'C#', 'and', 'a', 'b']);
});
