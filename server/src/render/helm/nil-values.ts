// Why a template found no value: a typing mistake, a map that was replaced, or a value that nobody gave.
import { at, isMap, type Path } from '../../data';
import type { Place } from '../../model/place';
import { fileUri, folderOf } from '../../model/uris';
import { nearMiss } from '../../near-miss';
import { dependenciesOf, templateFilesOf } from './chart';
import type { Chart, ReleaseView, ValuesEntry } from './release-view';
import { blocksAround, parseTemplate } from './template-syntax';

const BUILT_IN = ['Values', 'Release', 'Chart', 'Capabilities', 'Template', 'Files', 'Subcharts'];
const FIELDS_OF_RELEASE = ['Name', 'Namespace', 'Service', 'Revision', 'IsInstall', 'IsUpgrade'];

/** The paths after each `.Values` in some template text. */
export function valuesReadBy(text: string): string[][] {
  return [...text.matchAll(/\.Values\.([\w.]+)/g)].map(([, path]) => path!.split('.').filter(Boolean));
}

/** @param expression A chain of fields that met a nil, on the line of `place`. */
export function isMistyped(view: ReleaseView, chart: Chart, expression: string, place: Place): boolean {
  if (!/^\$?\.[\w.]+$/.test(expression)) return false;
  const [variable, first = '', ...path] = expression.split('.');
  if (first === 'Values') return missesKnownValue(view, chart, path);
  if (first === 'Release') return !FIELDS_OF_RELEASE.includes(path[0] ?? '') && !mayBeAdded(view, path[0] ?? '');
  const text = view.files.text(place.uri)!;
  const column = text.slice(place.start, place.end).indexOf(expression);
  if (column < 0 || BUILT_IN.includes(first) || mayBeAdded(view, first)) return false;
  const isRebound = blocksAround(parseTemplate(text), place.start + column).some(
    ({ type }) => type === 'define' || (type !== 'if' && variable !== '$'),
  );
  // A packed library can add a field unseen.
  const standsAlone = dependenciesOf(view.files, folderOf(view.release.entry)).length === 0;
  return !isRebound && (standsAlone || nearMiss(first, BUILT_IN) !== undefined);
}

/** Templates can add fields to the built-in objects, as with `set . "name"`. */
function mayBeAdded({ files, release }: ReleaseView, field: string): boolean {
  return templateFilesOf(files, folderOf(release.entry)).some((uri) => files.text(uri)?.includes(`"${field}"`));
}

/** The first key that no file has is a near miss of one that holds the next field. */
function missesKnownValue(view: ReleaseView, chart: Chart, path: string[]): boolean {
  const depth = path.findIndex((_, index) => view.entriesAt(chart, path.slice(0, index + 1)).length === 0);
  const next = path[depth + 1];
  if (depth < 0 || next === undefined) return false;
  const fitting = view
    .entriesAt(chart, path.slice(0, depth))
    .map(valueOf)
    .filter(isMap)
    .flatMap((map) => Object.keys(map).filter((key) => at(map, key, next) !== undefined));
  return nearMiss(path[depth]!, fitting) !== undefined;
}

/** The entry that puts something else in place of a map on the way to a value. */
export function entryReplacingMap(view: ReleaseView, chart: Chart, path: string[]): ValuesEntry | undefined {
  for (let depth = 1; depth < path.length; depth++) {
    const [winner, ...others] = view.entriesAt(chart, path.slice(0, depth));
    if (winner && !isMap(valueOf(winner)) && others.map(valueOf).some(isMap)) return winner;
  }
  return undefined;
}

/** One of the release's own values files sets it. */
export function isGiven(view: ReleaseView, chart: Chart, path: Path): boolean {
  const given = view.release.values.map(fileUri);
  return view.entriesAt(chart, path).some(({ object }) => given.includes(object.origin.uri));
}

const valueOf = ({ object, path }: ValuesEntry): ReturnType<typeof at> => at(object.data, ...path);
