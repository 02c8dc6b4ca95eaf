import { builtInDefinition } from '../../kubernetes/api/built-in';
import type { KubeObject } from '../../model/object';
import type { DefinitionContext } from '../../model/rule';
import type { Validation } from '../../model/validation';
import { firstCrdFor } from './custom';
import { extentOf } from './extent';
import { typeOf } from './type-of';
import { validating, validationOf } from './validation';

/** The one that the rules will ask for first, if it is against a built-in definition or a CRD. */
export function firstValidationOf(object: KubeObject, context: DefinitionContext): Validation | undefined {
  if (object.guessed || extentOf(object) === 'none') return undefined;
  const definedBy = builtInDefinition(...typeOf(object)) ? 'built-in' : firstCrdFor(object, context);
  return validationOf(object, validating(object, context), definedBy);
}
