// Keeps the fields that Leadline reads. A heartbeat changes none of them, and env values are not among them.
import type * as Api from '@kubernetes/client-node';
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

/** A shape that names only fields which the API's type has. */
type Fields<Type> = { [Key in keyof Type]?: ShapeOf<NonNullable<Type[Key]>> };
type ShapeOf<Type> = Type extends (infer Item)[]
  ? ShapeOf<Item>
  : true | RegExp | (Type extends object ? Fields<Type> : never);

const whole = <Type>(...keys: NoInfer<keyof Type>[]): Fields<Type> =>
  Object.fromEntries(keys.map((key) => [key, true])) as Fields<Type>;

const ANNOTATION_PREFIXES = [
  ...['storageclass.', 'volume.', 'pv.', 'kubernetes.io/config.mirror', 'alpha.kubernetes.io/provided'],
  ...facts((product) => product.nodeAutoscaler?.annotationPrefix),
];

const METADATA: Fields<Api.V1ObjectMeta> = {
  ...whole<Api.V1ObjectMeta>(
    'name',
    'namespace',
    'uid',
    'generation',
    'labels',
    'creationTimestamp',
    'deletionTimestamp',
  ),
  ownerReferences: whole('apiVersion', 'kind', 'name', 'controller'),
  annotations: new RegExp(`^${anyOf(ANNOTATION_PREFIXES)}`),
};
const CONDITIONS = whole<Api.V1NodeCondition>('type', 'status');
const EXPLAINED_CONDITIONS = whole<Api.V1Condition>('type', 'status', 'reason', 'message');
const CONTAINERS = whole<Api.V1Container>('name', 'image', 'ports', 'restartPolicy', 'resources');
const ofPod = whole<Api.V1PodSpec>;
const PLACEMENT: Fields<Api.V1PodSpec> = {
  ...ofPod('nodeName', 'nodeSelector', 'affinity', 'topologySpreadConstraints', 'schedulerName', 'schedulingGates'),
  ...ofPod('resources', 'overhead', 'priority', 'priorityClassName', 'preemptionPolicy', 'activeDeadlineSeconds'),
  ...ofPod('restartPolicy', 'hostNetwork'),
  tolerations: whole('key', 'operator', 'value', 'effect'),
};
const WAITING: Fields<Api.V1ContainerStatus> = { state: whole('waiting') };
const HANDLER: Fields<Api.V1Probe | Api.V1LifecycleHandler> = { httpGet: whole('host'), tcpSocket: whole('host') };
const TEMPLATE_CONTAINERS: Fields<Api.V1Container> = {
  ...CONTAINERS,
  securityContext: true,
  livenessProbe: HANDLER,
  readinessProbe: HANDLER,
  startupProbe: HANDLER,
  lifecycle: { postStart: HANDLER, preStop: HANDLER },
};
type WorkloadSpec = Api.V1DeploymentSpec & Api.V1DaemonSetSpec & Api.V1JobSpec;
const WORKLOAD_SPEC: Fields<WorkloadSpec> = {
  ...whole<WorkloadSpec>(
    'replicas',
    'selector',
    'strategy',
    'updateStrategy',
    'paused',
    'parallelism',
    'completions',
    'suspend',
  ),
  template: {
    metadata: { labels: true, annotations: /apparmor|seccomp/ },
    spec: {
      ...PLACEMENT,
      ...ofPod('serviceAccountName', 'serviceAccount', 'runtimeClassName', 'securityContext', 'volumes', 'os'),
      ...ofPod('hostPID', 'hostIPC', 'hostUsers'),
      containers: TEMPLATE_CONTAINERS,
      initContainers: TEMPLATE_CONTAINERS,
    },
  },
};
const WORKLOAD = { spec: WORKLOAD_SPEC, status: { conditions: EXPLAINED_CONDITIONS } };

interface LiveTypes {
  Node: Api.V1Node;
  Pod: Api.V1Pod;
  Service: Api.V1Service;
  Event: Api.CoreV1Event;
  ConfigMap: Api.V1ConfigMap;
  PersistentVolume: Api.V1PersistentVolume;
  PersistentVolumeClaim: Api.V1PersistentVolumeClaim;
  StorageClass: Api.V1StorageClass;
  StatefulSet: Api.V1StatefulSet;
  Deployment: Api.V1Deployment;
  ReplicaSet: Api.V1ReplicaSet;
  DaemonSet: Api.V1DaemonSet;
  Job: Api.V1Job;
  Namespace: Api.V1Namespace;
  ResourceQuota: Api.V1ResourceQuota;
  LimitRange: Api.V1LimitRange;
  ServiceAccount: Api.V1ServiceAccount;
  PriorityClass: Api.V1PriorityClass;
  RuntimeClass: Api.V1RuntimeClass;
  PodDisruptionBudget: Api.V1PodDisruptionBudget;
}

const SHAPES: { [Kind in LiveKind]: Fields<LiveTypes[Kind]> } = {
  Node: {
    spec: whole('unschedulable', 'taints', 'providerID'),
    status: {
      ...whole<Api.V1NodeStatus>('addresses', 'allocatable', 'capacity'),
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
    ...whole<Api.V1StorageClass>(
      'provisioner',
      'parameters',
      'reclaimPolicy',
      'volumeBindingMode',
      'allowVolumeExpansion',
    ),
    allowedTopologies: true,
  },
  StatefulSet: {
    spec: {
      ...WORKLOAD_SPEC,
      ...whole<Api.V1StatefulSetSpec>(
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
  return { apiVersion: true, kind: true, metadata: METADATA, ...SHAPES[kind] } as Shape;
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
