// Each step of a live page would wait behind one of an import's large transactions, which may come
// from any of the extension's pages. A lock ends with its holder, so no import waits for ever.
const LOCK = 'right-of-way';

export function keepRightOfWay(during: () => Promise<void>): Promise<void> {
  return navigator.locks.request(LOCK, { mode: 'shared' }, during);
}

/** Resolves once the live pages that are on their way have been stored. */
export function giveWay(): Promise<void> {
  return navigator.locks.request(LOCK, () => undefined);
}
