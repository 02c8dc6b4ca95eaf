// Runs the update checks of a kind, and leaves out what a placeholder or a webhook explains.
import { isDeepStrictEqual } from 'node:util';
import { at, hasUnknown, isUnknown, type Path, type Value, type ValueMap } from '../../../data';
import { groupOf } from '../../cluster/counterparts';
import type { Version } from '../../version';
import type { Definition } from '../schema';
import { Change, type RefusedChange, type UpdateChecks } from './change';
import { UPDATE_CHECKS } from './kinds';
import { applyOver, lastApplied } from './merge';
import { asStored } from './stored';

export function updateChecksOf({ apiVersion, kind }: Definition): UpdateChecks | undefined {
  return UPDATE_CHECKS[groupOf(apiVersion) ? `${kind}.${groupOf(apiVersion)}` : kind];
}

/** The differences that the server refuses when `live` becomes `merged`. */
export function refusedChanges(
  live: ValueMap,
  merged: ValueMap,
  definition: Definition,
  version: Version,
): RefusedChange[] {
  const { schema } = definition;
  const checks = updateChecksOf(definition);
  if (!checks) return [];
  const stored = asStored(live, schema);
  const changeTo = (next: ValueMap): Change => {
    const change = new Change(stored, asStored(next, schema), schema, version, live.status);
    checks.check(change);
    return change;
  };
  const change = changeTo(merged);
  const refused = change.refused.filter(({ path }) => !isFilledInLater(path, merged, live));
  const last = refused.length > 0 ? lastApplied(live) : undefined;
  if (!last) return refused;
  // What already differed in the file that was applied is a webhook's work, which it will do again.
  const before = changeTo(applyOver(live, last, last, schema));
  return refused.filter(
    ({ path }) => !(before.differs(path) && isDeepStrictEqual(before.next(path), change.next(path))),
  );
}

/** A `$(NAME)` that the cluster has too is no placeholder. */
function isFilledInLater(path: Path, merged: Value, live: Value): boolean {
  const holders = path.map((_, depth) => at(merged, ...path.slice(0, depth)));
  const hasUnknownKey = (holder: Value | undefined): boolean =>
    typeof holder === 'object' && Object.keys(holder ?? {}).some(isUnknown);
  if (holders.some((holder) => isUnknown(holder) || hasUnknownKey(holder))) return true;
  const texts = path[0] === 'data' ? at(merged, 'stringData', ...path.slice(1)) : undefined;
  return hasUnknown(texts) || (hasUnknown(at(merged, ...path)) && !hasUnknown(at(live, ...path)));
}
