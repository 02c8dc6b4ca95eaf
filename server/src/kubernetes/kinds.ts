import type { Path } from '../data';
import { facts } from '../ecosystem/all';

const OWN_GROUP = /^(|apps|batch|policy|autoscaling|extensions|(?!kustomize\.)([a-z.]+\.)?k8s\.io)$/;

/** Qualifies a custom kind by its group, so that Knative's `Service` is never taken for Kubernetes' own. */
export function qualifiedKind(apiVersion: string, kind: string): string {
  const group = apiVersion.slice(0, Math.max(0, apiVersion.indexOf('/')));
  return OWN_GROUP.test(group) ? kind : `${kind}.${group}`;
}

/** The cluster-wide kinds that rules look up. */
export const CLUSTER_SCOPED_KINDS: ReadonlySet<string> = new Set([
  'CSIDriver',
  'IngressClass',
  'Namespace',
  'Node',
  'PersistentVolume',
  'PriorityClass',
  'RuntimeClass',
  'StorageClass',
  'VolumeAttributesClass',
]);

/** The Gateway API's routes. */
export const ROUTE_KINDS: readonly string[] = ['HTTPRoute', 'GRPCRoute', 'TLSRoute', 'TCPRoute', 'UDPRoute'];

const CUSTOM_WORKLOADS = facts((product) => product.workloads);

/** The custom kinds that stand in for a Deployment. */
export const DEPLOYMENT_LIKE_KINDS: readonly string[] = CUSTOM_WORKLOADS.filter((each) => each.isLikeDeployment).map(
  ({ kind }) => kind,
);

const TEMPLATE = ['spec', 'template'];

/** Where each pod-bearing kind keeps the pod's `metadata` and `spec`. */
const POD_PATHS: Record<string, Path> = {
  Pod: [],
  PodTemplate: ['template'],
  Deployment: TEMPLATE,
  StatefulSet: TEMPLATE,
  DaemonSet: TEMPLATE,
  ReplicaSet: TEMPLATE,
  ReplicationController: TEMPLATE,
  Job: TEMPLATE,
  CronJob: ['spec', 'jobTemplate', ...TEMPLATE],
  ...Object.fromEntries(CUSTOM_WORKLOADS.map(({ kind, templateAt }) => [kind, templateAt])),
};

export const POD_KINDS: readonly string[] = Object.keys(POD_PATHS);

export function podPath(kind: string): Path {
  return POD_PATHS[kind] ?? [];
}

export function podSpecPath(kind: string): Path {
  return [...podPath(kind), 'spec'];
}
