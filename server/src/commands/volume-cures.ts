// The commands that bring a claim and one certain volume together, and keep the volume's data.
import { at, hasUnknown, isUnknown, mapAt, type Path } from '../data';
import { matchesSelector } from '../kubernetes/selectors';
import { failedChecks, heldAgainst, type Check } from '../kubernetes/storage/binding';
import { CAPACITY, readVolume, REQUEST, type Claim } from '../kubernetes/storage/volumes';
import type { Command } from '../model/command';
import { mayShareNamespace, type KubeObject } from '../model/object';
import { remove, set, type Edit } from '../syntax/edit';
import { command, edited } from './kubectl';
import { listed, quote } from '../model/wording';
import { nameHolder, phaseOf, VOLUME, type WrittenVolume } from '../predictions/storage/claims';
import { isLeftOver } from '../predictions/storage/nearest';
import { CLAIM_REF } from './release';
import type { StuckClaim } from './stuck-claim';

const POLICY = ['spec', 'persistentVolumeReclaimPolicy'];
const MODES = ['spec', 'accessModes'];
const VOLUME_NAME = ['spec', 'volumeName'];
const ONE_POD = 'ReadWriteOncePod';

/** Edits, and what they do as a clause of a title. */
interface Change {
  words: string;
  edits: Edit[];
}

const editsOf = (changes: readonly Change[]): Edit[] => changes.flatMap(({ edits }) => edits);
const wordsOf = (changes: readonly Change[]): string =>
  listed(
    changes.map(({ words }) => words),
    Infinity,
  );

function retaining({ data }: KubeObject): Change[] {
  return (at(data, ...POLICY) ?? 'Retain') === 'Retain'
    ? []
    : [{ words: 'set its reclaim policy to Retain', edits: [set(POLICY, 'Retain')] }];
}

function reserving(claim: Claim, volume: WrittenVolume): Change {
  const { name, namespace } = volume.claimRef ?? {};
  const forget = ['uid', 'resourceVersion'].map((key) => remove([...CLAIM_REF, key]));
  if (name === claim.name && namespace && !isUnknown(namespace) && mayShareNamespace(namespace, claim.namespace))
    return { words: "clear the earlier claim's uid from its claimRef", edits: forget };
  const holder = name && name !== claim.name ? ` to ${nameHolder(volume)}` : '';
  if (!claim.namespace) return { words: `clear its claimRef${holder}`, edits: [remove(CLAIM_REF)] };
  return {
    words: holder
      ? `point its claimRef at this claim instead of ${nameHolder(volume)}`
      : 'point its claimRef at this claim',
    edits: [set([...CLAIM_REF, 'name'], claim.name), set([...CLAIM_REF, 'namespace'], claim.namespace), ...forget],
  };
}

/** Changing the claimRef of a volume that has been bound since would cost another claim its data. */
function patching({ object, name, claimRef }: WrittenVolume, changes: Change[], { kubectl }: StuckClaim): string[] {
  const edits = editsOf(changes);
  if (edits.length === 0) return [];
  const phase = phaseOf(object) ?? (claimRef?.uid ? 'Released' : 'Available');
  return [kubectl.ifStill(phase, VOLUME, [name]), kubectl.patch(object, edits)];
}

/** What still differs once the claimRef is as these changes leave it. */
export function differences(claim: Claim, { data }: KubeObject, version: number, edits: Edit[] = []): Check[] {
  const volume = readVolume(edited(data, edits));
  // The controller compares nothing when each names the other, but the pod still needs the volume to fit.
  return failedChecks(volume.claimRef ? { ...claim, volumeName: undefined } : claim, volume, version);
}

/** Undefined where no edit of the volume helps. */
function adapting(check: Check, volume: WrittenVolume, { claim, target, object }: StuckClaim): Change | undefined {
  if (check === 'class') {
    // The cluster may have given the claim a default class that is out of sight.
    if (claim.omitsClass && !claim.defaultClass && object.origin.type !== 'live') return undefined;
    return { words: `set its class to ${quote(claim.className)}`, edits: [set(volume.classPath, claim.className!)] };
  }
  if (check === 'capacity') {
    const request = at(target.data, ...REQUEST)!;
    return { words: `declare its size as ${request}`, edits: [set(CAPACITY, request)] };
  }
  if (check === 'accessModes') {
    const both = [...new Set([...volume.modes!, ...claim.modes!])];
    const modes = both.includes(ONE_POD) ? claim.modes! : both;
    return { words: `declare its access modes as ${modes.join('+')}`, edits: [set(MODES, modes)] };
  }
  const wanted = mapAt(claim.selector, 'matchLabels') ?? {};
  if (check !== 'selector' || !matchesSelector(claim.selector, { ...volume.labels, ...wanted })) return undefined;
  const edits = Object.entries(wanted).map(([key, value]) => set(['metadata', 'labels', key], value));
  return { words: 'give it the labels that the claim selects', edits };
}

