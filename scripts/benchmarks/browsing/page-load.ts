import { killModelHost } from '../../../test/browser/harness/mishaps';
import type { Waymark } from '../../../test/browser/harness/waymark';
import type { Benchmark, Figures } from '../bench';
import { devPages, serve, type DevPage } from '../dev-pages';
import { inEachBrowser, withBrowser } from '../each-browser';
import { quiet } from '../processes';
import { median, quantile } from '../quantile';
import { load, timeToBadge, withBadgeClock } from './navigation';

const [FEW_PAGES, MANY_PAGES] = [30, 100];
const KNOWN_SITE = 'https://www.allrecipes.com/';

async function measure(app: Waymark, pages: DevPage[]): Promise<Figures> {
  const urls = pages.map((page) => serve(app, page));
  const tab = await app.visit('https://start.example/', '');
  /** Until it is turned on, Waymark has no script in any page. */
  const loadTimes = async (on: boolean): Promise<number[]> => {
    await app.changeSettings({ consentedAt: on ? Date.now() : null });
    await quiet(app);
    const times: number[] = [];
    for (const url of urls) {
      times.push((await load(tab, url)).ms);
      if (on) await app.labelled(tab);
    }
    return times;
  };
  const ratio = (a: number[], b: number[]): number => median(a.map((ms, at) => ms / b[at]!));

  await loadTimes(false);
  const [before, withWaymark, after] = [
    await loadTimes(false),
    await loadTimes(true),
    await loadTimes(false),
  ];

  await app.turnOn();
  await app.labelled(tab);
  const badges: number[] = [];
  for (const url of urls) {
    badges.push(await timeToBadge(app, tab, url));
    await app.labelled(tab);
  }
  await quiet(app);
  await killModelHost(app);
  app.web.serve(KNOWN_SITE, '<title>Home</title>');
  return {
    loadMs: median(withWaymark),
    loadVsWithout: ratio(
      withWaymark,
      before.map((ms, at) => (ms + after[at]!) / 2),
    ),
    loadNoise: ratio(after, before),
    badgeMs: median(badges),
    badgeP95Ms: quantile(badges, 0.95),
    knownSiteColdBadgeMs: await timeToBadge(app, tab, KNOWN_SITE),
  };
}

/** The same pages' load times with Waymark and without, and the time from load to badge. */
export const run: Benchmark = ({ browsers, full }) => {
  const pages = devPages(full ? MANY_PAGES : FEW_PAGES);
  return inEachBrowser(browsers, 'badgeP95Ms', (name) =>
    withBrowser(name, { prepare: withBadgeClock }, (app) => measure(app, pages)),
  );
};
