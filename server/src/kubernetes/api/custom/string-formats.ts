// The values of `format` that the server checks. It ignores any other.
// Follows staging/src/k8s.io/apiextensions-apiserver/pkg/apiserver/validation/formats.go:
//   StripUnsupportedFormatsPostProcess.
// Follows vendor/k8s.io/kube-openapi/pkg/validation/strfmt/default.go: IsHostname, IsUUID, IsEmail, isIPv4, isCIDR.
import type { Version } from '../../version';
import { parseLegacyCidr, parseLegacyIp } from '../validation/addresses';
import { dnsLabel, dnsSubdomain } from '../validation/formats';

type Test = (text: string) => boolean;

const matching =
  (pattern: RegExp): Test =>
  (text) =>
    pattern.test(text);

const uuid = (version = '[\\da-f]', variant = '[\\da-f]'): Test =>
  matching(new RegExp(`^[\\da-f]{8}-?[\\da-f]{4}-?${version}[\\da-f]{3}-?${variant}[\\da-f]{3}-?[\\da-f]{12}$`, 'i'));

export const hasLeadingZeros: Test = (address) => /(^|[.:])0\d+\.|\.0\d/.test(address);

function isDate(text: string): boolean {
  const time = /^\d{4}-\d\d-\d\d$/.test(text) ? Date.parse(text) : NaN;
  return !Number.isNaN(time) && new Date(time).toISOString().startsWith(text);
}

function isDateTime(text: string): boolean {
  const [date = '', time = ''] = text.toLowerCase().split('t');
  return isDate(date) && /^([01]\d|2[0-3]):[0-5]\d:[0-5]\d(.\d+)?(z|[+-]\d\d:\d\d)$/.test(time);
}

export const isGoDuration = matching(/^[-+]?(0|((\d+(\.\d*)?|\.\d+)(ns|[uµμm]s|[smh]))+)$/);
const COUNT_AND_UNIT = /\d\s*((ns|us|µs|ms|hr|wk|[smhdw])(?![a-zµ])|nano|micro|milli|sec|min|hour|day|week)/i;

function isHostname(text: string): boolean {
  const labels = text.split('.');
  if (Buffer.byteLength(text) > 255 || labels.some((label) => Buffer.byteLength(label) > 63)) return false;
  if (labels.length === 1) return /^[\d\p{S}\p{L}]-?[\d\p{S}\p{L}]*$/u.test(text);
  return /^\p{L}{2,}$/u.test(labels.pop()!) && labels.every(matching(/^(?!-)[-\d\p{S}\p{L}]+(?<!-)$/u));
}

export interface Uri {
  scheme: string;
  host: string;
  path: string;
  query: string;
}

/** An absolute URL or an absolute path, as Go reads the target of a request. */
export function parseUri(text: string): Uri | undefined {
  const [, scheme = '', rest = '', query = ''] = /^(?:([a-z][a-z\d+.-]*):)?([^?]*)\??(.*)$/is.exec(text)!;
  // eslint-disable-next-line no-control-regex
  if (/[\0-\x1f\x7f]/.test(text)) return undefined;
  if (!rest.startsWith('/')) return scheme || text === '*' ? { scheme, host: '', path: '', query } : undefined;
  const [, authority = '', path = rest] = (scheme && /^\/\/([^/]*)(.*)$/s.exec(rest)) || [];
  const host = authority.slice(authority.lastIndexOf('@') + 1);
  const hasBadPort = host.startsWith('[') ? !/\](:\d*)?$/.test(host) : host.includes(':') && !/:\d*$/.test(host);
  if (hasBadPort || /[ #\\^`{|}]/.test(authority) || /%(?![\da-f]{2})/i.test(rest)) return undefined;
  return { scheme, host, path, query };
}

/** Whether the digits, each times its weight, add up to a multiple of `modulus`. */
function checksOut(digits: string, modulus: number, weigh: (digit: number, index: number) => number): boolean {
  return [...digits].reduce((sum, digit, index) => sum + weigh(digit === 'X' ? 10 : +digit, index), 0) % modulus === 0;
}

function isIsbn10(text: string): boolean {
  const digits = text.replace(/[\s-]/g, '');
  return /^\d{9}[\dX]$/.test(digits) && checksOut(digits, 11, (digit, index) => digit * (index + 1));
}

function isIsbn13(text: string): boolean {
  const digits = text.replace(/[\s-]/g, '');
  return /^\d{13}$/.test(digits) && checksOut(digits, 10, (digit, index) => digit * (index % 2 ? 3 : 1));
}

function isCardNumber(text: string): boolean {
  const digits = [...text.replace(/\D/g, '')].reverse().join('');
  const luhn = (digit: number, index: number): number => (index % 2 ? 2 * digit - (digit > 4 ? 9 : 0) : digit);
  return /^\d{13,16}$/.test(digits) && checksOut(digits, 10, luhn);
}

const COLOUR = String.raw`\s*(1?\d?\d|2[0-4]\d|25[0-5])\s*`;

const FORMATS: Record<string, Test> = {
  bsonobjectid: matching(/^[\da-f]{24}$/i),
  byte: (text) => text.length % 4 === 0 && /^[A-Za-z\d+/]+={0,2}$/.test(text),
  cidr: (text) => parseLegacyCidr(text) !== undefined,
  creditcard: isCardNumber,
  date: isDate,
  datetime: isDateTime,
  duration: (text) => isGoDuration(text) || COUNT_AND_UNIT.test(text),
  // Names, quotes and comments may stand around an address, and are not judged.
  email: (text) => (/["(<:]/.test(text) ? text.includes('@') : /^\s*[^\s@,;]+@\s*[^\s@,;]+\s*$/.test(text)),
  hexcolor: matching(/^#?([\da-f]{3}){1,2}$/i),
  hostname: isHostname,
  ipv4: (text) => text.includes('.') && parseLegacyIp(text) !== undefined,
  ipv6: (text) => text.includes(':') && parseLegacyIp(text) !== undefined,
  isbn: (text) => isIsbn10(text) || isIsbn13(text),
  isbn10: isIsbn10,
  isbn13: isIsbn13,
  mac: (text) =>
    /^([\da-f]{2}([:-])[\da-f]{2}(\2[\da-f]{2})+|[\da-f]{4}(\.[\da-f]{4})+)$/i.test(text) &&
    [12, 16, 40].includes(text.replace(/[:.-]/g, '').length),
  rgbcolor: matching(new RegExp(`^rgb\\(${COLOUR},${COLOUR},${COLOUR}\\)$`)),
  ssn: matching(/^\d{3}[- ]\d\d[- ]\d{4}$/),
  uri: (text) => parseUri(text) !== undefined,
  uuid: uuid(),
  uuid3: uuid('3'),
  uuid4: uuid('4', '[89ab]'),
  uuid5: uuid('5', '[89ab]'),
};

const NAME_FORMATS_SINCE = 34;

export function formatTest(format: string, version: Version): Test | undefined {
  const name = format.replaceAll('-', '');
  const nameFormat = name === 'k8sshortname' ? dnsLabel : name === 'k8slongname' ? dnsSubdomain : undefined;
  if (nameFormat) return version >= NAME_FORMATS_SINCE ? (text) => nameFormat(text) === undefined : undefined;
  return Object.hasOwn(FORMATS, name) ? FORMATS[name] : undefined;
}
