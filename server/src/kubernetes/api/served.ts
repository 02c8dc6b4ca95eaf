// The built-in APIs that a cluster of each version serves.
// Follows pkg/controlplane/instance.go: DefaultAPIResourceConfigSource.
import type { Version } from '../version';

type Served = [groupVersion: string, kinds: string, since?: Version, removedIn?: Version, deprecatedIn?: Version];

const WEBHOOKS = 'MutatingWebhookConfiguration ValidatingWebhookConfiguration';
const ACCESS_REVIEWS = 'LocalSubjectAccessReview SelfSubjectAccessReview SelfSubjectRulesReview SubjectAccessReview';
const FLOW_CONTROL = 'FlowSchema PriorityLevelConfiguration';
const RBAC = 'ClusterRole ClusterRoleBinding Role RoleBinding';
const MUTATING_POLICIES = 'MutatingAdmissionPolicy MutatingAdmissionPolicyBinding';
const VALIDATING_POLICIES = 'ValidatingAdmissionPolicy ValidatingAdmissionPolicyBinding';
const DEVICES = 'DeviceClass ResourceClaim ResourceClaimTemplate ResourceSlice';

const SERVED: Served[] = [
  ['v1', 'Binding ComponentStatus ConfigMap Endpoints Event LimitRange Namespace Node PersistentVolume'],
  ['v1', 'PersistentVolumeClaim Pod PodTemplate ReplicationController ResourceQuota Secret Service ServiceAccount'],
  ['admissionregistration.k8s.io/v1', WEBHOOKS, 16],
  ['admissionregistration.k8s.io/v1', VALIDATING_POLICIES, 30],
  ['admissionregistration.k8s.io/v1', MUTATING_POLICIES, 36],
  ['admissionregistration.k8s.io/v1beta1', WEBHOOKS, 9, 22, 16],
  ['apiextensions.k8s.io/v1', 'CustomResourceDefinition', 16],
  ['apiextensions.k8s.io/v1beta1', 'CustomResourceDefinition', 7, 22, 16],
  ['apiregistration.k8s.io/v1', 'APIService'],
  ['apiregistration.k8s.io/v1beta1', 'APIService', 7, 22, 19],
  ['apps/v1', 'ControllerRevision DaemonSet Deployment ReplicaSet StatefulSet'],
  ['apps/v1beta1', 'ControllerRevision Deployment StatefulSet', 7, 16, 8],
  ['apps/v1beta2', 'ControllerRevision DaemonSet Deployment ReplicaSet StatefulSet', 8, 16, 9],
  ['authentication.k8s.io/v1', 'TokenReview'],
  ['authentication.k8s.io/v1', 'SelfSubjectReview', 28],
  ['authentication.k8s.io/v1beta1', 'TokenReview', 4, 22, 19],
  ['authorization.k8s.io/v1', ACCESS_REVIEWS],
  ['authorization.k8s.io/v1beta1', ACCESS_REVIEWS, 8, 22, 19],
  ['autoscaling/v1', 'HorizontalPodAutoscaler'],
  ['autoscaling/v2', 'HorizontalPodAutoscaler', 23],
  ['autoscaling/v2beta1', 'HorizontalPodAutoscaler', 8, 25, 22],
  ['autoscaling/v2beta2', 'HorizontalPodAutoscaler', 12, 26, 23],
  ['batch/v1', 'Job'],
  ['batch/v1', 'CronJob', 21],
  ['batch/v1beta1', 'CronJob', 8, 25, 21],
  ['certificates.k8s.io/v1', 'CertificateSigningRequest', 19],
  ['certificates.k8s.io/v1beta1', 'CertificateSigningRequest', 6, 22, 19],
  ['coordination.k8s.io/v1', 'Lease', 14],
  ['coordination.k8s.io/v1beta1', 'Lease', 12, 22, 19],
  ['discovery.k8s.io/v1', 'EndpointSlice', 21],
  ['discovery.k8s.io/v1beta1', 'EndpointSlice', 17, 25, 21],
  ['events.k8s.io/v1', 'Event', 19],
  ['events.k8s.io/v1beta1', 'Event', 8, 25, 22],
  ['extensions/v1beta1', 'Ingress', 1, 22, 14],
  ['extensions/v1beta1', 'DaemonSet Deployment NetworkPolicy PodSecurityPolicy ReplicaSet', 3, 16, 10],
  ['flowcontrol.apiserver.k8s.io/v1', FLOW_CONTROL, 29],
  ['flowcontrol.apiserver.k8s.io/v1beta1', FLOW_CONTROL, 20, 26, 23],
  ['flowcontrol.apiserver.k8s.io/v1beta2', FLOW_CONTROL, 23, 29, 26],
  ['flowcontrol.apiserver.k8s.io/v1beta3', FLOW_CONTROL, 26, 32, 29],
  ['networking.k8s.io/v1', 'NetworkPolicy'],
  ['networking.k8s.io/v1', 'Ingress IngressClass', 19],
  ['networking.k8s.io/v1', 'IPAddress ServiceCIDR', 33],
  ['networking.k8s.io/v1beta1', 'Ingress', 14, 22, 19],
  ['networking.k8s.io/v1beta1', 'IngressClass', 18, 22, 19],
  ['node.k8s.io/v1', 'RuntimeClass', 20],
  ['node.k8s.io/v1beta1', 'RuntimeClass', 14, 25, 22],
  ['policy/v1', 'PodDisruptionBudget', 21],
  ['policy/v1beta1', 'PodDisruptionBudget PodSecurityPolicy', 10, 25, 21],
  ['rbac.authorization.k8s.io/v1', RBAC],
  ['rbac.authorization.k8s.io/v1beta1', RBAC, 6, 22, 17],
  ['resource.k8s.io/v1', DEVICES, 34],
  ['scheduling.k8s.io/v1', 'PriorityClass', 14],
  ['scheduling.k8s.io/v1beta1', 'PriorityClass', 11, 22, 14],
  ['storage.k8s.io/v1', 'StorageClass VolumeAttachment'],
  ['storage.k8s.io/v1', 'CSINode', 17],
  ['storage.k8s.io/v1', 'CSIDriver', 18],
  ['storage.k8s.io/v1', 'CSIStorageCapacity', 24],
  ['storage.k8s.io/v1', 'VolumeAttributesClass', 34],
  ['storage.k8s.io/v1beta1', 'StorageClass VolumeAttachment', 10, 22, 19],
  ['storage.k8s.io/v1beta1', 'CSIDriver', 14, 22, 19],
  ['storage.k8s.io/v1beta1', 'CSINode', 14, 22, 17],
  ['storage.k8s.io/v1beta1', 'CSIStorageCapacity', 21, 27, 24],
];

