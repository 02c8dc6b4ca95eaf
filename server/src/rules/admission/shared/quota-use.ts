// How much of a quota is taken before a workload's pods are created.
import { at } from '../../../data';
import { isCountedBy, quotaUsage } from '../../../kubernetes/admission/quota';
import type { RunningPod } from '../../../kubernetes/disruption/running-pod';
import { addTo, amountsIn, type Amounts } from '../../../kubernetes/resources';
import type { KubeObject } from '../../../model/object';
import { LIVE_POD, type Derived, type Index, type Scope } from '../../../model/scope';
import { clusterKnows } from '../../../predictions/storage/classes';
import { runningPod } from '../../../predictions/admission/own-pods';
import { QUOTA } from '../../../predictions/admission/surroundings';
import { runsOnce, WORKLOAD_KINDS, workloadOf, type Workload } from '../../../predictions/admission/workload';

const byNamespace: Index = { kinds: [LIVE_POD], keys: ({ namespace = 'default' }) => [namespace] };

function usageOf(pods: readonly RunningPod[], quota: KubeObject): Map<string, number> {
  const total = new Map<string, number>();
  for (const { spec, finished } of pods) if (!finished && isCountedBy(quota.data, spec)) addTo(total, quotaUsage(spec));
  return total;
}

/** Without the pods, the workload's own cannot be told from the rest, so none count. */
function liveUse(quota: KubeObject, namespace: string | undefined, scope: Scope): Map<string, number> {
  if (namespace === undefined || !clusterKnows(scope, 'Pod')) return new Map();
  const live = scope.inCluster(QUOTA, quota.name ?? '').find((each) => each.namespace === namespace);
  const recorded = amountsIn(at(live?.data, 'status', 'used'));
  if ([...amountsIn(at(quota.data, 'spec', 'hard')).keys()].every((key) => recorded.has(key))) return recorded;
  return new Map([...usageOf(scope.inCluster(byNamespace, namespace).map(runningPod), quota), ...recorded]);
}

/** Those of a folder or a render whose pods stay, each identity once. */
const standingIn: Derived<Workload[]> = (scope, folder) => {
  const objects = WORKLOAD_KINDS.flatMap((kind) => scope.inFolder(kind, folder)).filter((each) => !runsOnce(each));
  const distinct = new Map(objects.map((each) => [`${each.kind} ${each.namespace}/${each.name}`, each]));
  return [...distinct.values()].flatMap((each) => workloadOf(each, scope) ?? []);
};

export interface QuotaUse {
  /** By all but this workload and those that come after it. */
  before: Amounts;
  /** The workloads of the files that add to `before`. */
  earlier: Workload[];
  /** By all but this workload, as it will be once they run. */
  others: Amounts;
  /** By this workload's live pods. */
  own: Amounts;
}

export function quotaUse(quota: KubeObject, workload: Workload, scope: Scope): QuotaUse {
  const { object, namespace } = workload;
  const own = usageOf(workload.own, quota);
  const before = addTo(liveUse(quota, namespace, scope), own, -1);
  const others = new Map(before);
  const all = object.origin.type === 'live' ? [] : scope.derive(standingIn, object.origin.folder);
  const isSelf = ({ object: other }: Workload): boolean => other.kind === object.kind && other.name === object.name;
  const beside = all.filter((each) => each.namespace === namespace && isCountedBy(quota.data, each.spec));
  const position = beside.findIndex(isSelf);
  const earlier: Workload[] = [];
  for (const [index, other] of beside.entries()) {
    if (index === position) continue;
    const growth = addTo(addTo(new Map(), quotaUsage(other.spec), other.replicas), usageOf(other.own, quota), -1);
    const isEarlier = position < 0 || index < position;
    addTo(others, growth);
    addTo(before, isEarlier ? growth : new Map([...growth].filter(([, amount]) => amount < 0)));
    if (isEarlier && [...growth.values()].some((amount) => amount > 0)) earlier.push(other);
  }
  return { before, earlier, others, own };
}
