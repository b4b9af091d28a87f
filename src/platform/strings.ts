import { IntlMessageFormat, type Formatters } from 'intl-messageformat';
import browser from 'webextension-polyfill';
import { memoized } from '../core/memoized';

/** Making a formatter takes far longer than using it, so each is kept. */
function kept<Options, Formatter>(
  make: (options?: Options) => Formatter,
): (locales?: unknown, options?: Options) => Formatter {
  const made = new Map<string, Formatter>();
  return (_, options) => {
    const key = JSON.stringify(options);
    const formatter = made.get(key) ?? make(options);
    made.set(key, formatter);
    return formatter;
  };
}

// Plural rules follow the messages' language. Numbers and dates follow the browser's, which may
// be one that Waymark has no messages in.
const formatters: Formatters = {
  getPluralRules: kept((options) => new Intl.PluralRules(messageLanguage(), options)),
  getNumberFormat: kept(
    (options) => new Intl.NumberFormat(undefined, options as Intl.NumberFormatOptions),
  ),
  getDateTimeFormat: kept((options) => new Intl.DateTimeFormat(undefined, options)),
};

/** The language of the messages in use: English, where Waymark lacks the browser's. */
export const messageLanguage = (): string => browser.i18n.getMessage('extension_language');

/**
 * Makes the typed `t` for one file of assets/_locales/en/. Messages are ICU MessageFormat, and
 * number their values from `{0}`. The build joins the files into messages.json, and keeps their
 * keys apart by putting the file's name in front.
 *
 *     import type messages from '../../../assets/_locales/en/popup.json';
 *     export const t = strings<keyof typeof messages>('popup');
 */
export function strings<Key extends string>(
  area: string,
): (key: Key, ...values: (string | number)[]) => string {
  const parsed = memoized((key: Key) => {
    const message = browser.i18n.getMessage(`${area}_${key}`);
    const options = { formatters, ignoreTag: true };
    return {
      message,
      format: new IntlMessageFormat(message, messageLanguage(), undefined, options),
    };
  });
  return (key, ...values) => {
    const { message, format } = parsed(key);
    // The library would write a number in a plain `{0}` without its separators.
    const entries = values.map((value, index) => [
      index,
      message.includes(`{${index},`) ? value : value.toLocaleString(),
    ]);
    return format.format(Object.fromEntries(entries) as Record<number, string | number>) as string;
  };
}
