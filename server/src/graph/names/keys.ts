import { resolveName, scopeOf, type Name } from '../resolve';
import { isUnknown, mapAt } from '../../data';
import { facts } from '../../ecosystem/all';
import type { KubeObject } from '../../model/object';
import type { Scope } from '../../model/scope';
import { secretMakers } from './makers';

const SECRET_MAKERS = facts((product) => product.secretMakers);

/** Undefined if a store or a controller decides them. */
export function keysOf({ kind, data }: Pick<KubeObject, 'kind' | 'data'>): string[] | undefined {
  if (kind.includes('.')) return SECRET_MAKERS.find((maker) => maker.kind === kind)?.keys?.(data);
  return ['data', 'stringData', 'binaryData'].flatMap((map) => Object.keys(mapAt(data, map) ?? {}));
}

/** The objects that a ConfigMap or Secret may be, or be made from, and all their keys. Undefined if those are unknown. */
export function knownKeys(reference: Name, scope: Scope): { sources: KubeObject[]; keys: string[] } | undefined {
  const { kind, name } = reference;
  if (scope.templates(kind, { name }).length > 0) return undefined;
  const makers = kind === 'Secret' ? scope.find(secretMakers, name) : [];
  const sources = [...resolveName(reference, scopeOf(scope)), ...resolveName(reference, () => makers)];
  const lists = sources.map(keysOf);
  const keys = [...new Set(lists.flatMap((list) => list ?? []))];
  return keys.length === 0 || lists.includes(undefined) || keys.some(isUnknown) ? undefined : { sources, keys };
}
