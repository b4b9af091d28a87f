// Addresses that only lead to another: the redirects of search engines, social sites and mail
// scanners, and AMP caches. Hosts are listed, so no page can pass itself off as another site's.

const GOOGLE = String.raw`(www\.)?google\.(com|[a-z]{2}|com?\.[a-z]{2})`;

type ReadTarget = (url: URL) => string | null | undefined;

const parameter =
  (...names: string[]): ReadTarget =>
  (url) =>
    names.map((name) => url.searchParams.get(name)).find((value) => /^https?:/i.test(value ?? ''));

/** Bing's `u` is `a1` followed by the target in base64url. */
const bingTarget: ReadTarget = (url) => {
  const encoded = /^a1([\w-]+)$/.exec(url.searchParams.get('u') ?? '')?.[1];
  return encoded && atob(encoded.replaceAll('-', '+').replaceAll('_', '/'));
};

/** Yahoo's is a segment of the path: `/RU=https%3a%2f%2f…/`. */
const yahooTarget: ReadTarget = (url) =>
  decodeURIComponent(/\/RU=([^/]+)/.exec(url.pathname)?.[1] ?? '');

/** Version 2 writes `%` as `-` and `/` as `_`. */
const proofpointV2Target: ReadTarget = (url) =>
  decodeURIComponent((url.searchParams.get('u') ?? '').replaceAll('-', '%').replaceAll('_', '/'));

/** Version 3 puts the target between `__` and `__;`. One with `*` placeholders stays wrapped. */
const proofpointV3Target: ReadTarget = (url) => /\/v3\/__([^*]+?)__;/.exec(url.href)?.[1];

const wholeQuery: ReadTarget = (url) => url.search.slice(1) + url.hash;

/** A pattern for the host and path, without a trailing slash, and where the target is. */
const REDIRECT_PATTERNS: [pattern: string, read: ReadTarget][] = [
  [`${GOOGLE}/url`, parameter('url', 'q')],
  [String.raw`www\.googleadservices\.com/pagead/aclk|${GOOGLE}/aclk`, parameter('adurl')],
  [String.raw`((www|m)\.)?youtube\.com/redirect`, parameter('q')],
  [String.raw`(lm?|www|m)\.(facebook|messenger)\.com/l\.php`, parameter('u')],
  [String.raw`l\.(instagram\.com|threads\.(net|com))`, parameter('u')],
  [
    String.raw`[\w.-]+\.safelinks\.protection\.(outlook\.com|office365\.us)(/.*)?`,
    parameter('url'),
  ],
  [String.raw`statics\.teams\.cdn\.office\.net/.*/atp-safelinks\.html`, parameter('url')],
  [String.raw`urldefense\.(proofpoint\.)?com/v2/url`, proofpointV2Target],
  [String.raw`urldefense\.(proofpoint\.)?com/v3/.*`, proofpointV3Target],
  [String.raw`(www\.)?bing\.com/ck/a`, bingTarget],
  [String.raw`r\.search\.yahoo\.com/.*`, yahooTarget],
  [String.raw`(\w+\.)?duckduckgo\.com/l`, parameter('uddg')],
  [String.raw`(www\.)?linkedin\.com/(safety/go|redir/redirect)`, parameter('url')],
  [String.raw`out\.reddit\.com(/.*)?|slack-redir\.net/link`, parameter('url')],
  [String.raw`steamcommunity\.com/linkfilter`, parameter('u', 'url')],
  [String.raw`((m|away)\.)?vk\.(com|ru)/away(\.php)?`, parameter('to')],
  [String.raw`(www\.)?tiktok\.com/link/v2|link\.(zhihu\.com|juejin\.cn)`, parameter('target')],
  [String.raw`t\.umblr\.com/redirect`, parameter('z')],
  [String.raw`href\.li`, wholeQuery],
];
const REDIRECTS = REDIRECT_PATTERNS.map(
  ([pattern, read]) => [new RegExp(`^(${pattern})/?$`), read] as const,
);
const ANY_REDIRECT = new RegExp(REDIRECTS.map(([{ source }]) => source).join('|'));

/** The part before the publisher's host. An `s/` after it means https. */
const AMP_CACHE = new RegExp(
  String.raw`^((${GOOGLE}|www\.bing\.com)/amp|([\w-]+\.)?(cdn\.ampproject\.org|bing-amp\.com)/[cv])` +
    String.raw`/(?<secure>s/)?(?<target>[^/]+\.[^/]+.*)$`,
);
/** What an AMP viewer adds to the publisher's query. */
const AMP_PARAMETER = /^(amp_(js_v|gsa|r|ct|tf)|usqp|aoh|ampshare)=/;

function webAddress(text: string | null | undefined): URL | null {
  const url = URL.parse(text ?? '');
  return url?.protocol === 'https:' || url?.protocol === 'http:' ? url : null;
}

/** Where a known redirect leads. Its own page, if it shows one, is only a notice. */
export function redirectTarget(url: URL): URL | null {
  const hostAndPath = url.hostname + url.pathname;
  if (!ANY_REDIRECT.test(hostAndPath)) return null;
  const read = REDIRECTS.find(([pattern]) => pattern.test(hostAndPath))?.[1];
  try {
    return webAddress(read?.(url));
  } catch {
    // The target's escapes or base64 are malformed.
    return null;
  }
}

/** The publisher's address for a page that an AMP cache serves. */
function ampTarget(url: URL): URL | null {
  const { secure, target } = AMP_CACHE.exec(url.hostname + url.pathname)?.groups ?? {};
  if (target === undefined) return null;
  // Google's viewer escapes the publisher's query into its own path.
  const page = target.replace(/%3F.*/i, (query) =>
    query.replace(/%(3F|3D|26)/gi, decodeURIComponent),
  );
  const query = url.search
    .slice(1)
    .split('&')
    .filter((pair) => pair !== '' && !AMP_PARAMETER.test(pair));
  const separator = query.length === 0 ? '' : page.includes('?') ? '&' : '?';
  return webAddress(`${secure ? 'https' : 'http'}://${page}${separator}${query.join('&')}`);
}

/** The address inside any number of wrappers, or the address itself where it has none. */
export function unwrapAddress(url: URL): URL {
  const target = redirectTarget(url) ?? ampTarget(url);
  return target ? unwrapAddress(target) : url;
}
