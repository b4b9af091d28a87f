import { afterAll, beforeAll, describe, expect } from 'vitest';
import { findBrowser, missingBrowser } from '../../../scripts/browsers';
import { BROWSERS, type BrowserName } from '../../../scripts/build/manifests';
import type { SessionOptions } from './session';
import { Waymark } from './waymark';

export { axeViolations, press, textOf } from './screens';
export { until } from './until';
export { Waymark, type OpenTab } from './waymark';

/** In CI a missing browser fails its tests. Elsewhere they are skipped, with the reason. */
export function canRun(name: BrowserName): boolean {
  if (process.env.CI || findBrowser(name)) return true;
  console.warn(`Skipping browser tests. ${missingBrowser(name)}`);
  return false;
}

/** Declares the same tests for each browser. They share one launch, and run in order. */
export function inEachBrowser(tests: (app: Waymark) => void, options: SessionOptions = {}): void {
  for (const name of BROWSERS) {
    describe.runIf(canRun(name))(name, () => {
      const app = new Waymark(name, options);
      beforeAll(async () => void (await app.start()));
      afterAll(async () => {
        await app.stop();
        // Every flow in every file thus also shows that no request leaves the extension.
        expect(app.web.strays).toEqual([]);
      });
      tests(app);
    });
  }
}
