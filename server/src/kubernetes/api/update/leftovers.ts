// What is valid in the file and in the cluster, but not once apply has merged the two.
import { at, isMap, samePath, type Path, type Value, type ValueMap } from '../../../data';
import type { Refusal } from '../refusal';
import type { Definition } from '../schema';
import { validate } from '../validation/validate';
import type { Validating } from '../validation/root-field';
import { pathInFile } from './merge';
import { withoutStaleServiceFields } from './services';

export interface MergeRefusal extends Refusal {
  /** The field of the merged object that the file lacks, and without which all would be well. */
  leftover?: Path;
}

/** How far above a refused field its cause is looked for. */
const LEVELS = 4;

/** @param file It is valid by itself. */
export function mergeRefusals(
  live: ValueMap,
  file: ValueMap,
  merged: ValueMap,
  definition: Definition,
  options: Validating,
): MergeRefusal[] {
  const judge = (data: ValueMap): Refusal[] =>
    validate(definition.kind === 'Service' ? withoutStaleServiceFields(data, file, live) : data, definition, options);
  const refusals = judge(merged);
  if (refusals.length === 0) return [];
  // A stored object holds what the server would refuse in a new one, such as a Job's generated selector.
  const tolerated = validate(live, definition, options);
  const isAmong = (others: Refusal[], { path }: Refusal): boolean => others.some((other) => samePath(other.path, path));

  const leftoversIn = (holder: Path): Path[] => {
    const value = at(merged, ...holder);
    const steps = Array.isArray(value) ? [...value.keys()] : isMap(value) ? Object.keys(value) : [];
    return steps
      .map((step) => [...holder, step])
      .filter((path) => {
        const written = pathInFile(path, merged, file, definition.schema);
        return written.length < path.length || at(file, ...written) === undefined;
      });
  };
  return refusals
    .filter((refusal) => !isAmong(tolerated, refusal))
    .map((refusal) => {
      const holders = refusal.path.map((_, up) => refusal.path.slice(0, refusal.path.length - up)).slice(0, LEVELS);
      const cures = (path: Path): boolean => judge(without(merged, path) as ValueMap).length < refusals.length;
      return { ...refusal, leftover: holders.flatMap(leftoversIn).find(cures) };
    });
}

function without(value: Value, [step, ...rest]: Path): Value {
  const inner = rest.length > 0 ? [without(at(value, step!)!, rest)] : [];
  if (Array.isArray(value)) return value.toSpliced(step as number, 1, ...inner);
  return { ...(value as ValueMap), [step!]: inner[0] ?? null };
}
