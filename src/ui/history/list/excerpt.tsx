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
let next: { pages: number[]; done: Promise<void> } | undefined;

async function textOf(store: Store, page: number): Promise<string | undefined> {
  if (texts.has(page)) return texts.get(page);
  const read = async (pages: number[]): Promise<void> => {
    await new Promise((later) => setTimeout(later));
    next = undefined;
    for (const text of await readTexts(store, pages)) texts.set(text.page, wholeText(text));
  };
  const pages: number[] = [];
  next ??= { pages, done: read(pages) };
  next.pages.push(page);
  await next.done;
  return texts.get(page);
}

/** The part of a page's text that has the terms. */
export function Excerpt({ page, terms }: { page: number; terms: Term[] }): VNode | null {
  const whole = useStored(
    (store) => textOf(store, page),
    [page],
    () => false,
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
