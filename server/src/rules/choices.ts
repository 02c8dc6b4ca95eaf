import { isUnknown, type Path, type Value } from '../data';
import { set } from '../syntax/edit';
import { nearMiss } from '../near-miss';
import type { Fix } from '../model/rule';
import { quote } from '../model/wording';

/** Whether a written value is certainly none of the allowed ones. */
export function isOutside(value: Value | undefined, allowed: readonly string[]): boolean {
  return value != null && !isUnknown(value) && !allowed.includes(value as string);
}

/** The allowed value that was meant. One that differs only in case is the one right answer. */
export function respell(path: Path, value: Value | undefined, allowed: readonly string[], note = ''): Fix[] {
  const meant = typeof value === 'string' ? nearMiss(value, allowed) : undefined;
  const safe = meant?.toLowerCase() === String(value).toLowerCase();
  return meant
    ? [{ id: `use:${meant}`, title: `Change to ${quote(meant)}${note}`, safe, edits: [set(path, meant)] }]
    : [];
}
