// What becomes of a claim. Each storage rule reports one kind of outcome, and the hover shows them all.
import { at, isUnknown } from '../../../data';
import { byPreference, fits, heldAgainst, type Check } from '../../../kubernetes/binding';
import type { Claim } from '../../../kubernetes/volumes';
import type { KubeObject } from '../../object';
import type { Context } from '../../rule';
import { allocationIn, identityOf, type Taker } from './allocation';
import {
  ANY_CLASS,
  CLAIM,
  claimsIn,
  liveTwins,
  VOLUME,
  volumeOf,
  volumesByClaimRef,
  volumesByClass,
  type WrittenClaim,
  type WrittenVolume,
} from './claims';
import { admit, clusterKnows, defaultClasses, supplyFor, type AdmittedClaim } from './classes';
import { isForAnother, rankMisses } from './nearest';

export type Outcome =
  | { type: 'binds'; volume: WrittenVolume }
  /** `passedOver` is a volume beside it that only the default class keeps it from. */
  | { type: 'provisioned'; storageClass: KubeObject; passedOver?: WrittenVolume }
  | { type: 'misses'; volume: WrittenVolume; failed: Check[]; held?: 'other' | 'stale' }
  | { type: 'outnumbered'; rival?: Taker; mayBeProvisioned: boolean }
  | { type: 'lost'; volume?: WrittenVolume }
  | { type: 'selector-refused' | 'meant-default'; storageClass: KubeObject }
  | { type: 'missing-volume' | 'no-volume' | 'already-bound' | 'unknown' };

export interface Verdict {
  written: WrittenClaim;
  claim: AdmittedClaim;
  outcome: Outcome;
}

const isFine = ({ type }: Outcome): boolean => ['binds', 'provisioned', 'already-bound', 'unknown'].includes(type);

// The rules of one check share a context, so they share this work.
const known = new WeakMap<Context, Verdict[]>();

/** For each claim of an object, the first replica that fails, or else the first. */
export function verdictsOn(object: KubeObject, context: Context): Verdict[] {
  let verdicts = known.get(context);
  verdicts ??= claimsIn(object).map((written) => {
    let first: Verdict | undefined;
    for (const instance of written.instances) {
      const variants = admit(instance, object.origin.folder, context.scope).map((claim) => ({
        written,
        claim,
        outcome: judge(claim, object, context),
      }));
      const verdict = variants.find(({ outcome }) => isFine(outcome));
      if (!verdict) return variants[0]!;
      first ??= verdict;
    }
    return first!;
  });
  known.set(context, verdicts);
  return verdicts;
}

function judge(claim: AdmittedClaim, object: KubeObject, context: Context): Outcome {
  const { scope } = context;
  if (liveTwins(claim, CLAIM, scope).some(({ data }) => at(data, 'status', 'phase') === 'Bound'))
    return { type: 'already-bound' };
  if (isUnknown(claim.volumeName) || (object.kind !== CLAIM && scope.named(CLAIM, claim.name).length > 0))
    return { type: 'unknown' };
  const { folder } = object.origin;
  const outcome = claim.volumeName
    ? judgeNamed(claim, folder, context)
    : claim.isExported
      ? { type: 'lost' as const }
      : judgeUnnamed(claim, folder, context);
  if (isFine(outcome)) return outcome;
  const mayComeFromTemplate = [{ folder }, { name: claim.volumeName ?? '' }].some(
    (where) => scope.templates(VOLUME, where).length > 0,
  );
  return mayComeFromTemplate ? { type: 'unknown' } : outcome;
}

