import { stringAt, type Value } from '../../data';
import { referencesIn, type Reference } from '../../kubernetes/references';
import { mayShareNamespace, type KubeObject } from '../../model/object';
import type { Index, Scope } from '../../model/scope';
import { perCheck } from '../../model/caching';

/** Classes and volumes are the storage rules' business. */
export const TARGET_KINDS = ['ConfigMap', 'Secret', 'ServiceAccount', 'Service', 'PersistentVolumeClaim'];

/** What a generator of kustomize adds to a name. */
export const GENERATED_SUFFIX = /-[2-9bcdfghkmt]{10}$/;

/** Custom resources that have a controller make a Secret. */
export const secretMakers: Index = {
  kinds: [
    'ExternalSecret.external-secrets.io',
    'SealedSecret.bitnami.com',
    'Certificate.cert-manager.io',
    'VaultStaticSecret.secrets.hashicorp.com',
    'OnePasswordItem.onepassword.com',
  ],
  keys: ({ data }) => [secretNameOf(data)],
};

/** Of the Secret that one of the `secretMakers` makes. */
export function secretNameOf(maker: Value | undefined): string {
  return (
    stringAt(maker, 'spec', 'target', 'name') ??
    stringAt(maker, 'spec', 'secretName') ??
    stringAt(maker, 'spec', 'destination', 'name') ??
    stringAt(maker, 'metadata', 'name') ??
    ''
  );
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
