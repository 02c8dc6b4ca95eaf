import { at, hasUnknown, samePath, startsWithPath } from '../../../data';
import { builtInDefinition } from '../../../kubernetes/api/built-in';
import { decode } from '../../../kubernetes/api/decode';
import type { Refusal } from '../../../kubernetes/api/refusal';
import { apiOf } from '../../../kubernetes/api/served';
import { validate } from '../../../kubernetes/api/validation/validate';
import type { Validating } from '../../../kubernetes/api/validation/root-field';
import type { KubeObject } from '../../../model/object';
import type { DefinitionContext } from '../../../model/rule';
import { perCheck } from '../../../model/caching';
import { customRefusals } from '../../../predictions/api/custom';
import { typeOf } from '../../../predictions/api/type-of';
import { extentOf, isDirective } from '../../../predictions/api/extent';
import { mayBeNewerField } from './newer-fields';
import { judgedOnce } from '../../../predictions/api/judged-once';
import { unlessPassed, validating } from '../../../predictions/api/validation';
import type { Definition } from '../../../kubernetes/api/schema';

export { isApplied } from '../../../predictions/api/extent';

/** The search for what a key meant is dear, so past this many keys of one object it is left out. */
export const MOST_EXPLAINED = 20;

/** Client-side `kubectl apply` takes such a key out before the server sees it. */
export function isEmptyStray({ data }: KubeObject, { reason, path }: Refusal): boolean {
  return reason === 'unknown-field' && at(data, ...path) === null;
}

export function holdsForPart(object: KubeObject, refusal: Refusal): boolean {
  const { path, reason } = refusal;
  // A patch with a `target` may have any name.
  const isName = reason === 'invalid-value' && samePath(path, ['metadata', 'name']);
  const isListDirective = at(object.data, ...path, '$patch') !== undefined;
  // The shape of a map or list with template code in it is left to the render.
  const value = at(object.data, ...path);
  const holdsAction =
    reason === 'wrong-type' && object.document!.isTemplate && typeof value === 'object' && hasUnknown(value);
  return !isName && !holdsAction && !isListDirective && !path.some(isDirective) && !isEmptyStray(object, refusal);
}

const [decodeOnce, validateOnce] = [judgedOnce(decode), judgedOnce(validate)];

function refusalsIn(object: KubeObject, context: DefinitionContext, options: Validating): Refusal[] {
  const definition = builtInDefinition(...typeOf(object));
  if (!definition) return customRefusals(object, context, options);
  // The server never gets as far as the fields, and api/removed-version says so.
  if (options.version >= (apiOf(...typeOf(object))?.removedIn ?? Infinity)) return [];
  return unlessPassed(object, context, options, 'built-in', () =>
    builtInRefusals(object, context, definition, options),
  );
}

function builtInRefusals(
  object: KubeObject,
  context: DefinitionContext,
  definition: Definition,
  options: Validating,
): Refusal[] {
  const undecoded = decodeOnce(object.data, definition.schema, options);
  const isNewer = ({ reason, path }: Refusal): boolean =>
    reason === 'unknown-field' && mayBeNewerField(object, path, context);
  // A misspelt key also leaves a field missing, and that is one fault.
  const hasSlip = undecoded.length > MOST_EXPLAINED || !undecoded.every(isNewer);
  const invalid = validateOnce(object.data, definition, { ...options, partial: options.partial || hasSlip });
  // A newer field may be the one choice that its map needs, such as a new kind of probe.
  const isExplained = ({ path }: Refusal): boolean =>
    undecoded.some(
      (fault) => startsWithPath(path, fault.path) || (!hasSlip && samePath(path, fault.path.slice(0, -1))),
    );
  return [...undecoded, ...invalid.filter((refusal) => !isExplained(refusal))];
}

const allRefusals = perCheck((object, context: DefinitionContext): Refusal[] => {
  if (extentOf(object) === 'none') return [];
  const options = validating(object, context);
  const refusals = refusalsIn(object, context, options);
  return options.partial ? refusals.filter((refusal) => holdsForPart(object, refusal)) : refusals;
});

export function refusalsOf(object: KubeObject, context: DefinitionContext, reason: Refusal['reason']): Refusal[] {
  return allRefusals(object, context).filter((refusal) => refusal.reason === reason);
}
