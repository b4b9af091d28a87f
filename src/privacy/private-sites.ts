// Which sites are private or local. The list is apart from the model's table of sites, so that
// training a model cannot change what is recorded. Edit site-list.json to correct it: it outranks
// marked-sites.json, which scripts/data/list-private-sites.ts writes.
import { fingerprint } from '../core/fingerprint';
import { hostAndParents, parseAddress, siteOf } from '../core/sites';
import marked from './marked-sites.json';
import { Sections } from './sections';
import list from './site-list.json';

const PRIVATE_HOSTS = new Set(list.private);
/** Exceptions: hosts that look private, or lie under a private one, and are not. */
const PUBLIC_HOSTS = new Set(list.public);

const MARKED_HASHES = new Set(marked.hostHashes);
const MARKED_SECTIONS = new Sections(marked.sections);
const MARKED_EXCEPTIONS = new Set(marked.exceptions);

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

/** This computer, or a host of a home or company network. */
export const isLocal = (url: string): boolean => isLocalSite(siteOf(url));

/** Mail, chat, a bank, a health portal, a work tool or the like, by the site list or by the look of it. */
export function isPrivate(url: string): boolean {
  return privateHost(siteOf(url)) !== undefined || hasPrivatePath(url);
}

/** The host, this one or one above it, that makes a site private. */
export function privateHost(site: string): string | undefined {
  const hosts = hostAndParents(site);
  const listed = hosts.find((host) => PRIVATE_HOSTS.has(host) || PUBLIC_HOSTS.has(host)) ?? '';
  if (PRIVATE_HOSTS.has(listed)) return listed;
  // A public entry covers its own host, but a subdomain of it can still look private.
  const below = hosts.filter((host) => host.length > listed.length);
  // A local host has a default of its own, whatever runs on it.
  return below.find(looksPrivate) ?? (isLocalSite(site) ? undefined : markedHost(below));
}

function markedHost(hosts: string[]): string | undefined {
  for (const host of hosts) {
    if (MARKED_EXCEPTIONS.has(host)) break;
    if (MARKED_HASHES.has(fingerprint(host) * 2 ** 53) || MARKED_SECTIONS.hasHost(host))
      return host;
  }
  return undefined;
}

/** The lists name this very host, and not only one above it or a pattern. */
export const isNamedPrivate = (host: string): boolean =>
  PRIVATE_HOSTS.has(host) || MARKED_HASHES.has(fingerprint(host) * 2 ** 53);

export function looksPrivate(host: string): boolean {
  const [name = '', ...above] = host.split('.');
  if (above.length === 0) return false;
  const isSubdomain = above.length > 1 || isLocalSite(host);
  return PRIVATE_NAME.test(name) || (isSubdomain && PRIVATE_SUBDOMAIN.test(name));
}

export function hasMessagesPath(url: string): boolean {
  const { pathname = '', hash = '' } = parseAddress(url) ?? {};
  return PRIVATE_PATH.test(pathname) || PRIVATE_PATH.test(hash.replace(/^#!?/, ''));
}

export function hasPrivatePath(url: string): boolean {
  if (hasMessagesPath(url)) return true;
  const site = siteOf(url);
  return MARKED_SECTIONS.hasPath(site, parseAddress(url)?.pathname ?? '') && !isLocalSite(site);
}

export function isLocalSite(site: string): boolean {
  if (site.startsWith('[')) return LOCAL_IPV6.test(site);
  return LOCAL_NAME.test(site) || LOCAL_IPV4.test(site);
}
