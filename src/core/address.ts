import {
  holdsToken,
  isSignInStep,
  isUnwantedParameter,
  looksGenerated,
  type Surroundings,
} from './address-secrets';
import { LIMITS } from './page-text';
import { parseAddress } from './sites';
import { unwrapAddress } from './wrapped-addresses';

/** An address nested deeper than this is dropped whole. */
const MAX_NESTING = 3;

/** Stands in a path where a token was. */
const BLANK = '-';

/** `#/inbox`, `#!/inbox` and `#inbox/42` are routes; `#section-2` is a place on one page. */
const ROUTE = /^(!|\/|[a-z][a-z-]*\/)/;
const NAMING_FRAGMENT = /^(q|query|search|id|gid|view|tab)=/;
const PAGE_NAME = /^[\p{L}\p{N}][\p{L}\p{M}\p{N} _.,'()+/=&-]{0,99}$/u;

/** ASP.NET's: `/(S(lit3py55t21z5v55vlm25s55))/`. */
const COOKIELESS_SESSION = /^\(([A-Z]\([\w-]+\))+\)$/;

interface Context extends Surroundings {
  depth: number;
}

/**
 * An address as it may be stored: without redirect wrappers, credentials, tokens, session ids,
 * tracking parameters and anchors. Null unless it is a well-formed http(s) address of at most
 * `LIMITS.url` characters.
 */
export function scrubAddress(address: string): string | null {
  const given = address.length <= LIMITS.url ? parseAddress(address) : null;
  if (given?.protocol !== 'https:' && given?.protocol !== 'http:') return null;
  const url = unwrapAddress(given);
  const rest = url.href.slice(url.href.indexOf('/', url.protocol.length + 2));
  const scrubbed = scrubReference(rest, { host: url.hostname, signingIn: false, depth: 0 });
  const href = url.origin + scrubbed;
  if (href.length > LIMITS.url) return null;
  // Taking one thing out can uncover another, so only an address that no longer changes is done.
  return scrubbed === rest ? href : scrubAddress(href);
}

/**
 * `scrubAddress`, for an address whose fragment is known to name a page, as `#Compost` does in some
 * apps. The fragment stays unless it may be a secret. Stored addresses are of this kind.
 */
export function scrubPageAddress(address: string): string | null {
  const scrubbed = scrubAddress(address);
  if (scrubbed === null || scrubbed.includes('#') || !address.includes('#')) return scrubbed;
  const { hash, hostname } = new URL(address);
  const fragment = hash.slice(1);
  const context = { host: hostname, signingIn: false, depth: 0 };
  const isName =
    PAGE_NAME.test(decode(fragment)) &&
    !looksGenerated(decode(fragment).replaceAll(' ', '_')) &&
    scrubQuery(fragment, context) === fragment;
  return isName && scrubbed.length + hash.length <= LIMITS.url ? scrubbed + hash : scrubbed;
}

/** Works on the text, since URLSearchParams would respell the parameters that stay. */
function scrubReference(reference: string, context: Context): string {
  const [beforeFragment, fragment] = cut(reference, '#');
  const [path, query] = cut(beforeFragment, '?');
  const segments = scrubPath(path, context);
  const signingIn =
    segments.slice(-2).some(isSignInStep) ||
    (/(^|&)code=/.test(query) && /(^|&)state=/.test(query));
  return (
    segments.join('/') +
    prefixed('?', scrubQuery(query, { ...context, signingIn })) +
    prefixed('#', scrubFragment(fragment, context))
  );
}

function scrubPath(path: string, context: Context): string[] {
  let tokenDue = false;
  return path
    .split('/')
    .map((segment) => (/[;=%]/.test(segment) ? scrubSegment(segment, context) : segment))
    .filter((segment) => !COOKIELESS_SESSION.test(segment))
    .map((segment, index, all) => {
      // An address within a path or a parameter: the URL parser deals only with the outer one.
      const isHost = all[index - 1] === '' && all[index - 2]?.endsWith(':');
      const kept = isHost ? segment.slice(segment.lastIndexOf('@') + 1) || segment : segment;
      if (holdsToken(kept) || (tokenDue && kept.length >= 12 && looksGenerated(kept))) return BLANK;
      // A user's id may stand before the token, but a word leads elsewhere: `/auth/commit/3f9a…`.
      tokenDue = isSignInStep(kept) || (tokenDue && !/^[a-z][a-z_-]{2,}$/.test(kept));
      return kept;
    });
}

/** A segment may carry parameters: `cart;jsessionid=…`, `ref=sr_1_3`. */
function scrubSegment(segment: string, context: Context): string {
  const kept = segment.split(';').flatMap((part) => scrubParameter(part, context) ?? []);
  const joined = kept.join(';');
  return /^(\.|%2e){1,2}$/i.test(joined) ? BLANK : joined;
}

function scrubQuery(query: string, context: Context): string {
  if (query === '') return '';
  return query
    .split('&')
    .map((pair) =>
      pair
        .split(';')
        .flatMap((part) => scrubParameter(part, context) ?? [])
        .join(';'),
    )
    .filter((pair) => pair !== '' && !holdsToken(pair))
    .join('&');
}

function scrubFragment(fragment: string, context: Context): string {
  // What follows `:~:` is text that the link highlights.
  const [route] = cut(cut(fragment, ':~:')[0], '#');
  if (ROUTE.test(route)) {
    const scrubbed = scrubReference(route, context);
    return /^[!/]*$/.test(scrubbed) || !ROUTE.test(scrubbed) ? '' : scrubbed;
  }
  return scrubQuery(route, context)
    .split('&')
    .filter((pair) => NAMING_FRAGMENT.test(pair))
    .join('&');
}

/** `name=value`, or a bare value, as it may stay; null where it may not. */
function scrubParameter(parameter: string, context: Context): string | null {
  const start = parameter.indexOf('=') + 1;
  const value = decode(parameter.slice(start));
  const name = decode(parameter.slice(0, Math.max(start - 1, 0)));
  if (start > 0 && isUnwantedParameter(name, value, context)) return null;
  const scrubbed = scrubValue(value, context);
  if (scrubbed === null) return null;
  return scrubbed === value ? parameter : parameter.slice(0, start) + encodeURIComponent(scrubbed);
}

/** A value may be an address itself, such as the page to return to after signing in. */
function scrubValue(value: string, { host, depth }: Context): string | null {
  const encoded = /^(https?%(25)*3a|%(25)*2f)/i.test(value);
  if (!encoded && !/^(https?:\/\/|\/)|^[\w./-]+\?[\w.-]+=/i.test(value)) {
    return holdsToken(value) ? null : value;
  }
  if (depth >= MAX_NESTING) return null;
  const inner = { host, signingIn: false, depth: depth + 1 };
  if (!encoded) return scrubReference(value, inner);
  const decoded = decode(value);
  const scrubbed = scrubValue(decoded, inner);
  if (scrubbed === null) return null;
  return scrubbed === decoded ? value : encodeURIComponent(scrubbed);
}

function decode(text: string): string {
  if (!text.includes('%')) return text;
  try {
    return decodeURIComponent(text);
  } catch {
    // Not UTF-8: the ASCII escapes are all that the rules read.
    return text.replace(/%[0-7][\da-f]/gi, decodeURIComponent);
  }
}

function cut(text: string, mark: string): [before: string, after: string] {
  const at = text.indexOf(mark);
  return at < 0 ? [text, ''] : [text.slice(0, at), text.slice(at + mark.length)];
}

const prefixed = (mark: string, text: string): string => (text === '' ? '' : mark + text);
