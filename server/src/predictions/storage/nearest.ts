// Which of the volumes that a claim will not get was meant for it.
import { failedChecks, fits, heldAgainst, type Check } from '../../kubernetes/storage/binding';
import { matchesSelector } from '../../kubernetes/selectors';
import type { Claim } from '../../kubernetes/storage/volumes';
import type { KubeObject } from '../../model/object';
import type { Context } from '../../model/rule';
import type { Scope } from '../../model/scope';
import { labelKeys } from '../pods';
import { allocationIn, identityOf } from './allocation';
import { claimsByName, claimsByWish, claimsIn, phaseOf, type WrittenVolume } from './claims';
import { isNamedAlike, passesAnySelector } from './volume-index';

export interface Miss {
  volume: WrittenVolume;
  failed: Check[];
  /** A name, a claimRef or a selector says that the two belong together. */
  isTied: boolean;
}

/** The nearest first. */
export function rankMisses(claim: Claim, volumes: readonly WrittenVolume[], { version }: Context): Miss[] {
  const { selector, name, volumeName } = claim;
  const picksLabels = selector !== undefined && !matchesSelector(selector, {});
  const isTied = (volume: WrittenVolume): boolean =>
    volume.name === volumeName ||
    volume.claimRef?.name === name ||
    isNamedAlike(name, volume.name) ||
    (picksLabels && matchesSelector(selector, volume.labels));
  const distance = ({ volume, failed, isTied }: Miss): number =>
    failed.length + (failed.includes('class') ? 0.5 : 0) + (heldAgainst(claim, volume) ? 1 : 0) - (isTied ? 100 : 0);
  return volumes
    .map((volume) => ({ volume, failed: failedChecks(claim, volume, version), isTied: isTied(volume) }))
    .sort((a, b) => distance(a) - distance(b));
}

/** Likewise, with the checks that would still fail if the volume were freed from another claim, and named by this one. */
export function missesIfFreed(claim: Claim, volumes: readonly WrittenVolume[], context: Context): Miss[] {
  return rankMisses(claim, volumes, context)
    .map((miss) => {
      const isOwn =
        heldAgainst(claim, miss.volume) !== 'other' && (claim.volumeName ?? miss.volume.name) === miss.volume.name;
      return isOwn
        ? miss
        : { ...miss, failed: failedChecks(claim, { ...miss.volume, claimRef: undefined }, context.version) };
    })
    .sort((a, b) => Number(b.isTied) - Number(a.isTied) || a.failed.length - b.failed.length);
}

/**
 * Among all the volumes of a cluster, one of another class is no suspect while the claim's own class has a spare one, or has
 * any and no name ties the two. Its claimRef overrules that.
 */
export function withOwnClassFirst(misses: Miss[], claim: Claim, hasOwnVolumes: boolean): Miss[] {
  const isOwn = ({ volume }: Miss): boolean => volume.className === claim.className;
  const hasSpare = misses.some(isOwn);
  return misses.filter(
    (miss) =>
      !miss.failed.includes('class') ||
      miss.volume.claimRef?.name === claim.name ||
      (!hasSpare && (miss.isTied || !hasOwnVolumes)),
  );
}

/** The volume is not in use, and its claimRef names no other claim in sight. */
export function isLeftOver({ claimRef, object }: WrittenVolume, claim: Claim, scope: Scope): boolean {
  if (!claimRef || phaseOf(object) === 'Bound') return false;
  if (claimRef.isReleased || claimRef.name === claim.name) return true;
  return scope.find(claimsByName, claimRef.name ?? '').length === 0;
}

/** Whether a different claim names the volume, or is served by it in any folder. */
export function isForAnother(volume: WrittenVolume, claim: Claim, context: Context): boolean {
  const { scope, version } = context;
  const claimant = allocationIn(volume.object.origin.folder, context).claimants.get(volume.name);
  if (claimant) return identityOf(claimant.claim) !== identityOf(claim);
  const ofClass = `class ${volume.className}`;
  const wishes = passesAnySelector(volume)
    ? [ofClass]
    : ['', ...labelKeys(volume.labels)].map((label) => `${ofClass} with ${label}`);
  return [`volume ${volume.name}`, ...wishes].some((key) =>
    scope.find(claimsByWish, key).some((object) =>
      claimsIn(object).some(({ instances: [other] }) => {
        if (other.name === claim.name || object.origin.type === 'live') return false;
        if (other.volumeName) return other.volumeName === volume.name;
        if (!fits(other, volume, version)) return false;
        const { claimants, served } = allocationIn(object.origin.folder, context);
        return claimants.has(volume.name) || !served.has(identityOf(other));
      }),
    ),
  );
}

/** Whether a cluster was seen to leave the two apart. */
export function isSeenUnbound(claim: KubeObject, { object }: WrittenVolume): boolean {
  return phaseOf(claim) === 'Pending' || phaseOf(object) === 'Available';
}
