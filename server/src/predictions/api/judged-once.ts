import type { ValueMap } from '../../data';
import type { Refusal } from '../../kubernetes/api/refusal';
import type { Validating } from '../../kubernetes/api/validation/root-field';

type Judge<By> = (data: ValueMap, by: By, options: Validating) => Refusal[];

const isAlike = (a: Validating, b: Validating): boolean =>
  a.version === b.version &&
  a.versionAssumed === b.versionAssumed &&
  a.isUnknown === b.isUnknown &&
  a.partial === b.partial;

/** Equal documents share their data, so this keeps the last answer for each. Do not change the list that it gives. */
export function judgedOnce<By>(judge: Judge<By>): Judge<By> {
  const known = new WeakMap<ValueMap, { by: By; options: Validating; refusals: Refusal[] }>();
  return (data, by, options) => {
    const last = known.get(data);
    if (last?.by === by && isAlike(last.options, options)) return last.refusals;
    const refusals = judge(data, by, options);
    known.set(data, { by, options, refusals });
    return refusals;
  };
}
