// Addresses as the server reads them. Its older fields take leading zeros, which Go's own parser refuses.
// Follows staging/src/k8s.io/apimachinery/pkg/util/validation/ip.go: IsValidIPForLegacyField,
//   IsValidCIDRForLegacyField.
import ipaddr from 'ipaddr.js';
import type { Format } from './formats';

type Address = ipaddr.IPv4 | ipaddr.IPv6;

const DOTTED = /(?<=^|:)\d+\.\d+\.\d+\.\d+$/;

/** An IPv4 address written inside an IPv6 one comes back as IPv4. */
export function parseLegacyIp(text: string): Address | undefined {
  if (!/^[\da-fA-F:.]+$/.test(text) || (text.includes('.') ? !DOTTED.test(text) : !text.includes(':')))
    return undefined;
  const decimal = text.replace(DOTTED, (dotted) => dotted.split('.').map(Number).join('.'));
  return ipaddr.isValid(decimal) ? ipaddr.process(decimal) : undefined;
}

export function parseLegacyCidr(text: string): { address: Address; bits: number } | undefined {
  const [, ip = '', length] = /^(.*)\/(\d+)$/.exec(text) ?? [];
  const address = parseLegacyIp(ip);
  if (!address || Number(length) > (ip.includes(':') ? 128 : 32)) return undefined;
  const isMapped = ip.includes(':') && address.kind() === 'ipv4';
  return { address, bits: isMapped ? Math.max(0, Number(length) - 96) : Number(length) };
}

export const legacyIp: Format = (text) =>
  parseLegacyIp(text) ? undefined : 'must be a valid IP address, (e.g. 10.9.8.7 or 2001:db8::ffff)';

export const legacyCidr: Format = (text) =>
  parseLegacyCidr(text) ? undefined : 'must be a valid CIDR value, (e.g. 10.9.8.0/24 or 2001:db8::/64)';
