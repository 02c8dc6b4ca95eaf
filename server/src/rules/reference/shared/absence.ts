// Why a name finds nothing. The rules for absent names share one answer, so that one fault gives one finding.
import { isUnknown, mapAt, select, stringAt } from '../../../data';
import { facts } from '../../../ecosystem/all';
import { GENERATED_SUFFIX } from '../../../kubernetes/generated-names';
import { LIVE_WORKLOADS } from '../../../kubernetes/cluster/resources';
import { DEPLOYMENT_LIKE_KINDS, POD_KINDS } from '../../../kubernetes/kinds';
import { referencesIn, REFERRING_KINDS, type Reference } from '../../../kubernetes/references';
import { mayShareNamespace, type KubeObject } from '../../../model/object';
import type { Index, Scope } from '../../../model/scope';
import { perCheck } from '../../../model/caching';
import {
  beside,
  certainNamespace,
  isBeside,
  isFinal,
  mayAtRunTime,
  mayBeOperated,
  withoutAlternatives,
} from '../../deployed';
import { isInIdleVolume } from '../../../predictions/pods';
import { clusterKnows } from '../../../predictions/storage/classes';
import { ANY_NAME } from '../../../ecosystem/product';
import { mayBeCopiedTo, SPREADERS } from '../../../predictions/reference/copiers';
import { likeNamed } from './like-names';
import { isSourceOf, madeBySiblings } from './sibling-overlays';
import { secretMakers, TARGET_KINDS } from '../../../predictions/reference/targets';

export const SCALED_KINDS = ['Deployment', 'StatefulSet', ...DEPLOYMENT_LIKE_KINDS];
export const WIRED_KINDS = [...TARGET_KINDS, 'Role', 'ClusterRole', ...SCALED_KINDS];
/** A volume's claim and an account's token come later, and a release's values are for the GitOps rules. */
export const WIRING_KINDS = REFERRING_KINDS.filter(
  (kind) => !/^(PersistentVolume$|ServiceAccount$|HelmRelease\.)/.test(kind),
);
export const ABSENCE_NEEDS = ['PersistentVolumeClaim', 'ServiceAccount', ...LIVE_WORKLOADS] as const;

const KUSTOMIZATION = 'Kustomization.kustomize.config.k8s.io';
const BUILT_IN =
  /^(ServiceAccount default|ConfigMap kube-root-ca\.crt|Service kubernetes|Role extension-apiserver-authentication-reader|(Cluster)?Role system:.*|ClusterRole (cluster-admin|admin|edit|view))$/;
const ISSUING = facts((product) => product.issuingAnnotations);
const NAMING_SECRETS = facts((product) => product.secretAnnotations);
const MOUNTED_SECRETS = facts((product) => product.mountedSecrets);

export type Absence = { reference: Reference } & (
  { type: 'hashed' | 'namespace' | 'unlisted' | 'forgotten'; other: KubeObject } | { type: 'absent' }
);

export const byHashedName: Index = {
  kinds: ['ConfigMap', 'Secret'],
  keys: ({ name = '', origin }) =>
    origin.type === 'render' && GENERATED_SUFFIX.test(name)
      ? [origin.folder, `${origin.folder} ${name.replace(GENERATED_SUFFIX, '')}`]
      : [],
};

const computedNames: Index = {
  kinds: WIRED_KINDS,
  keys: ({ kind, name, origin }) => (isUnknown(name) ? [`${origin.folder} ${kind}`] : []),
};

const spread: Index = { kinds: Object.keys(SPREADERS), keys: ({ kind, data }) => SPREADERS[kind]!(data) };

/** Names that something else is asked to create. */
const promised: Index = {
  kinds: [KUSTOMIZATION, 'Ingress', 'Gateway', 'Service', 'StatefulSet', ...MOUNTED_SECRETS.map(({ kind }) => kind)],
  keys: ({ kind, data, name }) => {
    const named = (made: string, pattern: string): string[] =>
      select(data, pattern).map(({ value }) => `${made} ${String(value)}`);
    const annotations = Object.keys(mapAt(data, 'metadata', 'annotations') ?? {});
    const isIssued = annotations.some((key) => ISSUING.includes(key));
    if (kind === 'StatefulSet')
      return named('PersistentVolumeClaim', 'spec.volumeClaimTemplates.*.metadata.name').map((key) => `${key}-${name}`);
    return [
      ...named('ConfigMap', 'configMapGenerator.*.name'),
      ...named('Secret', 'secretGenerator.*.name'),
      ...MOUNTED_SECRETS.flatMap((each) => (each.kind === kind ? named('Secret', each.names) : [])),
      ...(isIssued
        ? [
            ...named('Secret', 'spec.tls.*.secretName'),
            ...named('Secret', 'spec.listeners.*.tls.certificateRefs.*.name'),
          ]
        : []),
      ...annotations
        .filter((key) => NAMING_SECRETS.includes(key))
        .map((key) => `Secret ${stringAt(data, 'metadata', 'annotations', key)}`),
    ];
  },
};

export const absencesIn = perCheck<Scope, Absence[]>((object, scope) =>
  isFinal(object)
    ? referencesIn(object).flatMap((reference) => (isNeeded(reference) && absenceOf(object, reference, scope)) || [])
    : [],
);

