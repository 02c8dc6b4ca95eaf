// What becomes of a claim. Each storage rule reports one kind of fate, and the hover shows them all.
import { isUnknown } from '../../data';
import { fits, heldAgainst } from '../../kubernetes/storage/binding';
import type { Claim } from '../../kubernetes/storage/volumes';
import type { KubeObject } from '../../model/object';
import type { Context } from '../../model/rule';
import { perCheck } from '../../model/caching';
import { allocationIn } from './allocation';
import { CLAIM, claimsIn, CLASS, liveTwins, phaseOf, VOLUME, volumeOf, type WrittenClaim } from './claims';
import { admit, type AdmittedClaim } from './classes';
import { isForAnother, isLeftOver, isSeenUnbound, missesIfFreed, rankMisses, type Miss } from './nearest';
import { siteOf, volumesAcrossTabs } from './neighbours';
import { judgePrinted, printedClaims } from './printed';
import { judgeUnnamed } from './unnamed';
import type { Fate } from './fate';

export interface Forecast {
  written: WrittenClaim;
  claim: AdmittedClaim;
  fate: Fate;
}

/** What a forecast reads of a cluster. */
export const FORECAST_KINDS = [CLASS, VOLUME, CLAIM, 'StatefulSet'] as const;

const isFine = ({ type }: Fate): boolean => ['binds', 'provisioned', 'already-bound', 'unknown'].includes(type);

/** For each claim of an object, the first replica that fails, or else the first. */
export const forecastsFor = perCheck((object, context: Context) =>
  claimsIn(object).map((written) => forecastFor(written, context)),
);

function forecastFor(written: WrittenClaim, context: Context): Forecast {
  const { object } = written;
  let first: Forecast | undefined;
  for (const instance of written.instances) {
    const variants = admit(instance, object.origin.folder, context.scope).map((claim) => ({
      written,
      claim,
      fate: judge(claim, object, context),
    }));
    const fine = variants.find(({ fate }) => isFine(fate));
    if (!fine) return variants[0]!;
    first ??= fine;
  }
  return first!;
}

function judge(claim: AdmittedClaim, object: KubeObject, context: Context): Fate {
  const { scope } = context;
  if (object.printed) return judgePrinted(claim, object, context);
  const printedTwins = scope.find(printedClaims, `${object.origin.uri} ${claim.name}`);
  if ([...liveTwins(claim, CLAIM, scope), ...printedTwins].some((twin) => phaseOf(twin) === 'Bound'))
    return { type: 'already-bound' };
  if (isUnknown(claim.volumeName) || (object.kind !== CLAIM && scope.named(CLAIM, claim.name).length > 0))
    return { type: 'unknown' };
  const { folder } = object.origin;
  const fate = claim.volumeName
    ? judgeNamed(claim, object, context)
    : claim.isExported
      ? { type: 'lost' as const }
      : judgeUnnamed(claim, object, context);
  if (isFine(fate)) return fate;
  const folders = [folder, ...scope.derive(siteOf, folder).volumeFolders];
  const mayComeFromTemplate = [...folders.map((folder) => ({ folder })), { name: claim.volumeName ?? '' }].some(
    (where) => scope.templates(VOLUME, where).length > 0,
  );
  return mayComeFromTemplate ? { type: 'unknown' } : fate;
}

function judgeNamed(claim: Claim, owner: KubeObject, context: Context): Fate {
  const { scope, version } = context;
  const { folder } = owner.origin;
  const isNamed = ({ name }: KubeObject): boolean => name === claim.volumeName;
  const inScope = scope.named(VOLUME, claim.volumeName!);
  const found = inScope.length > 0 ? inScope : volumesAcrossTabs(owner, scope).volumes.filter(isNamed);
  if (found.length === 0 && scope.acrossTabs(VOLUME).some(isNamed)) return { type: 'unknown' };
  const volumes = found.map((object) => volumeOf(object, scope));
  const { volumeFolders } = scope.derive(siteOf, folder);
  const beside = volumes.filter(({ object }) => volumeFolders.includes(object.origin.folder));
  const [nearest] = rankMisses(claim, beside.length > 0 ? beside : volumes, context);
  if (!nearest)
    return claim.isExported
      ? { type: 'lost' }
      : { type: 'missing-volume', instead: replacementFor(claim, owner, context) };
  if (claim.isExported) {
    const volume = volumes.find(
      ({ claimRef, object }) =>
        !claimRef ||
        (object.printed && !claimRef.isReleased) ||
        (claimRef.uid !== undefined && claimRef.uid === claim.uid),
    );
    return volume ? { type: 'binds', volume } : { type: 'lost', volume: nearest.volume };
  }
  const volume = [...beside, ...volumes].find((candidate) => fits(claim, candidate, version));
  if (!volume) return { type: 'misses', ...nearest, held: heldAgainst(claim, nearest.volume) };
  const rival = allocationIn(folder, context).claimants.get(volume.name);
  return rival && rival.claim.name !== claim.name
    ? { type: 'outnumbered', rival, mayBeProvisioned: false }
    : { type: 'binds', volume };
}

function replacementFor(claim: Claim, owner: KubeObject, context: Context): Miss | undefined {
  const { volumes } = allocationIn(owner.origin.folder, context);
  const { isGuessed } = context.scope.derive(siteOf, owner.origin.folder);
  const spare = volumes.filter((volume) =>
    volume.claimRef ? isLeftOver(volume, claim, context.scope) : !isForAnother(volume, claim, context),
  );
  return missesIfFreed(claim, spare, context).find(
    ({ isTied, volume }) => isTied || (!isGuessed && (volumes.length === 1 || isSeenUnbound(owner, volume))),
  );
}
