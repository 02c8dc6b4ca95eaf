// The pods that a workload has in the cluster, and whether applying it replaces them.
import { isDeepStrictEqual } from 'node:util';
import { at, isMap, listAt, mapAt, type Value, type ValueMap } from '../../data';
import { builtInDefinition } from '../../kubernetes/api/built-in';
import { applyOver, lastApplied } from '../../kubernetes/api/update/merge';
import { asStored } from '../../kubernetes/api/update/stored';
import { schemaUnder } from '../../kubernetes/api/schema';
import { readPod, type RunningPod } from '../../kubernetes/disruption/running-pod';
import { amountsIn } from '../../kubernetes/resources';
import { matchesSelector } from '../../kubernetes/selectors';
import { mayShareNamespace, type KubeObject } from '../../model/object';
import { LIVE_POD, type Index, type Scope } from '../../model/scope';
import { typeOf } from '../api/type-of';
import { counterpartsOf } from '../api/updates';
import { perObject } from '../../model/caching';
import { podLabels } from '../pods';

export const REVISION_LABELS = ['pod-template-hash', 'controller-revision-hash'];

export const runningPod = perObject(({ data }): RunningPod => readPod(data));

/** The name of a Deployment's ReplicaSet, and of a CronJob's Job, is their own with a suffix. */
const MADE_BY: Record<string, string[]> = { ReplicaSet: ['Deployment', 'Rollout'], Job: ['CronJob'] };

/** These take over a bare pod that their selector picks. */
const ADOPTING = ['DaemonSet', 'ReplicaSet'];

const byOwner: Index = {
  kinds: [LIVE_POD],
  keys(object) {
    const { controller, name, finished, terminating } = runningPod(object);
    if (finished || terminating) return [];
    if (!controller) return [`Pod ${name}`, `orphan in ${object.namespace}`];
    const makers = (MADE_BY[controller.kind] ?? []).map((kind) => `${kind} ${controller.name.replace(/-\w+$/, '')}`);
    return [`${controller.kind} ${controller.name}`, ...makers];
  },
};

/** Without a namespace, those of the first namespace that has some. */
export function ownPods({ kind, name, namespace, data }: KubeObject, scope: Scope): RunningPod[] {
  const pods = scope.inCluster(byOwner, `${kind.split('.')[0]} ${name}`).map(runningPod);
  const home = pods.find((pod) => mayShareNamespace(pod.namespace, namespace))?.namespace;
  const orphans = ADOPTING.includes(kind) ? scope.inCluster(byOwner, `orphan in ${namespace}`).map(runningPod) : [];
  return [
    ...pods.filter((pod) => pod.namespace === home),
    ...orphans.filter(({ labels }) => matchesSelector(at(data, 'spec', 'selector'), labels)),
  ];
}

/** Admission and webhooks add to what is written. */
function isWithin(written: Value | undefined, live: Value | undefined): boolean {
  if (Array.isArray(written)) return written.every((item) => listAt(live).some((other) => isWithin(item, other)));
  if (isMap(written)) return Object.entries(written).every(([key, value]) => isWithin(value, at(live, key)));
  return !written || written === live;
}

function isMadeFrom(pod: RunningPod, spec: ValueMap, labels: ValueMap): boolean {
  const isSameContainer = (container: Value, other: Value): boolean =>
    ['name', 'image', 'ports'].every((key) => isWithin(at(container, key), at(other, key))) &&
    ['requests', 'limits'].every((side) =>
      isDeepStrictEqual(amountsIn(at(container, 'resources', side)), amountsIn(at(other, 'resources', side))),
    );
  return (
    isWithin(labels, pod.labels) &&
    ['nodeSelector', 'affinity', 'topologySpreadConstraints'].every((key) => isWithin(spec[key], pod.spec[key])) &&
    ['containers', 'initContainers'].every((key) =>
      listAt(spec, key).every((each) => listAt(pod.spec, key).some((other) => isSameContainer(each, other))),
    )
  );
}

/** Whether applying it starts a rollout, or one is under way. Without the live object, only its pods can tell. */
export function rollsOut(object: KubeObject, spec: ValueMap, own: readonly RunningPod[], scope: Scope): boolean {
  if (own.length === 0) return false;
  if (new Set(own.map(({ labels }) => REVISION_LABELS.map((key) => labels[key]).join())).size > 1) return true;
  const live = counterpartsOf(object, scope).find(({ namespace }) => namespace === own[0]!.namespace)?.data;
  const schema = builtInDefinition(...typeOf(object))?.schema;
  if (!live || !schema || !mapAt(live, 'spec', 'template')) return !isMadeFrom(own[0]!, spec, podLabels(object));
  const template = (data: Value): Value =>
    asStored(at(data, 'spec', 'template') ?? null, schemaUnder(schemaUnder(schema, 'spec'), 'template'));
  return !isDeepStrictEqual(template(applyOver(live, object.data, lastApplied(live), schema)), template(live));
}
