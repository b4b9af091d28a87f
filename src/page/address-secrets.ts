// What in an address is a secret or a tracker, and not the name of a page.

const anyOf = (...patterns: string[]): RegExp => new RegExp(patterns.join('|'));

// Names are matched in lower case, with `-` and `.` written as `_`.
const TRACKING = anyOf(
  '^(utm|mtm|pk|hsa|_hs|__hs|_ga|gad|gs|mc|vero|oly|pd_rd|pf_rd|_branch|__cf_chl|__cft|__tn)_',
  '^_?[a-z]*cl(i|ick|k)_?id$',
  '^(_ga|_gl|_hsenc|_hsmi|__hs(tc|sc|fp)|__s|_ke|_kx|_openstat|_trk(parms|sid)|[gw]braid|gclsrc)$',
  '^(igsh(id)?|mibextid|srsltid|mkt_tok|s_k?w?cid|ef_id|ncid|cmpid|ocid|icid|xtor|wt_mc|epik)$',
  '^(ref_(src|url)?|referrer|trk|trkinfo|tracking_?id|lipi|spm|scm|share_id|rdt|smid|sc_cid)$',
  '^(ved|sxsrf|sca_esv|sca_upv|iflsig|uact|aqs|sclient|cvid|aff(iliate)?_?id|ascsubtag)$',
);

const SECRET = anyOf(
  'token|secret|passw(or)?d|passphrase|passcode|credential|signature|csrf|xsrf|sessid|sessionid',
  '(^|_)(pw|pwd|pass|jwt|otp|totp|nonce|hmac|bearer|sig|authorization|assertion|verifier)$',
  '(api|access|auth|private|session|sess|license|reset|activation|login|rl|resource)_?key',
  '(auth|access|reset|verification|confirmation|activation|login|invite|oob|device|user)_?code$',
  'session_(id|state|code)$',
  '^(x_amz_|x_goog_|oauth_|openid_|saml|code_challenge)',
  '^(cfid|zenid|oscsid|relaystate|login_hint|key_pair_id)$',
);

/** Secret only where the value looks generated: `?code=FR` and `?session=2024` name a page. */
const SOMETIMES_SECRET =
  /^(code|state|key|k|sid|ssid|s|sess|session|ticket|auth|hash|tok|invite|magic|policy|uuid_key)$/;

/** Names that track on one site and may name the page on another. */
const SITE_TRACKING: [site: RegExp, names: RegExp][] = [
  [/(^|\.)(youtube\.com|youtu\.be|spotify\.com)$/, /^(si|pp|feature|ab_channel)$/],
  [/(^|\.)(x|twitter)\.com$/, /^[st]$/],
  [/(^|\.)google\.[a-z.]{2,6}$/, /^(ei|oq|sa|usg|usp|source|sourceid|rlz|bi[wh]|dpr|ie|sei)$/],
  [/(^|\.)amazon\.[a-z.]{2,6}$/, /^(ref|tag|qid|sr|crid|sprefix|dib|dib_tag|linkcode|content_id)$/],
  [/(^|\.)bing\.com$/, /^(form|pq|sk|sp|sc|qs|ghc|lq)$/],
  [/(^|\.)linkedin\.com$/, /^(refid|ebp|midsig|eid)$/],
];

/** Signed tokens and API keys that announce themselves. */
const KNOWN_TOKEN = anyOf(
  '(?<![\\w-])eyJ[\\w-]{8,}\\.[\\w-]*\\.',
  '\\b(gh[pousr]_|github_pat_|glpat-|xox[abprs]-|[sr]k_(live|test)_|ya29\\.|AIza)[\\w-]{16}',
  '\\bAKIA[A-Z0-9]{16}\\b',
);

/** A path segment after which a one-time link puts its token. */
const BEFORE_TOKEN =
  /(^|[-_])(reset|password|verify|verification|confirm|confirmation|activate|activation|invite|invitations?|magic|unsubscribe|tokens?|sessions?|sid|login|signin|auth|otp|recover|recovery)([-_]|$)|^(reset|verify|confirm|magic)(password|email|link)$/i;

/** Random characters, as opposed to words, slugs and short numbers. */
function looksGenerated(text: string, shortest: number): boolean {
  if (text.length < shortest || /\s/.test(text)) return false;
  if (/^[\da-f-]+$/i.test(text) && text.length >= 16) return true;
  return text
    .split(/[^A-Za-z\d]/)
    .some(
      (run) =>
        run.length >= 6 && /[a-z]\d+[a-z]|\d[a-z]+\d|[a-z][A-Z]{2}|^[a-z]+\d{3}/.test(foldHex(run)),
    );
}

const foldHex = (run: string): string => (/[a-z]/.test(run) ? run : run.toLowerCase());

export const holdsToken = (text: string): boolean => KNOWN_TOKEN.test(text);

export function isUnwantedParameter(rawName: string, value: string, host: string): boolean {
  const name = rawName.toLowerCase().replace(/[-.[]/g, '_').replaceAll(']', '');
  if (TRACKING.test(name) || SECRET.test(name)) return true;
  // `?s=` is also WordPress's search, so only a forum's session hash counts.
  if (name === 's' || name === 'k') {
    if (/^[\da-f]{32}$/.test(value)) return true;
  } else if (SOMETIMES_SECRET.test(name) && (looksGenerated(value, 8) || /^\d{6}$/.test(value))) {
    return true;
  }
  return SITE_TRACKING.some(([site, names]) => names.test(name) && site.test(host));
}

export const announcesToken = (segment: string): boolean =>
  segment.length <= 30 && BEFORE_TOKEN.test(segment);

export const isPathToken = (segment: string): boolean => looksGenerated(segment, 12);
