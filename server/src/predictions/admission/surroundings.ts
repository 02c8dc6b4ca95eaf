// The namespace that an object goes to, and what governs it there.
import { isUnknown, at } from '../../data';
import { POD_KINDS } from '../../kubernetes/kinds';
import { mayShareNamespace, type KubeObject } from '../../model/object';
import type { Index, Scope } from '../../model/scope';
import { isInside } from '../../model/uris';

export const QUOTA = 'ResourceQuota';
export const LIMIT_RANGE = 'LimitRange';

/** Objects of one folder that name no namespace go to the same one. */
const placeOf = (namespace: string | undefined, { origin }: KubeObject): string => namespace ?? `in ${origin.folder}`;

const byPlace = (kind: string): Index => ({ kinds: [kind], keys: (object) => [placeOf(object.namespace, object)] });
const POLICIES = { [QUOTA]: byPlace(QUOTA), [LIMIT_RANGE]: byPlace(LIMIT_RANGE) };

const isSure = (policy: KubeObject, { origin }: KubeObject): boolean =>
  policy.origin.type !== 'file' || policy.origin.folder === origin.folder;

/** A folder with pods of its own is another environment, unless the object lies under it. */
function reachesOut({ kind, name = '', origin, namespace }: KubeObject, object: KubeObject, scope: Scope): boolean {
  if (namespace === 'default') return false;
  // One that is part of another build governs only where that one goes.
  if (object.origin.type === 'render') return scope.inWorkspace(kind, name).length === 1;
  if (isInside(object.origin.uri, origin.folder)) return true;
  return POD_KINDS.every((kind) => scope.inFolder(kind, origin.folder).length === 0);
}

export function policiesOver(
  kind: keyof typeof POLICIES,
  object: KubeObject,
  namespace: string | undefined,
  scope: Scope,
): KubeObject[] {
  const places = new Set([placeOf(namespace, object), placeOf(object.namespace, object)]);
  const found = [...places].flatMap((place) => scope.find(POLICIES[kind], place));
  return found.filter((policy) => {
    const twins = found.filter(({ name }) => name === policy.name);
    if (isSure(policy, object)) return twins.find((twin) => isSure(twin, object)) === policy;
    return twins.length === 1 && reachesOut(policy, object, scope);
  });
}

/** Several answers are alternatives. One in a folder that has a twin of the object belongs to that twin. */
export function namespacesOf(object: KubeObject, name: string | undefined, scope: Scope): readonly KubeObject[] {
  const found = name === undefined || isUnknown(name) ? [] : scope.named('Namespace', name);
  const sure = found.filter((namespace) => isSure(namespace, object));
  if (sure.length > 0 || found.length === 0) return sure;
  const twins = scope.named(object.kind, object.name ?? '').filter((twin) => mayShareNamespace(twin.namespace, name));
  return found.filter(({ origin }) => !twins.some((twin) => twin.origin.folder === origin.folder));
}

const globalDefaults: Index = {
  kinds: ['PriorityClass'],
  keys: ({ data }) => (at(data, 'globalDefault') === true ? [''] : []),
};

export function priorityClassOf(name: string | undefined, scope: Scope): KubeObject | undefined {
  return (name ? scope.named('PriorityClass', name) : scope.find(globalDefaults, ''))[0];
}

export function whereIs({ origin }: KubeObject, scope: Scope): string {
  return origin.type === 'live' ? ` in ${scope.cluster()?.context}` : '';
}
