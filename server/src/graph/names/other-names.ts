// The object that a build makes in place of one that it names.
import { GENERATED_SUFFIX } from '../../kubernetes/generated-names';
import { referencesIn, REFERRING_KINDS, type Reference } from '../../kubernetes/references';
import { mayShareNamespace, type KubeObject } from '../../model/object';
import type { Index, Scope } from '../../model/scope';
import { beside } from '../deployed';
import { isNearMiss } from '../../near-miss';
import { SCALED_KINDS, WIRED_KINDS } from './kinds';

/** Words that only say what kind of thing a name is for. */
const KIND_WORD =
  /^(cm|conf|config|configs|configmap|map|secrets?|sa|serviceaccount|account|svc|service|srv|pvc?|claim|volume|role|clusterrole|deploy|deployment|sts|statefulset)$/;
const FEW = 20;

export const stemOf = (name: string): string =>
  name
    .replace(GENERATED_SUFFIX, '')
    .split(/[-.]/)
    .filter((word) => !KIND_WORD.test(word))
    .join('-');

const byStem: Index = {
  kinds: WIRED_KINDS,
  keys: ({ kind, name = '', origin }) => [`${origin.folder} ${kind} ${stemOf(name)}`],
};

const byReference: Index = {
  kinds: REFERRING_KINDS,
  keys: (object) => [
    ...new Set(referencesIn(object).map(({ kind, name }) => `${object.origin.folder} ${kind} ${name}`)),
  ],
};

const isInReach = (other: KubeObject, { namespace }: Reference): boolean =>
  !other.partial && mayShareNamespace(other.namespace, namespace);

/** One that has the name, and a kind that is easily taken for the one that is named. */
export function underOtherKind(object: KubeObject, reference: Reference, scope: Scope): KubeObject | undefined {
  const families = [SCALED_KINDS, object.kind === 'RoleBinding' ? ['Role', 'ClusterRole'] : []];
  return (families.find((kinds) => kinds.includes(reference.kind)) ?? [])
    .filter((kind) => kind !== reference.kind)
    .flatMap((kind) => beside(object, kind, scope, reference.name))
    .find((other) => isInReach(other, reference));
}

/** One that nothing like the referrer uses, and whose name differs only by a slip or by a word such as `-svc`. */
export function underOtherName(object: KubeObject, reference: Reference, scope: Scope): KubeObject | undefined {
  const { kind, name } = reference;
  const all = beside(object, kind, scope);
  const stem = stemOf(name);
  const alike = [
    ...(stem ? scope.inWorkspace(byStem, `${object.origin.folder} ${kind} ${stem}`) : []),
    ...(all.length > FEW ? [] : all.filter((other) => isNearMiss(name, other.name ?? ''))),
  ];
  return alike.find((other) => isInReach(other, reference) && isUnused(other, object, scope));
}

/** The only one of its kind that nothing like the referrer uses. */
export function leftOver(object: KubeObject, reference: Reference, scope: Scope): KubeObject | undefined {
  const all = beside(object, reference.kind, scope);
  const unused =
    all.length > FEW ? [] : all.filter((other) => isInReach(other, reference) && isUnused(other, object, scope));
  return unused.length === 1 ? unused[0] : undefined;
}

function isUnused({ kind, name, origin }: KubeObject, referrer: KubeObject, scope: Scope): boolean {
  // Many may share a Service, and an account is named by pods and bindings alike.
  return (
    kind === 'Service' ||
    scope
      .inWorkspace(byReference, `${origin.folder} ${kind} ${name}`)
      .every((user) => kind === 'ServiceAccount' && user.kind.endsWith('Binding') !== referrer.kind.endsWith('Binding'))
  );
}
