// The functions of Go's templates, Sprig and Argo CD that ApplicationSets commonly use.
import { posix } from 'node:path';
import { stringify } from 'yaml';
import { regexFault } from '../../../kubernetes/api/custom/regex';

/** A whole number of the template is a `bigint`, one of the parameters is a float, and a missing key is undefined. */
export type Data = undefined | null | boolean | number | bigint | string | Data[] | DataMap;
export type DataMap = { [key: string]: Data };

/** What a template writes cannot be told from here. */
export class Untold extends Error {}

/** Argo CD stops at a template. The message is Go's own. */
export class TemplateError extends Error {}

export const isDataMap = (data: Data): data is DataMap =>
  typeof data === 'object' && data !== null && !Array.isArray(data);

export const sortedEntries = (map: DataMap): [string, Data][] =>
  Object.entries(map).sort(([a], [b]) => (a < b ? -1 : 1));

export const isTrue = (data: Data): boolean =>
  typeof data === 'object' && data !== null ? Object.keys(data).length > 0 : Boolean(data);

/** As `%v` prints it. */
export function printed(data: Data): string {
  if (data === undefined || data === null) return '<nil>';
  if (Array.isArray(data)) return `[${data.map(printed).join(' ')}]`;
  if (isDataMap(data))
    return `map[${sortedEntries(data)
      .map(([key, each]) => `${key}:${printed(each)}`)
      .join(' ')}]`;
  const hasExponent = typeof data === 'number' && data !== 0 && (Math.abs(data) >= 1e6 || Math.abs(data) < 1e-4);
  return hasExponent ? data.toExponential().replace(/e(.)(\d)$/, 'e$10$2') : String(data);
}

/** Follows Argo CD's SanitizeName. */
export const normalized = (name: string): string =>
  name
    .toLowerCase()
    .replace(/[^-a-z0-9.]/g, '-')
    .slice(0, 253)
    .replace(/^[-.]+|[-.]+$/g, '');

export function untold(): never {
  throw new Untold();
}

function text(data: Data): string {
  if (typeof data === 'string') return data;
  throw new TemplateError(
    data === undefined ? 'invalid value; expected string' : 'wrong type for value; expected string',
  );
}

const WIDEST = 1000n;
const whole = (data: Data): number => (typeof data === 'bigint' && data <= WIDEST ? Number(data) : untold());
const items = (data: Data): Data[] => (Array.isArray(data) ? data : untold());
const map = (data: Data): DataMap => (isDataMap(data) ? data : untold());
export const entryOf = (owner: DataMap, key: string): Data => (Object.hasOwn(owner, key) ? owner[key] : undefined);

function equals(a: Data, b: Data): boolean {
  if (a === undefined || a === null || b === undefined || b === null) return (a ?? null) === (b ?? null);
  if (typeof a === 'object' || typeof b === 'object') return untold();
  if (typeof a !== typeof b) throw new TemplateError('incompatible types for comparison');
  return a === b;
}

const json = (data: Data): string =>
  JSON.stringify(data ?? null, (_, each: Data) =>
    typeof each === 'bigint' ? Number(each) : isDataMap(each) ? Object.fromEntries(sortedEntries(each)) : each,
  );

function indent(width: Data, body: Data): string {
  const margin = ' '.repeat(Math.max(0, whole(width)));
  return margin + text(body).replaceAll('\n', `\n${margin}`);
}

function printf(format: Data, ...args: Data[]): string {
  const result = text(format).replace(/%(.?)/g, (_, verb: string) => {
    if (verb === '%') return '%';
    const fits = verb === 'v' || typeof args[0] === { s: 'string', d: 'bigint' }[verb];
    return fits && args.length > 0 ? printed(args.shift()) : untold();
  });
  return args.length > 0 ? untold() : result;
}

const index = (owner: Data, ...keys: Data[]): Data =>
  keys.reduce(
    (part, key) => (isDataMap(part) ? entryOf(part, text(key)) : (items(part)[whole(key)] ?? untold())),
    owner,
  );

function dig(...args: Data[]): Data {
  let part: Data = map(args.at(-1));
  for (const key of args.slice(0, -2)) if ((part = entryOf(map(part), text(key))) === undefined) return args.at(-2);
  return part;
}

const quoting =
  (quote: (each: string) => string) =>
  (...args: Data[]): string =>
    args.flatMap((each) => (each === undefined || each === null ? [] : quote(printed(each)))).join(' ');

const ofTexts =
  (compute: (...texts: string[]) => Data) =>
  (...args: Data[]): Data =>
    args.length === compute.length ? compute(...args.map(text)) : untold();

/** The signs that Go and JavaScript read alike, with no repeated group, so that a search of a short text ends soon. */
const SIMPLE_PATTERN = /^(?:[\w^$.|*+?/:@ [\]-]|\((?!\?)|\)(?![*+?])|\\[dw./-])+$/;
const [MOST_REPEATS, LONGEST_SEARCHED] = [3, 100];

