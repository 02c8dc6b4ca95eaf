// A workload's new pods, and the cluster that they meet.
import { at, hasUnknown, listAt, mapAt, type Path, type ValueMap } from '../../data';
import { LIVE_WORKLOADS } from '../../kubernetes/cluster/resources';
import { Fleet } from '../../kubernetes/scheduling/fleet';
import type { Pod } from '../../kubernetes/scheduling/pod';
import { termsOf } from '../../kubernetes/scheduling/pod-selectors';
import type { KubeObject } from '../../model/object';
import type { Context } from '../../model/rule';
import { LIVE_POD, type Index, type Scope } from '../../model/scope';
import { REVISION_LABELS, runningPod } from '../admission/own-pods';
import { WORKLOAD_NEEDS, type Workload } from '../admission/workload';
import { podLabels } from '../pods';
import { selectedWorkloads } from '../selected';
import { clusterKnows } from '../storage/classes';
import { FORECAST_KINDS } from '../storage/forecast';
import { ordinalClaims, OUTSIDE, sharedClaims } from './pod-claims';

export const SCHEDULE_NEEDS = [...WORKLOAD_NEEDS, ...FORECAST_KINDS, ...LIVE_WORKLOADS, 'Namespace'] as const;

const everything = (kind: string): Index => ({ kinds: [kind], keys: () => [''] });
const PARTS = ['Node', LIVE_POD, 'Namespace'].map(everything);

/** By its list of pods. It outlives the checks, because an edit ends the only check that reads it. */
const fleets = new WeakMap<object, { parts: (readonly KubeObject[])[]; fleet: Fleet }>();

/** Undefined without a cluster whose nodes are known. */
export function fleetIn(scope: Scope): Fleet | undefined {
  if (!clusterKnows(scope, 'Node')) return undefined;
  const parts = PARTS.map((index) => scope.inCluster(index, ''));
  const [nodes, pods, namespaces] = parts as [KubeObject[], KubeObject[], KubeObject[]];
  const isSame = (part: readonly KubeObject[], index: number): boolean =>
    part === parts[index] || part.length + parts[index]!.length === 0;
  let known = fleets.get(nodes);
  if (!known?.parts.every(isSame)) {
    const dataOf = ({ data }: KubeObject): ValueMap => data;
    fleets.set(
      nodes,
      (known = { parts, fleet: new Fleet(nodes.map(dataOf), pods.map(runningPod), namespaces.map(dataOf)) }),
    );
  }
  return known.fleet.knowsSizes ? known.fleet : undefined;
}

/** The default scheduler places its pods, and nothing that it reads is filled in later. */
export function isPredictable({ object, spec }: Workload): boolean {
  const isDefault =
    (spec.schedulerName || 'default-scheduler') === 'default-scheduler' && !at(spec, 'schedulingGates', 0);
  const read = ['nodeName', 'nodeSelector', 'affinity', 'tolerations', 'topologySpreadConstraints'].map(
    (key) => spec[key] ?? null,
  );
  const isQueued = Object.keys(mapAt(object.data, 'metadata', 'labels') ?? {}).some((key) => key.startsWith('kueue.'));
  return isDefault && !isQueued && !hasUnknown([...read, podLabels(object), object.namespace ?? null]);
}

/** Leaves out what rests on pods that are not in sight: those of other files, and those that the role hides. */
function withoutDoubts(pod: Pod, { object, namespace }: Workload, fleet: Fleet, scope: Scope): Pod {
  const terms = termsOf(pod, 'podAffinity');
  const knowsPods = clusterKnows(scope, 'Pod');
  const isInDoubt = terms.some((term) => {
    if (!knowsPods || namespace === undefined || (term.namespaceSelector && !clusterKnows(scope, 'Namespace')))
      return true;
    if (fleet.byLabels.candidatesFor(term.selector).some((other) => fleet.reaches(term, other))) return false;
    return selectedWorkloads(scope, term.selector, undefined).all.some(
      (other) => other !== object && other.origin.type !== 'live',
    );
  });
  const spec = { ...pod.spec };
  if (isInDoubt) spec.affinity = { ...mapAt(spec, 'affinity'), podAffinity: null };
  // A DaemonSet's pod is tied to its node, which leaves it no other domain to be compared with.
  if (!knowsPods || object.kind === 'DaemonSet')
    spec.topologySpreadConstraints = listAt(spec, 'topologySpreadConstraints').map((each) => ({
      ...mapAt(each),
      maxSkew: null,
    }));
  return { ...pod, spec };
}

/** One replica. A new revision has a hash of its own, which `matchLabelKeys` may ask for. */
export function newPod(workload: Workload, fleet: Fleet, context: Context, isNewRevision = workload.rollsOut): Pod {
  const { object, namespace = 'default', spec, own } = workload;
  const key = REVISION_LABELS[object.kind === 'Deployment' ? 0 : 1]!;
  const revision = (!isNewRevision && own[0]?.labels[key]) || 'new';
  const hasRevisions = ['Deployment', 'StatefulSet', 'DaemonSet'].includes(object.kind);
  const labels = { ...podLabels(object), ...(hasRevisions && { [key]: revision }) };
  const claims = [...sharedClaims(workload, context), ...ordinalClaims(workload, undefined, context)!];
  return withoutDoubts({ namespace, labels, spec, claims }, workload, fleet, context.scope);
}

/** The pods that need a place, if these stay where they are. */
export function podsToPlace(
  workload: Workload,
  pod: Pod,
  staying: readonly { name: string }[],
  context: Context,
): Pod[] {
  const { object, replicas } = workload;
  if (object.kind !== 'StatefulSet') return Array<Pod>(Math.max(0, replicas - staying.length)).fill(pod);
  const first = Number(at(object.data, 'spec', 'ordinals', 'start') ?? 0);
  const shared = pod.claims!.filter(({ path }) => path[0] !== OUTSIDE);
  const names = new Set(staying.map(({ name }) => name));
  return Array.from({ length: replicas }, (_, index) => first + index)
    .filter((ordinal) => !names.has(`${object.name}-${ordinal}`))
    .map((ordinal) => {
      const claims = ordinalClaims(workload, ordinal, context);
      return claims ? { ...pod, claims: [...shared, ...claims] } : pod;
    });
}

/** From a path in the admitted pod to the field that is written, which may be the limit behind a request. */
export function fieldOf({ object, specPath, written }: Workload, path: Path): Path {
  if (path[0] === OUTSIDE) return ['spec', ...path];
  const asLimit = path.map((step) => (step === 'requests' ? 'limits' : step));
  const asPort = path.map((step) => (step === 'hostPort' ? 'containerPort' : step));
  const found = [path, asLimit, asPort].find((each) => each.length > 0 && at(written, ...each) !== undefined);
  if (found) return [...specPath, ...found];
  return at(object.data, 'spec', 'replicas') === undefined ? ['metadata', 'name'] : ['spec', 'replicas'];
}
