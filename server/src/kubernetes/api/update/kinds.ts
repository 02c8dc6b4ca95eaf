// What cannot change in each built-in kind. In a kind that is not here, everything can.
// Follows pkg/apis/core/validation/validation.go: ValidateConfigMapUpdate, ValidateSecretUpdate, ValidateNodeUpdate,
//   ValidateResourceQuotaUpdate.
// Follows pkg/apis/core/validation/events.go: ValidateEventUpdate.
// Follows pkg/apis/discovery/validation/validation.go: ValidateEndpointSliceUpdate.
// Follows pkg/apis/networking/validation/validation.go: ValidateIngressClassUpdate, ValidateIPAddressUpdate,
//   ValidateServiceCIDRUpdate.
// Follows pkg/apis/node/validation/validation.go: ValidateRuntimeClassUpdate.
// Follows pkg/apis/rbac/validation/validation.go: ValidateRoleBindingUpdate, ValidateClusterRoleBindingUpdate.
// Follows pkg/apis/resource/validation/validation.go: ValidateResourceClaimUpdate, ValidateResourceClaimTemplateUpdate,
//   ValidateResourceSliceUpdate.
// Follows pkg/apis/scheduling/validation/validation.go: ValidatePriorityClassUpdate.
// Follows staging/src/k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/validation/validation.go:
//   ValidateCustomResourceDefinitionUpdate.
import { isDeepStrictEqual } from 'node:util';
import { at, listAt, stringAt } from '../../../data';
import { IMMUTABLE, keeping, type Change, type UpdateChecks, type UpdateTable } from './change';
import { SERVICE_UPDATES } from './services';
import { STORAGE_UPDATES } from './storage';
import { WORKLOAD_UPDATES } from './workloads';

function checkSealed(change: Change): void {
  if (change.old('immutable') !== true) return;
  for (const key of ['immutable', 'data', 'binaryData']) change.keep(key, 'field is immutable when `immutable` is set');
}

const SEALED_CURE =
  'It must be recreated, or given another name. Running pods keep the old data until they are replaced.';

const BINDING: UpdateChecks = {
  check: (change) => change.keep('roleRef', 'cannot change roleRef'),
  cure: 'It must be recreated, which kubectl auth reconcile does. Its subjects lack the role in between.',
};

function checkDefinition(change: Change): void {
  const isEstablished = listAt(change.status, 'conditions').some(
    (condition) => at(condition, 'type') === 'Established' && at(condition, 'status') === 'True',
  );
  if (isEstablished) for (const field of ['spec.scope', 'spec.names.kind']) change.keep(field);
  const versions = listAt(change.next('spec.versions')).map((version) => at(version, 'name'));
  const lost = listAt(change.status, 'storedVersions').findIndex((version) => !versions.includes(version));
  const name = stringAt(change.status, 'storedVersions', lost);
  const words = change.version >= 34 ? 'missing from spec.versions' : 'must appear in spec.versions';
  if (name)
    change.refuse('spec.versions', `status.storedVersions[${lost}]: Invalid value: ${JSON.stringify(name)}: ${words}`);
}

export const UPDATE_CHECKS: UpdateTable = {
  ...WORKLOAD_UPDATES,
  ...STORAGE_UPDATES,
  Service: SERVICE_UPDATES,
  ConfigMap: { check: checkSealed, cure: SEALED_CURE },
  Secret: {
    check(change) {
      change.keep('type');
      checkSealed(change);
    },
    cure: SEALED_CURE,
  },
  Node: {
    check(change) {
      const message = (key: string): string => `node updates may not change ${key} except from "" to valid`;
      change.keepOnceSet(
        change.next('spec.podCIDR') && change.differs('spec.podCIDR') ? 'spec.podCIDR' : 'spec.podCIDRs',
        message('podCIDR'),
      );
      change.keepOnceSet('spec.providerID', message('providerID'));
      change.keep('spec.externalID', 'may not be updated');
    },
    cure: 'The node must be drained, deleted and registered again.',
  },
  ResourceQuota: {
    check(change) {
      const [old, next] = [change.old('spec.scopes'), change.next('spec.scopes')].map((list) => new Set(listAt(list)));
      if (!isDeepStrictEqual(old, next)) change.refuse('spec.scopes', IMMUTABLE);
    },
  },
  'RoleBinding.rbac.authorization.k8s.io': BINDING,
  'ClusterRoleBinding.rbac.authorization.k8s.io': BINDING,
  'PriorityClass.scheduling.k8s.io': {
    check(change) {
      change.keep('value', 'may not be changed in an update.');
      change.keep('preemptionPolicy');
    },
    cure: 'It must be recreated. Running pods keep the priority that they have.',
  },
  'CustomResourceDefinition.apiextensions.k8s.io': {
    check: checkDefinition,
    cure: 'Deleting a CRD deletes all its objects, so save them before you recreate it. To drop a stored version, rewrite the objects and take it out of status.storedVersions.',
  },
  'ServiceCIDR.networking.k8s.io': {
    check(change) {
      const addsFamily = change.version >= 33 && listAt(change.old('spec.cidrs')).length === 1;
      change.keep(addsFamily ? ['spec', 'cidrs', 0] : 'spec.cidrs');
    },
  },
  'Event.events.k8s.io': keeping(
    ...['action', 'eventTime', 'note', 'reason', 'regarding', 'related', 'reportingController', 'reportingInstance'],
    ...['type', 'deprecatedCount', 'deprecatedFirstTimestamp', 'deprecatedLastTimestamp', 'deprecatedSource'],
  ),
  'EndpointSlice.discovery.k8s.io': keeping('addressType'),
  'IngressClass.networking.k8s.io': keeping('spec.controller'),
  'IPAddress.networking.k8s.io': keeping('spec.parentRef'),
  'ResourceClaim.resource.k8s.io': keeping('spec'),
  'ResourceClaimTemplate.resource.k8s.io': keeping('spec'),
  'ResourceSlice.resource.k8s.io': keeping('spec.driver', 'spec.nodeName', 'spec.pool.name'),
  'RuntimeClass.node.k8s.io': keeping('handler'),
};