/** What the claim must ask for to get the volume, as far as the text leaves that open. */
function unseenWishes(volume: WrittenVolume, { claim, target }: StuckClaim): string[] {
  const size = volume.size === undefined ? "the volume's size" : at(volume.object.data, ...CAPACITY);
  const isOpen = (key: 'size' | 'modes' | 'volumeMode'): boolean =>
    claim[key] === undefined || volume[key] === undefined;
  const maySelect = !claim.volumeName && hasUnknown(at(target.data, 'spec', 'selector'));
  return [
    ...(isOpen('size') ? [`at most ${size}`] : []),
    ...(isOpen('modes') ? [`no access mode but ${volume.modes?.join(' or ') ?? "the volume's"}`] : []),
    ...(isOpen('volumeMode') ? ['the same volume mode'] : []),
    ...(maySelect ? ['no label that the volume lacks'] : []),
  ];
}

function changingVolume(volume: WrittenVolume, freeing: Change[], failed: Check[], stuck: StuckClaim): Command[] {
  const adapted = failed.flatMap((check) => adapting(check, volume, stuck) ?? []);
  if (adapted.length < failed.length || freeing.length + adapted.length === 0) return [];
  const changes = [...retaining(volume.object), ...freeing, ...adapted];
  const isOverstated = failed.includes('capacity') || failed.includes('accessModes');
  const unseen = unseenWishes(volume, stuck);
  const title = `Give the volume ${quote(volume.name)} to this claim, with its data: ${wordsOf(changes)}`;
  return [
    command(
      { id: isOverstated ? 'overstate-volume' : 'offer-volume', title, removes: false },
      [
        ...(isOverstated ? ['only if its storage really provides that'] : []),
        ...(unseen.length > 0 ? [`only if the claim asks for ${listed(unseen)}`] : []),
      ],
      patching(volume, changes, stuck),
    ),
  ];
}

function changingClaim(volume: WrittenVolume, freeing: Change[], stuck: StuckClaim): Command[] {
  const { claim, wish, template, context, kubectl } = stuck;
  const failed = differences({ ...wish, volumeName: volume.name }, volume.object, context.version, editsOf(freeing));
  if (volume.className === undefined) return [];
  const taking = (words: string, path: Path, from = path): Change[] => {
    const value = at(volume.object.data, ...from);
    return isUnknown(value) ? [] : [{ words, edits: [value == null ? remove(path) : set(path, value)] }];
  };
  // A template serves other claims too, so it changes no more than it must.
  const isOtherClass = template ? failed.includes('class') : wish.className !== volume.className || wish.omitsClass;
  const changes = [
    ...(isOtherClass ? [{ words: 'class', edits: [set(wish.classPath, volume.className)] }] : []),
    ...(failed.includes('capacity') || wish.size === undefined ? taking('size', REQUEST, CAPACITY) : []),
    ...(failed.includes('accessModes') || !wish.modes ? taking('access modes', MODES) : []),
    ...(failed.includes('volumeMode') ? taking('volume mode', ['spec', 'volumeMode']) : []),
    ...(failed.includes('attributesClass') ? taking('attributes class', ['spec', 'volumeAttributesClassName']) : []),
  ];
  const choosing =
    !template || wish.volumeName
      ? [set(VOLUME_NAME, volume.name)]
      : wish.selector && freeing.length === 0 && !matchesSelector(wish.selector, volume.labels)
        ? [remove(['spec', 'selector'])]
        : [];
  const [current] = phaseOf(stuck.object) === 'Bound' ? context.scope.inCluster(VOLUME, claim.volumeName ?? '') : [];
  const preparing = [...retaining(volume.object), ...freeing];
  const sentences = [
    `Recreate the claim on the volume ${quote(volume.name)}, with its data${changes.length > 0 ? `, and take its ${wordsOf(changes)}` : ''}`,
    ...(preparing.length > 0 ? [`On the volume, ${wordsOf(preparing)}`] : []),
    ...(current ? [`The volume ${quote(current.name)} is kept too`] : []),
  ];
  return stuck.recreated({
    id: 'claim-volume',
    title: sentences.join('. '),
    edits: [...editsOf(changes), ...choosing],
    first: [
      ...patching(volume, preparing, stuck),
      ...(current ? retaining(current).map(({ edits }) => kubectl.patch(current, edits)) : []),
    ],
  });
}

/** Whether the claim may have it without another claim losing it. */
export function isFreeFor(volume: WrittenVolume, { claim, context }: StuckClaim): boolean {
  const phase = phaseOf(volume.object);
  if (phase === 'Bound' || isUnknown(phase) || volume.isBeingDeleted) return false;
  return heldAgainst(claim, volume) !== 'other' || isLeftOver(volume, claim, context.scope);
}

export function volumeCures(volume: WrittenVolume, stuck: StuckClaim): Command[] {
  const { claim, template, context } = stuck;
  if (!isFreeFor(volume, stuck)) return [];
  const isElsewhere = claim.volumeName !== undefined && claim.volumeName !== volume.name;
  // A template cannot name a volume for one of its claims, so the volume names the claim.
  const needsReserving = heldAgainst(claim, volume) || (template && isElsewhere && claim.namespace);
  const freeing = needsReserving ? [reserving(claim, volume)] : [];
  const failed = differences(claim, volume.object, context.version, editsOf(freeing));
  return [
    ...(isElsewhere ? [] : changingVolume(volume, freeing, failed, stuck)),
    ...(isElsewhere || failed.length > 0 ? changingClaim(volume, freeing, stuck) : []),
  ];
}
