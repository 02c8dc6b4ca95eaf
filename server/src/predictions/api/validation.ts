// Spares the validation of an object that is known to pass it.
import { at } from '../../data';
import type { Refusal } from '../../kubernetes/api/refusal';
import type { Validating } from '../../kubernetes/api/validation/root-field';
import type { KubeObject } from '../../model/object';
import type { DefinitionContext, ObjectContext } from '../../model/rule';
import type { ObjectText, Validation } from '../../model/validation';
import { extentOf, hasBranches, unknownIn } from './extent';
import { typeOf } from './type-of';

export function validating(object: KubeObject, { version, versionAssumed }: ObjectContext): Validating {
  return {
    version,
    // A template may ask for the version before it writes a field.
    versionAssumed: versionAssumed || hasBranches(object),
    isUnknown: unknownIn(object),
    partial: extentOf(object) === 'part',
  };
}

/** Undefined if its data is not just what its document says. */
export function textOf({ data, document, path }: KubeObject): ObjectText | undefined {
  return document && at(document.value, ...path) === data ? { document, path } : undefined;
}

export function validationOf(
  object: KubeObject,
  { version, versionAssumed, partial }: Validating,
  definedBy: Validation['definedBy'] | undefined,
): Validation | undefined {
  const text = textOf(object);
  if (!text || !definedBy) return undefined;
  const [[apiVersion, kind], { type, use, placeholders }] = [typeOf(object), object.origin];
  return {
    ...text,
    apiVersion,
    kind,
    definedBy,
    version,
    versionAssumed,
    partial,
    origin: { type, use, placeholders },
  };
}

/** @param options Those of `validating`. */
export function unlessPassed(
  object: KubeObject,
  { passed }: DefinitionContext,
  options: Validating,
  definedBy: Validation['definedBy'] | undefined,
  validate: () => Refusal[],
): Refusal[] {
  const validation = passed && validationOf(object, options, definedBy);
  if (validation && passed.has(validation)) return [];
  const refusals = validate();
  if (validation && refusals.length === 0) passed.add(validation);
  return refusals;
}
