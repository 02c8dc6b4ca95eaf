import ipaddr from 'ipaddr.js';
import { parseCidr, parseIP } from '../addresses';
import type { Version } from '../version';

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

export const SPLIT = 'split on commas';

const SPACED_MASK = /(?<=\d)(?: (?:net)?mask)?[ ,](?=255\.)/g;

/**
 * The valid entries that a text was meant to be, if that can be told.
 * @param respell Gives the keyword that a mistyped word was meant to be.
 */
export function repairCidrs(
  text: string,
  keywords: readonly string[] = [],
  respell?: (word: string) => string | undefined,
): Repair | undefined {
  const parts = text
    // What is left of the default that kubeadm writes.
    .replace(/^null\s*(?=[[\d])/, '')
    .replace(/\\|／/g, '/')
    .replace(/[;；，、]/g, ',')
    .replace(/\s+/g, ' ')
    .replace(/ ?\/ ?/g, '/')
    .replace(/, /g, ',')
    .replace(SPACED_MASK, '/')
    .split(/[, ]/)
    // The brackets and quotes of a list inside a string, or the brackets of an IPv6 address.
    .map((part) => part.replace(/^[[({]?["']?\[?|["']?[\])}]*$|\](?=\/)/g, ''))
    .filter(Boolean);
  const repairs = parts.map((part) => {
    const exact = keywords.find((keyword) => keyword === part.toLowerCase());
    const keyword = exact ?? respell?.(part);
    return keyword ? { entries: [keyword], steps: [], isCertain: exact !== undefined } : repairCidr(part);
  });
  if (!repairs.every((repair) => repair !== undefined)) return undefined;
  return {
    entries: repairs.flatMap(({ entries }) => entries),
    steps: [...new Set([...(parts.length > 1 ? [SPLIT] : []), ...repairs.flatMap(({ steps }) => steps)])],
    isCertain: repairs.every(({ isCertain }) => isCertain),
  };
}

/** The prefix that an address with none most likely has. One that ends in zeros names a network, and a mask names nothing. */
function likelyPrefix(host: string): number | undefined {
  if (host.includes(':')) return host === '::' ? 0 : host.endsWith('::') ? 64 : 128;
  if (host === '0.0.0.0') return 0;
  return /^(0|255)\./.test(host) ? undefined : 32 - 4 * /(\.0)*$/.exec(host)![0].length;
}

function repairCidr(written: string): Repair | undefined {
  // The range cannot be kept to the interface that a zone names.
  const text = written.replace(/%[\w.-]+/, '');
  const [host = '', mask, ...more] = text.split('/');
  const address = parseIP(host);
  if (!address || more.length > 0) return undefined;
  if (mask === undefined) {
    const prefix = likelyPrefix(host);
    // One address suits one node, and the size of a network cannot be told.
    return prefix === undefined
      ? undefined
      : { entries: [`${host}/${prefix}`], steps: [`add /${prefix}`], isCertain: false };
  }
  const isDotted = address.kind() === 'ipv4' && ipaddr.IPv4.isValidFourPartDecimal(mask);
  const entry = isDotted ? `${host}/${ipaddr.IPv4.parse(mask).prefixLengthFromSubnetMask()}` : text;
  const steps = isDotted ? ['turn the mask into a prefix'] : [];
  return parseCidr(entry) && { entries: [entry], steps, isCertain: text === written };
}
