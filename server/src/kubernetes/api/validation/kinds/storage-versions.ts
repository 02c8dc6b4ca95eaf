// Follows pkg/apis/apiserverinternal/validation/validation.go: ValidateStorageVersionName.
// Follows pkg/apis/storagemigration/validation/validation.go: ValidateStorageVersionMigration.
import { dns1035Label, dnsSubdomain, type Format } from '../formats';
import { defineKinds } from '../kind-checks';

const groupAndResource: Format = (text) => {
  const dot = text.lastIndexOf('.');
  if (dot < 0) return 'name must be in the form of <group>.<resource>';
  const [groupFault, resourceFault] = [dnsSubdomain(text.slice(0, dot)), dns1035Label(text.slice(dot + 1))];
  return groupFault ? `the group segment ${groupFault}` : resourceFault && `the resource segment ${resourceFault}`;
};

export default defineKinds({
  'StorageVersion.internal.apiserver.k8s.io': { name: groupAndResource },
  'StorageVersionMigration.storagemigration.k8s.io': {
    check(migration) {
      const resource = migration.get('spec', 'resource');
      resource.get('resource').require();
      if (migration.get('apiVersion').text.endsWith('alpha1')) resource.get('version').require();
    },
  },
});
