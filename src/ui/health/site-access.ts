import browser from 'webextension-polyfill';

/** Call it straight from a click: Firefox refuses a request that comes after an `await`. */
export function askForSiteAccess(): Promise<boolean> {
  return browser.permissions.request({ origins: browser.runtime.getManifest().host_permissions });
}
