// What becomes of a claim that names no volume.
import { byPreference, fits, heldAgainst } from '../../kubernetes/storage/binding';
import { isUnsaved, mayShareNamespace, type KubeObject } from '../../model/object';
import type { Context } from '../../model/rule';
import type { Index } from '../../model/scope';
import { nearMiss } from '../../near-miss';
import { allocationIn, identityOf, type Claimant } from './allocation';
import { ANY_CLASS, CLASS, VOLUME, volumeOf, volumesByClaimRef, volumesByClass, type WrittenVolume } from './claims';
import { clusterKnows, defaultClasses, supplyFor, type AdmittedClaim, type Supply } from './classes';
import type { Fate } from './fate';
import {
  isForAnother,
  isLeftOver,
  isSeenUnbound,
  missesIfFreed,
  rankMisses,
  withOwnClassFirst,
  type Miss,
} from './nearest';
import { siteOf, volumesAcrossTabs } from './neighbours';

/** A claim, and the volumes that it can see. */
interface Search {
  claim: AdmittedClaim;
  owner: KubeObject;
  context: Context;
  beside: readonly WrittenVolume[];
  /** Which volumes are beside it is a guess from the names of folders. */
  isGuessed?: boolean;
  /** Elsewhere, and reserved for a claim of its name. */
  reserved: WrittenVolume[];
  /** Elsewhere, and of its class. */
  ofClass: WrittenVolume[];
  acrossTabs: WrittenVolume[];
  /** Those across tabs that no other claim may be about. */
  unrivalled: readonly KubeObject[];
  /** The claims that get a volume, by its name. */
  claimants: ReadonlyMap<string, Claimant>;
}

export function judgeUnnamed(claim: AdmittedClaim, owner: KubeObject, context: Context): Fate {
  const own = allocationIn(owner.origin.folder, context).served.get(identityOf(claim));
  if (own && fits(claim, own, context.version)) return { type: 'binds', volume: own };
  if (claim.className === undefined) return { type: 'unknown' };

  const search = lookAround(claim, claim.className, owner, context);
  const volume = bestElsewhere(search);
  if (volume) return { type: 'binds', volume };

  const supply = supplyFor(claim, context);
  // Those that are tied to the claim rank first, so one of them spares the ranking of all.
  const near = allocationIn(owner.origin.folder, context).volumeIndex.near(claim);
  const tied = near ? likelyMisses({ ...search, beside: near }, supply).filter(({ isTied }) => isTied) : [];
  const missed = owner.origin.type === 'live' ? undefined : missedOpenVolume(search, tied);
  if (missed) return missed;

  const misses = likelyMisses(search, supply);
  return (
    missedOpenVolume(search, misses) ??
    missedLeftOver(search, misses) ??
    provisioned(search, supply) ??
    meantDefault(search) ??
    outnumbered(search, supply, misses) ?? {
      type: supply.type === 'none' && clusterKnows(context.scope, VOLUME) ? 'no-volume' : 'unknown',
    }
  );
}

function lookAround(claim: AdmittedClaim, className: string, owner: KubeObject, context: Context): Search {
  const { scope } = context;
  const { volumeFolders, isGuessed } = scope.derive(siteOf, owner.origin.folder);
  const { volumes: beside, claimants } = allocationIn(owner.origin.folder, context);
  const elsewhere = (objects: readonly KubeObject[]): WrittenVolume[] =>
    objects.filter(({ origin }) => !volumeFolders.includes(origin.folder)).map((object) => volumeOf(object, scope));
  const filedUnder = (index: Index, key: string): WrittenVolume[] =>
    elsewhere([...scope.find(index, key), ...scope.find(index, ANY_CLASS)]);
  const tabs = beside.length === 0 ? volumesAcrossTabs(owner, scope) : undefined;
  return {
    claim,
    owner,
    context,
    beside,
    isGuessed,
    reserved: filedUnder(volumesByClaimRef, claim.name),
    ofClass: filedUnder(volumesByClass, className),
    acrossTabs: elsewhere(tabs?.volumes ?? []),
    unrivalled: tabs?.unrivalled ?? [],
    claimants,
  };
}

function bestElsewhere({
  claim,
  context,
  reserved,
  ofClass,
  acrossTabs,
  claimants,
}: Search): WrittenVolume | undefined {
  return [...reserved, ...ofClass, ...acrossTabs]
    .filter((volume) => !claimants.has(volume.name) && fits(claim, volume, context.version))
    .sort(byPreference)[0];
}

