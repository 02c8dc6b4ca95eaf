// Where built-in kinds differ in how they treat the same metadata.
// Follows pkg/apis/core/validation/validation.go: ValidateObjectMeta.
// Follows staging/src/k8s.io/apiserver/pkg/registry/rest/create.go: BeforeCreate.
import { excuse, type Field } from './field';
import { standardFinalizer } from './metadata';

/** In the other kinds the server overwrites `generation`. */
const KEEP_GENERATION = new Set(
  `APIService CSIDriver CSINode CSIStorageCapacity CertificateSigningRequest ClusterRole ClusterRoleBinding ConfigMap
  ControllerRevision Endpoints Event HorizontalPodAutoscaler IPAddress Lease LimitRange Namespace Node PersistentVolume
  PersistentVolumeClaim ResourceClaim ResourceClaimTemplate ResourceQuota Role RoleBinding RuntimeClass Secret Service
  ServiceAccount ServiceCIDR StorageClass VolumeAttachment VolumeAttributesClass`.split(/\s+/),
);

const GROUPS_WITH_ANY_FINALIZER =
  /^(admissionregistration|apiextensions|apiregistration|authentication|authorization|coordination|node|policy)[./]/;

export function checkBuiltInMetadata(metadata: Field, apiVersion: string, kind: string): void {
  // The server names a nameless LimitRange, and labels a namespace with its name.
  if (kind === 'LimitRange' && metadata.get('name').isEmpty) excuse(metadata.get('name'));
  if (kind === 'Namespace') excuse(metadata.get('labels', 'kubernetes.io/metadata.name'));
  if (KEEP_GENERATION.has(kind) || (kind === 'Pod' && metadata.version < 33)) metadata.get('generation').atLeast(0);
  if (GROUPS_WITH_ANY_FINALIZER.test(apiVersion) || (apiVersion === 'v1' && ['Binding', 'Event'].includes(kind)))
    return;
  for (const finalizer of metadata.get('finalizers').items) finalizer.must(standardFinalizer);
}
