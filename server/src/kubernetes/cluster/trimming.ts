// Keeps the fields that Leadline reads. A heartbeat changes none of them, and env values are not among them.
import { isMap, type Value, type ValueMap } from '../../data';
import { facts } from '../../ecosystem/all';
import { anyOf } from '../../ecosystem/patterns';
import { RESOURCES, type LiveKind } from './resources';

declare const TRIMMED: unique symbol;

/** An object that has only the fields named here. Only `trim` makes one. */
export type Trimmed = ValueMap & { readonly [TRIMMED]: true };
/** An object as the cluster has it. A trimmed one does not pass for it. */
export type Whole = ValueMap & { readonly [TRIMMED]?: never };

/** `true` keeps a value whole, and a pattern keeps the keys that match it. A shape applies to each item of a list. */
export type Shape = true | RegExp | { [key: string]: Shape };

const whole = (...keys: string[]): Record<string, true> => Object.fromEntries(keys.map((key) => [key, true]));

const ANNOTATION_PREFIXES = [
  ...['storageclass.', 'volume.', 'pv.', 'kubernetes.io/config.mirror', 'alpha.kubernetes.io/provided'],
  ...facts((product) => product.nodeAutoscaler?.annotationPrefix),
];

const METADATA: Shape = {
  ...whole('name', 'namespace', 'uid', 'generation', 'labels', 'creationTimestamp', 'deletionTimestamp'),
  ownerReferences: whole('apiVersion', 'kind', 'name', 'controller'),
  annotations: new RegExp(`^${anyOf(ANNOTATION_PREFIXES)}`),
};
const CONDITIONS = whole('type', 'status');
const EXPLAINED_CONDITIONS = whole('type', 'status', 'reason', 'message');
const CONTAINERS = whole('name', 'image', 'ports', 'restartPolicy', 'resources');
const PLACEMENT = {
  ...whole('nodeName', 'nodeSelector', 'affinity', 'topologySpreadConstraints', 'schedulerName', 'schedulingGates'),
  ...whole('resources', 'overhead', 'priority', 'priorityClassName', 'preemptionPolicy', 'activeDeadlineSeconds'),
  ...whole('restartPolicy', 'hostNetwork'),
  tolerations: whole('key', 'operator', 'value', 'effect'),
};
const WAITING = { state: whole('waiting') };
const HANDLER = { httpGet: whole('host'), tcpSocket: whole('host') };
const TEMPLATE_CONTAINERS = {
  ...CONTAINERS,
  securityContext: true,
  livenessProbe: HANDLER,
  readinessProbe: HANDLER,
  startupProbe: HANDLER,
  lifecycle: { postStart: HANDLER, preStop: HANDLER },
} as const;
const WORKLOAD_SPEC: Record<string, Shape> = {
  ...whole('replicas', 'selector', 'strategy', 'updateStrategy', 'paused', 'parallelism', 'completions', 'suspend'),
  template: {
    metadata: { labels: true, annotations: /apparmor|seccomp/ },
    spec: {
      ...PLACEMENT,
      ...whole('serviceAccountName', 'serviceAccount', 'runtimeClassName', 'securityContext', 'volumes', 'os'),
      ...whole('hostPID', 'hostIPC', 'hostUsers'),
      containers: TEMPLATE_CONTAINERS,
      initContainers: TEMPLATE_CONTAINERS,
    },
  },
};
const WORKLOAD = { spec: WORKLOAD_SPEC, status: { conditions: EXPLAINED_CONDITIONS } };

const SHAPES: Record<LiveKind, Record<string, Shape>> = {
  Node: {
    spec: whole('unschedulable', 'taints', 'providerID'),
    status: {
      ...whole('addresses', 'allocatable', 'capacity'),
      conditions: CONDITIONS,
      nodeInfo: whole('kubeletVersion'),
    },
  },
  Pod: {
    spec: {
      ...PLACEMENT,
      containers: CONTAINERS,
      initContainers: CONTAINERS,
      volumes: whole('name', 'emptyDir', 'hostPath', 'persistentVolumeClaim', 'ephemeral'),
    },
    status: {
      phase: true,
      startTime: true,
      conditions: EXPLAINED_CONDITIONS,
      containerStatuses: WAITING,
      initContainerStatuses: WAITING,
    },
  },
  Service: { spec: whole('type', 'selector', 'clusterIP', 'externalTrafficPolicy', 'internalTrafficPolicy') },
  Event: whole('involvedObject', 'reason', 'message', 'type', 'lastTimestamp', 'eventTime'),
  ConfigMap: {},
  PersistentVolume: whole('spec', 'status'),
  PersistentVolumeClaim: whole('spec', 'status'),
  StorageClass: {
    ...whole('provisioner', 'parameters', 'reclaimPolicy', 'volumeBindingMode', 'allowVolumeExpansion'),
    allowedTopologies: true,
  },
  StatefulSet: {
    spec: {
      ...WORKLOAD_SPEC,
      ...whole(
        'ordinals',
        'podManagementPolicy',
        'persistentVolumeClaimRetentionPolicy',
        'serviceName',
        'volumeClaimTemplates',
      ),
    },
  },
  Deployment: WORKLOAD,
  ReplicaSet: WORKLOAD,
  DaemonSet: { spec: WORKLOAD_SPEC, status: whole('desiredNumberScheduled') },
  Job: { ...WORKLOAD, status: { conditions: EXPLAINED_CONDITIONS, succeeded: true } },
  Namespace: { status: whole('phase') },
  ResourceQuota: whole('spec', 'status'),
  LimitRange: whole('spec'),
  ServiceAccount: {},
  PriorityClass: whole('value', 'globalDefault', 'preemptionPolicy'),
  RuntimeClass: whole('overhead', 'scheduling'),
  PodDisruptionBudget: whole('spec', 'status'),
};

export function shapeOf(kind: LiveKind): Shape {
  return { apiVersion: true, kind: true, metadata: METADATA, ...SHAPES[kind] };
}

/** What is kept under a key, if anything. */
export function shapeUnder(shape: Shape, key: string): Shape | undefined {
  if (shape === true) return true;
  if (shape instanceof RegExp) return shape.test(key) || undefined;
  return Object.hasOwn(shape, key) ? shape[key] : undefined;
}

function keep(value: Value, shape: Shape): Value {
  if (shape === true) return value;
  if (Array.isArray(value)) return value.map((item) => keep(item, shape));
  if (!isMap(value)) return value;
  const kept: ValueMap = {};
  for (const key in value) {
    const inner = shapeUnder(shape, key);
    if (inner) kept[key] = keep(value[key]!, inner);
  }
  return kept;
}

export function trim(kind: LiveKind, object: ValueMap): Trimmed {
  const kept: ValueMap = { ...(keep(object, shapeOf(kind)) as ValueMap), apiVersion: RESOURCES[kind].apiVersion, kind };
  return kept as Trimmed;
}
