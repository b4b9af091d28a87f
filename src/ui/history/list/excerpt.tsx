import { LRUCache } from 'lru-cache';
import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { wholeText } from '../../../core/records';
import { watchHistory } from '../../../platform/history-store';
import { excerpt, type Term } from '../../../search/highlight';
import { readTexts } from '../../../store/read-texts';
import type { Store } from '../../../store/store';
import { useStored } from '../../kit';
import { Highlighted } from './highlighted';

/** As a query is typed, the same pages come and go. */
const texts = new LRUCache<number, string>({ max: 200 });
watchHistory(({ pages }) => (pages ? pages.forEach((page) => texts.delete(page)) : texts.clear()));

/** The rows that appear together share one read, and so one redraw. */
const wanted: number[] = [];
let reading = Promise.resolve();

async function readWanted(store: Store): Promise<void> {
  await new Promise((later) => setTimeout(later));
  for (const text of await readTexts(store, wanted.splice(0)))
    texts.set(text.page, wholeText(text));
}

async function textOf(store: Store, page: number): Promise<string | undefined> {
  if (texts.has(page)) return texts.get(page);
  if (wanted.push(page) === 1) reading = readWanted(store);
  await reading;
  return texts.get(page);
}

/** The part of a page's text that has the terms. */
export function Excerpt({ page, terms }: { page: number; terms: Term[] }): VNode | null {
  const whole = useStored(
    (store) => textOf(store, page),
    [page],
    ({ pages }) => pages?.includes(page) ?? true,
  );
  const text = useMemo(() => whole && excerpt(whole, terms), [whole, terms]);
  return text ? (
    <>
      {' '}
      —{' '}
      <bdi>
        <Highlighted text={text} terms={terms} />
      </bdi>
    </>
  ) : null;
}
