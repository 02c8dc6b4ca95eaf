// What a claim in kubectl's output is waiting for. Its phase is a fact, and the text may show only some of the volumes.
import { isUnknown } from '../../data';
import { fits, heldAgainst } from '../../kubernetes/storage/binding';
import type { Claim } from '../../kubernetes/storage/volumes';
import type { KubeObject } from '../../model/object';
import type { Context } from '../../model/rule';
import type { Derived, Index, Scope } from '../../model/scope';
import { CLAIM, claimsByName, claimsIn, phaseOf, VOLUME, volumeOf, type WrittenVolume } from './claims';
import { defaultClasses, supplyFor, waitsForPod } from './classes';
import { isLeftOver, missesIfFreed, withOwnClassFirst } from './nearest';
import { volumesAcrossTabs } from './neighbours';
import type { Fate } from './fate';
import { AlikeVolumes, shapeOf } from './alike-volumes';

const claimOf = (object: KubeObject): Claim => claimsIn(object)[0]!.instances[0];

export const printedClaims: Index = {
  kinds: [CLAIM],
  keys: ({ printed, origin, name }) => (printed ? [origin.uri, `${origin.uri} ${name}`] : []),
};

/** Under their text, with the volume that each names or else its class. */
const pendingClaims: Index = {
  kinds: [CLAIM],
  keys(object) {
    if (!object.printed || phaseOf(object) !== 'Pending') return [];
    const { volumeName, className } = claimOf(object);
    return [
      `${object.origin.uri} ${volumeName && !isUnknown(volumeName) ? `volume ${volumeName}` : `class ${className}`}`,
    ];
  },
};

export function judgePrinted(shown: Claim, object: KubeObject, context: Context): Fate {
  const { scope, version } = context;
  const claim = isUnknown(shown.volumeName) ? { ...shown, volumeName: undefined } : shown;
  const phase = phaseOf(object);
  if (phase === 'Bound') return { type: 'already-bound' };
  const volumes = volumesShownWith(object, claim, scope);
  const named = volumes.filter(({ name }) => name === claim.volumeName);
  if (phase === 'Lost') return { type: 'lost', volume: named[0] };
  if (phase !== 'Pending') return { type: 'unknown' };

  const fitting = (claim.volumeName ? named : volumes).find((volume) => fits(claim, volume, version));
  if (fitting) return { type: 'binds', volume: fitting };
  const [ofName] = missesIfFreed(claim, named, context);
  if (ofName) return { type: 'misses', ...ofName, held: heldAgainst(claim, ofName.volume) };

  const spare = volumes.filter((volume) => isSpare(volume, claim, object, context));
  const misses = missesIfFreed(claim, spare, context);
  if (claim.volumeName) return { type: 'missing-volume', instead: misses[0] };

  const supply = supplyFor(claim, context);
  const isInOrder = supply.type === 'provisioner' && waitsForPod(claim, scope);
  const nearest = withOwnClassFirst(misses, claim, false).find(({ isTied, failed, volume }) => {
    const isReleased = volume.claimRef?.isReleased;
    return isTied || (!isInOrder && !(isReleased && failed.length > 0));
  });
  if (nearest) return { type: 'misses', ...nearest, held: heldAgainst(claim, nearest.volume) };
  if (isInOrder) return { type: 'provisioned', storageClass: supply.storageClass };
  const storageClass = defaultClasses(scope, object.origin.folder).find(
    ({ origin }) => origin.uri === object.origin.uri,
  );
  return storageClass && claim.className === '' && !volumes.some(({ className }) => !className)
    ? { type: 'meant-default', storageClass }
    : { type: 'unknown' };
}

/** Another text that has claims of its own may be about another cluster. */
function volumesShownWith(object: KubeObject, claim: Claim, scope: Scope): readonly WrittenVolume[] {
  const { uri, folder } = object.origin;
  const inText = scope.derive(volumesInText, uri);
  if (inText) return inText.candidatesFor(claim);
  const isTicket = ({ origin }: KubeObject): boolean => scope.find(printedClaims, origin.uri).length > 0;
  const inFolder = scope.inFolder(VOLUME, folder).filter((volume) => !isTicket(volume));
  return asVolumes([...inFolder, ...volumesAcrossTabs(object, scope).unrivalled], scope);
}

const volumesByText: Index = { kinds: [VOLUME], keys: ({ origin }) => [origin.uri] };

const volumesInText: Derived<AlikeVolumes | undefined> = (scope, uri) => {
  const volumes = asVolumes(scope.find(volumesByText, uri), scope);
  // With all that `isSpare` asks of one volume.
  const keyOf = (volume: WrittenVolume): string => {
    const { object, name, claimRef } = volume;
    const wanting = claimRef
      ? scope.find(claimsByName, claimRef.name ?? '')
      : scope.find(pendingClaims, `${uri} volume ${name}`);
    return `${shapeOf(volume)} ${Boolean(object.printed)} ${phaseOf(object)} ${wanting.length > 0}`;
  };
  return volumes.length > 0 ? new AlikeVolumes(volumes, keyOf) : undefined;
};

/** Where a volume's manifest is given too, what the cluster says of it counts. */
function asVolumes(objects: readonly KubeObject[], scope: Scope): WrittenVolume[] {
  const printedNames = new Set(objects.filter(({ printed }) => printed).map(({ name }) => name));
  return objects
    .filter(({ printed, name }) => printed || !printedNames.has(name))
    .map((object) => volumeOf(object, scope));
}

/** No other claim in sight has the volume, or is about to get it. */
function isSpare(volume: WrittenVolume, claim: Claim, { origin }: KubeObject, { scope, version }: Context): boolean {
  if (volume.object.printed && isUnknown(phaseOf(volume.object))) return false;
  if (volume.claimRef) return isLeftOver(volume, claim, scope);
  const pending = (wish: string): readonly KubeObject[] => scope.find(pendingClaims, `${origin.uri} ${wish}`);
  return (
    pending(`volume ${volume.name}`).length === 0 &&
    !pending(`class ${volume.className}`).some((other) => fits(claimOf(other), volume, version))
  );
}
