import {
  addressBag,
  headlineBag,
  meaningBag,
  sequence,
  wideBag,
  type Bag,
} from '../../src/classifier/features/bags';
import { circumstances, clues } from '../../src/classifier/features/clues';
import { hashOf } from '../../src/classifier/features/hash';
import { readPassage, type Reader } from '../../src/classifier/features/passage';
import { spellingBag } from '../../src/classifier/features/spelling';
import type { LabelledPage } from '../data/saved-pages';
import { writeArrays, writeJson } from './workspace';

/** The sets from which the language model learns. */
const SPELLED = new Set([
  'crawl',
  'foreign',
  'openings',
  'links',
  'unlabelled',
  'page_titles',
  'written',
  'vocabulary',
]);

/** Writes a set as the product's own code sees it, so that the trainer never reads a word. */
export function writeFeatures(name: string, examples: LabelledPage[], reader: Reader): void {
  const columns = new Map<string, { starts: number[]; ids: number[]; weights: number[] }>();
  const append = (column: string, features: Iterable<[number, number]>): void => {
    const { starts, ids, weights } = columns.get(column) ?? { starts: [0], ids: [], weights: [] };
    for (const [id, weight] of features) {
      ids.push(id);
      weights.push(weight);
    }
    starts.push(ids.length);
    columns.set(column, { starts, ids, weights });
  };

  const rows = examples.map(({ page, domain, ...labels }, index) => {
    const passage = readPassage(page, (labels.lang ?? 'en') === 'en', reader);
    append('meaning', meaningBag(passage));
    append('headline', headlineBag(passage));
    append('wide', wideBag(passage));
    append('address', addressBag(passage));
    append(
      'sequence',
      sequence(passage).map((row) => [row, 1]),
    );
    append('spelling', SPELLED.has(name) ? spellingBag(page) : (new Map() as Bag));
    // Only the examples that have a domain are split into folds, and fit the fusion.
    const fusion = domain && {
      circumstances: circumstances(passage),
      clues: clues(passage, page.signals),
      listed: passage.listed?.category,
    };
    return { ...labels, ...fusion, group: hashOf(domain ?? String(index)) };
  });

  writeJson(name, rows);
  writeArrays(
    name,
    Object.fromEntries(
      [...columns].flatMap(
        ([column, { starts, ids, weights }]): [string, Uint32Array | Float32Array][] => [
          [`${column}.starts`, Uint32Array.from(starts)],
          [`${column}.ids`, Uint32Array.from(ids)],
          [`${column}.weights`, Float32Array.from(weights)],
        ],
      ),
    ),
  );
}
