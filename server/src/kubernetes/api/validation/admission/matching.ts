// Which requests a webhook or a policy is asked about.
// Follows pkg/apis/admissionregistration/validation/validation.go: validateRuleWithOperations, validateResources,
//   validateNamedRuleWithOperations, validateMatchResources, validateMatchConditions.
import { checkLabelSelector } from '../common';
import { checkExpression, type Variables } from '../expressions/check';
import { mustBeUnique, type Field } from '../field';
import { pathSegment, qualifiedName } from '../formats';

const OPERATIONS = ['*', 'CONNECT', 'CREATE', 'DELETE', 'UPDATE'];

export const checkFailurePolicy = (owner: Field): boolean =>
  owner.get('failurePolicy').or('Fail').oneOf(['Fail', 'Ignore']);

function checkWildcardList(list: Field, plural: string): void {
  if (list.require() && list.items.length > 1 && list.items.some(({ text }) => text === '*')) {
    list.invalid(`if '*' is present, must not specify other ${plural}`);
  }
}

function checkResources(resources: Field): void {
  resources.require();
  const names = resources.items.map(({ text }) => text);
  if (names.length > 1 && names.includes('*/*')) {
    return resources.invalid("if '*/*' is present, must not specify other resources");
  }
  // Order matters to the server: a wildcard only rules out what comes after it.
  for (const [index, resource] of resources.items.entries()) {
    if (!resource.require()) continue;
    const [, parent, child] = /^(.*?)\/(.*)$/s.exec(resource.text) ?? [];
    if (parent === undefined) continue;
    const wildcard = [`${parent}/*`, `*/${child}`].find((name) => names.slice(0, index).includes(name));
    if (wildcard) resource.invalid(`if '${wildcard}' is present, must not specify ${resource.text}`);
  }
  if (names.includes('*') && names.filter((name) => name && !name.includes('/')).at(-1) !== '*') {
    resources.invalid("if '*' is present, must not specify other resources without subresources");
  }
}

export function checkRule(rule: Field, operations = OPERATIONS): void {
  for (const operation of rule.get('operations').items) operation.oneOf(operations);
  rule.get('scope').or('*').oneOf(['*', 'Cluster', 'Namespaced']);
  checkWildcardList(rule.get('operations'), 'operations');
  checkWildcardList(rule.get('apiGroups'), 'API groups');
  checkWildcardList(rule.get('apiVersions'), 'API versions');
  for (const version of rule.get('apiVersions').items) version.require();
  checkResources(rule.get('resources'));
}

export function checkSelectors(owner: Field): void {
  owner.get('matchPolicy').or('Equivalent').oneOf(['Equivalent', 'Exact']);
  checkLabelSelector(owner.get('namespaceSelector'));
  checkLabelSelector(owner.get('objectSelector'));
}

function checkNamedRule(rule: Field, operations: string[]): void {
  const names = rule.get('resourceNames').items;
  for (const name of names) name.must(pathSegment);
  mustBeUnique(names);
  checkRule(rule, operations);
}

export function checkMatchResources(match: Field, mutates: boolean): void {
  checkSelectors(match);
  const operations = OPERATIONS.filter((operation) => !mutates || operation !== 'DELETE');
  for (const rule of match.get('resourceRules').items) checkNamedRule(rule, operations);
  for (const rule of match.get('excludeResourceRules').items) checkNamedRule(rule, OPERATIONS);
}

export function checkMatchConditions(conditions: Field, variables: Variables): void {
  conditions.atMostItems(64);
  const names = conditions.items.map((condition) => condition.get('name'));
  mustBeUnique(names.filter((name) => name.require() && name.must(qualifiedName)));
  for (const condition of conditions.items) checkExpression(condition.get('expression'), variables, 'bool');
}
