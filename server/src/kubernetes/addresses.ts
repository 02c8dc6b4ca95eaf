import ipaddr from 'ipaddr.js';

export type Address = ipaddr.IPv4 | ipaddr.IPv6;
export type Cidr = [Address, number];

/** Reads an IP as Kubernetes' lenient parser does: leading zeros are decimal; no zones, ports or short forms. */
export function parseIP(text: string): Address | undefined {
  if (text.length > 100 || !/^[0-9a-fA-F:.]+$/.test(text)) return undefined;
  if (!text.includes(':')) return parseIPv4(text);
  const tail = text.slice(text.lastIndexOf(':') + 1);
  const embedded = tail.includes('.') ? parseIPv4(tail)?.toIPv4MappedAddress().parts.slice(6) : [];
  if (!embedded) return undefined;
  const groups =
    embedded.length > 0 ? text.slice(0, -tail.length) + embedded.map((part) => part.toString(16)).join(':') : text;
  const trimmed = groups.replace(/(?<![0-9a-f])0+(?=[0-9a-f])/gi, '');
  // The library lets `::` stand for no groups at all; Go does not.
  const isOverfull = trimmed.includes('::') && trimmed.split(':').filter(Boolean).length > 7;
  return !isOverfull && !trimmed.includes('.') && ipaddr.IPv6.isValid(trimmed) ? ipaddr.IPv6.parse(trimmed) : undefined;
}

function parseIPv4(text: string): ipaddr.IPv4 | undefined {
  const octets = /^\d+\.\d+\.\d+\.\d+$/.test(text) ? text.split('.').map(Number) : [];
  return octets.length === 4 && octets.every((octet) => octet <= 255) ? new ipaddr.IPv4(octets) : undefined;
}

/** Host bits and leading zeros are allowed, as in kube-proxy. */
export function parseCidr(text: string): Cidr | undefined {
  const [, ip, prefix] = /^([^/]+)\/(\d+)$/.exec(text) ?? [];
  const address = ip === undefined ? undefined : parseIP(ip);
  return address && Number(prefix) <= (address.kind() === 'ipv4' ? 32 : 128) ? [address, Number(prefix)] : undefined;
}

export function cidrContains([network, prefix]: Cidr, address: Address): boolean {
  return network.kind() === address.kind() && address.match(network, prefix);
}

/** `global` is routable IPv6, which is normal for a node; `public` is always IPv4. */
export type AddressClass =
  'private' | 'public' | 'global' | 'documentation' | 'loopback' | 'link-local' | 'multicast' | 'unspecified';

/** Undefined stands for text that is no address. */
export const UNUSABLE_FOR_NODES: readonly (AddressClass | undefined)[] = [
  'loopback',
  'link-local',
  'multicast',
  'unspecified',
  undefined,
];

const RANGES = Object.entries({
  unspecified: ['0.0.0.0/32', '::/128'],
  loopback: ['127.0.0.0/8', '::1/128'],
  'link-local': ['169.254.0.0/16', 'fe80::/10'],
  multicast: ['224.0.0.0/4', 'ff00::/8'],
  documentation: ['192.0.2.0/24', '198.51.100.0/24', '203.0.113.0/24', '2001:db8::/32'],
  // Clouds also give nodes the shared, benchmarking and reserved ranges.
  private: [
    '10.0.0.0/8',
    '172.16.0.0/12',
    '192.168.0.0/16',
    'fc00::/7',
    '100.64.0.0/10',
    '198.18.0.0/15',
    '240.0.0.0/4',
  ],
}).flatMap(([name, cidrs]) => cidrs.map((cidr) => ({ name: name as AddressClass, cidr: ipaddr.parseCIDR(cidr) })));

export function classifyIP(text: string): AddressClass | undefined {
  const parsed = parseIP(text);
  if (!parsed) return undefined;
  const address = parsed instanceof ipaddr.IPv6 && parsed.isIPv4MappedAddress() ? parsed.toIPv4Address() : parsed;
  return (
    RANGES.find(({ cidr }) => cidrContains(cidr, address))?.name ?? (address.kind() === 'ipv4' ? 'public' : 'global')
  );
}
