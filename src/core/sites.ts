import { isCategoryId, type CategoryId } from './taxonomy';

export interface KnownSite {
  host: string;
  category: CategoryId;
  /** Its pages span many subjects. */
  mixed: boolean;
}

export type SiteList = ReadonlyMap<string, KnownSite>;

/** Reads models/sites.tsv. */
export function parseSites(tsv: string): SiteList {
  const sites = new Map<string, KnownSite>();
  for (const line of tsv.trim().split(/\r?\n/).slice(1)) {
    const [host = '', category = '', mixed] = line.split('\t');
    if (!isCategoryId(category)) throw new Error(`The site list has a bad row: ${line}`);
    sites.set(host, { host, category, mixed: mixed === '1' });
  }
  return sites;
}

let last: { address: string; url: URL | null } = { address: '', url: null };

/** `URL.parse`, for the checks that look at one address in turn. They share the result, so none may change it. */
export function parseAddress(address: string): Readonly<URL> | null {
  if (address !== last.address) last = { address, url: URL.parse(address) };
  return last.url;
}

/** The host of an address without `www.`, or '' for a malformed address. */
export function siteOf(url: string): string {
  return siteOfHost(parseAddress(url)?.hostname ?? '');
}

export const siteOfHost = (host: string): string => host.replace(/^www\.|\.$/g, '');

/** A site and every host above it, nearest first: `a.b.org`, `b.org`, `org`. */
export function hostAndParents(site: string): string[] {
  const hosts = [site];
  for (let dot = site.indexOf('.'); dot >= 0; dot = site.indexOf('.', dot + 1)) {
    hosts.push(site.slice(dot + 1));
  }
  return hosts;
}

/** A subdomain inherits from the nearest listed host. */
export function knownSite(sites: SiteList, site: string): KnownSite | undefined {
  return sites.get(hostAndParents(site).find((host) => sites.has(host)) ?? '');
}

export const originOf = (url: string): string => `${new URL(url).origin}/`;
