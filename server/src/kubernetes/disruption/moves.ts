// Where the replacements of evicted pods go, all placed together on the nodes that stay.
import { at, select, stringAt, type Value } from '../../data';
import { addToList } from '../label-indexes';
import { requestsOf } from '../resources';
import { autoscalerOf } from '../scheduling/autoscalers';
import { describeClaim, type Storage } from '../scheduling/claims';
import { isReachable } from '../scheduling/filters/volumes';
import { cordoned } from '../scheduling/fleet';
import { Layout } from '../scheduling/layout';
import { place } from '../scheduling/placement';
import type { Pod, PodClaim } from '../scheduling/pod';
import { refusalOf } from '../scheduling/refusal';
import type { Census } from './census';
import type { Remark } from './drain-advice';
import { refusalOfReplacement } from './readmission';
import { isLeftByDrain, type RunningPod } from './running-pod';

export interface Move {
  /** Null if that cannot be told. */
  fits: boolean | null;
  node?: string;
  remark?: Remark;
}

const UNTOLD: Move = { fits: null };

export const isReplaced = (pod: RunningPod): boolean => !isLeftByDrain(pod) && !pod.finished && !pod.terminating;

/** Undefined if a claim or its volume is not in sight. An ephemeral volume is made anew, so it holds no pod back. */
function claimsOf({ spec, namespace }: RunningPod, census: Census): PodClaim[] | undefined {
  const storage: Storage = {
    version: census.version,
    volume: (name) => census.object('PersistentVolume', name),
    storageClass: () => undefined,
    volumesOfClass: () => undefined,
  };
  const claims = select(spec, 'volumes.*.persistentVolumeClaim.claimName').map(({ path, value }) => {
    const claim = census.object('PersistentVolumeClaim', String(value), namespace);
    return claim === undefined ? undefined : describeClaim(claim, path, storage);
  });
  return claims.every((claim) => claim?.volume !== undefined) ? (claims as PodClaim[]) : undefined;
}

export function replacementOf(pod: RunningPod, census: Census): Pod {
  const { namespace, labels, spec } = pod;
  return { namespace, labels, spec, claims: claimsOf(pod, census) };
}

/** The node that its workload's template names. Such a pod passes by the scheduler, and so by a cordon. */
export function nodeNameOf({ workload, namespace }: RunningPod, census: Census): string | undefined {
  return stringAt(census.object(workload.kind, workload.name, namespace), 'spec', 'template', 'spec', 'nodeName');
}

/** What holds the replacement to the nodes that go, whatever room there is. */
function tieOf(
  pod: RunningPod,
  claims: readonly PodClaim[],
  nodes: ReadonlySet<string>,
  census: Census,
): Remark | undefined {
  if (nodes.has(nodeNameOf(pod, census) ?? ''))
    return { id: 'node-name', fact: 'Its nodeName ties it to this node.', advice: ['unpin'] };
  const isLocal = (volume: Value): boolean =>
    !census.fleet.nodes.some((node) => !nodes.has(node.name) && isReachable(volume, node));
  const local = claims.find(({ volume }) => at(volume, 'spec', 'nodeAffinity') != null && isLocal(volume!));
  if (!local) return undefined;
  const fact = `The volume ${stringAt(local.volume, 'metadata', 'name')} of its claim ${local.name} can be reached from no node that stays.`;
  return { id: `local-volume:${local.name}`, fact, advice: ['move-data'] };
}

/** As the scheduler's queue has them, and then the largest first. Nothing recreates a bare pod, so it comes last. */
function byUrgency(a: RunningPod, b: RunningPod): number {
  const ranks = ({ controller, spec }: RunningPod): number[] => [
    Number(controller !== undefined),
    Number(spec.priority ?? 0),
    ...['cpu', 'memory'].map((name) => requestsOf(spec).get(name) ?? 0),
  ];
  const first = ranks(a);
  return (
    ranks(b)
      .map((rank, index) => rank - first[index]!)
      .find(Boolean) ?? 0
  );
}

