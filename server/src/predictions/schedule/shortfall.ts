// How many of a workload's pods find no node.
import { at, mapAt } from '../../data';
import type { RunningPod } from '../../kubernetes/disruption/running-pod';
import { addTo, requestsOf } from '../../kubernetes/resources';
import type { Fleet } from '../../kubernetes/scheduling/fleet';
import { Layout } from '../../kubernetes/scheduling/layout';
import { unselecting, untolerated } from '../../kubernetes/scheduling/node-selectors';
import { place } from '../../kubernetes/scheduling/placement';
import { REQUIRED, type Pod } from '../../kubernetes/scheduling/pod';
import { acceptance, refusalOf, type FitError } from '../../kubernetes/scheduling/refusal';
import type { Context } from '../../model/rule';
import { runsOnce, WORKLOAD_KINDS, workloadOf, type Workload } from '../admission/workload';
import { newPod, podsToPlace } from './prospect';

export interface Shortfall {
  /** Of `replicas`, those that run or find a place. */
  placed: number;
  refusal: FitError;
  /** The first pod that finds no node, and the cluster as it meets it. */
  pod: Pod;
  layout: Layout;
  /** For a DaemonSet, the nodes that get no pod. */
  nodes?: string[];
}

/** What is assumed besides the workload. */
export interface Assumptions {
  gone?: readonly Pod[];
  nodes?: Fleet['nodes'];
  fleet: Fleet;
}

/** The pods that run on, and those that make way. */
export function ownPlaces({ object, own, rollsOut }: Workload): { staying: RunningPod[]; leaving: RunningPod[] } {
  const running = own.filter(({ node }) => node !== undefined);
  const isReplaced = runsOnce(object) || (rollsOut && object.kind !== 'Pod');
  return isReplaced ? { staying: [], leaving: running } : { staying: running, leaving: [] };
}

export function shortfallOf(
  workload: Workload,
  { fleet, gone = [], nodes }: Assumptions,
  context: Context,
): Shortfall | undefined {
  const { staying, leaving } = ownPlaces(workload);
  if (staying.length >= workload.replicas && workload.object.kind !== 'DaemonSet') return undefined;
  const layout = new Layout(fleet, context.version, new Set([...leaving, ...gone]), nodes);
  const pod = newPod(workload, fleet, context);
  if (workload.object.kind === 'DaemonSet') return daemonShortfall(workload, pod, staying, layout);
  const { unplaced, isProven } = place(podsToPlace(workload, pod, staying, context), layout);
  const refusal = isProven && unplaced[0] ? refusalOf(unplaced[0], layout) : undefined;
  return refusal && { placed: workload.replicas - unplaced.length, refusal, pod: unplaced[0]!, layout };
}

export function daemonShortfall(
  { replicas }: Workload,
  pod: Pod,
  staying: readonly Pod[],
  layout: Layout,
): Shortfall | undefined {
  const [accepts, served] = [acceptance(pod, layout), new Set(staying.map(({ node }) => node))];
  const nodes = layout.nodes
    .filter(
      (node) =>
        !served.has(node.name) && !unselecting(pod.spec, node) && !untolerated(pod.spec, node.taints) && !accepts(node),
    )
    .map(({ name }) => name)
    .sort();
  if (nodes.length === 0) return undefined;
  // The controller ties each pod to its node by name.
  const matchFields = [{ key: 'metadata.name', operator: 'In', values: [nodes[0]!] }];
  const nodeAffinity = { [REQUIRED]: { nodeSelectorTerms: [{ matchFields }] } };
  const refusal = refusalOf(
    { ...pod, spec: { ...pod.spec, affinity: { ...mapAt(pod.spec, 'affinity'), nodeAffinity } } },
    layout,
  );
  return refusal && { placed: replicas - nodes.length, refusal, nodes, pod, layout };
}

/** The pods of the workloads beside it that will ask for less than they do now. */
export function shrinkingBeside({ object }: Workload, { scope }: Context): RunningPod[] {
  if (object.origin.type === 'live') return [];
  return WORKLOAD_KINDS.flatMap((kind) => scope.inFolder(kind, object.origin.folder)).flatMap((other) => {
    const workload = other === object ? undefined : workloadOf(other, scope);
    if (!workload || (at(other.data, 'spec', 'replicas') === undefined && !workload.rollsOut)) return [];
    const change = addTo(new Map(), requestsOf(workload.spec), workload.replicas);
    for (const { spec } of workload.own) addTo(change, requestsOf(spec), -1);
    if (![...change.values()].some((amount) => amount < 0)) return [];
    return workload.rollsOut ? workload.own : workload.own.slice(workload.replicas);
  });
}

/** The scheduler's sentence names no node and no value. */
export function nearMiss({ closest: [first], decisive, sentence }: FitError): string {
  if (first) return ` Nearest: ${first.node.name} (${first.objection.detail}).`;
  return sentence.includes(`"${decisive.detail}"`) ? '' : ` It waits for the claim "${decisive.detail}".`;
}
