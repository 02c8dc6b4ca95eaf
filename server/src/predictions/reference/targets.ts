import { stringAt, type Value } from '../../data';
import { facts } from '../../ecosystem/all';
import { referencesIn, type Reference } from '../../kubernetes/references';
import { mayShareNamespace, type KubeObject } from '../../model/object';
import type { Index, Scope } from '../../model/scope';
import { perCheck } from '../../model/caching';

/** Classes and volumes are the storage rules' business. */
export const TARGET_KINDS = ['ConfigMap', 'Secret', 'ServiceAccount', 'Service', 'PersistentVolumeClaim'];

const SECRET_MAKERS = facts((product) => product.secretMakers);

/** Custom resources that have a controller make a Secret. */
export const secretMakers: Index = {
  kinds: SECRET_MAKERS.map(({ kind }) => kind),
  keys: ({ data }) => [secretNameOf(data)],
};

/** Of the Secret that one of the `secretMakers` makes. A field borrowed from another maker still says what was meant. */
export function secretNameOf(maker: Value | undefined): string {
  const own = SECRET_MAKERS.filter(({ kind }) => kind.startsWith(`${stringAt(maker, 'kind')}.`));
  const names = [...own, ...SECRET_MAKERS].map(({ nameAt }) => nameAt && stringAt(maker, ...nameAt));
  return names.find((name) => name !== undefined) ?? stringAt(maker, 'metadata', 'name') ?? '';
}

export const checkedReferences = perCheck<Scope, Reference[]>((object) =>
  referencesIn(object).filter(({ kind, optional }) => TARGET_KINDS.includes(kind) && !optional),
);

export function targetsOf(
  { kind, name, namespace }: Pick<Reference, 'kind' | 'name' | 'namespace'>,
  scope: Scope,
): KubeObject[] {
  return scope.named(kind, name).filter((target) => mayShareNamespace(target.namespace, namespace));
}

/** Whether something that cannot be read as a whole object may supply the target. */
export function mayComeFromElsewhere({ kind, name }: Pick<Reference, 'kind' | 'name'>, scope: Scope): boolean {
  return scope.templates(kind, { name }).length > 0 || (kind === 'Secret' && scope.find(secretMakers, name).length > 0);
}
