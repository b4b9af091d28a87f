import type { PageText } from '../page/page-text';

/** The models read the start of a text, so that is where a change matters. */
const OPENING = 2_000;
const PROBE = 40;

/** Clocks, counters and "(3) Inbox" change without the page becoming another. */
export const withoutCounts = (text: string): string => text.replace(/\(\d+\+?\) |\d+:\d\d/g, '');

export const openingOf = (text: string): string => text.slice(0, OPENING).replace(/\d/g, '');

function isRewritten(before: string, after: string): boolean {
  const [known, opening] = [openingOf(before), openingOf(after)];
  let unknown = 0;
  for (let at = 0; at < opening.length; at += PROBE) {
    if (!known.includes(opening.slice(at, at + PROBE))) unknown += PROBE;
  }
  return unknown * 4 > opening.length;
}

/** Whether a later reading differs enough from the reported one to be worth a new verdict. */
export function hasChanged(before: PageText, after: PageText): boolean {
  return (
    before.signals?.wall !== after.signals?.wall ||
    !before.signals?.passwordFields !== !after.signals?.passwordFields ||
    withoutCounts(before.title) !== withoutCounts(after.title) ||
    before.description !== after.description ||
    before.headings[0] !== after.headings[0] ||
    after.text.length > before.text.length * 1.5 ||
    isRewritten(before.text, after.text)
  );
}
