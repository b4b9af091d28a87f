import { LEVELS, type Level, type Settings } from '../history/settings';
import { knownSite, lineage, siteOf, type SiteList } from './sites';

export type LevelSettings = Pick<Settings, 'siteLevels' | 'onlyListedSites' | 'keepPrivateTitles'>;

export interface LevelledPage {
  url: string;
  /** A visible password field stands in its main content. */
  passwordField: boolean;
}

export interface LevelDecision {
  level: Level;
  reason: 'default' | 'chosen' | 'unlisted' | 'local' | 'private' | 'messages' | 'password';
}

/** Subdomains where people sign in to their own mail, money, health or account. */
const PRIVATE_SUBDOMAIN =
  /^((web|e-?)?mail\d*|owa|outlook|inbox|chat|messages|messenger|log[io]n|sign-?in|sso|auth|idp|(my)?accounts?|secure\d*|billing|payroll|wallet|vault|portal|(e-?|i|net|online-?|internet-?|home)?bank(ing)?)$/;
const PRIVATE_NAME =
  /mychart|myhealth|patient-?(portal|access)|^patients?$|webmail|banking|credit-?union|sparkasse|^(bank|banco|banca|banque)(of|-|$)|(?<!food|data|blood|seed|word|gene?|river|image|power|test|question|bur|-food-)bank$/;

/** The start of the path of someone's messages or records, on any site. */
const PRIVATE_PATH =
  /^(\/([a-z]{2}(-[a-z]{2})?|i))?\/(messages?|direct|messaging|messenger|inbox|dms?|im|chats?|conversations|(web)?mail|owa|roundcube|mychart|patient-?portal|(online|internet|e)-?banking)(\/|\.php|$)/i;

const LOCAL_NAME =
  /^[^.]+$|\.(localhost|local|localdomain|internal|intranet|lan|home|corp|private|home\.arpa|ts\.net|fritz\.box)$|^fritz\.box$|(^|\.)(intranet|internal|corp)\.[^.]+\./;
const LOCAL_IPV4 =
  /^(0|10|127|169\.254|192\.168|172\.(1[6-9]|2\d|3[01])|100\.(6[4-9]|[7-9]\d|1[01]\d|12[0-7]))(\.\d+)+$/;
const LOCAL_IPV6 = /^\[(::1?\]|::ffff:|f[cd][\da-f]{2}:|fe[89ab][\da-f]:)/;

/** The level that keeps less. */
export const lowerOf = (a: Level, b: Level): Level =>
  LEVELS.indexOf(a) > LEVELS.indexOf(b) ? a : b;

export const keepsLess = (level: Level, than: Level): boolean => lowerOf(level, than) !== than;

/** This computer, or a host of a home or company network. */
export const isLocal = (url: string): boolean => isLocalSite(siteOf(url));

/** Mail, chat, a bank, a health portal or the like, by the site list or by the look of it. */
export function isPrivate(url: string, sites: SiteList): boolean {
  return privateHost(siteOf(url), sites) !== undefined || hasPrivatePath(url);
}

export function levelFor(page: LevelledPage, settings: LevelSettings, sites: SiteList): Level {
  return decideLevel(page, settings, sites).level;
}

/**
 * The user's choice for the nearest host decides. But it opens up only what they were looking at:
 * "text" for google.com leaves mail.google.com private, as it does messages and sign-in pages.
 */
export function decideLevel(
  { url, passwordField }: LevelledPage,
  settings: LevelSettings,
  sites: SiteList,
): LevelDecision {
  const site = siteOf(url);
  const chosen = chosenFor(site, settings.siteLevels);
  if (!chosen && settings.onlyListedSites) return { level: 'never', reason: 'unlisted' };

  const usual: LevelDecision = chosen
    ? { level: chosen.level, reason: 'chosen' }
    : isLocalSite(site)
      ? { level: 'title', reason: 'local' }
      : { level: 'text', reason: 'default' };
  const guarded = settings.keepPrivateTitles ? 'title' : 'site';
  if (!keepsLess(guarded, usual.level)) return usual;

  const host = privateHost(site, sites);
  if (host !== undefined && host.length > (chosen?.site.length ?? -1)) {
    return { level: guarded, reason: 'private' };
  }
  if (host === undefined && hasPrivatePath(url)) return { level: guarded, reason: 'messages' };
  return passwordField ? { level: guarded, reason: 'password' } : usual;
}

type Choices = Settings['siteLevels'];

// A pasted list can be long, and an import asks once for each of its rows.
const indexed = new WeakMap<Choices, Map<string, Choices[number]>>();

/** The user's choice for a site, or for the nearest host above it. */
export function chosenFor(site: string, choices: Choices): Choices[number] | undefined {
  if (choices.length === 0) return undefined;
  const bySite = indexed.get(choices) ?? new Map(choices.map((choice) => [choice.site, choice]));
  indexed.set(choices, bySite);
  return bySite.get(lineage(site).find((host) => bySite.has(host)) ?? '');
}

/** The host, this one or one above it, that makes a site private. */
function privateHost(site: string, sites: SiteList): string | undefined {
  const known = knownSite(sites, site);
  if (known?.private) return known.host;
  // The list has spoken for its own host, but not for the names below it.
  return lineage(site).find(
    (host) => host.length > (known?.host.length ?? 0) && looksPrivate(host),
  );
}

function looksPrivate(host: string): boolean {
  const [name = '', ...above] = host.split('.');
  if (above.length === 0) return false;
  const isSubdomain = above.length > 1 || isLocalSite(host);
  return PRIVATE_NAME.test(name) || (isSubdomain && PRIVATE_SUBDOMAIN.test(name));
}

function hasPrivatePath(url: string): boolean {
  const { pathname = '', hash = '' } = URL.parse(url) ?? {};
  return PRIVATE_PATH.test(pathname) || PRIVATE_PATH.test(hash.replace(/^#!?/, ''));
}

function isLocalSite(site: string): boolean {
  if (site.startsWith('[')) return LOCAL_IPV6.test(site);
  return LOCAL_NAME.test(site) || LOCAL_IPV4.test(site);
}
