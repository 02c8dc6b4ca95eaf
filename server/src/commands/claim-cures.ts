// The commands that get a claim bound, for `why` and for pasted text alike.
import { isDnsSubdomain } from '../kubernetes/names';
import { fits, type Check } from '../kubernetes/storage/binding';
import { readClaim } from '../kubernetes/storage/volumes';
import type { Command } from '../model/command';
import { mayBeSameCluster, type KubeObject } from '../model/object';
import type { Context } from '../model/rule';
import { remove, set } from '../syntax/edit';
import { edited, harmlessFirst, Kubectl } from './kubectl';
import { nearMiss } from '../near-miss';
import { quote } from '../model/wording';
import { CLASS, phaseOf, VOLUME, volumeOf, volumesByClass, type WrittenVolume } from '../predictions/storage/claims';
import { admit, defaultClasses, supplyFor } from '../predictions/storage/classes';
import type { Fate } from '../predictions/storage/fate';
import type { Forecast } from '../predictions/storage/forecast';
import { StuckClaim, type Recreation } from './stuck-claim';
import { volumeCures } from './volume-cures';

const MOST_CLASSES = 4;

function inSight(objects: readonly KubeObject[], { object }: StuckClaim): KubeObject[] {
  return objects.filter((other) => mayBeSameCluster(object, other));
}

/** Those after which the claim gets a volume. */
function ifBound(recreation: Recreation, stuck: StuckClaim): Command[] {
  const { context, claim, object, wishData } = stuck;
  const { scope, version } = context;
  const asked = { ...readClaim(edited(wishData, recreation.edits), claim.namespace), name: claim.name, uid: undefined };
  const [wish] = admit(asked, object.origin.folder, scope);
  const volumes = wish.volumeName
    ? scope.named(VOLUME, wish.volumeName)
    : scope.find(volumesByClass, wish.className ?? '');
  const hasVolume = inSight(volumes, stuck).some((volume) => fits(wish, volumeOf(volume, scope), version));
  const supply = wish.volumeName || wish.selector ? 'none' : supplyFor(wish, context).type;
  if (!hasVolume && supply === 'none') return [];
  const doubt = !hasVolume && supply === 'unknown' ? ', if its class has or can provision a volume' : '';
  return stuck.recreated({ ...recreation, title: recreation.title + doubt, isForAll: true });
}

/** For a claim that has been bound. */
export function startingAfresh(stuck: StuckClaim): Command[] {
  const edits = stuck.wish.volumeName ? [remove(['spec', 'volumeName'])] : [];
  return ifBound({ id: 'claim-afresh', title: 'Start again on another volume, without the data', edits }, stuck);
}

function otherClasses(fate: Fate, stuck: StuckClaim): string[] {
  const { scope } = stuck.context;
  const { className = '' } = stuck.wish;
  if (fate.type === 'meant-default') return [fate.storageClass.name!];
  const names = inSight(scope.all(CLASS), stuck).flatMap(({ name }) => name ?? []);
  if (!className || names.includes(className) || scope.find(volumesByClass, className).length > 0) return [];
  const meant = nearMiss(className, names);
  const defaults = defaultClasses(scope, stuck.object.origin.folder).flatMap(({ name }) => name ?? []);
  return meant ? [meant] : [...new Set([...defaults, ...names])];
}

/** The claim asks for something else, and takes whichever volume fits that. */
function otherWishes(fate: Fate, stuck: StuckClaim): Command[] {
  const { wish, template } = stuck;
  const asTemplate = template && ifBound({ id: 'claim-afresh', title: 'Recreate the claim', edits: [] }, stuck);
  if (asTemplate?.length) return asTemplate;
  if (wish.volumeName) {
    const title = 'Remove volumeName, so that the claim gets a volume of its own';
    return ifBound({ id: 'claim-any-volume', title, edits: [remove(['spec', 'volumeName'])] }, stuck);
  }
  if (fate.type === 'selector-refused') {
    const title = 'Remove the selector, so that the claim gets a new, empty volume';
    return ifBound({ id: 'claim-without-selector', title, edits: [remove(['spec', 'selector'])] }, stuck);
  }
  const using = (name: string): Command[] =>
    ifBound({ id: 'claim-class', title: `Use the class ${quote(name)}`, edits: [set(wish.classPath, name)] }, stuck);
  return otherClasses(fate, stuck).flatMap(using).slice(0, MOST_CLASSES);
}

function meantVolume(fate: Fate, stuck: StuckClaim): WrittenVolume | undefined {
  if (fate.type === 'misses') return fate.volume;
  if (fate.type !== 'missing-volume') return undefined;
  const { scope } = stuck.context;
  const volumes = inSight(scope.all(VOLUME), stuck);
  const name = nearMiss(
    stuck.claim.volumeName!,
    volumes.flatMap((volume) => volume.name ?? []),
  );
  return name
    ? volumeOf(
        volumes.find((volume) => volume.name === name)!,
        scope,
      )
    : fate.instead?.volume;
}

/** For a claim that the rules find fault with. Each command cures all its faults at once. */
export function claimCures(fate: Fate, stuck: StuckClaim): Command[] {
  const volume = meantVolume(fate, stuck);
  const cures = volume && isDnsSubdomain(volume.name) ? volumeCures(volume, stuck) : [];
  return cures.length > 0 ? cures : otherWishes(fate, stuck);
}

/** Editing such a text changes nothing: it tells of a cluster, and is no file that gets applied. */
function isPasted(object: KubeObject): boolean {
  const { type, uri } = object.origin;
  return type === 'file' && (object.printed || phaseOf(object) === 'Pending' || !/\.(ya?ml|json)$/i.test(uri));
}

/** Several findings may stand on one claim. The commands go with the one about this. */
function leadingFault(fate: Fate): Check | 'held' | undefined {
  if (fate.type === 'missing-volume') return fate.instead?.failed.includes('class') ? 'class' : undefined;
  if (fate.type !== 'misses') return undefined;
  return fate.failed.includes('class') ? 'class' : fate.held ? 'held' : fate.failed[0];
}

export function pastedCures(forecast: Forecast, context: Context, fault?: Check | 'held'): Command[] | undefined {
  const { written, claim, fate } = forecast;
  if (!isPasted(written.object) || leadingFault(fate) !== fault) return undefined;
  const stuck = new StuckClaim(forecast, context, new Kubectl());
  // A name that is cut or typed over names nothing in the cluster, and one that starts with a dash would be a flag.
  const names = [claim.name, claim.namespace, stuck.template?.object.name];
  if (!names.every((name) => name === undefined || isDnsSubdomain(name))) return undefined;
  const cures = claimCures(fate, stuck);
  return cures.length > 0 ? harmlessFirst(cures, stuck.kubectl.events(stuck.target)) : undefined;
}
