// What an AppProject allows, as Argo CD decides it. What cannot be told counts as allowed.
import { at, hasUnknown, isUnknown, listAt, stringAt, type Value } from '../../../data';

/** An empty server or name is not known. */
export interface Destination {
  server: string;
  name: string;
  namespace: string;
  /** The project that its cluster is scoped to. Undefined if that is not known. */
  owner?: string;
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
  if (isUnknown(pattern) || isUnknown(text) || /[[\\]/.test(pattern) || !/^[^{}]*(\{[^{}]*\}[^{}]*)*$/.test(pattern))
    return undefined;
  const globs: Record<string, string> = { '**': '.*', '*': wildcard, '?': '.', '{': '(', '}': ')' };
  const source = pattern
    .replace(/^!/, '')
    .replace(/\*\*|\W/g, (sign) => globs[sign] ?? `\\${sign}`)
    .replace(/(?<!\\)\(.*?(?<!\\)\)/g, (choices) => choices.replaceAll('\\,', '|'));
  return new RegExp(`^${source}$`).test(text) !== isDenial(pattern);
}

/** Follows isDestinationMatched of Argo CD's app_project_types.go. */
export function allowsDestination(project: string, spec: Value | undefined, destination: Destination): boolean {
  const { server, name, namespace, owner } = destination;
  if (at(spec, 'permitOnlyProjectScopedClusters') === true && owner !== undefined && owner !== project) return false;
  const verdicts = listAt(spec, 'destinations').map((entry) => {
    const verdictOn = (key: string, text: string): boolean | undefined => {
      const pattern = textIn(entry, key);
      return text === '' && pattern !== '*' ? (pattern === '' ? false : undefined) : matches(pattern, text);
    };
    const [byServer, byName] = [verdictOn('server', server), verdictOn('name', name)];
    const byNamespace = matches(textIn(entry, 'namespace'), namespace);
    if ((byServer !== false || byName !== false) && byNamespace !== false) return 'allows';
    const denies = (key: string, verdict: boolean | undefined): boolean =>
      verdict === false && isDenial(textIn(entry, key));
    const isDenied =
      denies('name', byName) ||
      (denies('server', byServer) && byNamespace) ||
      (denies('namespace', byNamespace) && byServer);
    return isDenied ? 'denies' : undefined;
  });
  // A cluster that is scoped to a project is one of its destinations.
  const isAllowed = verdicts.includes('allows') || owner === project;
  return isUnknown(at(spec, 'destinations')) || (isAllowed && !verdicts.includes('denies'));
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

/** In the lists of resources, braces offer no choices. */
const matchesPlainly = (pattern: string, text: string): boolean | undefined =>
  pattern.includes('{') && !isUnknown(pattern) ? false : matches(pattern, text);

/** The list of the project that keeps a resource out. */
export function listAgainst(spec: Value | undefined, resource: Resource, isNamespaced: boolean): string | undefined {
  const scope = isNamespaced ? 'namespace' : 'cluster';
  const [allowed, denied] = [`${scope}ResourceWhitelist`, `${scope}ResourceBlacklist`];
  const verdicts = (entry: Value): (boolean | undefined)[] => [
    matchesPlainly(textIn(entry, 'group'), resource.group),
    matchesPlainly(textIn(entry, 'kind'), resource.kind),
    matchesPlainly(textIn(entry, 'name') || '*', resource.name),
  ];
  if (listAt(spec, denied).some((entry) => verdicts(entry).every(Boolean))) return denied;
  const isOpen = (isNamespaced && at(spec, allowed) == null) || isUnknown(at(spec, allowed));
  return isOpen || listAt(spec, allowed).some((entry) => !verdicts(entry).includes(false)) ? undefined : allowed;
}
