import { expect, test } from 'vitest';
import { memoryStore } from '../../harness/memory-store';
import { seed } from '../../harness/seed';
import { NO_FILTER } from '../../src/search/filter';
import { findMatches } from '../../src/search/find';
import { select } from '../../src/search/selection';
import { BLOCK_SIZE } from '../../src/store/blocks';
import { updateMeta } from '../../src/store/edit';

const BLOCKS = 40;
const store = await memoryStore();
// A page in each block, with a device of its own: more than one part, and more devices than bits.
for (let block = 0; block < BLOCKS; block++) {
  await updateMeta(store, 'nextPageId', () => block * BLOCK_SIZE + block);
  const visits = [
    { time: 1, device: 'Laptop' },
    { time: 2 + block, device: `Phone ${block}` },
  ];
  await seed(store, [
    {
      url: `https://a.example/${block}`,
      title: 'Tides',
      category: block % 2 ? 'food' : 'news',
      visits,
    },
  ]);
}
const everyOther = Array.from(
  { length: BLOCKS / 2 },
  (_, half) => (2 * half + 1) * (BLOCK_SIZE + 1),
);

test.each(['', 'tides'])('a selection covers every part of a history (query "%s")', async (q) => {
  const { pages, timesOf } = await select(store, {
    ...NO_FILTER,
    q,
    category: ['food'],
    device: ['Laptop'],
  });
  expect(pages).toEqual(everyOther);
  expect(pages.map((id) => [...timesOf(id)])).toEqual(pages.map(() => [1]));
  expect(timesOf(0)).toHaveLength(0);
});

test('every device is counted, however many there are', async () => {
  const { counts, visits } = await findMatches(store, NO_FILTER);
  expect([...counts.device.values()]).toEqual([BLOCKS, ...Array(BLOCKS).fill(1)]);
  expect(visits).toBe(2 * BLOCKS);
});
