// Follows pkg/apis/core/validation/validation.go: ValidateEndpointIP.
import ipaddr from 'ipaddr.js';
import { legacyIp, parseLegacyIp } from '../addresses';
import type { Format } from '../formats';

const LOOPBACK = 'may not be in the loopback range (127.0.0.0/8, ::1/128)';
const LINK_LOCAL = 'may not be in the link-local range (169.254.0.0/16, fe80::/10)';
const MULTICAST = 'may not be in the link-local multicast range (224.0.0.0/24, ff02::/10)';

/** An address to which traffic can be sent from another machine. */
export const endpointIp: Format = (text) => {
  const address = parseLegacyIp(text);
  if (!address) return legacyIp(text);
  const bytes = address.toByteArray();
  if (bytes.every((byte) => byte === 0)) return `may not be unspecified (${text})`;
  if (address.range() === 'loopback') return LOOPBACK;
  if (address.range() === 'linkLocal') return LINK_LOCAL;
  const isMulticast =
    address instanceof ipaddr.IPv4 ? bytes.join('.').startsWith('224.0.0.') : bytes[0] === 0xff && bytes[1]! % 16 === 2;
  return isMulticast ? MULTICAST : undefined;
};
