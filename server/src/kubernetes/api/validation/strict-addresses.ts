// Addresses in the fields that take nothing ambiguous. From 1.36 the older fields are strict too, but not canonical.
// Follows staging/src/k8s.io/apimachinery/pkg/util/validation/ip.go: parseIP, parseCIDR, IsValidIP, IsValidCIDR.
// Follows pkg/apis/core/validation/validation.go: IsValidIPForLegacyField, IsValidCIDRForLegacyField.
import ipaddr from 'ipaddr.js';
import { legacyCidr, legacyIp, parseLegacyCidr, parseLegacyIp } from './addresses';
import { withMending, type Format } from './formats';

const hasLeadingZeros = (text: string): boolean => /(^|:)0\d+\.|[./]0\d/.test(text);
const isMapped = (ip: string): boolean => ip.includes(':') && parseLegacyIp(ip)?.kind() === 'ipv4';
const printed = (address: ipaddr.IPv4 | ipaddr.IPv6): string =>
  address instanceof ipaddr.IPv6 ? address.toRFC5952String() : address.toString();

/** The network that a CIDR lies in, as Go prints it. */
function networkOf(text: string): string | undefined {
  const cidr = parseLegacyCidr(text);
  if (!cidr) return undefined;
  const family = cidr.address.kind() === 'ipv4' ? ipaddr.IPv4 : ipaddr.IPv6;
  return `${printed(family.networkAddressFromCIDR(`${printed(cidr.address)}/${cidr.bits}`))}/${cidr.bits}`;
}

const asNetwork = (text: string): string[] => [networkOf(text) ?? text];
const mustBe = (text: string, canonical?: string): string | undefined =>
  text === canonical ? undefined : `must be in canonical form ("${canonical}")`;

export const strictIp: Format = (text) => {
  if (!parseLegacyIp(text)) return legacyIp(text);
  if (hasLeadingZeros(text)) return 'must not have leading 0s';
  return isMapped(text) ? 'must not be an IPv4-mapped IPv6 address' : undefined;
};

export const strictCidr = withMending((text) => {
  const cidr = parseLegacyCidr(text);
  if (!cidr) return legacyCidr(text);
  if (hasLeadingZeros(text)) return 'must not have leading 0s in IP or prefix length';
  if (isMapped(text.split('/')[0]!)) return 'must not have an IPv4-mapped IPv6 address';
  const isNetwork = networkOf(text) === `${printed(cidr.address)}/${cidr.bits}`;
  return isNetwork ? undefined : 'must not have bits set beyond the prefix length';
}, asNetwork);

export const canonicalIp: Format = (text) => strictIp(text) ?? mustBe(text, printed(parseLegacyIp(text)!));

export const canonicalCidr = withMending((text) => strictCidr(text) ?? mustBe(text, networkOf(text)), asNetwork);

/** What the older fields take in a version. */
export const ipFor = ({ version }: { version: number }): Format => (version >= 36 ? strictIp : legacyIp);
export const cidrFor = ({ version }: { version: number }): Format => (version >= 36 ? strictCidr : legacyCidr);
