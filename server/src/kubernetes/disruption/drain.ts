import type { LiveKind } from '../cluster/resources';
import { addToList } from '../label-indexes';
import type { Census } from './census';
import { asReason, type Advice } from './drain-advice';
import { drainOrder, type DrainOrder } from './drain-order';
import type { Budget } from './eviction';
import { affectedBy, podsOn, type Affected } from './losses';
import { movesOf, type Move } from './moves';
import { severityOf, type Outage } from './outages';
import { DRAIN_RESULTS, drainPod, type DrainResult, type PodDrain } from './pod-drain';
import { isServing, type RunningPod } from './running-pod';
import { nodeBlocks, podBlocks, type ScaleDownBlock } from './scale-down';
import { spentBy, stallsOf } from './stalls';

export interface PodOutcome {
  namespace: string;
  name: string;
  node: string;
  /** What the drain does with the pod. One that cannot be told is `blocked`. */
  outcome: 'evicted' | 'blocked' | 'left';
  outcomeKnown: boolean;
  reason: string;
  cause?: PodDrain['cause'];
  /** Whether its replacement has a place on a node that stays. Null if it gets none, or that cannot be told. */
  fits: boolean | null;
  likelyNode?: string;
  /** Why it does not fit. */
  fitReason?: string;
}

/** A workload with a pod on the nodes, together with its Services. */
export interface Application {
  kind: string;
  namespace: string;
  name: string;
  /** The names of its pods on the nodes. */
  pods: string[];
  readyHere: number;
  readyElsewhere: number;
  /** `idle`: it has no ready pod here to lose, or serves only this node. */
  availability: 'down' | 'unknown' | 'up' | 'idle';
  /** The worst among its pods. */
  drain: DrainResult;
  /** How many of its pods have nowhere to go, and of how many that cannot be told. */
  stranded: number;
  untold: number;
  likelyNodes: string[];
  /** Those that lose their last ready pod. */
  services: string[];
  facts: string[];
  advice: Advice[];
}

export interface DrainPreview {
  applications: Application[];
  pods: PodOutcome[];
  outages: Outage[];
  scaleDown: ScaleDownBlock[];
  /** For several nodes. */
  order?: DrainOrder;
}

export const DRAIN_KINDS: readonly LiveKind[] = [
  ...(['Node', 'Pod', 'Service', 'PodDisruptionBudget', 'PersistentVolume', 'PersistentVolumeClaim'] as const),
  ...(['Namespace', 'Deployment', 'StatefulSet', 'ResourceQuota'] as const),
];

const OUTCOMES: Record<DrainResult, PodOutcome['outcome']> = {
  blocked: 'blocked',
  flag: 'blocked',
  unknown: 'blocked',
  'in-turns': 'evicted',
  evicted: 'evicted',
  left: 'left',
};

const pathOf = ({ namespace, name }: { namespace: string; name: string }): string => `${namespace}/${name}`;

type Moves = ReadonlyMap<RunningPod, Move>;

/** Outages are as if all the nodes went at once, and evictions as `kubectl drain` makes them, in the order of `names`. */
export function previewDrain(census: Census, names: readonly string[], now: number): DrainPreview {
  const nodes = new Set(names);
  const moves = movesOf(census, nodes);
  const stalls = stallsOf(census, names, moves);
  const placed = podsOn(census, nodes).map((pod) => ({
    pod,
    budgets: census.budgetsOver(pod),
    stall: stalls.get(pod),
  }));
  const spenders = new Map<Budget | undefined, RunningPod[]>();
  for (const { pod } of placed) addToList(spenders, spentBy(pod, census), pod);
  const drained = new Map(placed.map((each) => [each.pod, drainPod(each, spenders)]));

  const judged = affectedBy(census, nodes).map((affected) => {
    const own = affected.here.map((pod) => drained.get(pod)!);
    const outages = withStranded(affected, moves);
    const application = describeApplication(
      own,
      affected,
      moves,
      census.cluster.knows('Service', own[0]!.pod.namespace),
    );
    return { application, outages, severity: Math.max(-1, ...outages.map(severityOf)) };
  });
  const drainRank = ({ drain }: Application): number => DRAIN_RESULTS.indexOf(drain);
  judged.sort((a, b) => b.severity - a.severity || drainRank(a.application) - drainRank(b.application));

  // Two workloads can be behind one Service.
  const outages = new Map(judged.flatMap((one) => one.outages).map((one) => [`${one.kind} ${pathOf(one)}`, one]));
  const named = (node: string): string | undefined => (names.length > 1 ? node : undefined);
  return {
    applications: judged.map(({ application }) => application),
    pods: [...drained.values()].map((each) => describePod(each, moves.get(each.pod))),
    outages: [...outages.values()].sort((a, b) => severityOf(b) - severityOf(a) || pathOf(a).localeCompare(pathOf(b))),
    scaleDown: [
      ...names.flatMap((node) => nodeBlocks(census.object('Node', node) ?? {}, named(node))),
      ...placed.flatMap((one) => podBlocks(one.pod, one.budgets, now)),
    ],
    ...(names.length > 1 && { order: drainOrder(census, names, moves) }),
  };
}

