import browser from 'webextension-polyfill';
import type { ListedVisit } from '../../../history/find/listed';
import type { Match } from '../../../history/find/sift';
import { isWebAddress } from '../../../history/find/search';
import { bringBack, forgetVisits } from '../../../history/forget';
import { historyStore } from '../../../platform/history-store';
import { formatPages, formatVisits, toast } from '../../kit';
import { t } from '../strings';

export const pagesOf = (matches: Match[]): Match['page'][] => [
  ...new Map(matches.map(({ page }) => [page.id, page])).values(),
];

export async function openPages(matches: Match[]): Promise<void> {
  const urls = new Set(matches.map(({ page }) => page.url).filter(isWebAddress));
  for (const url of urls) await browser.tabs.create({ url, active: false });
}

/** Deletes these visits, and each page that is left with none. */
export async function deleteVisits(visits: ListedVisit[]): Promise<void> {
  const forgotten = await forgetVisits(await historyStore(), visits);
  const pages = new Set(visits.map(({ page }) => page));
  const message = t('deleted', formatVisits(visits.length), formatPages(pages.size));
  toast(message, async () => bringBack(await historyStore(), forgotten));
}

export const deleteMatches = (matches: Match[]): Promise<void> =>
  deleteVisits(matches.flatMap(({ visits }) => visits));
