// The doubts and evidence for an issuer or a route's filter. Many builds share one, so any of the workspace will do.
import { hasUnknown } from '../../data';
import { ISSUER_GROUP } from '../../ecosystem/products/cert-manager';
import { mayShareNamespace, type KubeObject } from '../../model/object';
import { isNearMiss } from '../../near-miss';
import { beside, hasOperatorBeside, isComplete, namespaceOf } from '../deployed';
import { computed, elsewhere, unfinished } from '../doubts';
import { missing, type Doubt, type Evidence } from '../edge';
import { nameIsComputed } from './doubts';
import type { NameSign } from './evidence';
import type { NameSearch } from './search';

type NameEvidence = Evidence<NameSearch, NameSign>;

const [ISSUER, CLUSTER_ISSUER] = [`Issuer.${ISSUER_GROUP}`, `ClusterIssuer.${ISSUER_GROUP}`];

const serves = ({ kind, namespace }: KubeObject, from: KubeObject): boolean =>
  kind === CLUSTER_ISSUER || hasUnknown(namespace) || mayShareNamespace(namespace, from.namespace);

const computedNamespace: Doubt<NameSearch> = ({ from }) => (hasUnknown(from.namespace) ? computed() : undefined);

const inWorkspace: Doubt<NameSearch> = ({ from, asks, scope }) => {
  const other = scope.inWorkspace(asks.kind, asks.name).find((each) => serves(each, from));
  return other && elsewhere(other);
};

const computedName: Doubt<NameSearch> = ({ from, asks, scope }) =>
  beside(from, asks.kind, scope).some(({ name }) => hasUnknown(name)) ? nameIsComputed(asks.kind) : undefined;

const otherIssuerKind: NameEvidence = ({ from, asks, scope }) => {
  const other = scope
    .named(asks.kind === ISSUER ? CLUSTER_ISSUER : ISSUER, asks.name)
    .find((each) => serves(each, from));
  return other && missing({ type: 'otherKind', other });
};

const inOtherNamespace: NameEvidence = ({ from, asks, scope }) => {
  const other = beside(from, asks.kind, scope, asks.name).find((each) => namespaceOf(each) && namespaceOf(from));
  return other && missing({ type: 'namespace', other });
};

const misspeltAmong =
  (candidates: (search: NameSearch) => readonly KubeObject[]): NameEvidence =>
  (search) => {
    const { from, asks } = search;
    const other = candidates(search).find((each) => serves(each, from) && isNearMiss(asks.name, each.name ?? ''));
    return other && missing({ type: 'misspelt', other, meant: other.name! });
  };

const absent: NameEvidence = ({ from, scope }) =>
  isComplete(from) && !hasOperatorBeside(from, scope) ? missing({ type: 'absent', mayBeByHand: true }) : undefined;

const DOUBTS = [computedNamespace, unfinished, inWorkspace, computedName];

export const ADD_ON_STEPS = {
  issuer: [...DOUBTS, otherIssuerKind, inOtherNamespace, misspeltAmong(({ asks, scope }) => scope.all(asks.kind))],
  filter: [
    ...DOUBTS,
    inOtherNamespace,
    misspeltAmong(({ from, asks, scope }) => beside(from, asks.kind, scope)),
    absent,
  ],
};