/** A pod that has nowhere to go is an outage, even while others serve. A bare pod is not recreated in any case. */
function withStranded({ here, loss }: Affected, moves: Moves): Outage[] {
  const outages = loss?.outages ?? [];
  const move = here.map((pod) => pod.controller && moves.get(pod)).find((each) => each?.fits === false);
  if (!move) return outages;
  const { namespace, workload } = here[0]!;
  const reason = asReason([move.remark!]);
  const own = outages.find(({ kind }) => kind === workload.kind);
  return [
    own
      ? { ...own, reason: `${own.reason} ${reason}` }
      : { ...workload, namespace, reason, ingressController: false, localTraffic: false },
    ...outages.filter((outage) => outage !== own),
  ];
}

function describeApplication(
  own: PodDrain[],
  { here, elsewhere, loss }: Affected,
  moves: Moves,
  knowsServices: boolean,
): Application {
  const { namespace, workload } = here[0]!;
  const ownMoves = here.flatMap((pod) => moves.get(pod) ?? []);
  const remarks = [...own.flatMap((one) => one.remarks), ...ownMoves.flatMap(({ remark }) => remark ?? [])];
  const readyHere = here.filter(isServing).length;
  const readyElsewhere = elsewhere.filter(isServing).length;
  // A Service may select only some of a workload's pods, such as a database's primary.
  const unlessDown = readyHere > 0 && !knowsServices ? 'unknown' : readyElsewhere > 0 ? 'up' : 'idle';
  return {
    ...workload,
    namespace,
    pods: here.map(({ name }) => name),
    readyHere,
    readyElsewhere,
    availability: loss ? 'down' : unlessDown,
    drain: DRAIN_RESULTS.find((result) => own.some((one) => one.result === result))!,
    stranded: ownMoves.filter(({ fits }) => fits === false).length,
    untold: ownMoves.filter(({ fits }) => fits === null).length,
    likelyNodes: [...new Set(ownMoves.flatMap(({ node }) => node ?? []))].sort(),
    services: loss?.services ?? [],
    facts: [...(loss?.facts ?? []), ...new Map(remarks.map(({ id, fact }) => [id, fact])).values()],
    advice: [...new Set([...(loss?.advice ?? []), ...remarks.flatMap(({ advice }) => advice)])],
  };
}

function describePod({ pod, result, isKnown, cause, remarks }: PodDrain, move: Move | undefined): PodOutcome {
  const { namespace, name, node } = pod;
  const reason = asReason(remarks) || plainReason(pod, result);
  const fit = { fits: move?.fits ?? null, likelyNode: move?.node, fitReason: move?.remark?.fact };
  return { namespace, name, node: node!, outcome: OUTCOMES[result], cause, outcomeKnown: isKnown, reason, ...fit };
}

function plainReason({ isMirror, finished }: RunningPod, result: DrainResult): string {
  if (result === 'unknown')
    return 'Unknown: the budgets of its namespace could not be read, and one may block its eviction.';
  if (result !== 'left') return finished ? 'It has finished.' : 'Nothing blocks its eviction.';
  return isMirror
    ? 'It is a static pod, which drain skips.'
    : 'It belongs to a DaemonSet, which drain leaves with --ignore-daemonsets.';
}
