// Under `allOf`, `anyOf`, `oneOf` and `not`, a structural schema may only restrict values.
// Follows staging/src/k8s.io/apiextensions-apiserver/pkg/apiserver/schema/validation.go: validateValueValidation,
//   validateNestedValueValidation.
// Follows staging/src/k8s.io/apiextensions-apiserver/pkg/apiserver/schema/complete.go:
//   validateValueValidationCompleteness.
import { formatPath } from '../../refusal';
import type { Field } from '../field';
import {
  checkKeywords,
  EMBEDDED,
  givenKeywords,
  INT_OR_STRING,
  isNode,
  LIST_MAP_KEYS,
  LIST_TYPE,
  MAP_TYPE,
  PRESERVE_UNKNOWN,
  VALIDATIONS,
} from './keywords';

const MUST_BE: Record<string, string | undefined> = {
  additionalProperties: 'undefined',
  default: 'undefined',
  description: 'empty',
  nullable: 'false',
  title: 'empty',
  type: 'empty',
  [EMBEDDED]: 'false',
  [INT_OR_STRING]: 'false',
  [LIST_MAP_KEYS]: 'empty',
  [LIST_TYPE]: 'undefined',
  [MAP_TYPE]: 'undefined',
  [PRESERVE_UNKNOWN]: 'false',
  [VALIDATIONS]: 'empty',
};

/** `anyOf: [{type: integer}, {type: string}]`, the one clause that may name types. */
function isIntOrString(anyOf: Field): boolean {
  const clauses = anyOf.items.map((clause) =>
    givenKeywords(clause)
      .filter(({ name }) => name !== 'example' && name !== 'externalDocs')
      .map((keyword) => (keyword.name === 'type' ? keyword.text : '')),
  );
  return JSON.stringify(clauses) === '[["integer"],["string"]]';
}

function clausesOf(node: Field, allowsIntOrString: boolean): Field[] {
  const anyOf = node.get('anyOf');
  const alternatives = allowsIntOrString && isIntOrString(anyOf) ? [] : anyOf.items;
  return [...node.get('allOf').items, ...alternatives, ...node.get('oneOf').items, ...node.setAmong(['not'])];
}

function checkClause(clause: Field, allowsIntOrString = false): void {
  checkKeywords(clause);
  for (const keyword of givenKeywords(clause)) {
    const state = MUST_BE[keyword.name];
    if (state && keyword.value !== false) keyword.forbidden(`must be ${state} to be structural`);
  }
  const properties = clause.get('properties').entries;
  properties.find(({ name }) => name === 'metadata')?.forbidden('must not be specified in a nested context');
  const inner = [...clausesOf(clause, allowsIntOrString), ...properties, ...[clause.get('items')].filter(isNode)];
  for (const node of inner) checkClause(node);
}

export function checkJunctors(node: Field): void {
  for (const clause of clausesOf(node, true)) {
    checkClause(clause, clause.parent!.name === 'allOf' && clause.name === '0');
  }
}

/** What the root's clauses restrict must also be specified outside them. The server asks this only of the root. */
export function checkCompleteness(restriction: Field, specified: Field): void {
  if (!specified.isSet) return specified.required(`because it is defined in ${formatPath(restriction.path)}`);
  for (const clause of clausesOf(restriction, false)) checkCompleteness(clause, specified);
  if (restriction === specified) return;
  if (isNode(restriction.get('items'))) checkCompleteness(restriction.get('items'), specified.get('items'));
  for (const property of restriction.get('properties').entries) {
    checkCompleteness(property, specified.get('properties', property.name));
  }
}
