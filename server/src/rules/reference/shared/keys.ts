import { at, isUnknown, mapAt, select } from '../../../data';
import type { Reference } from '../../../kubernetes/references';
import { mayShareNamespace, type KubeObject } from '../../../model/object';
import type { Scope } from '../../../model/scope';
import { secretMakers, targetsOf } from '../../../predictions/reference/targets';

/** Undefined if a store or a controller decides them. */
function keysOf({ kind, data }: KubeObject): string[] | undefined {
  const under = (...path: string[]): string[] => Object.keys(mapAt(data, ...path) ?? {});
  if (!kind.includes('.')) return ['data', 'stringData', 'binaryData'].flatMap((map) => under(map));
  if (kind.startsWith('SealedSecret.'))
    return [...under('spec', 'encryptedData'), ...under('spec', 'template', 'data')];
  const target = at(data, 'spec', 'target');
  if (
    !kind.startsWith('ExternalSecret.') ||
    at(target, 'template', 'templateFrom') ||
    at(target, 'creationPolicy') === 'Merge'
  )
    return undefined;
  const templated = under('spec', 'target', 'template', 'data');
  if (templated.length > 0 && at(target, 'template', 'mergePolicy') !== 'Merge') return templated;
  return at(data, 'spec', 'dataFrom')
    ? undefined
    : [...templated, ...select(data, 'spec.data.*.secretKey').map(({ value }) => String(value))];
}

/** The objects that a ConfigMap or Secret may be, or be made from, and all their keys. Undefined if those are unknown. */
export function knownKeys(
  reference: Pick<Reference, 'kind' | 'name' | 'namespace'>,
  scope: Scope,
): { sources: KubeObject[]; keys: string[] } | undefined {
  const { kind, name, namespace } = reference;
  if (scope.templates(kind, { name }).length > 0) return undefined;
  const makers = kind === 'Secret' ? scope.find(secretMakers, name) : [];
  const sources = [
    ...targetsOf(reference, scope),
    ...makers.filter((maker) => mayShareNamespace(maker.namespace, namespace)),
  ];
  const lists = sources.map(keysOf);
  const keys = [...new Set(lists.flatMap((list) => list ?? []))];
  return keys.length === 0 || lists.includes(undefined) || keys.some(isUnknown) ? undefined : { sources, keys };
}
