import { isUnknown } from '../../data';
import { parseIP } from '../addresses';
import { isDnsSubdomain } from '../names';
import type { Version } from '../version';

export const MAX_NAMESERVERS = 3;
export const DNS_POLICIES = ['ClusterFirst', 'ClusterFirstWithHostNet', 'Default', 'None'];
export const LONGEST_SEARCH_ENTRY = 253;

/**
 * One text for all the ways to write a server's address. What libc reads otherwise than Go stays as it is: it takes
 * `010.0.0.1` for 8.0.0.1, and refuses a group of five digits.
 */
export function serverIdentity(server: string): string {
  const [address = '', ...zone] = server.split('%');
  const parsed = /[\da-f]{5}|(^|[.:])0\d+\.|\.0\d/i.test(address) ? undefined : parseIP(address);
  if (!parsed) return server;
  const plain = 'isIPv4MappedAddress' in parsed && parsed.isIPv4MappedAddress() ? parsed.toIPv4Address() : parsed;
  return [plain.toString(), ...zone].join('%');
}

export const isSameServer = (a: string, b: string): boolean => serverIdentity(a) === serverIdentity(b);

/** The positions at which a server is first listed, and those that repeat one. Placeholders may all differ. */
export function splitRepeats(servers: readonly string[]): { firsts: number[]; repeats: number[] } {
  const seen = new Set<string>();
  const [firsts, repeats]: [number[], number[]] = [[], []];
  for (const [index, server] of servers.entries()) {
    const identity = serverIdentity(server);
    (seen.has(identity) && !isUnknown(server) ? repeats : firsts).push(index);
    seen.add(identity);
  }
  return { firsts, repeats };
}

/** The positions, last first, that must go to leave only the kept ones. */
export function allBut(kept: readonly number[], servers: readonly unknown[]): number[] {
  return [...servers.keys()].filter((index) => !kept.includes(index)).reverse();
}

export function searchLimits(version: Version): { entries: number; characters: number; note: string } {
  return version >= 26
    ? { entries: 32, characters: 2048, note: '' }
    : { entries: 6, characters: 256, note: ' up to 1.25' };
}

export const RELAXED_SEARCH_SINCE = 33;

export function isValidSearch(entry: string, version: Version): boolean {
  const name = entry.replace(/\.$/, '');
  if (version < RELAXED_SEARCH_SINCE) return isDnsSubdomain(name);
  const isLabel = (label: string): boolean => /^_?[a-z0-9]([-_a-z0-9]*[a-z0-9])?$/.test(label);
  return entry === '.' || (name.length <= LONGEST_SEARCH_ENTRY && name.split('.').every(isLabel));
}

/** The search entries that the kubelet keeps. */
export function keptSearches(entries: readonly string[], version: Version): string[] {
  const limits = searchLimits(version);
  const kept = entries.slice(0, limits.entries).filter(({ length }) => length <= LONGEST_SEARCH_ENTRY);
  while (kept.join(' ').length > limits.characters) kept.pop();
  return kept;
}

export type DnsBase = 'cluster' | 'node' | 'none';

/** What a pod's dnsConfig is appended to. */
export function dnsBase(policy: string | undefined, hostNetwork: boolean): DnsBase {
  if (policy === 'None') return 'none';
  return policy === 'Default' || (hostNetwork && policy !== 'ClusterFirstWithHostNet') ? 'node' : 'cluster';
}

export function clusterSearches(namespace: string, domain: string): string[] {
  return domain ? [`${namespace}.svc.${domain}`, `svc.${domain}`, domain] : [];
}
