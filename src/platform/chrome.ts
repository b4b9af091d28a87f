/// <reference types="chrome" />
import type { ThisBrowser } from './browser';
import { pdfInTab } from './chrome-pdf';
import { connect } from './messages';

let opening: Promise<void> | undefined;
/** Where this is wrong, the call to the host fails, and its caller closes the host and tries again. */
let seemsOpen = false;

/** There can be only one offscreen document, so callers share one attempt to make it. */
function openOffscreenDocument(): Promise<void> {
  return (opening ??= (async () => {
    if (await chrome.offscreen.hasDocument()) return;
    await chrome.offscreen.createDocument({
      url: 'offscreen.html',
      reasons: ['WORKERS', 'DOM_PARSER'],
      justification: 'Runs the page classifier in a Worker, and parses articles for it.',
    });
  })().finally(() => (opening = undefined)));
}

const ICON_SIZE = 32;
let placeholder: Promise<string> | undefined;

/** What Chrome's own store of icons has for a page, as a data: address. */
async function storedIcon(pageUrl: string): Promise<string> {
  const image = new Image();
  image.src = `/_favicon/?${new URLSearchParams({ pageUrl, size: `${ICON_SIZE}` }).toString()}`;
  await image.decode();
  const canvas = document.createElement('canvas');
  canvas.width = canvas.height = ICON_SIZE;
  canvas
    .getContext('2d', { willReadFrequently: true })
    ?.drawImage(image, 0, 0, ICON_SIZE, ICON_SIZE);
  return canvas.toDataURL();
}

export const thisBrowser: ThisBrowser = {
  name: 'Chrome',
  // Chrome clips the text at 23 px, in a bold font of 9 px.
  badgeLetters: 3,
  async openModelHost() {
    if (!seemsOpen) await openOffscreenDocument();
    seemsOpen = true;
    return connect('toHost');
  },
  async closeModelHost() {
    seemsOpen = false;
    if (await chrome.offscreen.hasDocument()) await chrome.offscreen.closeDocument();
  },
  // A service worker cannot make such an address.
  async addressOfStaged(name) {
    await openOffscreenDocument();
    return connect('toOffscreen').addressOfStaged(name);
  },
  async readPdf(tabId, url) {
    const base64 = await pdfInTab(tabId, url);
    if (base64 === null) return null;
    await openOffscreenDocument();
    return connect('toOffscreen').readPdf(base64);
  },
  containerOf: () => null,
  // Where it has no icon, Chrome gives a globe and no error.
  async siteIcon(url) {
    const icon = await storedIcon(url);
    return icon === (await (placeholder ??= storedIcon('https://none.invalid/'))) ? null : icon;
  },
  // Chrome reads a description as XML, which has no place for control characters.
  omniboxText: (text) =>
    text
      .replace(/[\p{Cc}\p{Cs}\ufffe\uffff]/gu, ' ')
      .replace(/[<>&'"]/g, (sign) => `&#${sign.charCodeAt(0)};`),
};
