// Follows pkg/apis/core/validation/validation.go: ValidatePersistentVolumeUpdate, ValidatePersistentVolumeClaimUpdate.
// Follows pkg/apis/storage/validation/validation.go: ValidateStorageClassUpdate, ValidateVolumeAttributesClassUpdate,
//   ValidateCSIDriverUpdate, ValidateCSINodeUpdate, ValidateCSIStorageCapacityUpdate, ValidateVolumeAttachmentUpdate.
import { at, listAt, mapAt, stringAt } from '../../../data';
import { sizeOf } from '../../quantity';
import { BETA_CLASS, REQUEST } from '../../storage/volumes';
import { keeping, type Change, type UpdateTable } from './change';

const NOT_SOURCES = [
  ...['accessModes', 'capacity', 'claimRef', 'mountOptions', 'nodeAffinity', 'persistentVolumeReclaimPolicy'],
  ...['storageClassName', 'volumeAttributesClassName', 'volumeMode'],
];
const ATTRIBUTES = 'spec.volumeAttributesClassName';

function checkVolume(change: Change): void {
  const open = [...NOT_SOURCES];
  if (!change.old('spec.csi.controllerExpandSecretRef')) open.push(String.raw`csi\.controllerExpandSecretRef`);
  change.keep(
    'spec',
    'spec.persistentvolumesource is immutable after creation',
    new RegExp(`^spec\\.(${open.join('|')})$`),
  );
  change.keep('spec.volumeMode');
  // The beta labels of zones, regions and the like may be replaced by their successors.
  if (!JSON.stringify(change.old('spec.nodeAffinity') ?? '').includes('beta.kubernetes.io/'))
    change.keepOnceSet('spec.nodeAffinity');
  if (change.next(ATTRIBUTES) === undefined) change.keep(ATTRIBUTES, 'update from non-nil value to nil is forbidden');
}

function checkClaim(change: Change): void {
  const isBound = at(change.status, 'phase') === 'Bound';
  const annotation = ['metadata', 'annotations', BETA_CLASS];
  const open = [
    ...(isBound ? [String.raw`resources\.requests\.storage`, 'volumeAttributesClassName'] : []),
    ...(change.old('spec.volumeName') === undefined ? ['volumeName'] : []),
    // Each of the two is filled in from the other.
    ...(change.next('spec.dataSourceRef') && !change.next('spec.dataSource') ? ['dataSource'] : []),
    ...(change.next('spec.dataSource') && !change.next('spec.dataSourceRef') ? ['dataSourceRef'] : []),
  ];
  const className = change.next('spec.storageClassName');
  const takesClass = change.old('spec.storageClassName') === undefined && className !== undefined;
  if (takesClass && (change.old(annotation) ?? className) === className) open.push('storageClassName');
  if (!open.includes('storageClassName') || change.next(annotation) !== undefined) change.keep(annotation);
  change.keep(
    'spec',
    'spec is immutable after creation except resources.requests and volumeAttributesClassName for bound claims',
    new RegExp(`^spec\\.(${open.join('|')})$`),
  );
  if (!isBound) return;
  const [old = 0n, next = old] = [sizeOf(change.old(REQUEST)), sizeOf(change.next(REQUEST))];
  if (next < old && change.version < 32) change.refuse(REQUEST, 'field can not be less than previous value');
  else if (next < old && next <= (sizeOf(at(change.status, 'capacity', 'storage')) ?? 0n))
    change.refuse(REQUEST, 'field can not be less than status.capacity');
  if (at(change.status, 'currentVolumeAttributesClassName') && change.next(ATTRIBUTES) === undefined)
    change.keep(ATTRIBUTES, 'update to nil is forbidden when status.currentVolumeAttributesClassName is not nil');
}

function checkNodeDrivers(change: Change): void {
  for (const [index, driver] of listAt(change.next('spec.drivers')).entries()) {
    if (stringAt(change.old(['spec', 'drivers', index]), 'name') !== stringAt(driver, 'name')) continue;
    const keys = Object.keys({ ...mapAt(driver), ...mapAt(change.old(['spec', 'drivers', index])) });
    for (const key of keys)
      if (key !== 'allocatable' || change.version < 35) change.keep(['spec', 'drivers', index, key]);
  }
}

const forbidding = (change: Change, ...keys: string[]): void =>
  keys.forEach((key) => change.keep(key, `updates to ${key} are forbidden.`));

export const STORAGE_UPDATES: UpdateTable = {
  PersistentVolume: {
    check: checkVolume,
    cure: 'It must be recreated. Set its reclaim policy to Retain first, or deleting it may delete the data.',
  },
  PersistentVolumeClaim: {
    check: checkClaim,
    cure: "It must be recreated. Set its volume's reclaim policy to Retain first, or deleting the claim deletes the data.",
  },
  'StorageClass.storage.k8s.io': {
    check(change) {
      forbidding(change, 'parameters', 'provisioner', 'reclaimPolicy');
      change.keep('volumeBindingMode');
    },
    cure: 'It must be recreated. Existing volumes stay as they are.',
  },
  'VolumeAttributesClass.storage.k8s.io': {
    check: (change) => forbidding(change, 'driverName', 'parameters'),
    cure: 'Give the class another name, and name that one in the claims.',
  },
  'CSIDriver.storage.k8s.io': {
    check(change) {
      const earlier = change.version < 29 ? ['fsGroupPolicy', 'podInfoOnMount'] : [];
      for (const key of ['attachRequired', 'volumeLifecycleModes', ...earlier]) change.keep(['spec', key]);
    },
  },
  'CSINode.storage.k8s.io': { check: checkNodeDrivers },
  'CSIStorageCapacity.storage.k8s.io': keeping('nodeTopology', 'storageClassName'),
  'VolumeAttachment.storage.k8s.io': keeping('spec'),
};
