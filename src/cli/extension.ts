import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

export const BROWSERS = ['chrome', 'firefox'] as const;
type Browser = (typeof BROWSERS)[number];

function folderFor(browser: Browser): string {
  // Built, this code is in dist/cli.js, beside the two extensions.
  const folder = fileURLToPath(new URL(browser, import.meta.url));
  if (!existsSync(folder)) throw new Error(`${folder} is missing. Run "npm run build"`);
  return folder;
}

/** `waymark extension`. With a browser's name it prints the bare folder, for scripts. */
export function showExtension(browser?: Browser): void {
  if (browser) return console.log(folderFor(browser));
  console.log(`Chrome, Chromium, Edge or Brave
  Open chrome://extensions, turn on "Developer mode", press "Load unpacked" and choose
  ${folderFor('chrome')}

Firefox
  Open about:debugging#/runtime/this-firefox, press "Load Temporary Add-on" and choose manifest.json in
  ${folderFor('firefox')}`);
}