/** Off unless the cluster's owner turns them on. */
const OPTIONAL: Served[] = [
  ['admissionregistration.k8s.io/v1alpha1', VALIDATING_POLICIES, 26, 32, 29],
  ['admissionregistration.k8s.io/v1alpha1', MUTATING_POLICIES, 32],
  ['admissionregistration.k8s.io/v1beta1', VALIDATING_POLICIES, 28, 34, 31],
  ['admissionregistration.k8s.io/v1beta1', MUTATING_POLICIES, 34],
  ['authentication.k8s.io/v1alpha1', 'SelfSubjectReview', 26, 32, 29],
  ['authentication.k8s.io/v1beta1', 'SelfSubjectReview', 27, 33, 30],
  ['batch/v2alpha1', 'CronJob', 5, 21],
  ['certificates.k8s.io/v1alpha1', 'ClusterTrustBundle', 27, 37, 34],
  ['certificates.k8s.io/v1alpha1', 'PodCertificateRequest', 34, 35],
  ['certificates.k8s.io/v1beta1', 'ClusterTrustBundle', 33],
  ['certificates.k8s.io/v1beta1', 'PodCertificateRequest', 35],
  ['coordination.k8s.io/v1alpha1', 'LeaseCandidate', 31, 32],
  ['coordination.k8s.io/v1alpha2', 'LeaseCandidate', 32],
  ['coordination.k8s.io/v1beta1', 'LeaseCandidate', 33],
  ['discovery.k8s.io/v1alpha1', 'EndpointSlice', 16, 21],
  ['flowcontrol.apiserver.k8s.io/v1alpha1', FLOW_CONTROL, 18, 21],
  ['internal.apiserver.k8s.io/v1alpha1', 'StorageVersion', 20],
  ['networking.k8s.io/v1alpha1', 'ClusterCIDR', 25, 29],
  ['networking.k8s.io/v1alpha1', 'IPAddress', 27, 31],
  ['networking.k8s.io/v1alpha1', 'ServiceCIDR', 29, 31],
  ['networking.k8s.io/v1beta1', 'IPAddress ServiceCIDR', 31, 37, 34],
  ['node.k8s.io/v1alpha1', 'RuntimeClass', 14, 24],
  ['rbac.authorization.k8s.io/v1alpha1', RBAC, 3, 23],
  ['resource.k8s.io/v1alpha1', 'PodScheduling ResourceClaim ResourceClaimTemplate ResourceClass', 26, 27],
  ['resource.k8s.io/v1alpha2', 'PodSchedulingContext ResourceClaim ResourceClaimTemplate ResourceClass', 27, 31],
  ['resource.k8s.io/v1alpha2', 'ResourceClaimParameters ResourceClassParameters ResourceSlice', 30, 31],
  ['resource.k8s.io/v1alpha3', 'PodSchedulingContext', 31, 32],
  ['resource.k8s.io/v1alpha3', DEVICES, 31, 34],
  ['resource.k8s.io/v1alpha3', 'DeviceTaintRule', 33],
  ['resource.k8s.io/v1alpha3', 'ResourcePoolStatusRequest', 36],
  ['resource.k8s.io/v1beta1', DEVICES, 32, 38, 35],
  ['resource.k8s.io/v1beta2', DEVICES, 33, 39, 36],
  ['resource.k8s.io/v1beta2', 'DeviceTaintRule', 36],
  ['scheduling.k8s.io/v1alpha1', 'PriorityClass', 8, 23],
  ['scheduling.k8s.io/v1alpha1', 'Workload', 35, 36],
  ['scheduling.k8s.io/v1alpha2', 'PodGroup Workload', 36],
  ['settings.k8s.io/v1alpha1', 'PodPreset', 6, 20],
  ['storage.k8s.io/v1alpha1', 'VolumeAttachment', 9, 24, 21],
  ['storage.k8s.io/v1alpha1', 'CSIStorageCapacity', 19, 24, 21],
  ['storage.k8s.io/v1alpha1', 'VolumeAttributesClass', 29, 35, 32],
  ['storage.k8s.io/v1beta1', 'VolumeAttributesClass', 31, 37, 34],
  ['storagemigration.k8s.io/v1alpha1', 'StorageVersionMigration', 30, 35],
  ['storagemigration.k8s.io/v1beta1', 'StorageVersionMigration', 35],
];

