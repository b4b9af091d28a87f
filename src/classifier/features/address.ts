import { parseAddress, siteOfHost } from '../../core/sites';
import { isOpaque, wordsOf } from './words';

/** Looser than `searchOf` in core/page-roles.ts. The weights were trained on what this finds. */
const SEARCH_PARAMETERS =
  /^(q|k|s|p|ss|st|kw|wd|word|text|term|_nkw|keywords?|query|find_desc|search_?[a-z]*)$/i;
const HOST_FILLER = new Set(['www', 'm', 'co', 'com', 'org', 'net']);
const FILE_ENDING = /\.(s?html?|php|aspx?|jsp|cfm)$/;
const FRONT_PAGE = /^\/([a-z]{2}([-_][a-z]{2})?\/?)?((index|home|default)(\.\w+)?)?$/;
const LONGEST_PART = 200;

export interface Address {
  /** The host without `www.`; empty for a malformed address. */
  site: string;
  /** The decoded path and fragment. */
  path: string;
  /** Those of the path without the fragment, in lower case. */
  segments: string[];
  /** What was searched for. */
  query: string;
  parameters: string[];
  isFrontPage: boolean;
}

export function readAddress(url: string): Address {
  const parsed = parseAddress(url);
  const decoded = parsed ? percentDecoded(parsed.pathname + parsed.hash) : '';
  const path = decoded.slice(0, LONGEST_PART).toLowerCase();
  const parameters = parsed?.search ? [...parsed.searchParams].slice(0, 20) : [];
  const search = parameters.find(
    ([name, value]) =>
      SEARCH_PARAMETERS.test(name) && /\p{L}.*[\p{L}\p{N}]/u.test(value.slice(0, LONGEST_PART)),
  );
  const query = search?.[1].slice(0, LONGEST_PART).trim() ?? '';
  const segments = path.split('#')[0]!.split('/').filter(Boolean);
  return {
    site: (parsed ? siteOfHost(parsed.hostname) : '').slice(-LONGEST_PART),
    path,
    // `duckduckgo.com/?q=tea` is a search, and must not match the entry for the front page.
    segments: query && segments.length === 0 ? ['search'] : segments,
    query,
    parameters: parameters.map(([name]) => name.toLowerCase()),
    isFrontPage: FRONT_PAGE.test(path) && !query,
  };
}

/** `segment` gives the words that a name runs together. */
export function wordsOfAddress(
  { site, path }: Address,
  segment: (name: string) => string[],
): Record<'siteWords' | 'pathWords', string[]> {
  const labels = site.split('.').slice(0, -1);
  const split = (text: string): string[] => {
    const words: string[] = [];
    for (const name of wordsOf(text)) if (!isOpaque(name)) words.push(...segment(name));
    return words.filter((word) => word.length > 1);
  };
  return {
    siteWords: split(labels.filter((label) => !HOST_FILLER.has(label)).join(' ')),
    pathWords: split(path.replace(FILE_ENDING, '')),
  };
}

/** Unlike `decodeURIComponent`, this accepts a stray `%`. */
function percentDecoded(path: string): string {
  if (!path.includes('%')) return path;
  return new URLSearchParams(`=${path.replaceAll('&', '%26')}`).get('')!;
}
