// The hosts for which an HTTPRoute, or a route in a chart's values, takes every request.
import { at, hasUnknown, isMap, listAt, mapAt, select, stringAt, type Path, type ValueMap } from '../../data';

export interface HostClaim {
  path: Path;
  host: string;
  gateway: string;
  /** The Gateway's. */
  namespace?: string;
  /** As `SECTION PORT`. Undefined if it attaches to every listener. */
  listener?: string;
}

/** With any other key, a chart may give the route paths or filters of its own. */
const PLAIN_KEYS = /^(enabled|apiVersion|kind|annotations|labels|forceRename|parentRefs|hostnames|rules)$/;

export function hostClaimsOf(route: ValueMap, path: Path, own: string | undefined): HostClaim[] {
  if (!Object.keys(route).every((key) => PLAIN_KEYS.test(key)) || (route.kind ?? 'HTTPRoute') !== 'HTTPRoute')
    return [];
  const rules = listAt(route.rules);
  if (rules.length > 0 && !rules.some((rule) => isMap(rule) && takesAll(rule))) return [];
  return listAt(route.parentRefs).flatMap((parent) => {
    const [gateway, namespace] = [stringAt(parent, 'name'), stringAt(parent, 'namespace') ?? own];
    if (!gateway || !namespace || hasUnknown(parent) || (at(parent, 'kind') ?? 'Gateway') !== 'Gateway') return [];
    const listener = [at(parent, 'sectionName'), at(parent, 'port')].join(' ').trim() || undefined;
    return select(route, 'hostnames.*').flatMap(({ path: rest, value: host }) =>
      typeof host === 'string' ? { path: [...path, ...rest], host, gateway, namespace, listener } : [],
    );
  });
}

function takesAll(rule: ValueMap): boolean {
  const matches = listAt(rule.matches);
  const isAll = (match: ValueMap = {}): boolean =>
    Object.keys(match).every((key) => key === 'path') &&
    (at(match, 'path', 'type') ?? 'PathPrefix') === 'PathPrefix' &&
    (at(match, 'path', 'value') ?? '/') === '/';
  return listAt(rule.backendRefs).length > 0 && (matches.length === 0 || matches.some((match) => isAll(mapAt(match))));
}