/** The life of one kind in one API version. */
export interface Api {
  apiVersion: string;
  kind: string;
  since: Version;
  /** These two are infinite if no date is set. */
  deprecatedIn: Version;
  removedIn: Version;
  isOptional: boolean;
}

function apisIn(table: Served[], isOptional: boolean): Api[] {
  return table.flatMap(([apiVersion, kinds, since = 0, removedIn = Infinity, deprecatedIn = Infinity]) =>
    kinds.split(' ').map((kind) => ({ apiVersion, kind, since, deprecatedIn, removedIn, isOptional })),
  );
}

export const APIS: readonly Api[] = [...apisIn(SERVED, false), ...apisIn(OPTIONAL, true)];
const BY_TYPE = new Map(APIS.map((api) => [`${api.apiVersion} ${api.kind}`, api]));

export function apiOf(apiVersion: string, kind: string): Api | undefined {
  return BY_TYPE.get(`${apiVersion} ${kind}`);
}

export function isServed({ since, removedIn }: Api, version: Version): boolean {
  return since <= version && version < removedIn;
}

/** The API version to write for a kind: of those that are served, the one that is on by default and lasts longest. */
export function bestApi(kind: string, version: Version, among: readonly Api[] = APIS): Api | undefined {
  const rank = (api: Api): number => (api.isOptional ? 0 : 1000) + Math.min(api.removedIn, 999);
  // The core group's Event is older than the other, and still the usual one.
  const byAge = (a: Api, b: Api): number =>
    a.apiVersion === 'v1' ? -1 : b.apiVersion === 'v1' ? 1 : b.since - a.since;
  return among
    .filter((api) => api.kind === kind && isServed(api, version))
    .sort((a, b) => rank(b) - rank(a) || byAge(a, b))[0];
}

/** What is on by default. Each as `group/version`, and as `group/version/Kind`. */
export function servedApis(version: Version): string[] {
  const apis = APIS.filter((api) => !api.isOptional && isServed(api, version));
  return [...new Set(apis.flatMap(({ apiVersion, kind }) => [apiVersion, `${apiVersion}/${kind}`]))];
}

const STABILITY = /v(\d+)(?:(alpha|beta)(\d+))?$/;

/** As Kubernetes ranks versions: stable before beta before alpha, and then the highest number. */
function stabilityOf({ apiVersion }: { apiVersion: string }): number {
  const [, major = 0, stage, minor = 0] = STABILITY.exec(apiVersion) ?? [];
  return (stage === 'alpha' ? 0 : stage === 'beta' ? 1e6 : 2e6) + Number(major) * 1e3 + Number(minor);
}

export function bestFirst<T extends { apiVersion: string }>(apis: readonly T[]): T[] {
  return apis.toSorted((a, b) => stabilityOf(b) - stabilityOf(a));
}