/** The volumes that may have been written for the claim, the nearest first. */
function likelyMisses(search: Search, supply: Supply): Miss[] {
  const { claim, context, beside, reserved, ofClass, acrossTabs, claimants } = search;
  const isStaticClass = supply.type === 'none' && (claim.className !== '' || clusterKnows(context.scope, VOLUME));
  const free = [...beside, ...reserved, ...(isStaticClass ? ofClass : [])].filter(({ name }) => !claimants.has(name));
  const ranked = rankMisses(claim, [...free, ...acrossTabs], context);
  if (search.owner.origin.type === 'live') {
    const likely = ranked.filter((miss) => isLikelyInCluster(search, miss, supply));
    return withOwnClassFirst(likely, claim, context.scope.find(volumesByClass, claim.className!).length > 0);
  }
  return ranked.filter((miss) => miss.isTied || (supply.type !== 'provisioner' && isAlikeEnough(search, miss)));
}

/** All of a cluster's volumes stand beside its claims, and one that another claim left holds that claim's data. */
function isLikelyInCluster({ claim, context: { scope } }: Search, miss: Miss, supply: Supply): boolean {
  const { claimRef } = miss.volume;
  if (claimRef && !wasReservedFor(claim, claimRef))
    return supply.type === 'none' && miss.volume.className === claim.className && isLeftOver(miss.volume, claim, scope);
  const classes = scope.all(CLASS).flatMap(({ name }) => name ?? []);
  const isMistyped = miss.failed.includes('class') && nearMiss(claim.className ?? '', classes) !== undefined;
  return !isMistyped && (miss.isTied || supply.type !== 'provisioner');
}

/** The further apart the two are written, the more alike they must be. */
function isAlikeEnough(search: Search, { volume, failed }: Miss): boolean {
  const { claim, owner, context, isGuessed, acrossTabs, unrivalled } = search;
  if (acrossTabs.includes(volume))
    return unrivalled.includes(volume.object) && (isUnsaved(owner.origin.uri) || failed.length === 1);
  const { volumeFolders } = context.scope.derive(siteOf, owner.origin.folder);
  if (!isGuessed || !volumeFolders.includes(volume.object.origin.folder)) return true;
  return !failed.includes('class') || (failed.length === 1 && volume.size === claim.size);
}

function missedOpenVolume({ claim, context }: Search, misses: Miss[]): Fate | undefined {
  const nearest = misses.find(({ volume }) =>
    volume.claimRef ? wasReservedFor(claim, volume.claimRef) : !isForAnother(volume, claim, context),
  );
  if (!nearest) return undefined;
  const held = heldAgainst(claim, nearest.volume);
  return held || nearest.failed.length > 0 ? { type: 'misses', ...nearest, held } : undefined;
}

/** A reservation that lacks only its namespace, or is for an earlier claim of this name, was meant for this one. */
function wasReservedFor(claim: AdmittedClaim, { name, namespace }: NonNullable<WrittenVolume['claimRef']>): boolean {
  return name === claim.name && mayShareNamespace(claim.namespace, namespace);
}

/** A volume that is still reserved for a claim that is gone. */
function missedLeftOver({ claim, owner, context }: Search, misses: Miss[]): Fate | undefined {
  const leftOver = misses
    .map(({ volume }) => volume)
    .filter((volume) => isSeenUnbound(owner, volume) && isLeftOver(volume, claim, context.scope));
  const [nearest] = missesIfFreed(claim, leftOver, context);
  return nearest && { type: 'misses', ...nearest, held: heldAgainst(claim, nearest.volume) };
}

function provisioned({ claim, context, beside, claimants }: Search, supply: Supply): Fate | undefined {
  if (supply.type !== 'provisioner') return undefined;
  const { storageClass } = supply;
  if (claim.selector) return { type: 'selector-refused', storageClass };
  const passedOver =
    claim.defaultClass &&
    beside.find((volume) => !claimants.has(volume.name) && fits({ ...claim, className: '' }, volume, context.version));
  return { type: 'provisioned', storageClass, passedOver };
}

/** It asks for no class, though no volume is without one and there is a default. */
function meantDefault({ claim, owner, context: { scope } }: Search): Fate | undefined {
  if (claim.className !== '' || claim.selector || scope.find(volumesByClass, '').length > 0) return undefined;
  const [storageClass] = defaultClasses(scope, owner.origin.folder);
  return storageClass && { type: 'meant-default', storageClass };
}

function outnumbered(search: Search, supply: Supply, misses: Miss[]): Fate | undefined {
  const { claim, context, beside, isGuessed, claimants } = search;
  const fitting = beside.find((volume) => fits(claim, volume, context.version));
  const rival = claimants.get(fitting?.name ?? '');
  if (rival) return { type: 'outnumbered', rival, mayBeProvisioned: supply.type === 'unknown' };

  const showsAll = !isGuessed && beside.length > 0 && !beside.some(({ object }) => object.printed);
  const isOtherClass = search.owner.origin.type === 'live' && beside.every((one) => one.className !== claim.className);
  if (supply.type !== 'none' || !showsAll || isOtherClass) return undefined;
  const blocked = misses.find(({ volume }) => volume.claimRef && volume.className === claim.className);
  return blocked ? { type: 'misses', ...blocked, held: 'other' } : { type: 'outnumbered', mayBeProvisioned: false };
}
