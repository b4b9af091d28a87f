import { readFileSync } from 'node:fs';
import { parseSites } from '../../../src/core/sites';
import { privateHost } from '../../../src/privacy/private-sites';

/** Real words, so that the model works as hard as it does on real titles. */
const WORDS =
  `how to make the best easy lentil soup bread review guide price cheap flights hotel city
  weekend mortgage rates savings tax return football league results season election minister court
  python error array function phone laptop battery update film album tour tickets garden kitchen
  paint repair car insurance engine dog training symptoms sleep running course exam history space`.split(
    /\s+/,
  );

const VISITS_A_PAGE = 3;
export const TAKEOUT = { from: Date.UTC(2025, 0), ms: 365 * 86_400_000 };

export interface MadeUpVisit {
  url: string;
  title: string;
  time: number;
}

/** Oldest first. Each third visit is to a new page; the rest favour the oldest and the newest. */
export function madeUpVisits(visits: number, from: number, ms: number): MadeUpVisit[] {
  let seed = 4;
  const random = (): number => (seed = (seed * 48_271) % 2_147_483_647) / 2_147_483_647;
  const pick = <T>(from: T[], skew = 1): T => from[Math.floor(random() ** skew * from.length)]!;
  const listed = [...parseSites(readFileSync('models/sites.tsv', 'utf8')).values()];
  const hosts = listed.map(({ host }) => host).filter((host) => !privateHost(host));

  const pages: { url: string; title: string }[] = [];
  return Array.from({ length: visits }, (_, index) => {
    const isNew = index % VISITS_A_PAGE === 0;
    if (isNew) {
      const words = Array.from({ length: 7 }, () => pick(WORDS));
      const url = `https://${pick(hosts, 3)}/${words.slice(0, 3).join('-')}/${pages.length}`;
      pages.push({ url, title: words.join(' ') });
    }
    const page = isNew ? pages.at(-1)! : pick(pages, random() < 0.5 ? 4 : 0.02);
    return { ...page, time: from + Math.floor((index * ms) / visits) };
  });
}

/** A year's Takeout file. */
export function takeoutOf(visits: number): string {
  const rows = madeUpVisits(visits, TAKEOUT.from, TAKEOUT.ms).map(({ time, ...page }) => ({
    ...page,
    page_transition: 'LINK',
    time_usec: time * 1000,
  }));
  return JSON.stringify({ 'Browser History': rows.reverse() });
}
