// Follows pkg/apis/core/validation/validation.go: ValidatePersistentVolumeClaimSpec, validateDataSource,
//   validateDataSourceRef.
// Follows pkg/api/persistentvolumeclaim/util.go: DropDisabledFields, EnforceDataSourceBackwardsCompatibility,
//   NormalizeDataSources.
import { ACCESS_MODES, VOLUME_MODES } from '../../storage/volumes';
import { checkLabelSelector } from './common';
import type { Field } from './field';
import { dnsLabel, dnsSubdomain } from './formats';

/** Before this version the server drops `volumeAttributesClassName`, or does not look at it. */
export const ATTRIBUTES_CLASS_SINCE = 34;

export function checkAccessModes(modes: Field): void {
  const known = modes.items.filter((mode) => mode.oneOf(ACCESS_MODES.toSorted()));
  const exclusive = known.find(({ text }) => text === 'ReadWriteOncePod');
  if (exclusive && known.some(({ text }) => text !== 'ReadWriteOncePod')) {
    exclusive.forbidden('may not use ReadWriteOncePod with other access modes');
  }
}

export const checkVolumeMode = (mode: Field): boolean => mode.or('Filesystem').oneOf(VOLUME_MODES.toSorted());

export function checkStorageSize(size: Field): void {
  if (!size.isSet) size.required();
  else if (size.milli <= 0n) size.invalid('must be greater than zero');
}

function checkSource(source: Field): void {
  const [group, kind] = [source.get('apiGroup'), source.get('kind')];
  source.get('name').require();
  group.ifGiven(dnsSubdomain);
  if (kind.require() && group.isEmpty && kind.text !== 'PersistentVolumeClaim') {
    kind.invalid("must be 'PersistentVolumeClaim' when referencing the default apiGroup");
  }
}

function checkSources(source: Field | undefined, reference: Field | undefined): void {
  if (source) checkSource(source);
  if (reference) checkSource(reference);
  reference?.get('namespace').ifGiven(dnsLabel);
  if (!source || !reference) return;
  if (!reference.get('namespace').isEmpty)
    source.invalid('may not be specified when dataSourceRef.namespace is specified');
  else if (['apiGroup', 'kind', 'name'].some((key) => source.get(key).value !== reference.get(key).value)) {
    source.invalid('must match dataSourceRef', { against: [reference] });
  }
}

function checkRequest(spec: Field): void {
  spec.get('accessModes').require('at least 1 access mode is required');
  checkAccessModes(spec.get('accessModes'));
  checkLabelSelector(spec.get('selector'));
  spec.get('storageClassName').ifGiven(dnsSubdomain);
  checkVolumeMode(spec.get('volumeMode'));
  if (spec.version >= ATTRIBUTES_CLASS_SINCE) spec.get('volumeAttributesClassName').ifGiven(dnsSubdomain);
  checkStorageSize(spec.get('resources', 'requests', 'storage'));
}

const given = (field: Field): Field | undefined => (field.isSet ? field : undefined);

/** The spec of a claim in a template. */
export function checkClaimSpec(spec: Field): void {
  checkRequest(spec);
  checkSources(given(spec.get('dataSource')), given(spec.get('dataSourceRef')));
}

function isClaimOrSnapshot(source: Field): boolean {
  const type = `${source.get('kind').text}.${source.get('apiGroup').text}`;
  return type === 'PersistentVolumeClaim.' || type === 'VolumeSnapshot.snapshot.storage.k8s.io';
}

/** From a claim itself the server first drops the sources that it cannot use. */
export function checkClaim(claim: Field): void {
  const spec = claim.get('spec');
  checkRequest(spec);
  const reference = spec.get('dataSourceRef', 'namespace').isEmpty ? given(spec.get('dataSourceRef')) : undefined;
  const source = given(spec.get('dataSource'));
  checkSources(source && (reference || isClaimOrSnapshot(source)) ? source : undefined, reference);
}
