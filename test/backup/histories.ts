import fc from 'fast-check';
import type { SeedPage } from '../../harness/seed';
import { storedTexts, storedVisits } from '../../harness/stored-contents';
import type { OutgoingFile } from '../../src/core/files';
import { TRANSITIONS } from '../../src/core/records';
import { CATEGORY_IDS } from '../../src/core/taxonomy';
import type { Store } from '../../src/store/store';

export const MARCH = Date.UTC(2026, 2, 9, 12);
export const MINUTE = 60_000;

export async function blobOf({ chunks }: OutgoingFile): Promise<Blob> {
  const parts = [];
  for await (const chunk of chunks) parts.push(chunk.slice());
  return new Blob(parts);
}

const AWKWARD = ['"', ',', ';', '\n', '\r\n', '\t', '\u2028', '\\', '=', '-', ' ', 'é', '猫', '🙂'];
const awkwardText = fc.string({ unit: fc.constantFrom(...AWKWARD, 'a', 'word '), maxLength: 12 });

const visit = fc.record({
  time: fc.nat(12).map((step) => MARCH + step * 10 * MINUTE),
  zoneOffset: fc.constantFrom(null, -300, 0, 345),
  transition: fc.constantFrom(...TRANSITIONS),
  device: fc.constantFrom('Laptop', 'Léa’s "PC"'),
  container: fc.constantFrom(null, 'firefox-container-2'),
  source: fc.constantFrom('live' as const, 'imported' as const),
  spans: fc.array(fc.record({ start: fc.constant(MARCH), ms: fc.nat(9_000) }), { maxLength: 2 }),
});

const page = fc.record({
  url: fc.nat(11).map((n) => `https://site${n % 4}.example/page-${n}`),
  title: fc.constantFrom('', 'Crème brûlée', '=SUM(A1)', 'a, "b"; c', '猫の写真'),
  text: fc.option(awkwardText, { nil: undefined }),
  category: fc.constantFrom(...CATEGORY_IDS, 'unsure' as const),
  keywords: fc.subarray(['lentil', 'über']),
  reasons: fc.constantFrom(
    { site: null, words: [] },
    { site: 'a.example', words: [], bySite: true },
  ),
  correction: fc.option(
    fc.oneof(
      fc.constant({ category: 'food', topic: 'food/drinks', at: MARCH + 6, via: 'review' }),
      fc.record({
        category: fc.option(fc.constantFrom(...CATEGORY_IDS)),
        at: fc.nat(5).map((step) => MARCH + step),
        via: fc.constantFrom('correction' as const, 'review' as const),
      }),
    ),
  ),
  visits: fc.uniqueArray(visit, { minLength: 1, maxLength: 4, selector: ({ time }) => time }),
});

/** Few addresses and times, so that two histories overlap. */
export const history: fc.Arbitrary<SeedPage[]> = fc.uniqueArray(page, {
  maxLength: 8,
  selector: ({ url }) => url,
});

/** All that a backup must carry, without the ids, which differ between databases. */
export async function contentsOf({ db }: Pick<Store, 'db'>) {
  const [pages, visits, texts] = await Promise.all([
    db.getAll('pages'),
    storedVisits({ db }),
    storedTexts({ db }),
  ]);
  return pages
    .map((page) => ({
      ...page,
      id: 0,
      text: texts.filter((text) => text.page === page.id).map((text) => ({ ...text, page: 0 }))[0],
      visits: visits
        .filter((visit) => visit.page === page.id)
        .map((visit) => ({ ...visit, page: 0, restored: undefined })),
    }))
    .sort((a, b) =>
      `${a.url} ${a.verdict.category}`.localeCompare(`${b.url} ${b.verdict.category}`),
    );
}
