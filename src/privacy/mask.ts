// Replaces e-mail addresses, card numbers and phone numbers with `[email]`, `[card]` and `[phone]`.
import type { CountryCode } from 'libphonenumber-js/max';
import { siteOf } from '../core/sites';
import { fold } from '../core/words';
import {
  CARD_SHAPE,
  DIGIT_RUN,
  isCardNumber,
  isDateOrIsbn,
  isPhoneNumber,
  likelyCountries,
  PHONE_LABEL,
  PHONE_SHAPE,
  USUAL_COUNTRIES,
} from './find-numbers';

const EMAIL =
  /[\p{L}\p{N}._%+'-]{1,64}@(?:[\p{L}\p{N}-]{1,63}\.){1,8}(?:[a-z]{2,24}|\p{L}{2,24})/giu;
const IMAGE_FILE = /@\dx\.\w+$/;
const ADDRESS = /(https?:\/\/[\w.:-]+\/[!-~]*)/;
const MARK = /\[(?:email|card|phone)\]/;

/** Parameters that hold what a person typed, and so no id. */
const TYPED_PARAMETER =
  /^(q|s|k|wd|to|text|term|body|query|search\w*|keywords?|number|pan|cc\w*|\w*card(_?n[a-z]*)?)$/i;
/** Hosts whose paths are phone numbers. */
const PHONE_HOST = /^(wa\.me|zalo\.me)$/;

interface Masking {
  countries: CountryCode[];
  /** Collects what was masked. */
  found: string[];
}

const anywhere = (): Masking => ({ countries: USUAL_COUNTRIES, found: [] });

function replace(
  text: string,
  pattern: RegExp,
  mark: string,
  isReal: (match: string) => boolean,
  { found }: Masking,
): string {
  return text.replace(pattern, (match) => (isReal(match) ? (found.push(match), mark) : match));
}

function maskEmails(text: string, masking: Masking): string {
  if (!text.includes('@')) return text;
  const isReal = (match: string): boolean => !IMAGE_FILE.test(match);
  // The pattern is slow to rule out a word.
  const mask = (word: string): string =>
    word.includes('@') ? replace(word, EMAIL, '[email]', isReal, masking) : word;
  return text.split(' ').map(mask).join(' ');
}

function maskWords(text: string, masking: Masking): string {
  let masked = maskEmails(text, masking);
  // Most titles and addresses have too few digits to need the slower patterns.
  if (!/\d{3}|\d\d\D\d\d/.test(masked)) return masked;
  masked = replace(masked, CARD_SHAPE, '[card]', isCardNumber, masking);
  masked = replace(masked, PHONE_SHAPE, '[phone]', (match) => !isDateOrIsbn(match), masking);
  return replace(
    masked,
    DIGIT_RUN,
    '[phone]',
    (run) => isPhoneNumber(run, masking.countries),
    masking,
  );
}

export function maskText(text: string, masking = anywhere()): string {
  return text
    .split(ADDRESS)
    .map((part, index) => (index % 2 ? maskAddress(part, masking) : maskWords(part, masking)))
    .join('');
}

/** Undoes percent-encoding. Unlike `decodeURIComponent` it never throws. */
function decoded(part: string): string {
  const query = `part=${part.replace(/[+&]/g, encodeURIComponent)}`;
  return part.includes('%') ? (new URLSearchParams(query).get('part') ?? part) : part;
}

/** Digits, alone or joined to letters by hyphens and the like: `0306406152`, `item-4111….html`. */
const looksLikeId = (value: string): boolean =>
  /^[\w.:,~-]+$/.test(value) && !/^\d{1,4}([.-]\d{2,6}){2,4}$|^tel:/.test(value);

/** `name` is the parameter's, or the path segment before this one. */
function markFor(name: string, value: string, masking: Masking): string | undefined {
  const plain = decoded(decoded(value));
  const isLabelled = PHONE_LABEL.exec(name)?.index === 0 && !/id$/i.test(name);
  if (!isLabelled && !TYPED_PARAMETER.test(name) && looksLikeId(plain)) return undefined;
  // In a query a plus is a space, unless it opens a number. An address is split again instead.
  const readings = ADDRESS.test(plain) ? [plain] : [plain, plain.replace(/(?<=[^=+])\+/g, ' ')];
  for (const reading of readings) {
    const before = masking.found.length;
    const masked = maskText(isLabelled ? `${name}: ${reading}` : reading, masking);
    if (masking.found.length > before) return MARK.exec(masked)?.[0];
  }
  return undefined;
}

/**
 * Replaces each path segment or parameter value that holds something to mask, in any encoding.
 * A bare number is an id and stays, unless the address says that it is something else.
 */
export function maskAddress(url: string, masking = anywhere()): string {
  const path = url.indexOf('/', url.indexOf('//') + 2);
  if (path < 0) return url;
  let previous = PHONE_HOST.test(siteOf(url)) ? 'phone' : '';
  const rest = url.slice(path).replace(/[^/?&#]+/g, (part) => {
    const [prefix = '', parameter] = /^([\w.%[\]-]+)=/.exec(part) ?? [];
    const name = parameter ?? (/^(phone|tel)$/i.test(previous) ? previous : '');
    previous = part;
    const mark = part.length < 6 ? undefined : markFor(name, part.slice(prefix.length), masking);
    return mark ? prefix + mark : part;
  });
  return url.slice(0, path) + rest;
}

/** The fields of an exported page that quote it. */
export interface PageContent {
  url: string;
  title: string;
  text: string;
  keywords: string[];
}

/** `unexported` is the rest of what the keywords were drawn from: description and headings. */
export function maskPage(page: PageContent, language: string, unexported: string[]): PageContent {
  const masking: Masking = { countries: likelyCountries(siteOf(page.url), language), found: [] };
  const url = maskAddress(page.url, masking);
  const title = maskText(page.title, masking);
  const text = maskText(page.text, masking);
  maskText(unexported.join('\n'), masking);
  // A keyword can be a piece of what was masked, such as the name before an @.
  const secrets = fold(masking.found.join(' '));
  const keywords = page.keywords.filter(
    (word) => !secrets.includes(fold(word)) && maskText(word) === word,
  );
  return { url, title, text, keywords };
}
