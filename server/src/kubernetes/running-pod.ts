import { at, listAt, mapAt, stringAt, type Value, type ValueMap } from '../data';

export interface Owner {
  kind: string;
  name: string;
}

/** A pod of a cluster, as drain and the autoscalers see it. */
export interface RunningPod {
  namespace: string;
  name: string;
  node?: string;
  labels: ValueMap;
  annotations: ValueMap;
  phase: string;
  ready: boolean;
  finished: boolean;
  terminating: boolean;
  isMirror: boolean;
  controller?: Owner;
  /** What people edit: for a Deployment's pod, not its ReplicaSet. */
  workload?: Owner;
  created: number;
  spec: ValueMap;
}

export function readPod(pod: Value): RunningPod {
  const labels = mapAt(pod, 'metadata', 'labels') ?? {};
  const annotations = mapAt(pod, 'metadata', 'annotations') ?? {};
  const phase = stringAt(pod, 'status', 'phase') ?? 'Unknown';
  const owner = listAt(pod, 'metadata', 'ownerReferences').find((entry) => at(entry, 'controller') === true);
  const controller =
    owner === undefined ? undefined : { kind: stringAt(owner, 'kind') ?? '', name: stringAt(owner, 'name') ?? '' };
  const suffix = `-${stringAt(labels, 'pod-template-hash')}`;
  const isOfDeployment = controller?.kind === 'ReplicaSet' && controller.name.endsWith(suffix);
  return {
    namespace: stringAt(pod, 'metadata', 'namespace') ?? 'default',
    name: stringAt(pod, 'metadata', 'name') ?? '',
    node: stringAt(pod, 'spec', 'nodeName'),
    labels,
    annotations,
    phase,
    ready: listAt(pod, 'status', 'conditions').some(
      (entry) => at(entry, 'type') === 'Ready' && at(entry, 'status') === 'True',
    ),
    finished: phase === 'Succeeded' || phase === 'Failed',
    terminating: at(pod, 'metadata', 'deletionTimestamp') != null,
    isMirror: 'kubernetes.io/config.mirror' in annotations,
    controller,
    workload: isOfDeployment ? { kind: 'Deployment', name: controller.name.slice(0, -suffix.length) } : controller,
    created: Date.parse(stringAt(pod, 'metadata', 'creationTimestamp') ?? '') || 0,
    spec: mapAt(pod, 'spec') ?? {},
  };
}

export function isServing({ ready, terminating, finished }: RunningPod): boolean {
  return ready && !terminating && !finished;
}
