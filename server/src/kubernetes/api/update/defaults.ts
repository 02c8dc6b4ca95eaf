// What the server fills in, for the types that cannot change in some kind.
// Follows pkg/apis/core/v1/defaults.go: SetDefaults_Pod, SetDefaults_PodSpec, SetDefaults_Container,
//   SetDefaults_Volume, SetDefaults_Service.
// Follows pkg/apis/apps/v1/defaults.go: SetDefaults_StatefulSet.
// Follows pkg/apis/batch/v1/defaults.go: SetDefaults_Job.
// Follows pkg/apis/storage/v1/defaults.go: SetDefaults_CSIDriver, SetDefaults_StorageClass.
import { at, isMap, listAt, mapAt, stringAt, type ValueMap } from '../../../data';

const FILE_MODE = { defaultMode: 0o644 };
const RBD = { pool: 'rbd', user: 'admin', keyring: '/etc/ceph/keyring' };
const ISCSI = { iscsiInterface: 'default' };
const SCALE_IO = { storageMode: 'ThinProvisioned', fsType: 'xfs' };

/** By Go type, without its version. */
const DEFAULTS: Record<string, ValueMap | undefined> = {
  'apps.StatefulSetSpec': { podManagementPolicy: 'OrderedReady', revisionHistoryLimit: 10 },
  'batch.JobSpec': { completionMode: 'NonIndexed', parallelism: 1 },
  'batch.PodFailurePolicyOnPodConditionsPattern': { status: 'True' },
  'core.AzureDiskVolumeSource': { cachingMode: 'ReadWrite', fsType: 'ext4', kind: 'Shared' },
  'core.ConfigMapVolumeSource': FILE_MODE,
  'core.Container': { terminationMessagePath: '/dev/termination-log', terminationMessagePolicy: 'File' },
  'core.ContainerPort': { protocol: 'TCP' },
  'core.DownwardAPIVolumeSource': FILE_MODE,
  'core.HTTPGetAction': { path: '/', scheme: 'HTTP' },
  'core.ISCSIPersistentVolumeSource': ISCSI,
  'core.ISCSIVolumeSource': ISCSI,
  'core.ObjectFieldSelector': { apiVersion: 'v1' },
  'core.PersistentVolumeClaimSpec': { volumeMode: 'Filesystem' },
  'core.PersistentVolumeSpec': { volumeMode: 'Filesystem' },
  'core.PodSpec': {
    dnsPolicy: 'ClusterFirst',
    restartPolicy: 'Always',
    schedulerName: 'default-scheduler',
    securityContext: {},
    terminationGracePeriodSeconds: 30,
  },
  'core.Probe': { timeoutSeconds: 1, periodSeconds: 10, successThreshold: 1, failureThreshold: 3 },
  'core.ProjectedVolumeSource': FILE_MODE,
  'core.RBDPersistentVolumeSource': RBD,
  'core.RBDVolumeSource': RBD,
  'core.ScaleIOPersistentVolumeSource': SCALE_IO,
  'core.ScaleIOVolumeSource': SCALE_IO,
  'core.Secret': { type: 'Opaque' },
  'core.SecretVolumeSource': FILE_MODE,
  'core.ServiceAccountTokenProjection': { expirationSeconds: 3600 },
  'core.ServiceSpec': { type: 'ClusterIP' },
  'rbac.RoleRef': { apiGroup: 'rbac.authorization.k8s.io' },
  'resource.DeviceToleration': { operator: 'Equal' },
  'scheduling.PriorityClass': { preemptionPolicy: 'PreemptLowerPriority' },
  'storage.CSIDriverSpec': {
    attachRequired: true,
    fsGroupPolicy: 'ReadWriteOnceWithFSType',
    volumeLifecycleModes: ['Persistent'],
  },
  'storage.StorageClass': { reclaimPolicy: 'Delete', volumeBindingMode: 'Immediate' },
};

function pullPolicyFor(image = ''): string {
  const [name = '', digest] = image.split('@');
  const tag = /:([^:/]+)$/.exec(name)?.[1] ?? (digest === undefined ? 'latest' : undefined);
  return tag === 'latest' ? 'Always' : 'IfNotPresent';
}

function countDevices(request: ValueMap): void {
  request.allocationMode ??= 'ExactCount';
  if (request.allocationMode === 'ExactCount') request.count ??= 1;
}

/** Defaults that depend on another field, and fields that are two names for one thing. */
const DERIVED: Record<string, ((struct: ValueMap) => void) | undefined> = {
  'batch.JobSpec'(spec) {
    if (spec.parallelism === undefined) spec.completions ??= 1;
  },
  'core.Container'(container) {
    container.imagePullPolicy ??= pullPolicyFor(stringAt(container, 'image'));
  },
  'core.ImageVolumeSource'(source) {
    source.pullPolicy ??= pullPolicyFor(stringAt(source, 'reference'));
  },
  'core.Pod'(pod) {
    const spec = mapAt(pod, 'spec') ?? {};
    spec.enableServiceLinks ??= true;
    for (const container of [...listAt(spec, 'containers'), ...listAt(spec, 'initContainers')]) {
      const resources = mapAt(container, 'resources');
      if (isMap(resources?.limits)) resources.requests = { ...resources.limits, ...mapAt(resources, 'requests') };
      for (const port of spec.hostNetwork === true ? listAt(container, 'ports') : [])
        if (isMap(port)) port.hostPort ??= port.containerPort ?? 0;
    }
  },
  'core.PodSpec'(spec) {
    if (spec.serviceAccount !== undefined) spec.serviceAccountName ??= spec.serviceAccount;
    delete spec.serviceAccount;
  },
  // Of a StatefulSet's claim template the server keeps no type, and it fills in a phase.
  'core.PersistentVolumeClaim'(claim) {
    for (const key of ['apiVersion', 'kind', 'status']) delete claim[key];
  },
  'core.Secret'(secret) {
    const texts = Object.entries(mapAt(secret, 'stringData') ?? {});
    const encoded = texts.map(([key, text]) => [key, Buffer.from(String(text)).toString('base64')]);
    if (encoded.length > 0) secret.data = { ...mapAt(secret, 'data'), ...Object.fromEntries(encoded) };
  },
  'core.Volume'(volume) {
    if (Object.keys(volume).every((key) => key === 'name')) volume.emptyDir = {};
  },
  'core.NodeSpec'(spec) {
    if (spec.podCIDR !== undefined && spec.podCIDR !== at(spec, 'podCIDRs', 0)) spec.podCIDRs = [spec.podCIDR];
  },
  'resource.DeviceSubRequest': countDevices,
  'resource.ExactDeviceRequest': countDevices,
};

/** @param type Such as `core.v1.Container`. */
export function fillDefaults(struct: ValueMap, type: string): void {
  const name = type.replace(/\.v\w+\./, '.');
  DERIVED[name]?.(struct);
  for (const [key, value] of Object.entries(DEFAULTS[name] ?? {})) struct[key] ??= value;
}
