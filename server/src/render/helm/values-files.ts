// Tells which chart a file gives values to, when no configuration says so.
import { at, isMap, type Value } from '../../data';
import type { Files } from '../../model/files';
import { fileUri, folderOf, isFileUri, isInside, nameOf, pathOf, relativePath } from '../../model/uris';
import { documentsOf } from '../sources';
import { dataOf, DEFAULTS_FILE, dependenciesOf, subchartsOf, uriIn } from './chart';

const SAYS_VALUES = /(?:^|[-_./])values[-_./]/i;
const ENVIRONMENTS = /(?:^|\/)(?:envs?|environments?|stages|clusters|(?:helm-)?values)\//i;
/** In a chart, these hold what templates read and what tests them. */
const NOT_FOR_VALUES = /^(?:templates|charts|crds|files|(?:unit)?tests?)\//;
const OTHER_TOOLS =
  /^(?:\.|(?:chart|requirements|kustomization|helmfile|skaffold|fleet|questions|ct|cr|(?:docker-)?compose)\.)|schema/i;

/** Its place in a chart and its name say that it is a set of values other than the defaults. */
export function isNamedAsValues(uri: string, chartFolder: string): boolean {
  const path = relativePath(uri, chartFolder);
  return path !== DEFAULTS_FILE && isCandidate(uri) && !NOT_FOR_VALUES.test(path) && SAYS_VALUES.test(path);
}

/** The values files that are rendered unasked: those named so at the top of the chart, and those in values/ and ci/. */
export function valuesFilesOf(files: Files, chart: string, folders: readonly string[]): string[] {
  const isCi = (uri: string): boolean => isInside(uri, `${chart}/ci`);
  const enters = (path: string): boolean => /^(?:ci$|values(?:\/|$))/.test(relativePath(fileUri(path), chart));
  return [...files.git.listing(pathOf(chart), enters)]
    .map(({ path }) => fileUri(path))
    .filter((uri) => (isCi(uri) || isNamedAsValues(uri, chart)) && chartTaking(files, uri, folders) === chart)
    .filter((uri) => at(dataOf(files, uri), 'sops', 'mac') === undefined)
    .sort((a, b) => Number(isCi(a)) - Number(isCi(b)) || (a < b ? -1 : 1));
}

/** @param folders Those of all the charts. Returns one of them. */
export function chartTaking(files: Files, uri: string, folders: readonly string[]): string | undefined {
  if (folders.length === 0 || !isCandidate(uri) || !holdsValues(files, uri)) return undefined;
  const home = folders.filter((folder) => isInside(uri, folder)).sort((a, b) => b.length - a.length)[0];
  if (home) {
    const path = relativePath(uri, home);
    if (path === DEFAULTS_FILE || NOT_FOR_VALUES.test(path)) return undefined;
    const isUsualPlace = !path.includes('/') || path.startsWith('ci/') || ENVIRONMENTS.test(path);
    return isNamedAsValues(uri, home) || (isUsualPlace && fits(files, uri, home)) ? home : undefined;
  }
  const fitting = folders.filter((folder) => isNear(uri, folder) && fits(files, uri, folder));
  return fitting.length === 1 ? fitting[0] : undefined;
}

function isCandidate(uri: string): boolean {
  return isFileUri(uri) && /\.ya?ml$/.test(uri) && !OTHER_TOOLS.test(nameOf(uri));
}

/** Values are one map, perhaps half typed. A manifest or a list is something else. */
function holdsValues(files: Files, uri: string): boolean {
  const text = files.text(uri);
  if (text === undefined || (/^apiVersion:/m.test(text) && /^kind:/m.test(text))) return false;
  return documentsOf(files, uri).every(
    ({ data }) => !Array.isArray(data) && !(at(data, 'apiVersion') && at(data, 'kind')) && !at(data, '$schema'),
  );
}

/** Beside the chart or its parent folder, or in a folder of environments below what the two paths share. */
function isNear(uri: string, chartFolder: string): boolean {
  let shared = folderOf(chartFolder);
  if (folderOf(uri) === shared || folderOf(uri) === folderOf(shared)) return true;
  while (shared && !isInside(uri, shared)) shared = folderOf(shared);
  return ENVIRONMENTS.test(relativePath(uri, shared));
}

/** The chart must know every key, or most of them if the name of the file says that it holds values. */
function fits(files: Files, uri: string, folder: string): boolean {
  const data = dataOf(files, uri);
  if (!isMap(data)) return false;
  const defaults = dataOf(files, uriIn(folder, DEFAULTS_FILE));
  const subcharts = [...dependenciesOf(files, folder).map(({ key }) => key), ...subchartsOf(files, folder).map(nameOf)];
  const keys = Object.keys(data).filter((key) => key !== 'global' || at(defaults, key) !== undefined);
  const known = keys.filter((key) => subcharts.includes(key) || isAlike(data[key], at(defaults, key))).length;
  return known > 0 && (known === keys.length || (SAYS_VALUES.test(nameOf(uri)) && known * 2 > keys.length));
}

function isAlike(given: Value | undefined, byDefault: Value | undefined): boolean {
  return byDefault !== undefined && (given === null || byDefault === null || isMap(given) === isMap(byDefault));
}
