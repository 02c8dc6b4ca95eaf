// Who gets which volume, among the claims and volumes of one application or render.
import { byPreference, fits } from '../../kubernetes/storage/binding';
import type { Version } from '../../kubernetes/version';
import type { Claim } from '../../kubernetes/storage/volumes';
import type { Context } from '../../model/rule';
import type { Derived, Scope } from '../../model/scope';
import { CLAIM, CLAIM_KINDS, claimsIn, CLASS, VOLUME, volumeOf, type WrittenClaim, type WrittenVolume } from './claims';
import { admit, clusterKnows, waitsForPod, type AdmittedClaim } from './classes';
import { siteOf } from './neighbours';
import { VolumeIndex } from './volume-index';

export interface Claimant {
  claim: Claim;
  written: WrittenClaim;
}

export interface Allocation {
  volumes: WrittenVolume[];
  volumeIndex: VolumeIndex;
  /** By volume name. */
  claimants: Map<string, Claimant>;
  /** By `identityOf` the claim. Alternatives of one identity count once. */
  served: Map<string, WrittenVolume>;
}

export const identityOf = ({ namespace, name }: Claim): string => `${namespace ?? ''}/${name}`;

/** Claims are served in the order in which they are written, as they are when a folder is applied. */
function allocate(scope: Scope, folder: string, version: Version): Allocation {
  const { volumeFolders, claimFolders } = scope.derive(siteOf, folder);
  const volumes = volumeFolders
    .flatMap((place) => scope.inFolder(VOLUME, place))
    .map((object) => volumeOf(object, scope));
  const allocation: Allocation = {
    volumes,
    volumeIndex: new VolumeIndex(volumes),
    claimants: new Map(),
    served: new Map(),
  };
  if (volumes.length === 0) return allocation;
  const claimants = CLAIM_KINDS.flatMap((kind) => claimFolders.flatMap((place) => scope.inFolder(kind, place)))
    .filter(({ printed }) => !printed)
    .flatMap(claimsIn)
    .flatMap((written) => written.instances.map((claim) => ({ claim, written })));
  const byName = new Map(volumes.map((volume) => [volume.name, volume]));
  const canTakeNamed = ({ claim }: Claimant): boolean => {
    const named = claim.volumeName && byName.get(claim.volumeName);
    return !!named && admit(claim, folder, scope).some((variant) => fits(variant, named, version));
  };
  const namers = new Map(claimants.filter(canTakeNamed).map(({ claim }) => [claim.volumeName, claim]));
  const free = new Set(volumes.toSorted(byPreference));

  for (const claimant of claimants) {
    const { claim, written } = claimant;
    const hasOwnClaim = written.object.kind !== CLAIM && scope.named(CLAIM, claim.name).length > 0;
    if (allocation.served.has(identityOf(claim)) || hasOwnClaim) continue;
    const variants = admit(claim, folder, scope);
    const suits = (volume: WrittenVolume): boolean =>
      !allocation.claimants.has(volume.name) &&
      variants.some((variant) => fits(variant, volume, version) && !leavesTo(namers.get(volume.name), variant, scope));
    const candidates = claim.volumeName
      ? [byName.get(claim.volumeName) ?? []].flat()
      : (allocation.volumeIndex.near(claim)?.sort(byPreference) ?? free);
    const volume = firstWhere(candidates, suits);
    if (!volume) continue;
    free.delete(volume);
    allocation.claimants.set(volume.name, claimant);
    allocation.served.set(identityOf(claim), volume);
  }
  return allocation;
}

/** Naming a volume does not reserve it, but an earlier claim may wait for a pod, or get a default class out of sight. */
function leavesTo(namer: Claim | undefined, claim: AdmittedClaim, scope: Scope): boolean {
  if (!namer || claim.volumeName) return false;
  const mayGetDefault = claim.omitsClass && !claim.defaultClass && !clusterKnows(scope, CLASS);
  return waitsForPod(claim, scope) || (mayGetDefault && !namer.omitsClass);
}

function firstWhere<T>(items: Iterable<T>, test: (item: T) => boolean): T | undefined {
  for (const item of items) if (test(item)) return item;
  return undefined;
}

const allocations: Derived<Allocation> = (scope, key) =>
  allocate(scope, key.slice(key.indexOf(' ') + 1), parseInt(key, 10));

export function allocationIn(folder: string, { scope, version }: Context): Allocation {
  return scope.derive(allocations, `${version} ${folder}`);
}
