// The sources whose files the kubelet writes.
// Follows pkg/apis/core/validation/validation.go: validateSecretVolumeSource, validateConfigMapVolumeSource,
//   validateDownwardAPIVolumeSource, validateProjectedVolumeSource.
import type { Field } from '../field';
import { checkFieldRef, checkResourceFieldRef, FILE_FIELDS } from './downward';
import { each, repeated } from './parts';
import { projectedPath } from './paths';

const PROJECTIONS = ['secret', 'configMap', 'downwardAPI', 'serviceAccountToken'];
const TOKEN_PATH_CHECKED_SINCE = 31;

function checkMode(mode: Field): void {
  mode.between(0, 0o777, 'must be a number between 0 and 0777 (octal), both inclusive');
}

function checkPath(path: Field): void {
  if (path.require()) path.must(projectedPath);
}

function checkKeys(source: Field, nameKey: string): void {
  source.get(nameKey).require();
  for (const item of source.get('items').items) {
    item.get('key').require();
    checkPath(item.get('path'));
    checkMode(item.get('mode'));
  }
}

function checkDownwardFiles(source: Field): void {
  for (const item of source.get('items').items) {
    const [field, resource] = [item.get('fieldRef'), item.get('resourceFieldRef')];
    checkPath(item.get('path'));
    checkMode(item.get('mode'));
    if (field.isSet) {
      if (resource.isSet) resource.invalid('fieldRef and resourceFieldRef can not be specified simultaneously');
      checkFieldRef(field, FILE_FIELDS);
    } else if (resource.isSet) {
      resource.get('containerName').require();
      checkResourceFieldRef(resource);
    } else item.required('one of fieldRef and resourceFieldRef is required');
  }
}

function checkToken(token: Field): void {
  const seconds = token.get('expirationSeconds').or(3600);
  seconds.atLeast(600, 'may not specify a duration less than 10 minutes');
  seconds.between(-Infinity, 2 ** 32, 'may not specify a duration larger than 2^32 seconds');
  if (token.version >= TOKEN_PATH_CHECKED_SINCE) checkPath(token.get('path'));
  else token.get('path').require();
}

function checkProjections(volume: Field): void {
  const paths: Field[] = [];
  for (const source of volume.get('sources').items) {
    const projections = source.setAmong(PROJECTIONS);
    projections[1]?.forbidden('may not specify more than 1 volume type per source');
    for (const projection of projections) {
      if (projection.name === 'serviceAccountToken') checkToken(projection);
      else if (projection.name === 'downwardAPI') checkDownwardFiles(projection);
      else checkKeys(projection, 'name');
      paths.push(...each(projection.get('items'), 'path'));
    }
  }
  for (const path of repeated(paths)) path.invalid('conflicting duplicate paths');
}

const withMode =
  (check: (source: Field) => void) =>
  (source: Field): void => {
    checkMode(source.get('defaultMode'));
    check(source);
  };

export const FILE_SOURCES = {
  secret: withMode((source) => checkKeys(source, 'secretName')),
  configMap: withMode((source) => checkKeys(source, 'name')),
  downwardAPI: withMode(checkDownwardFiles),
  projected: withMode(checkProjections),
};
