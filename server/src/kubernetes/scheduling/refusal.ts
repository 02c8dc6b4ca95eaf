// Why a pod has no place, as the scheduler says it.
import { at, listAt, type Value } from '../../data';
import { allowedValues, alternativesIn, both, nodesAllowedBy } from './contradictions';
import type { Filter, NodeTest, Objection } from './filter';
import { cordons, nodeAffinity, taints } from './filters/node';
import { othersAntiAffinity, podAffinity, podAntiAffinity } from './filters/pod-affinity';
import { hostPorts, resources } from './filters/room';
import { topologySpread } from './filters/spread';
import { exclusiveClaims, volumeBinding, volumeZones } from './filters/volumes';
import type { Node } from './fleet';
import { byLikenessTo } from './label-values';
import type { Layout } from './layout';
import { HOSTNAME, NODE_AFFINITY, unselecting } from './node-selectors';
import type { Pod } from './pod';

/** In the scheduler's order. It reports only the first that turns a node down. */
export const FILTERS: readonly Filter[] = [
  ...[cordons, taints, nodeAffinity, hostPorts, resources, exclusiveClaims, volumeBinding, volumeZones],
  ...[topologySpread, podAffinity, podAntiAffinity, othersAntiAffinity],
];

/** Whether a node takes the pod, until the layout changes. */
export function acceptance(pod: Pod, layout: Layout): (node: Node) => boolean {
  if (pod.claims?.some(({ refusal }) => refusal)) return () => false;
  const tests = FILTERS.flatMap((filter) => filter.prepare(pod, layout) ?? []);
  return (node) => tests.every((test) => test(node) === undefined);
}

export interface FitError {
  /** "0/5 nodes are available: …" */
  sentence: string;
  /** What stops it on the nodes where it gets furthest. */
  decisive: Objection;
  /** A new node would not help: the pod is tied to certain nodes or volumes, or its claim is missing or in use. */
  isPinned: boolean;
  /** The first objections on those nodes. A node whose label was most likely meant comes first. */
  closest: { node: Node; objection: Objection }[];
}

/** The nodes that `matchFields` names, if every term names some. The scheduler looks at no others. */
function namedNodes({ spec }: Pod): Set<Value> | undefined {
  const named = listAt(spec, ...NODE_AFFINITY, 'nodeSelectorTerms').map((term) =>
    listAt(term, 'matchFields').find((field) => at(field, 'operator') === 'In'),
  );
  return named.length > 0 && named.every(Boolean)
    ? new Set(named.flatMap((field) => listAt(field, 'values')))
    : undefined;
}

function isTied({ spec, claims = [] }: Pod): boolean {
  const reaches = claims.map(({ volume }) => alternativesIn(at(volume, 'spec', 'nodeAffinity', 'required')));
  const needsOldVolume = claims.some(({ waiting }) => waiting && !waiting.provisioning);
  return needsOldVolume || allowedValues(reaches.reduce(both, nodesAllowedBy(spec)), HOSTNAME) !== undefined;
}

function byLabel({ label: a }: Objection, { label: b }: Objection): number {
  if (!a || !b) return Number(!a) - Number(!b);
  return a.wanted.localeCompare(b.wanted) || byLikenessTo(a.wanted)(a.found, b.found);
}

/** Undefined if some node takes it. */
export function refusalOf(pod: Pod, layout: Layout): FitError | undefined {
  const lead = `0/${layout.nodes.length} nodes are available`;
  const claim = pod.claims?.find(({ refusal }) => refusal);
  if (claim) {
    const decisive = { reason: claim.refusal!, path: claim.path, detail: claim.name };
    return { sentence: `${lead}: ${claim.refusal}.`, decisive, isPinned: true, closest: [] };
  }
  const tests: (NodeTest | undefined)[] = FILTERS.map((filter) => filter.prepare(pod, layout));
  const named = namedNodes(pod);
  const counts = new Map<string, number>();
  let [furthest, closest] = [-1, [] as FitError['closest']];
  for (const node of layout.nodes) {
    let [rank, objections] = [0, undefined as ReturnType<NodeTest>];
    while (rank < tests.length && !(objections = tests[rank]?.(node))) rank++;
    if (!objections) return undefined;
    const all = [objections].flat();
    const isLookedAt = named?.has(node.name) ?? true;
    const reasons = isLookedAt ? all.map(({ reason }) => reason) : ["node(s) didn't satisfy plugin(s) [NodeAffinity]"];
    for (const reason of reasons) counts.set(reason, (counts.get(reason) ?? 0) + 1);
    // The nodes that the pod selects are the ones that were meant, however early they fail.
    const reach = unselecting(pod.spec, node) ? rank : rank + FILTERS.length;
    if (reach > furthest) [furthest, closest] = [reach, []];
    if (reach === furthest) closest.push({ node, objection: all[0]! });
  }
  closest.sort((a, b) => byLabel(a.objection, b.objection));
  const parts = [...counts].map(([reason, count]) => `${count} ${reason}`).sort();
  return {
    sentence: `${lead}: ${parts.join(', ')}.`,
    decisive: closest[0]!.objection,
    isPinned: FILTERS[furthest % FILTERS.length] === exclusiveClaims || named !== undefined || isTied(pod),
    closest,
  };
}
