// Which of the volumes that a claim will not get was meant for it.
import { failedChecks, fits, heldAgainst, type Check } from '../../../kubernetes/binding';
import { matchesSelector } from '../../../kubernetes/selectors';
import type { Claim } from '../../../kubernetes/volumes';
import type { Context } from '../../rule';
import { allocationIn, identityOf, isNamedAlike } from './allocation';
import { claimsByWish, claimsIn, type WrittenVolume } from './claims';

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
    failed.length + (heldAgainst(claim, volume) ? 1 : 0) - (isTied ? 100 : 0);
  return volumes
    .map((volume) => ({ volume, failed: failedChecks(claim, volume, version), isTied: isTied(volume) }))
    .sort((a, b) => distance(a) - distance(b));
}

/** Whether a different claim names the volume, or is served by it in any folder. */
export function isForAnother(volume: WrittenVolume, claim: Claim, context: Context): boolean {
  const { scope, version } = context;
  const taker = allocationIn(volume.object.origin.folder, context).takers.get(volume.name);
  if (taker) return identityOf(taker.claim) !== identityOf(claim);
  return [`volume ${volume.name}`, `class ${volume.className}`].some((key) =>
    scope.find(claimsByWish, key).some((object) =>
      claimsIn(object).some(({ instances: [other] }) => {
        if (other.name === claim.name || object.origin.type === 'live') return false;
        if (other.volumeName) return other.volumeName === volume.name;
        return (
          fits(other, volume, version) && !allocationIn(object.origin.folder, context).served.has(identityOf(other))
        );
      }),
    ),
  );
}
