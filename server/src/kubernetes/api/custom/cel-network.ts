// Kubernetes' CEL functions for URLs and addresses, each of which is held as its text.
// Follows staging/src/k8s.io/apiserver/pkg/cel/library/urls.go: URLs.
// Follows staging/src/k8s.io/apiserver/pkg/cel/library/ip.go: IP.
// Follows staging/src/k8s.io/apiserver/pkg/cel/library/cidr.go: CIDR.
import ipaddr from 'ipaddr.js';
import { parseLegacyCidr, parseLegacyIp } from '../validation/addresses';
import { fail, giveUp, type Library } from './cel-library';
import { hasLeadingZeros, parseUri, type Uri } from './string-formats';

const uri = (text: string): Uri => parseUri(text.replace(/#.*/s, '')) ?? giveUp();

export const URLS: Library = {
  ':isURL(string)': (text: string) => parseUri(text) !== undefined,
  ':url(string)': (text: string) => (parseUri(text) ? text : fail('URL parse error during conversion from string')),
  'string.getScheme()': (text: string) => uri(text).scheme.toLowerCase(),
  'string.getHost()': (text: string) => uri(text).host,
  'string.getHostname()': (text: string) =>
    uri(text)
      .host.replace(/:\d*$/, '')
      .replace(/^\[|\]$/g, ''),
  'string.getPort()': (text: string) => /:(\d*)$/.exec(uri(text).host)?.[1] ?? '',
  'string.getEscapedPath()': (text: string) => uri(text).path.replace(/[ "<>\\^`{|}]|[^\0-~]+/g, encodeURIComponent),
  'string.getQuery()': (text: string) => {
    const query = new URLSearchParams(uri(text).query);
    return new Map([...query.keys()].map((key) => [key, query.getAll(key)]));
  },
};

type Address = NonNullable<ReturnType<typeof parseLegacyIp>>;

function strictIp(text: string): Address | undefined {
  const address = hasLeadingZeros(text) ? undefined : parseLegacyIp(text);
  return address?.kind() === 'ipv4' && text.includes(':') ? undefined : address;
}

const isCidr = (text: string): boolean =>
  /\/(0|[1-9]\d*)$/.test(text) && parseLegacyCidr(text) !== undefined && strictIp(text.split('/')[0]!) !== undefined;
const ip = (text: string): Address =>
  strictIp(text) ?? fail(`IP Address ${JSON.stringify(text)} parse error during conversion from string`);
const cidr = (text: string): { address: Address; bits: number } =>
  isCidr(text) ? parseLegacyCidr(text)! : fail('network address parse error during conversion from string');

function covers(range: string, address: Address): boolean {
  const { address: base, bits } = cidr(range);
  return (
    base.kind() === address.kind() && (address as Address & { match(a: Address, b: number): boolean }).match(base, bits)
  );
}

export const ADDRESSES: Library = {
  ':isIP(string)': (text: string) => strictIp(text) !== undefined,
  ':ip(string)': (text: string) => ip(text).toString(),
  ':ip.isCanonical(string)': (text: string) => ip(text).toString() === text,
  'string.family()': (text: string) => (ip(text).kind() === 'ipv4' ? 4n : 6n),
  'string.isUnspecified()': (text: string) =>
    ip(text)
      .toByteArray()
      .every((byte) => byte === 0),
  'string.isLoopback()': (text: string) => ip(text).range() === 'loopback',
  'string.isLinkLocalUnicast()': (text: string) => ip(text).range() === 'linkLocal',
  'string.isLinkLocalMulticast()': (text: string) => /^(224\.0\.0\.|ff.2:)/.test(text),
  'string.isGlobalUnicast()': (text: string) =>
    !/^(0\.0\.0\.0|::)$/.test(text) && !['loopback', 'linkLocal', 'multicast', 'broadcast'].includes(ip(text).range()),
  ':isCIDR(string)': isCidr,
  ':cidr(string)': (text: string) => `${cidr(text).address.toString()}/${cidr(text).bits}`,
  'string.ip()': (text: string) => cidr(text).address.toString(),
  'string.prefixLength()': (text: string) => BigInt(cidr(text).bits),
  'string.containsIP(string)': (range: string, text: string) => covers(range, ip(text)),
  'string.containsCIDR(string)': (range: string, inner: string) =>
    cidr(inner).bits >= cidr(range).bits && covers(range, cidr(inner).address),
  'string.masked()': (text: string) => {
    const { address, bits } = cidr(text);
    const kept = (index: number): number => Math.max(0, Math.min(8, bits - 8 * index));
    const bytes = address.toByteArray().map((byte, index) => byte & (0xff00 >> kept(index)));
    return `${ipaddr.fromByteArray(bytes).toString()}/${bits}`;
  },
};
