import { at, stringAt } from '../../../data';
import type { Command } from '../../../model/command';
import type { KubeObject } from '../../../model/object';
import type { Stuck } from '../../../protocol';
import { harmlessFirst } from '../../../commands/kubectl';
import { claimCures, startingAfresh } from '../../../commands/claim-cures';
import { CLAIM, CLASS, phaseOf, VOLUME, volumeOf, volumesByClaimRef } from '../../../predictions/storage/claims';
import { clusterKnows, waitsForPod } from '../../../predictions/storage/classes';
import { forecastsFor } from '../../../predictions/storage/forecast';
import { deletesOnRelease } from '../../../commands/release';
import { StuckClaim } from '../../../commands/stuck-claim';
import { differences, volumeCures } from '../../../commands/volume-cures';
import { listed, quote } from '../../../model/wording';
import { set } from '../../../syntax/edit';
import { identityOf, type Inquiry } from './inquiry';

type Finding = Pick<Stuck, 'rule' | 'cause'> & { cures: Command[] };

const BINDING_RULES = /^storage\/(?!immutable-field|resize|invalid|misspelt-field|exported-claim|default-class)/;
const SELECTED_NODE = 'volume.kubernetes.io/selected-node';

const createdAt = (object: KubeObject | undefined): string =>
  stringAt(object?.data, 'metadata', 'creationTimestamp') ?? '';

/** The volume of an earlier claim of this name, the newest first. */
function releasedFor(claim: KubeObject, { context }: Inquiry): KubeObject | undefined {
  return context.scope
    .find(volumesByClaimRef, claim.name ?? '')
    .filter(({ data }) => at(data, 'spec', 'claimRef', 'namespace') === claim.namespace)
    .filter((volume) => phaseOf(volume) === 'Released' && !deletesOnRelease(volume))
    .sort((a, b) => createdAt(b).localeCompare(createdAt(a)))[0];
}

function recovery(stuck: StuckClaim, old: KubeObject): Finding {
  const { claim, context } = stuck;
  const misfits = differences(claim, old, context.version);
  const obstacle =
    claim.volumeName !== undefined && claim.volumeName !== old.name
      ? `This claim has the volume ${quote(claim.volumeName)} instead, so it must be recreated.`
      : misfits.length > 0
        ? `This claim differs from it in ${listed(misfits)}.`
        : "It still holds the old claim's uid, so this claim cannot bind to it.";
  return {
    rule: 'storage/volume-released',
    cause: `The data of the earlier claim of this name is on the volume ${quote(old.name)}, which is Released and kept by its Retain policy. Do not delete that volume. ${obstacle}`,
    cures: volumeCures(volumeOf(old, context.scope), stuck),
  };
}

function lost(stuck: StuckClaim): Finding {
  const { claim, kubectl, context } = stuck;
  const name = claim.volumeName;
  const [volume] = context.scope.inCluster(VOLUME, name ?? '');
  const holder = at(volume?.data, 'spec', 'claimRef');
  if (volume && at(holder, 'name') === claim.name && at(holder, 'namespace') === claim.namespace)
    return {
      rule: 'storage/exported-claim',
      cause: `Its volume ${quote(name)} holds the uid of an earlier claim of this name. The data is still on it.`,
      cures: [
        {
          id: 'return-volume',
          title: 'Give the volume back to this claim',
          command: kubectl.patch(volume, [set(['spec', 'claimRef', 'uid'], claim.uid ?? null)]),
          removes: false,
        },
      ],
    };
  const cause = volume
    ? `Its volume ${quote(name)} now belongs to the claim ${quote(`${at(holder, 'namespace')}/${at(holder, 'name')}`)}.`
    : name
      ? `Its volume ${quote(name)} no longer exists. If the storage behind it does, create a PersistentVolume of that name for it, and the claim binds again.`
      : 'It was saved from a cluster in which it was bound, and names no volume.';
  return { rule: 'storage/exported-claim', cause, cures: startingAfresh(stuck) };
}

function pending(stuck: StuckClaim, inquiry: Inquiry): Finding | undefined {
  const { object: claim, context } = stuck;
  const { fate, claim: wish } = forecastsFor(claim, context)[0]!;
  const found = inquiry.judge(claim, BINDING_RULES).filter(({ isInfo }) => !isInfo);
  if (found[0]) {
    const cures = claimCures(fate, stuck);
    const nextStep = cures.length > 0 || wish.volumeName ? [] : ['Add a PersistentVolume that fits it.'];
    return { rule: found[0].rule, cause: [...found.map(({ report }) => report.message), ...nextStep].join(' '), cures };
  }
  const warning = inquiry.warningOn(claim);
  // That is how it is meant to wait. If a pod does want it, the pod's entry says what is wrong.
  const isChosen = at(claim.data, 'metadata', 'annotations', SELECTED_NODE) !== undefined;
  if (waitsForPod(wish, context.scope) && !isChosen && !wish.volumeName && !warning) return undefined;
  const waits =
    fate.type === 'provisioned'
      ? `It waits for the provisioner ${stringAt(fate.storageClass.data, 'provisioner')}. Check that it runs.`
      : fate.type === 'binds'
        ? `The volume ${quote(fate.volume.name)} fits, and the controller has not bound it yet.`
        : clusterKnows(context.scope, VOLUME) && clusterKnows(context.scope, CLASS)
          ? 'No volume fits it, and no class makes one for it.'
          : 'Leadline cannot tell what it waits for, because it could not read the classes and volumes. Run "kubectl describe pvc" to see its events.';
  return { cause: warning ? `${waits} The latest event says: "${warning}"` : waits, cures: [] };
}

function judge(claim: KubeObject, inquiry: Inquiry): Stuck | [] {
  const { context, kubectl } = inquiry;
  const phase = phaseOf(claim) ?? 'Pending';
  const old = releasedFor(claim, inquiry);
  if (phase === 'Bound') {
    const [current] = context.scope.inCluster(VOLUME, stringAt(claim.data, 'spec', 'volumeName') ?? '');
    if (!old || createdAt(old) >= createdAt(current)) return [];
  }
  const stuck = new StuckClaim(forecastsFor(claim, context)[0]!, context, kubectl, inquiry.mountersOf(claim));
  const finding = phase === 'Lost' ? lost(stuck) : old ? recovery(stuck, old) : pending(stuck, inquiry);
  if (!finding) return [];
  const { rule, cause, cures } = finding;
  return {
    ...identityOf(claim),
    ...(phase === 'Bound' ? { state: 'Bound to a new volume', isNote: true } : { state: phase }),
    rule,
    cause: rule && stuck.maker ? `${cause} ${stuck.maker}` : cause,
    commands: harmlessFirst(cures, kubectl.events(claim)),
  };
}

export function stuckClaims(inquiry: Inquiry): Stuck[] {
  return inquiry.all(CLAIM).flatMap((claim) => judge(claim, inquiry));
}
