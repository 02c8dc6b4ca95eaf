// Follows pkg/apis/core/validation/validation.go: ValidatePersistentVolume, ValidatePersistentVolumeSpec,
//   ValidatePersistentVolumeClaim.
// Follows pkg/volume/validation/pv_validation.go: checkMountOption.
import { ATTRIBUTES_CLASS_SINCE, checkAccessModes, checkClaim, checkStorageSize, checkVolumeMode } from '../claims';
import type { Field } from '../field';
import { dnsSubdomain } from '../formats';
import { defineKinds } from '../kind-checks';
import { checkNodeSelector } from '../node-selector';
import { checkPersistentSource } from '../persistent-sources';

/** The sources that take mount options from the older annotation. */
const MOUNTABLE = `awsElasticBlockStore azureDisk azureFile cephfs cinder gcePersistentDisk glusterfs iscsi nfs
  photonPersistentDisk quobyte rbd vsphereVolume`.split(/\s+/);

function checkCapacity(capacity: Field): void {
  const others = capacity.entries.filter(({ name }) => name !== 'storage');
  for (const other of others) other.key.oneOf(['storage']);
  if (capacity.require() && others.length === 0) checkStorageSize(capacity.get('storage'));
}

function checkAffinity(spec: Field): void {
  const [affinity, required] = [spec.get('nodeAffinity'), spec.get('nodeAffinity', 'required')];
  if (required.isSet) checkNodeSelector(required, spec.version < 33);
  else if (affinity.isSet) required.required('must specify required node constraints');
  else if (spec.get('local').isSet) affinity.required('Local volume requires node affinity');
}

function checkAttributesClass(spec: Field): void {
  const name = spec.get('volumeAttributesClassName');
  if (!name.isSet || spec.version < ATTRIBUTES_CLASS_SINCE) return;
  if (name.require('an empty string is disallowed')) name.must(dnsSubdomain);
  if (!spec.get('csi').isSet) spec.get('csi').required('has to be specified when using volumeAttributesClassName');
}

function checkVolume(volume: Field): void {
  const spec = volume.get('spec');
  const [policy, hostPath] = [spec.get('persistentVolumeReclaimPolicy'), spec.get('hostPath', 'path')];
  spec.get('accessModes').require();
  checkAccessModes(spec.get('accessModes'));
  checkVolumeMode(spec.get('volumeMode'));
  spec.get('storageClassName').ifGiven(dnsSubdomain);
  policy.orEmpty('Retain').oneOf(['Delete', 'Recycle', 'Retain']);
  checkPersistentSource(spec);
  const options = volume.get('metadata', 'annotations', 'volume.beta.kubernetes.io/mount-options');
  if (options.isSet && spec.setAmong(MOUNTABLE).length === 0) {
    options.forbidden('may not specify mount options for this volume type', { advice: 'Use `spec.mountOptions`.' });
  }
  checkAttributesClass(spec);
  checkAffinity(spec);
  checkCapacity(spec.get('capacity'));
  if (
    policy.text === 'Recycle' &&
    hostPath.text.startsWith('/') &&
    hostPath.text.split('/').every((part) => /^\.?$/.test(part))
  ) {
    policy.forbidden("may not be 'recycle' for a hostPath mount of '/'");
  }
  const portal = spec.get('iscsi', 'targetPortal');
  if (spec.get('iscsi', 'initiatorName').isSet && `${volume.get('metadata', 'name').text}:${portal.text}`.length > 64) {
    portal.invalid(
      'Total length of <volume name>:<iscsi.targetPortal> must be under 64 characters if iscsi.initiatorName is specified.',
    );
  }
}

export default defineKinds({ PersistentVolume: { check: checkVolume }, PersistentVolumeClaim: { check: checkClaim } });