function isNeeded({ kind, name, namespace, optional, path }: Reference): boolean {
  // Pods start without a pull secret, and a StatefulSet without its Service.
  const isSpare = path.includes('imagePullSecrets') || path.join('.') === 'spec.serviceName';
  return (
    WIRED_KINDS.includes(kind) &&
    !optional &&
    !isSpare &&
    !isUnknown(name) &&
    !isUnknown(namespace) &&
    !BUILT_IN.test(`${kind} ${name}`)
  );
}

function absenceOf(object: KubeObject, reference: Reference, scope: Scope): Absence | undefined {
  const { kind, name, namespace } = reference;
  const isThere = (other: KubeObject): boolean => mayShareNamespace(other.namespace, namespace);
  const isCopied = ({ data }: KubeObject): boolean => mayBeCopiedTo(data, certainNamespace(object, namespace));
  const own = beside(object, kind, scope, name);
  if (own.some(isThere) || scope.named(kind, name).some(isThere)) return undefined;
  if (isInIdleVolume(object, reference.path)) return undefined;
  // With cluster checks, the admission and scheduling rules tell of a pod's account and claims.
  if (POD_KINDS.includes(object.kind) && clusterKnows(scope, kind) && /Account$|Claim$/.test(kind)) return undefined;
  if (kind === 'Secret' && scope.everywhere(secretMakers, name).some((maker) => isThere(maker) || isCopied(maker)))
    return undefined;

  const namesakes = withoutAlternatives(object, scope.anywhere(kind, name), scope);
  const isSpread = (as: string): boolean => scope.everywhere(spread, `${kind} ${as}`).length > 0;
  if (namesakes.some(isCopied) || isSpread(name) || (namesakes.length > 0 && isSpread(ANY_NAME))) return undefined;
  const [hashed] = scope
    .everywhere(byHashedName, `${object.origin.folder} ${name}`)
    .filter((each) => each.kind === kind);
  const [misplaced] =
    own.length > 0 || kind !== 'Secret'
      ? own
      : scope.everywhere(secretMakers, name).filter((maker) => isBeside(maker, object));
  // A source of this very render says nothing of where its object ends up.
  const isOwnSource = (other: KubeObject): boolean =>
    other.partial && object.origin.type === 'render' && !other.namespace && own.length > 0;
  const supplied = namesakes.filter((other) => isThere(other) && !isOwnSource(other));
  const forgotten = hashed || misplaced ? undefined : forgottenIn(object, reference, supplied, scope);
  if (forgotten) return forgotten;
  if (supplied.length > 0)
    return supplied.every((other) => isUnlisted(other, object, scope))
      ? { type: 'unlisted', reference, other: supplied[0]! }
      : undefined;
  if (hashed) return { type: 'hashed', reference, other: hashed };
  const isPromised =
    scope.everywhere(promised, `${kind} ${kind === 'PersistentVolumeClaim' ? name.replace(/-\d+$/, '') : name}`)
      .length > 0;
  if (isPromised || (TARGET_KINDS.includes(kind) && likeNamed(object, reference, scope))) return undefined;
  if (misplaced) return { type: 'namespace', reference, other: misplaced };
  return mayBeMade(object, reference, scope) ? undefined : { type: 'absent', reference };
}

/** The other overlays make it for this same object, and they account for every file that could supply it. */
function forgottenIn(
  object: KubeObject,
  reference: Reference,
  supplied: KubeObject[],
  scope: Scope,
): Absence | undefined {
  const siblings = madeBySiblings(object, reference, scope);
  const others = supplied.filter((other) => !siblings.includes(other));
  const isSource = (other: KubeObject): boolean => other.partial || isSourceOf(siblings, other, object);
  const [sources, whole] = [others.filter(isSource), others.filter((other) => !isSource(other))];
  const generators = scope.everywhere(promised, `${reference.kind} ${reference.name}`);
  if (siblings.length < Math.max(1, new Set([...sources, ...generators].map(({ origin }) => origin.folder)).size))
    return undefined;
  if (mayBeMade(object, reference, scope) || likeNamed(object, reference, scope)) return undefined;
  if (whole.length === 0) return { type: 'forgotten', reference, other: siblings[0]! };
  const isLeftOut = (other: KubeObject): boolean =>
    other.origin.type === 'file' && beside(other, KUSTOMIZATION, scope).length > 0;
  return whole.every(isLeftOut) ? { type: 'unlisted', reference, other: whole[0]! } : undefined;
}

/** A plain file in the folder of the referrer's own source, which no kustomization reads. */
function isUnlisted(other: KubeObject, object: KubeObject, scope: Scope): boolean {
  if (
    other.partial ||
    other.origin.type !== 'file' ||
    object.origin.type !== 'render' ||
    object.origin.delivery?.release
  )
    return false;
  const sources = beside(other, object.kind, scope, object.name);
  return sources.length > 0 && sources.every(({ partial }) => partial);
}

function mayBeMade(object: KubeObject, { kind, name }: Reference, scope: Scope): boolean {
  if (mayBeOperated(object, name, scope)) return true;
  if (scope.everywhere(computedNames, `${object.origin.folder} ${kind}`).length > 0) return true;
  const isData = kind === 'Secret' || kind === 'ConfigMap';
  return isData && POD_KINDS.includes(object.kind) && mayAtRunTime(object, ['create'], `${kind.toLowerCase()}s`, scope);
}
