// Translators, archives and reader proxies show another site's page under an address of their own.
// Unlike a redirect they keep that address, so they are only ever a reason to store less.
import { parseAddress } from '../core/sites';
import { unwrapAddress } from '../core/wrapped-addresses';

/** Well above a translated copy of an archived page, and a bound on a hostile address. */
const MAX_DEPTH = 8;

/** An address at the end of a path, as in web.archive.org/web/2020/https://… or r.jina.ai/https://… */
const IN_PATH = /\/(https?)(?::|%3a)(?:\/|%2f){1,2}(.+)/i;

/** Proxies that leave out the scheme, or put the address in a parameter. Each group is an address. */
const PROXIES = [
  /^(?:web\.)?archive\.org\/web\/[^/]+\/(.+)/,
  /^archive\.(?:today|ph|is|li|vn|fo|md)\/(?:(?:newest|oldest|latest|o\/\w+|[\d.-]+)\/)?([^/?]+\.[a-z].*)/,
  /^(?:r\.jina\.ai|12ft\.io|1ft\.io|smry\.ai|freedium\.cfd|removepaywalls?\.com|txtify\.it)\/([^/?]+\.[a-z].*)/,
  /^webcache\.googleusercontent\.com\/.*[?&]q=cache(?::|%3A)(?:[\w-]{12}(?::|%3A))?([^&+]+)/,
  /^translate\.(?:google(?:usercontent)?|yandex)\.[a-z.]+\/.*[?&](?:u|url)=([^&]+)/,
  /^(?:translatetheweb\.com|microsofttranslator\.com)\/.*[?&]a=([^&]+)/,
  /^translated\.turbopages\.org\/proxy_u\/[^/]+\/https?\/(.+)/,
  /^(?:archive\.\w+|12ft\.io|smry\.ai|(?:removepaywalls?|printfriendly|instapaper)\.com|docs\.google\.com)\/.*[?&](?:q|u|url)=(http[^&]+)/,
];

/** A host spelt as one label, with `-` for a dot: Google Translate, and libraries' EZproxy. */
const IN_HOST = /^([\w-]+)\.(translate\.goog$|(ez|lib)?proxy\d*\.|[\w-]+\.idm\.oclc\.org$)/;

function inHost({ hostname, pathname, search, searchParams }: URL): string | undefined {
  const label = IN_HOST.exec(hostname)?.[1];
  if (!label?.includes('-')) return undefined;
  // Google moves the start of a long host to `_x_tr_hp`, and marks `xn--` with `0-`.
  const whole = (searchParams.get('_x_tr_hp') ?? '') + label;
  const plain = searchParams.has('_x_tr_enc')
    ? whole.replace(/^1-/, '').replace(/^0-/, 'xn----')
    : whole;
  return plain.replace(/--?/g, (dashes) => (dashes === '-' ? '.' : '-')) + pathname + search;
}

function proxiedAddress(url: URL): URL | null {
  const rest = url.pathname + url.search;
  const whole = url.hostname.replace(/^www\./, '') + rest;
  const inner =
    inHost(url) ??
    (IN_PATH.test(url.pathname) ? IN_PATH.exec(rest)?.[2] : undefined) ??
    PROXIES.find((proxy) => proxy.test(whole))?.exec(whole)?.[1];
  if (inner === undefined) return null;
  const decoded = inner.replace(/%(3a|2f|3f|3d|26)/gi, decodeURIComponent);
  return URL.parse(`https://${decoded.replace(/^https?:\/+/i, '')}`);
}

export interface NestedAddress {
  url: string;
  /** A redirect or an AMP cache, whose own address is never stored. */
  isWrapper: boolean;
}

/** An address and each one that it shows or leads to, from the outside in. */
export function nestedAddresses(address: string): NestedAddress[] {
  const nested: NestedAddress[] = [];
  for (let url = parseAddress(address); url && nested.length < MAX_DEPTH;) {
    const target = unwrapAddress(url);
    nested.push({ url: url.href, isWrapper: target !== url });
    url = target === url ? proxiedAddress(url) : target;
  }
  return nested;
}
