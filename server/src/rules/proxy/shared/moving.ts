import { at, type Path } from '../../../data';
import type { KubeObject } from '../../../model/object';
import { nodeAt, sourceOf, writtenAt } from '../../../model/as-typed';

/** A moved value is written afresh from its data, which holds no comments, and 1.3 for `1.30`. */
export function movesIntact(object: KubeObject, path: Path): boolean {
  const value = at(object.data, ...path);
  if (typeof value === 'number') return writtenAt(object, path) === String(value);
  if (typeof value !== 'object' || value === null) return true;
  const node = nodeAt(object, path);
  const steps = Array.isArray(value) ? [...value.keys()] : Object.keys(value);
  return !(node && /\s#/.test(sourceOf(object, node))) && steps.every((step) => movesIntact(object, [...path, step]));
}
