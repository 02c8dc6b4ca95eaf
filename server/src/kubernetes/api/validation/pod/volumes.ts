// Follows pkg/apis/core/validation/validation.go: ValidateVolumes, validateVolumeSource, validateEphemeralVolumeSource.
// Follows pkg/api/pod/util.go: dropImageVolumes.
import { checkClaimSpec } from '../claims';
import { checkAnnotations, checkLabels } from '../common';
import type { Field } from '../field';
import { dnsLabel, dnsSubdomain } from '../formats';
import { PULL_POLICIES } from './containers';
import { isOn } from './features';
import { refuseRepeats, writtenVolumes, type Pod } from './parts';
import { FILE_SOURCES } from './volume-files';
import { VOLUME_SOURCES } from './volume-sources';

const SOURCES: Record<string, (source: Field, pod: Pod) => void> = {
  emptyDir(source) {
    const limit = source.get('sizeLimit');
    if (limit.milli < 0n) limit.forbidden('SizeLimit field must be a valid resource quantity');
  },
  ...FILE_SOURCES,
  ...VOLUME_SOURCES,
  ephemeral: checkEphemeral,
  image(source, { isTemplate }) {
    if (!isTemplate) source.get('reference').require();
    source.get('pullPolicy').orEmpty('Always').oneOf(PULL_POLICIES);
  },
};
const SOURCE_KEYS = Object.keys(SOURCES);

/** Without the feature the server removes an image volume, and every mount of it. */
export const isDropped = (volume: Field): boolean => volume.get('image').isSet && !isOn('ImageVolume', volume);

export function checkVolumes(pod: Pod): void {
  const volumes = writtenVolumes(pod).filter((volume) => !isDropped(volume));
  for (const volume of volumes) {
    // A volume with no source is an `emptyDir`.
    const [source, ...others] = volume.setAmong(SOURCE_KEYS);
    for (const other of others) other.forbidden('may not specify more than 1 volume type', { against: [source] });
    if (source) SOURCES[source.name]!(source, pod);
  }
  refuseRepeats(volumes.map((volume) => volume.get('name')).filter((name) => name.require() && name.must(dnsLabel)));
  if (!pod.isTemplate) checkCreatedClaims(volumes, pod.metadata.get('name'));
}

function checkEphemeral(source: Field): void {
  const template = source.get('volumeClaimTemplate');
  if (!template.isSet) return template.required();
  for (const field of template.get('metadata').entries) {
    const isZero = !field.isSet || (field.isEmpty && !Array.isArray(field.value));
    if (field.name === 'labels') checkLabels(field);
    else if (field.name === 'annotations') checkAnnotations(field);
    else if (field.name === 'deletionGracePeriodSeconds' ? field.isSet : !isZero) field.forbidden('cannot be set');
  }
  checkClaimSpec(template.get('spec'));
}

/** Each ephemeral volume gets a claim that is named after the Pod and itself. */
function checkCreatedClaims(volumes: readonly Field[], podName: Field): void {
  if (podName.isEmpty) return;
  for (const volume of volumes.filter((candidate) => candidate.get('ephemeral').isSet)) {
    const name = volume.get('name');
    const claim = `${podName.text}-${name.text}`;
    if (claim.length > 253) name.invalid(`PVC name ${JSON.stringify(claim)}: ${dnsSubdomain(claim)}`);
    for (const other of volumes) {
      const used = other.get('persistentVolumeClaim', 'claimName');
      if (used.text === claim) used.invalid('must not reference a PVC that gets created for an ephemeral volume');
    }
  }
}
