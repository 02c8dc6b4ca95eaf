// Follows pkg/apis/storage/validation/validation.go: ValidateCSIDriver, ValidateCSINode, ValidateCSIStorageCapacity,
//   ValidateVolumeAttachment.
import { ATTRIBUTES_CLASS_SINCE, checkAccessModes } from '../claims';
import { checkLabelSelector, checkNonNegativeQuantity } from '../common';
import { mustBeUnique, type Field } from '../field';
import { dnsSubdomain, qualifiedName } from '../formats';
import { defineKinds } from '../kind-checks';
import { checkPersistentSource } from '../persistent-sources';
import { checkCsiDriverName } from '../pod/volume-sources';

function checkTokenRequests(requests: Field): void {
  for (const request of requests.items) {
    const seconds = request.get('expirationSeconds').or(600);
    seconds.atLeast(600, 'may not specify a duration less than 10 minutes');
    seconds.between(-Infinity, 2 ** 32, 'may not specify a duration larger than 2^32 seconds');
  }
  const audiences = requests.items.map((request) => request.get('audience'));
  mustBeUnique(audiences, ({ text }) => text);
}

function checkDriver(driver: Field): void {
  const spec = driver.get('spec');
  spec.get('fsGroupPolicy').or('File').oneOf(['File', 'None', 'ReadWriteOnceWithFSType']);
  for (const mode of spec.get('volumeLifecycleModes').items) mode.oneOf(['Persistent', 'Ephemeral']);
  checkTokenRequests(spec.get('tokenRequests'));
  if (spec.version < 35) return;
  spec.get('nodeAllocatableUpdatePeriodSeconds').or(10).atLeast(10, 'must be greater than or equal to 10 seconds');
}

function checkNode(node: Field): void {
  const drivers = node.get('spec', 'drivers').items;
  for (const driver of drivers) {
    checkCsiDriverName(driver.get('name'));
    if (driver.get('nodeID').require()) driver.get('nodeID').atMostBytes(256);
    driver.get('allocatable', 'count').atLeast(0);
    const keys = driver.get('topologyKeys').items;
    for (const key of keys) key.must(qualifiedName);
    mustBeUnique(keys);
  }
  mustBeUnique(drivers.map((driver) => driver.get('name')));
}

function checkCapacity(capacity: Field): void {
  checkLabelSelector(capacity.get('nodeTopology'));
  capacity.get('storageClassName').must(dnsSubdomain);
  checkNonNegativeQuantity(capacity.get('capacity'));
}

/** A PersistentVolume's spec, with only what a CSI driver needs to attach it. */
function checkInlineVolume(spec: Field): void {
  const context = 'in the context of inline volumes';
  const extras = [
    ...spec.setAmong(['claimRef', 'nodeAffinity']),
    ...[spec.get('capacity'), spec.get('storageClassName')].filter(({ isEmpty }) => !isEmpty),
  ];
  for (const extra of extras) extra.forbidden(`may not be specified ${context}`);
  const [policy, mode] = [
    spec.get('persistentVolumeReclaimPolicy').orEmpty('Retain'),
    spec.get('volumeMode').or('Filesystem'),
  ];
  if (policy.text !== 'Retain') policy.forbidden(`may only be Retain ${context}`);
  if (mode.text !== 'Filesystem') mode.forbidden(`may not specify volumeMode other than Filesystem ${context}`);
  const attributes = spec.get('volumeAttributesClassName');
  if (attributes.isSet && spec.version >= ATTRIBUTES_CLASS_SINCE) attributes.must(dnsSubdomain);
  if (spec.get('accessModes').require()) checkAccessModes(spec.get('accessModes'));
  if (spec.get('csi').isSet) checkPersistentSource(spec);
  else spec.get('csi').required(`has to be specified ${context}`);
}

function checkAttachment(attachment: Field): void {
  const spec = attachment.get('spec');
  checkCsiDriverName(spec.get('attacher'));
  spec.get('nodeName').must(dnsSubdomain);
  const source = spec.get('source');
  const [name, inline] = [source.get('persistentVolumeName'), source.get('inlineVolumeSpec')];
  const exactlyOne = 'must specify exactly one of inlineVolumeSpec and persistentVolumeName';
  if (name.isSet && inline.isSet) source.forbidden(exactlyOne);
  else if (inline.isSet) checkInlineVolume(inline);
  else if (!name.isSet) source.required(exactlyOne);
  else if (name.require('must specify non empty persistentVolumeName')) name.must(dnsSubdomain);
}

export default defineKinds({
  'CSIDriver.storage.k8s.io': { check: checkDriver },
  'CSINode.storage.k8s.io': { check: checkNode },
  'CSIStorageCapacity.storage.k8s.io': { check: checkCapacity },
  'VolumeAttachment.storage.k8s.io': { check: checkAttachment },
});
