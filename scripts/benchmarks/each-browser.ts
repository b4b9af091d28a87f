import type { SessionOptions } from '../../test/browser/harness/session';
import { Waymark } from '../../test/browser/harness/waymark';
import type { BrowserName } from '../build/manifests';
import type { Figures } from './bench';

/** Firefox rounds its clocks to a millisecond unless told otherwise. */
const FINE_CLOCKS = { 'privacy.reduceTimerPrecision': false };

/** Uses a fresh browser, and closes it whatever happens. */
export async function withBrowser<T>(
  name: BrowserName,
  options: SessionOptions,
  use: (app: Waymark) => Promise<T>,
): Promise<T> {
  const app = new Waymark(name, { ...options, prefs: { ...FINE_CLOCKS, ...options.prefs } });
  try {
    return await use(await app.start());
  } finally {
    await app.stop();
  }
}

export const rounded = (figures: Figures): Figures =>
  Object.fromEntries(
    Object.entries(figures).map(([name, value]) => [name, Number(value.toPrecision(3))]),
  );

/**
 * Measures in each browser, and prints the figures side by side. Each is given with its browser's
 * name after it, and bare for the slower browser: the one in which `ownTime` is greater.
 */
export async function inEachBrowser(
  browsers: readonly BrowserName[],
  ownTime: string,
  measure: (name: BrowserName) => Promise<Figures>,
): Promise<Figures> {
  const table: Record<string, Figures> = {};
  const named: Figures = {};
  let slower: Figures = {};
  for (const browser of browsers) {
    const figures = rounded(await measure(browser));
    for (const [name, value] of Object.entries(figures)) {
      (table[name] ??= {})[browser] = named[`${name}_${browser}`] = value;
    }
    if (figures[ownTime]! > (slower[ownTime] ?? -Infinity)) slower = figures;
  }
  console.table(table);
  return { ...slower, ...named };
}
