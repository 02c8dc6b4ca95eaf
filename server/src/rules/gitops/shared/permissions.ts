// What an AppProject allows, as Argo CD decides it. What cannot be told counts as allowed.
import { at, hasUnknown, isUnknown, listAt, stringAt, type Value } from '../../../data';

export interface Destination {
  server: string;
  name: string;
  namespace: string;
}

export interface Resource {
  group: string;
  kind: string;
  name: string;
}

const textIn = (entry: Value, key: string): string => stringAt(entry, key) ?? '';
const isDenial = (pattern: string): boolean => pattern.startsWith('!');

/** Undefined if it cannot be told. `wildcard` is what one `*` stands for. */
function matches(pattern: string, text: string, wildcard = '.*'): boolean | undefined {
  if (pattern === '*') return true;
  if (isUnknown(pattern) || isUnknown(text) || /[[{\\]/.test(pattern)) return undefined;
  const globs: Record<string, string> = { '**': '.*', '*': wildcard, '?': '.' };
  const source = pattern.replace(/^!/, '').replace(/\*\*|\W/g, (sign) => globs[sign] ?? `\\${sign}`);
  return new RegExp(`^${source}$`).test(text) !== isDenial(pattern);
}

export function allowsDestination(spec: Value | undefined, { server, name, namespace }: Destination): boolean {
  const entries = listAt(spec, 'destinations');
  // A cluster has an address and a name, and the Application gives only one of them.
  const mayMatch = (pattern: string, text: string): boolean =>
    pattern !== '' && (text === '' || matches(pattern, text) !== false);
  const allows = (entry: Value): boolean =>
    (mayMatch(textIn(entry, 'server'), server) || mayMatch(textIn(entry, 'name'), name)) &&
    matches(textIn(entry, 'namespace'), namespace) !== false;
  const denies = (entry: Value): boolean =>
    isDenial(textIn(entry, 'namespace')) &&
    matches(textIn(entry, 'namespace'), namespace) === false &&
    (server !== '' || textIn(entry, 'server') === '*') &&
    matches(textIn(entry, 'server'), server) === true;
  return isUnknown(at(spec, 'destinations')) || (entries.some(allows) && !entries.some(denies));
}

const normalised = (url: string): string =>
  url
    .trim()
    .toLowerCase()
    .replace(/^(!?[^/@]+@[^/:]+):/, '$1/')
    .replace(/^(!?)ssh:\/\/|\.git$/g, '$1');

export function allowsRepository(spec: Value | undefined, url: string): boolean {
  if (hasUnknown([at(spec, 'sourceRepos') ?? null, url])) return true;
  const patterns = listAt(spec, 'sourceRepos').map((pattern) => normalised(String(pattern)));
  const fails = (pattern: string): boolean => matches(pattern, normalised(url), '[^/]*') === false;
  return !patterns.every(fails) && !patterns.filter(isDenial).some(fails);
}

/** The list of the project that keeps a resource out. */
export function listAgainst(spec: Value | undefined, resource: Resource, isNamespaced: boolean): string | undefined {
  const scope = isNamespaced ? 'namespace' : 'cluster';
  const [allowed, denied] = [`${scope}ResourceWhitelist`, `${scope}ResourceBlacklist`];
  const verdicts = (entry: Value): (boolean | undefined)[] => [
    matches(textIn(entry, 'group'), resource.group),
    matches(textIn(entry, 'kind'), resource.kind),
    matches(textIn(entry, 'name') || '*', resource.name),
  ];
  if (listAt(spec, denied).some((entry) => verdicts(entry).every(Boolean))) return denied;
  const isOpen = (isNamespaced && at(spec, allowed) == null) || isUnknown(at(spec, allowed));
  return isOpen || listAt(spec, allowed).some((entry) => !verdicts(entry).includes(false)) ? undefined : allowed;
}
