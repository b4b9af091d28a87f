import browser from 'webextension-polyfill';

/**
 * Makes the typed `t` for one file of assets/_locales/en/. The build joins those files into
 * messages.json, and keeps their keys apart by putting the file's name in front.
 *
 *     import type messages from '../../../assets/_locales/en/popup.json';
 *     export const t = strings<keyof typeof messages>('popup');
 */
export function strings<Key extends string>(
  area: string,
): (key: Key, ...values: (string | number)[]) => string {
  return (key, ...values) =>
    browser.i18n.getMessage(
      `${area}_${key}`,
      values.map((value) => value.toLocaleString()),
    );
}
