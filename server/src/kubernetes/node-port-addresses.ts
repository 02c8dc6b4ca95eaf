import ipaddr from 'ipaddr.js';
import { parseCidr, parseIP } from './addresses';
import type { Version } from './version';

export const PRIMARY_SINCE = 31;
export const FREE_KEYWORDS_SINCE = 37;

export function keywordsOf(version: Version): string[] {
  return version >= FREE_KEYWORDS_SINCE ? ['primary', 'localhost', 'all'] : version >= PRIMARY_SINCE ? ['primary'] : [];
}

export interface Repair {
  entries: string[];
  /** What was done, for the title of a fix. */
  steps: string[];
  /** No guess went into it. */
  isCertain: boolean;
}

/** The valid entries that a text was meant to be, if that can be told. */
export function repairCidrs(text: string, keywords: readonly string[]): Repair | undefined {
  const parts = text
    .replace(/^\s*\[(.*\/.*)\]\s*$/, '$1')
    .split(/[,\s]+/)
    .filter(Boolean);
  const steps = new Set(parts.length > 1 ? ['split on commas'] : []);
  const entries: string[] = [];
  let isCertain = true;
  for (const part of parts) {
    const [host = '', mask] = part.replace(/[[\]]|%[\w.-]+/g, '').split('/');
    const address = parseIP(host);
    const prefix =
      mask?.includes('.') && ipaddr.IPv4.isValidFourPartDecimal(mask)
        ? ipaddr.IPv4.parse(mask).prefixLengthFromSubnetMask()
        : null;
    let entry = keywords.includes(part.toLowerCase()) ? part.toLowerCase() : `${host}/${prefix ?? mask}`;
    if (address && mask === undefined) {
      entry = `${host}/${address.kind() === 'ipv4' ? 32 : 128}`;
      steps.add(`add ${entry.slice(host.length)}`);
      // One address suits one node, and a whole network may have been meant.
      isCertain = false;
    }
    if (prefix !== null) steps.add('turn the mask into a prefix');
    if (!keywords.includes(entry) && !parseCidr(entry)) return undefined;
    entries.push(entry);
  }
  return { entries, steps: [...steps], isCertain };
}
