// What holds for every node of a definition's schema, also inside `allOf`, `anyOf`, `oneOf` and `not`.
// Follows staging/src/k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/validation/validation.go:
//   ValidateCustomResourceDefinitionOpenAPISchema, specStandardValidatorV3.validate.
import { isMap, type Path, type Value } from '../../../../data';
import { typeSchema } from '../../built-in';
import { regexFault } from '../../custom/regex';
import { decode } from '../../decode';
import { formatPath } from '../../refusal';
import type { Field } from '../field';
import type { Format } from '../formats';

export const EMBEDDED = 'x-kubernetes-embedded-resource';
export const INT_OR_STRING = 'x-kubernetes-int-or-string';
export const LIST_MAP_KEYS = 'x-kubernetes-list-map-keys';
export const LIST_TYPE = 'x-kubernetes-list-type';
export const MAP_TYPE = 'x-kubernetes-map-type';
export const PRESERVE_UNKNOWN = 'x-kubernetes-preserve-unknown-fields';
export const VALIDATIONS = 'x-kubernetes-validations';

const NODE = typeSchema('apiextensions.v1.JSONSchemaProps');

/** Go holds these by pointer, so that 0, `""` and `false` count as given. */
const GIVEN_WHEN_SET = new Set([
  ...['$ref', 'additionalItems', 'additionalProperties', 'default', 'dependencies', 'items', 'not'],
  ...['maximum', 'minimum', 'multipleOf', 'maxItems', 'minItems', 'maxLength', 'minLength'],
  ...['maxProperties', 'minProperties', LIST_TYPE, MAP_TYPE, PRESERVE_UNKNOWN],
]);

const UNSUPPORTED = new Set(['$ref', 'additionalItems', 'definitions', 'dependencies', 'id', 'patternProperties']);

/** The keywords of a node that the server keeps. */
export function givenKeywords(node: Field): Field[] {
  return node.entries.filter(
    ({ name, isSet, isEmpty }) => NODE.properties![name] && (GIVEN_WHEN_SET.has(name) ? isSet : !isEmpty),
  );
}

export const isNode = (field: Field): boolean => isMap(field.value);

const regularExpression: Format = (text) => {
  const fault = regexFault(text);
  return fault && `must be a valid regular expression, but isn't: ${fault}`;
};

/** `items` and `additionalProperties` decode themselves: a wrong type inside them is refused, an unknown field is not. */
function decodeInner(value: Value, base: Path, { run }: Field): void {
  const options = { version: run.version, versionAssumed: false, isUnknown: run.isUnknown };
  for (const refusal of decode(value, NODE, options).filter(({ reason }) => reason === 'wrong-type')) {
    const path = [...base, ...refusal.path];
    const message = refusal.message.replace(formatPath(refusal.path), () => formatPath(path));
    run.refusals.push({ ...refusal, path, message });
    run.isUnsure = true;
  }
}

function checkInner(inner: Field): void {
  const { value, name } = inner;
  if (isMap(value)) decodeInner(value, inner.path, inner);
  else if (name === 'items') {
    if (inner.items.length > 0) inner.forbidden('items must be a schema object and not an array');
  } else if (typeof value !== 'boolean') inner.refuse('boolean or JSON schema expected', undefined, 'wrong-type');
}

export function checkKeywords(node: Field): void {
  for (const keyword of givenKeywords(node)) {
    const { name } = keyword;
    if (UNSUPPORTED.has(name)) keyword.forbidden(`${name} is not supported`);
    else if (name === '$schema') keyword.invalid("OpenAPIV3Schema 'schema' is not supported");
    else if (name === 'items' || name === 'additionalProperties') checkInner(keyword);
    else if (name === 'pattern') keyword.must(regularExpression);
    else if (name === PRESERVE_UNKNOWN && keyword.value === false) keyword.invalid('must be true or undefined');
    else if (name === 'uniqueItems') {
      keyword.forbidden('uniqueItems cannot be set to true since the runtime complexity becomes quadratic', {
        advice: `Write \`${LIST_TYPE}: set\` instead.`,
      });
    }
  }
  const additional = node.get('additionalProperties');
  if ((additional.value === false || isNode(additional)) && !node.get('properties').isEmpty) {
    additional.forbidden('additionalProperties and properties are mutual exclusive');
  }
}
