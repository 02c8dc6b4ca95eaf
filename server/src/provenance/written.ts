import { at, isMap, type Path, type Span, type Value } from '../data';
import { stepsTo, type FileObject } from '../model/file-object';
import type { Place } from '../model/place';
import type { Substitution } from '../model/provenance';
import { locate } from '../syntax/locate';

/** A value where it stands in a source document. */
export interface Written {
  object: FileObject;
  path: Path;
  substitution?: Substitution;
}

export const valueOf = ({ object, path }: Written): Value | undefined => at(object.data, ...path);

export const below = ({ object, path }: Written, ...steps: Path): Written => ({ object, path: [...path, ...steps] });

/** A field of kustomize's own configuration, where the case of a key does not count. */
export function setting(parent: Written, key: string): Written {
  const value = valueOf(parent);
  const keys = isMap(value) && !(key in value) ? Object.keys(value) : [];
  return below(parent, keys.find((other) => other.toLowerCase() === key.toLowerCase()) ?? key);
}

/** The text of a setting, or of the value itself. Empty if it is no string. */
export function textOf(written: Written, key?: string): string {
  const value = valueOf(key === undefined ? written : setting(written, key));
  return typeof value === 'string' ? value : '';
}

/** The items of a setting's list, or the values of its map. */
export function itemsOf(parent: Written, key?: string): Written[] {
  const holder = key === undefined ? parent : setting(parent, key);
  const value = valueOf(holder);
  const steps = Array.isArray(value) ? [...value.keys()] : isMap(value) ? Object.keys(value) : [];
  return steps.map((step) => below(holder, step));
}

/** Go also takes the Kelvin sign for a k, and the long s for an s. */
const folded = (key: string): string => key.toUpperCase().toLowerCase();

/** Of a key that is there in several cases, kustomize may take any. */
function everySpelling(parent: Written, key: string): Written[] {
  const value = valueOf(parent);
  const keys = isMap(value) ? Object.keys(value) : [];
  return keys.filter((other) => folded(other) === folded(key)).map((other) => below(parent, other));
}

/** Every setting that a dotted pattern reaches. `*` stands for each item. */
export function settingsAt(parent: Written, pattern: string): Written[] {
  let found = [parent];
  for (const step of pattern.split('.'))
    found = found.flatMap((written) => (step === '*' ? itemsOf(written) : everySpelling(written, step)));
  return found.filter((written) => valueOf(written) !== undefined);
}

export function placeOf({ object, path }: Written, key = false): Place {
  const { piece, origin } = object;
  const { start, end } =
    object.locate?.({ path, key }) ?? locate(piece.text, stepsTo(object), { path: [...object.path, ...path], key });
  return { uri: origin.uri, start: start + piece.offset, end: end + piece.offset };
}

/** Of some characters of a string. */
export function placeInString({ object, path }: Written, span: Span): Place {
  const { piece, origin } = object;
  const { start, end } = locate(piece.text, [...stepsTo(object), { path: [...object.path, ...path] }], { span });
  return { uri: origin.uri, start: start + piece.offset, end: end + piece.offset };
}
