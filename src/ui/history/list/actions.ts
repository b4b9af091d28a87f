import browser from 'webextension-polyfill';
import type { Match } from '../../../history/find/find';
import { isWebAddress } from '../../../history/find/search';
import { bringBack, forgetVisits } from '../../../history/forget';
import { historyStore } from '../../../platform/history-store';
import { formatPages, formatVisits, toast } from '../../kit';
import { t } from '../strings';

export const countVisits = (matches: Match[]): number =>
  matches.reduce((sum, { visits }) => sum + visits.length, 0);

export const pagesOf = (matches: Match[]): Match['page'][] => [
  ...new Set(matches.map(({ page }) => page)),
];

export async function openPages(matches: Match[]): Promise<void> {
  const urls = new Set(matches.map(({ page }) => page.url).filter(isWebAddress));
  for (const url of urls) await browser.tabs.create({ url, active: false });
}

/** Deletes these visits, and each page that is left with none. */
export async function deleteMatches(matches: Match[]): Promise<void> {
  const visits = matches.flatMap((match) => match.visits);
  const forgotten = await forgetVisits(await historyStore(), visits);
  const message = t('deleted', formatVisits(visits.length), formatPages(pagesOf(matches).length));
  toast(message, async () => bringBack(await historyStore(), forgotten));
}