function regex(pattern: string, searched: string): RegExp {
  const isSimple =
    SIMPLE_PATTERN.test(pattern) && !/\[:|\[\^?\]/.test(pattern) && !regexFault(pattern) && !/[$^][*+?]/.test(pattern);
  const isQuick = pattern.split(/[*+?|]/).length <= MOST_REPEATS + 1 && searched.length <= LONGEST_SEARCHED;
  return isSimple && isQuick && /^[ -~]*$/.test(searched) ? new RegExp(pattern, 'g') : untold();
}

/** @param isLiteral `$1` in the replacement is no group. */
function replaceMatches(pattern: string, all: string, meant: string, isLiteral: boolean): string {
  const matches = [...all.matchAll(regex(pattern, all))];
  // Go skips an empty match that follows another match.
  if (matches.some(([found]) => found === '') || (!isLiteral && /\$(?!\d+\b|\{\d+\})/.test(meant))) untold();
  return matches.reduceRight((text, match) => {
    const filled = isLiteral
      ? meant
      : meant.replace(/\$(?:(\d+)|\{(\d+)\})/g, (_, a, b) => match[Number(a ?? b)] ?? '');
    return text.slice(0, match.index) + filled + text.slice(match.index + match[0].length);
  }, all);
}

export const FUNCTIONS: Record<string, (...args: Data[]) => Data> = {
  not: (data) => !isTrue(data),
  empty: (data) => !isTrue(data),
  eq: (first, ...others) => others.some((other) => equals(first, other)),
  ne: (a, b) => !equals(a, b),
  default: (fallback, given) => (isTrue(given) ? given : fallback),
  coalesce: (...args) => args.find(isTrue) ?? null,
  ternary: (yes, no, test) => (typeof test !== 'boolean' ? untold() : test ? yes : no),
  len: (data) =>
    BigInt(
      typeof data === 'string' ? Buffer.byteLength(data) : Object.keys(Array.isArray(data) ? data : map(data)).length,
    ),
  index,
  dig,
  get: (owner, key) => entryOf(map(owner), text(key)) ?? '',
  hasKey: (owner, key) => Object.hasOwn(map(owner), text(key)),
  list: (...args) => args,
  has: (item, list) => (typeof item === 'object' ? untold() : items(list).includes(item)),
  first: (list) => items(list)[0],
  last: (list) => items(list).at(-1),
  join: (glue, list) => items(list).map(printed).join(text(glue)),
  splitList: ofTexts((glue, all) => all.split(glue)),
  lower: ofTexts((all) => all.toLowerCase()),
  upper: ofTexts((all) => all.toUpperCase()),
  trim: ofTexts((all) => all.trim()),
  trimPrefix: ofTexts((part, all) => (all.startsWith(part) ? all.slice(part.length) : all)),
  trimSuffix: ofTexts((part, all) => (all.endsWith(part) ? all.slice(0, all.length - part.length) : all)),
  hasPrefix: ofTexts((part, all) => all.startsWith(part)),
  hasSuffix: ofTexts((part, all) => all.endsWith(part)),
  contains: ofTexts((part, all) => all.includes(part)),
  replace: ofTexts((old, meant, all) => (old ? all.replaceAll(old, () => meant) : untold())),
  regexMatch: ofTexts((pattern, all) => regex(pattern, all).test(all)),
  regexReplaceAll: ofTexts((pattern, all, meant) => replaceMatches(pattern, all, meant, false)),
  regexReplaceAllLiteral: ofTexts((pattern, all, meant) => replaceMatches(pattern, all, meant, true)),
  base: ofTexts((path) => posix.basename(path) || untold()),
  dir: ofTexts((path) => (path.endsWith('/') ? untold() : posix.dirname(path))),
  normalize: ofTexts(normalized),
  trunc: (length, all) => (whole(length) < 0 ? text(all).slice(whole(length)) : text(all).slice(0, whole(length))),
  quote: quoting((each) => JSON.stringify(each)),
  squote: quoting((each) => `'${each}'`),
  toString: printed,
  int: (data) => (/^(0|-?[1-9]\d*)$/.test(String(data)) ? BigInt(String(data)) : untold()),
  printf,
  print: (...args) => (args.every((each) => typeof each === 'string') ? args.join('') : untold()),
  indent,
  nindent: (width, body) => `\n${indent(width, body)}`,
  toJson: (data) => json(data).replace(/[<>&]/g, (sign) => `\\u00${sign.charCodeAt(0).toString(16)}`),
  toYaml: (data) => stringify(JSON.parse(json(data)), { version: '1.1', indentSeq: false }).replace(/\n$/, ''),
};
