// The server's verdict on a custom resource.
// Follows staging/src/k8s.io/apiextensions-apiserver/pkg/registry/customresource/strategy.go:
//   customResourceStrategy.Validate, customResourceStrategy.ValidateUpdate.
// Follows staging/src/k8s.io/apiextensions-apiserver/pkg/registry/customresource/validator.go:
//   customResourceValidator.ValidateScaleSpec.
import { at, isMap, mapAt, stringAt, type ValueMap } from '../../../data';
import type { Refusal } from '../refusal';
import { finalName } from '../validation/metadata';
import { rootField, type Validating } from '../validation/root-field';
import type { CustomDefinition } from './definition';
import { shown, typeName } from './keywords';
import { metadataRefusals } from './metadata';
import { ruleRefusals } from './rules';
import { unknownFields, withDefaults } from './shape';
import { refusalAt, ValueCheck } from './values';

const MOST_REPLICAS = 2 ** 31 - 1;

/** As the server sees it when it validates. */
function prepared(data: ValueMap, definition: CustomDefinition, options: Validating): ValueMap {
  const object = { ...(options.partial ? data : (withDefaults(data, definition.schema) as ValueMap)) };
  if (definition.hasStatusSubresource) delete object.status;
  const { text: name } = finalName(rootField(data, '', options).get('metadata'));
  if (name && isMap(object.metadata)) object.metadata = { ...object.metadata, name };
  return object;
}

function scaleRefusals(data: ValueMap, { scale }: CustomDefinition, { isUnknown }: Validating): Refusal[] {
  return ['specReplicasPath', 'statusReplicasPath'].flatMap((key) => {
    const path = stringAt(scale, key)?.split('.').slice(1) ?? [];
    const count = path.length > 0 ? at(data, ...path) : undefined;
    if (count == null || isUnknown(count)) return [];
    const invalid = (detail: string): Refusal => refusalAt(path, `Invalid value: ${shown(count)}: ${detail}`);
    if (typeName(count) !== 'integer' || (count as number) < 0) return invalid('should be a non-negative integer');
    return (count as number) > MOST_REPLICAS ? invalid(`should be less than or equal to ${MOST_REPLICAS}`) : [];
  });
}

export function validateCustom(data: ValueMap, definition: CustomDefinition, given: Validating): Refusal[] {
  const { schema, hasStatusSubresource, namespaced } = definition;
  const unknown = unknownFields(data, schema, given, (path) => hasStatusSubresource && path[0] === 'status');
  // A misspelt key also leaves a field missing, and that is one fault.
  const options = { ...given, partial: given.partial || unknown.length > 0 };
  const object = prepared(data, definition, options);
  const { refusals } = new ValueCheck(options).check(object, schema, []);
  if (refusals.length === 0) refusals.push(...scaleRefusals(object, definition, options));
  // Rules take it for granted that the schema holds.
  if (refusals.length + unknown.length === 0) refusals.push(...ruleRefusals(object, schema, options));
  return [...unknown, ...metadataRefusals(data, namespaced, options), ...refusals];
}

/** What the rules that read `oldSelf` refuse. */
export function validateTransition(
  data: ValueMap,
  old: ValueMap,
  definition: CustomDefinition,
  options: Validating,
): Refusal[] {
  const [object, before] = [prepared(data, definition, options), prepared(old, definition, options)];
  const status = definition.hasStatusSubresource && mapAt(old, 'status');
  if (status) object.status = before.status = status;
  // Rules see only the name, so the rest must not make the two differ.
  before.metadata = object.metadata ?? {};
  return ruleRefusals(object, definition.schema, options, { old: before });
}
