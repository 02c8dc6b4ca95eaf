import { at, isUnknown, listAt, mapAt, select, stringAt, type Path, type Value } from '../../data';
import { POD_KINDS, podSpecPath } from '../../kubernetes/kinds';
import { readClaim, readVolume, type Claim, type Volume } from '../../kubernetes/storage/volumes';
import { UNKNOWN } from '../../syntax/templates';
import { mayShareNamespace, type KubeObject } from '../../model/object';
import type { Index, Scope } from '../../model/scope';
import { perObject } from '../../model/caching';
import { quote } from '../../model/wording';
import { labelKeys } from '../pods';

export const CLAIM = 'PersistentVolumeClaim';
export const VOLUME = 'PersistentVolume';
export const CLASS = 'StorageClass';
export const CLAIM_KINDS = [CLAIM, 'StatefulSet'];
export const CLAIM_SPEC_KINDS = [CLAIM, ...POD_KINDS];

const MOST_REPLICAS = 500;

/** A claim, or a StatefulSet's template for claims, where it is written. */
export interface WrittenClaim {
  object: KubeObject;
  base: Path;
  data: Value;
  /** One for each replica. */
  instances: [Claim, ...Claim[]];
}

export interface WrittenVolume extends Volume {
  object: KubeObject;
}

export const claimsIn = perObject((object): WrittenClaim[] => {
  const { kind, data, namespace } = object;
  if (kind === CLAIM) return [{ object, base: [], data, instances: [readClaim(data, namespace)] }];
  const [replicas, first] = [at(data, 'spec', 'replicas'), at(data, 'spec', 'ordinals', 'start')];
  const length = typeof replicas === 'number' ? Math.min(Math.max(Math.trunc(replicas), 1), MOST_REPLICAS) : 1;
  return listAt(data, 'spec', 'volumeClaimTemplates').map((template, index) => {
    const claim = readClaim(template, namespace);
    const instances = Array.from({ length }, (_, replica) => ({
      ...claim,
      name: `${claim.name}-${object.name}-${replica + (typeof first === 'number' ? first : 0)}`,
    }));
    return { object, base: ['spec', 'volumeClaimTemplates', index], data: template, instances: instances as [Claim] };
  });
});

/** Every place where an object spells out a claim, a pod's ephemeral volumes included. */
export function claimSpecsIn({ kind, data }: KubeObject): Path[] {
  if (kind === CLAIM) return [[]];
  const templates = kind === 'StatefulSet' ? select(data, 'spec.volumeClaimTemplates.*') : [];
  return [...templates, ...select(data, 'volumes.*.ephemeral.volumeClaimTemplate', podSpecPath(kind))].map(
    ({ path }) => path,
  );
}

export function phaseOf({ data }: KubeObject): string | undefined {
  return stringAt(data, 'status', 'phase');
}

const asWritten = perObject((object): WrittenVolume => {
  const volume = { ...readVolume(object.data), object };
  const phase = phaseOf(object) ?? '';
  if (!object.printed || !['Bound', 'Released', 'Failed'].includes(phase)) return volume;
  // kubectl prints no uid, so only the phase tells whether the claim is still there.
  const { name = UNKNOWN, namespace = UNKNOWN } = volume.claimRef ?? {};
  return { ...volume, claimRef: { name, namespace, isReleased: phase !== 'Bound' } };
});

/** Applying a file leaves the claimRef that the cluster has given its volume. */
export function volumeOf(object: KubeObject, scope: Scope): WrittenVolume {
  const volume = asWritten(object);
  if (volume.claimRef || object.printed || object.origin.type === 'live' || !scope.cluster()) return volume;
  const [live] = scope.inCluster(VOLUME, volume.name);
  return live && asWritten(live).claimRef ? { ...volume, claimRef: asWritten(live).claimRef, object: live } : volume;
}

export function liveTwins(
  { name, namespace }: Pick<KubeObject, 'name' | 'namespace'>,
  kind: string,
  scope: Scope,
): KubeObject[] {
  return scope.inCluster(kind, name ?? '').filter((live) => mayShareNamespace(live.namespace, namespace));
}

export const ANY_CLASS = '?';

export const volumesByClass: Index = { kinds: [VOLUME], keys: (object) => [asWritten(object).className ?? ANY_CLASS] };
export const volumesByClaimRef: Index = {
  kinds: [VOLUME],
  keys: ({ data }) => {
    const name = stringAt(mapAt(data, 'spec', 'claimRef'), 'name');
    return name === undefined ? [] : [isUnknown(name) ? ANY_CLASS : name];
  },
};

/** Under the volume that each names, or else under its class, alone and with a label that it selects. */
export const claimsByWish: Index = {
  kinds: CLAIM_KINDS,
  keys: (object) =>
    claimsIn(object).flatMap(({ instances: [claim] }) =>
      claim.volumeName
        ? `volume ${claim.volumeName}`
        : [`class ${claim.className}`, `class ${claim.className} with ${wantedLabels(claim).at(-1) ?? ''}`],
    ),
};

export const claimsByName: Index = {
  kinds: CLAIM_KINDS,
  keys: (object) => claimsIn(object).flatMap(({ instances }) => instances.map(({ name }) => name)),
};

/** `the claim "shop/data"`, as far as a claimRef tells. */
export function nameHolder({ claimRef: { name, namespace } = {} }: Volume): string {
  if (!name || isUnknown(name)) return 'another claim';
  return `the claim ${quote(namespace && !isUnknown(namespace) ? `${namespace}/${name}` : name)}`;
}

/** Most of a claim's spec cannot change once it exists. */
export function recreating({ object }: WrittenClaim): string {
  return object.kind === CLAIM
    ? '(recreate the claim if it exists)'
    : '(recreate the StatefulSet and its Pending claims if they exist)';
}

export function nameVolume({ name, object }: WrittenVolume, scope: Scope): string {
  return `volume ${quote(name)}${object.origin.type === 'live' ? ` in ${scope.cluster()?.context}` : ''}`;
}

/** Labels that a volume must have to be picked by the claim. */
export const wantedLabels = ({ selector }: Claim): string[] => labelKeys(mapAt(selector, 'matchLabels'));
