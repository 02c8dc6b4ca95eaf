// A definition's schema must be structural: every field has a type, stated outside any `allOf`, `anyOf` or `oneOf`.
// Follows staging/src/k8s.io/apiextensions-apiserver/pkg/apiserver/schema/validation.go: validateStructuralInvariants,
//   validateStructuralMetadataInvariants.
// Follows staging/src/k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/validation/validation.go:
//   validateCustomResourceDefinitionValidation.
import type { Field } from '../field';
import { checkDefault } from './defaults';
import { checkCompleteness, checkJunctors } from './junctors';
import { checkKeywords, EMBEDDED, givenKeywords, INT_OR_STRING, isNode, LIST_TYPE, PRESERVE_UNKNOWN } from './keywords';
import { checkListAndMapTypes, mustEqual } from './list-types';
import { checkRuleExpressions, checkRuleForms } from './rules';

const TYPES = ['array', 'boolean', 'integer', 'number', 'object', 'string'];
const HEADER_TYPES = new Map([
  ['apiVersion', 'string'],
  ['kind', 'string'],
  ['metadata', 'object'],
]);
const BARRED_BESIDE_STATUS = new Set([
  ...['allOf', 'anyOf', 'oneOf', 'not', 'default', 'enum', 'maxProperties', 'minProperties'],
  ...[EMBEDDED, INT_OR_STRING, 'x-kubernetes-map-type'],
]);
const ALLOWED_BESIDE_STATUS =
  'Description Type Format Title Maximum ExclusiveMaximum Minimum ExclusiveMinimum MaxLength MinLength Pattern MaxItems MinItems UniqueItems MultipleOf Required Items Properties ExternalDocs Example XPreserveUnknownFields XValidations';

/** A node, and what those above it mean for it. */
interface Place {
  node: Field;
  isRoot?: boolean;
  /** It describes the `apiVersion`, `kind` or `metadata` of a resource. */
  inHeader?: boolean;
  /** Why it may have no default. */
  noDefault?: string;
  /** The outermost list above it whose items cannot be matched with their old selves. */
  unmatched?: Field;
}

function checkType({ node, isRoot }: Place): void {
  const [type, embedded, preserves] = [node.get('type'), node.get(EMBEDDED), node.get(PRESERVE_UNKNOWN)];
  const isIntOrString = node.get(INT_OR_STRING).isTrue;
  if (!type.isEmpty && !type.oneOf(TYPES)) return;
  if (embedded.isTrue) mustEqual(type, 'object', `must be object if ${EMBEDDED} is true`);
  else if (isRoot && !type.isEmpty) mustEqual(type, 'object', 'must be object at the root');
  else if (type.isEmpty && !isIntOrString && !preserves.isTrue) {
    const isItem = node.name === 'items' && node.parent!.name !== 'properties';
    const where = isRoot ? 'at the root' : `for specified ${isItem ? 'array items' : 'object fields'}`;
    type.required(`must not be empty ${where}`, { supported: isRoot ? ['object'] : TYPES });
  }
  const items = node.get('items');
  if (type.text === 'array' && !isNode(items) && items.items.length === 0) items.required('must be specified');
  for (const flag of [embedded, preserves]) {
    if (isIntOrString && flag.isTrue) flag.invalid(`must be false if ${INT_OR_STRING} is true`);
  }
}

function checkResource({ node, isRoot, inHeader }: Place): void {
  const [embedded, properties, additional] = [
    node.get(EMBEDDED),
    node.get('properties'),
    node.get('additionalProperties'),
  ];
  if (additional.isSet) additional.forbidden(`must not be used ${isRoot ? 'at the root' : `if ${EMBEDDED} is set`}`);
  if (embedded.isTrue && inHeader) embedded.forbidden('must not be used inside of resource meta');
  if (embedded.isTrue && !node.get(PRESERVE_UNKNOWN).isTrue) {
    properties.require(`must not be empty if ${EMBEDDED} is true without ${PRESERVE_UNKNOWN}`);
  }
  for (const property of properties.entries) {
    const expected = HEADER_TYPES.get(property.name);
    if (expected) mustEqual(property.get('type'), expected, `must be ${expected}`);
  }
}

function checkRoot(root: Field, hasStatus: boolean): void {
  if (root.get('nullable').isTrue) root.get('nullable').forbidden('nullable cannot be true at the root');
  // Here even an empty list counts.
  const lists = root.entries.filter(({ value }) => Array.isArray(value));
  const barred = [...givenKeywords(root), ...lists].find(({ name }) => hasStatus && BARRED_BESIDE_STATUS.has(name));
  barred?.invalid(
    `only [${ALLOWED_BESIDE_STATUS}] fields are allowed at the root of the schema if the status subresource is enabled`,
  );
  const metadata = root.get('properties', 'metadata');
  const [extra] = [
    ...givenKeywords(metadata).filter(
      ({ name }) => !['type', 'default', 'properties', 'example', 'externalDocs'].includes(name),
    ),
    ...metadata.get('properties').entries.filter(({ name }) => name !== 'name' && name !== 'generateName'),
  ];
  extra?.forbidden('must not specify anything other than name and generateName, but metadata is implicitly specified');
  checkCompleteness(root, root);
}

function placesUnder({ node, isRoot, ...inherited }: Place): Place[] {
  const isResource = isRoot || node.get(EMBEDDED).isTrue;
  const places = node.get('properties').entries.map((property): Place => {
    const place = { ...inherited, node: property };
    if (!isResource || !HEADER_TYPES.has(property.name)) return place;
    return { ...place, inHeader: true, noDefault: isRoot ? `in top-level ${property.name}` : place.noDefault };
  });
  const [items, additional] = [node.get('items'), node.get('additionalProperties')];
  if (isNode(items)) {
    const unmatched = inherited.unmatched ?? (node.get(LIST_TYPE).text === 'map' ? undefined : node);
    places.push({ ...inherited, node: items, unmatched });
  }
  if (isNode(additional)) {
    const noDefault = inherited.inHeader ? 'inside additionalProperties applying to object metadata' : undefined;
    places.push({ ...inherited, node: additional, noDefault });
  }
  return places;
}

function checkNode(place: Place): void {
  const { node, isRoot, noDefault } = place;
  checkKeywords(node);
  checkType(place);
  if (isRoot || node.get(EMBEDDED).isTrue) checkResource(place);
  if (noDefault && node.get('default').isSet) node.get('default').forbidden(`must not be set ${noDefault}`);
  checkListAndMapTypes(node);
  checkJunctors(node);
  checkRuleForms(node);
}

export function checkSchema(root: Field, hasStatus: boolean): void {
  const { refusals } = root.run;
  const before = refusals.length;
  const places: Place[] = [{ node: root, isRoot: true }];
  // The list grows while it is read.
  for (const place of places) {
    checkNode(place);
    places.push(...placesUnder(place));
  }
  checkRoot(root, hasStatus);
  // Defaults and expressions have no meaning in a schema that is broken.
  if (refusals.length > before || root.run.isUnsure) return;
  for (const { node, isRoot = false, inHeader = false, unmatched } of places) {
    checkDefault(node, inHeader);
    checkRuleExpressions(node, isRoot, unmatched);
  }
}