function homeless(pod: Pod, layout: Layout, isProven: boolean): Move {
  const { fleet, version, gone, added, nodes } = layout;
  const refusal = refusalOf(pod, layout);
  const bare = new Layout(fleet, version, gone, nodes);
  if (!refusal || !(isProven || refusalOf(pod, bare))) return UNTOLD;
  const lower = fleet.pods.filter(({ spec }) => Number(spec.priority ?? 0) < Number(pod.spec.priority ?? 0));
  if (lower.length > 0 && pod.spec.preemptionPolicy !== 'Never') {
    const emptier = new Layout(fleet, version, new Set([...gone, ...lower]), nodes);
    for (const other of added)
      if (Number(other.pod.spec.priority ?? 0) >= Number(pod.spec.priority)) emptier.add(other.pod, other.node);
    if (!refusalOf(pod, emptier))
      return {
        fits: null,
        remark: { id: 'preempts', fact: 'It fits only by evicting pods of lower priority.', advice: ['make-room'] },
      };
  }
  const autoscaler = refusal.isPinned ? undefined : autoscalerOf(fleet);
  const fact = `Its replacement stays Pending${autoscaler ? ` until ${autoscaler} adds a node` : ''}: "${refusal.sentence}"`;
  return {
    fits: false,
    remark: {
      id: `pending:${autoscaler}:${refusal.sentence}`,
      fact,
      advice: [refusal.isPinned ? 'unpin' : 'make-room'],
    },
  };
}

export function movesOf(census: Census, nodes: ReadonlySet<string>): Map<RunningPod, Move> {
  const { fleet, version } = census;
  const leaving = [...nodes]
    .flatMap((node) => census.podsOn(node))
    .filter(isReplaced)
    .sort(byUrgency);
  const moves = new Map(leaving.map((pod) => [pod, UNTOLD]));
  const replacements = new Map<string, Pod>();
  const originals = new Map<Pod, RunningPod[]>();
  for (const pod of leaving) {
    const replacement = replacementOf(pod, census);
    const { claims } = replacement;
    const remark = refusalOfReplacement(pod, census) ?? tieOf(pod, claims ?? [], nodes, census);
    if (remark) moves.set(pod, { fits: false, remark });
    if (remark || !fleet.knowsSizes) continue;
    const { namespace, labels, spec, controller, name } = pod;
    // Replicas that are alike are one pod to the search.
    const key = JSON.stringify([
      namespace,
      controller ?? name,
      labels,
      claims?.map((claim) => claim.name),
      [...requestsOf(spec)],
    ]);
    if (!replacements.has(key)) replacements.set(key, replacement);
    addToList(originals, replacements.get(key)!, pod);
  }
  const layout = new Layout(
    fleet,
    version,
    new Set(leaving),
    fleet.nodes.map((node) => (nodes.has(node.name) ? { ...cordoned(node), isGoing: true } : node)),
  );
  const wanted = (isBare: boolean): Pod[] =>
    [...originals].flatMap(([pod, olds]) => (!olds[0]!.controller === isBare ? olds.map(() => pod) : []));
  const { unplaced, isProven } = place(wanted(false), layout);
  const failures = new Map([...new Set(unplaced)].map((pod) => [pod, homeless(pod, layout, isProven)]));
  for (const pod of wanted(true))
    if (place([pod], layout).unplaced.length > 0) failures.set(pod, homeless(pod, layout, true));

  const isSure = ({ claims, spec }: Pod): boolean =>
    claims !== undefined && (spec.schedulerName || 'default-scheduler') === 'default-scheduler';
  for (const { pod, node } of layout.added)
    moves.set(originals.get(pod)!.shift()!, isSure(pod) ? { fits: true, node: node.name } : UNTOLD);
  for (const [pod, move] of failures) for (const old of originals.get(pod)!) moves.set(old, move);
  return moves;
}
