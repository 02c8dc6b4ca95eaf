import type { Path, Selected, Value } from '../../../data';

/** Every value that is neither a map nor a list. */
export function leavesOf(value: Value, path: Path = []): Selected[] {
  if (typeof value !== 'object' || value === null) return [{ path, value }];
  const entries = Array.isArray(value) ? [...value.entries()] : Object.entries(value);
  return entries.flatMap(([step, child]) => leavesOf(child, [...path, step]));
}