function judgeNamed(claim: Claim, folder: string, context: Context): Outcome {
  const { scope, version } = context;
  const volumes = scope.named(VOLUME, claim.volumeName!).map((object) => volumeOf(object, scope));
  const beside = volumes.filter(({ object }) => object.origin.folder === folder);
  const [nearest] = rankMisses(claim, beside.length > 0 ? beside : volumes, context);
  if (!nearest) return { type: claim.isExported ? 'lost' : 'missing-volume' };
  if (claim.isExported) {
    const volume = volumes.find(
      ({ claimRef }) => !claimRef || (claimRef.uid !== undefined && claimRef.uid === claim.uid),
    );
    return volume ? { type: 'binds', volume } : { type: 'lost', volume: nearest.volume };
  }
  const volume = [...beside, ...volumes].find((candidate) => fits(claim, candidate, version));
  if (!volume) return { type: 'misses', ...nearest, held: heldAgainst(claim, nearest.volume) };
  const rival = allocationIn(folder, context).takers.get(volume.name);
  return rival && rival.claim.name !== claim.name
    ? { type: 'outnumbered', rival, mayBeProvisioned: false }
    : { type: 'binds', volume };
}

function judgeUnnamed(claim: AdmittedClaim, folder: string, context: Context): Outcome {
  const { scope, version } = context;
  const { volumes: beside, served, takers } = allocationIn(folder, context);
  const own = served.get(identityOf(claim));
  if (own && fits(claim, own, version)) return { type: 'binds', volume: own };
  if (claim.className === undefined) return { type: 'unknown' };

  const elsewhere = (objects: readonly KubeObject[]): WrittenVolume[] =>
    objects.filter(({ origin }) => origin.folder !== folder).map((object) => volumeOf(object, scope));
  const reserved = elsewhere([claim.name, ANY_CLASS].flatMap((key) => scope.find(volumesByClaimRef, key)));
  const ofClass = elsewhere([claim.className, ANY_CLASS].flatMap((key) => scope.find(volumesByClass, key)));
  const fitting = [...reserved, ...ofClass].filter(
    (volume) => !takers.has(volume.name) && fits(claim, volume, version),
  );
  if (fitting.length > 0)
    return { type: 'binds', volume: fitting.reduce((best, next) => (byPreference(next, best) < 0 ? next : best)) };

  const supply = supplyFor(claim, context);
  const isStaticClass = supply.type === 'none' && (claim.className !== '' || clusterKnows(scope, VOLUME));
  const around = [...beside, ...reserved, ...(isStaticClass ? ofClass : [])].filter(({ name }) => !takers.has(name));
  const misses = rankMisses(claim, around, context).filter(({ isTied }) => isTied || supply.type !== 'provisioner');
  // A reservation that lacks only its namespace, or is for an earlier claim of this name, was meant for this one.
  const isOpen = ({ claimRef }: WrittenVolume): boolean =>
    !claimRef ||
    (claimRef.name === claim.name && [undefined, claim.namespace ?? claimRef.namespace].includes(claimRef.namespace));
  const nearest = misses.find(
    ({ volume }) => isOpen(volume) && (volume.claimRef || !isForAnother(volume, claim, context)),
  );
  const held = nearest && heldAgainst(claim, nearest.volume);
  if (nearest && (held || nearest.failed.length > 0)) return { type: 'misses', ...nearest, held };

  if (supply.type === 'provisioner') {
    const { storageClass } = supply;
    if (claim.selector) return { type: 'selector-refused', storageClass };
    const passedOver =
      claim.defaultClass &&
      beside.find((volume) => !takers.has(volume.name) && fits({ ...claim, className: '' }, volume, version));
    return { type: 'provisioned', storageClass, passedOver };
  }
  const [storageClass] =
    claim.className === '' && !claim.selector && scope.find(volumesByClass, '').length === 0
      ? defaultClasses(scope, folder)
      : [];
  if (storageClass) return { type: 'meant-default', storageClass };

  const rival = takers.get(beside.find((volume) => fits(claim, volume, version))?.name ?? '');
  if (rival || (supply.type === 'none' && beside.length > 0)) {
    const blocked = rival
      ? undefined
      : misses.find(({ volume }) => volume.claimRef && volume.className === claim.className);
    return blocked
      ? { type: 'misses', ...blocked, held: 'other' }
      : { type: 'outnumbered', rival, mayBeProvisioned: supply.type === 'unknown' };
  }
  return { type: supply.type === 'none' && clusterKnows(scope, VOLUME) ? 'no-volume' : 'unknown' };
}
