// When a Job counts as failed or as done.
// Follows pkg/apis/batch/validation/validation.go: validatePodFailurePolicy, validateSuccessPolicy,
//   validateIndexesFormat.
import { mustBeUnique, type Field } from '../field';
import { qualifiedName } from '../formats';

const MOST_RULES = 20;

function requireOneOf(field: Field, supported: string[]): boolean {
  if (!field.isEmpty) return field.oneOf(supported);
  field.required(`valid values: [${supported.map((value) => `"${value}"`).join(' ')}]`, { supported });
  return false;
}

function checkExitCodes(requirement: Field, pod: Field): void {
  const [operator, container, values] = ['operator', 'containerName', 'values'].map((key) => requirement.get(key)) as [
    Field,
    Field,
    Field,
  ];
  requireOneOf(operator, ['In', 'NotIn']);
  if (container.isSet) {
    const names = ['containers', 'initContainers'].flatMap((key) => pod.get(key).items.map((c) => c.get('name').text));
    if (!names.includes(container.text)) {
      container.invalid('must be one of the container or initContainer names in the pod template', {
        supported: names,
      });
    }
  }
  if (values.isEmpty) values.incomplete('at least one value is required');
  values.atMostItems(255);
  const codes = values.items;
  for (const code of codes)
    if (code.number === 0 && operator.text === 'In') code.invalid('must not be 0 for the In operator');
  mustBeUnique(codes, ({ number }) => number);
  if (codes.some((code, index) => index > 0 && codes[index - 1]!.number > code.number))
    values.invalid('must be ordered');
}

export function checkFailurePolicy(spec: Field, defaultsStatus: boolean): void {
  const rules = spec.get('podFailurePolicy', 'rules');
  rules.atMostItems(MOST_RULES);
  for (const rule of rules.items) {
    const [action, codes, conditions] = [rule.get('action'), rule.get('onExitCodes'), rule.get('onPodConditions')];
    requireOneOf(action, ['Count', 'FailIndex', 'FailJob', 'Ignore']);
    if (action.text === 'FailIndex' && !spec.get('backoffLimitPerIndex').isSet) {
      action.invalid('requires the backoffLimitPerIndex to be set');
    }
    if (codes.isSet) checkExitCodes(codes, spec.get('template', 'spec'));
    conditions.atMostItems(MOST_RULES);
    for (const condition of conditions.items) {
      condition.get('type').must(qualifiedName);
      const status = condition.get('status');
      requireOneOf(defaultsStatus ? status.orEmpty('True') : status, ['False', 'True', 'Unknown']);
    }
    if (codes.isSet && !conditions.isEmpty)
      rule.invalid('specifying both OnExitCodes and OnPodConditions is not supported');
    if (!codes.isSet && conditions.isEmpty)
      rule.incomplete('specifying one of OnExitCodes and OnPodConditions is required');
  }
}

/** Counts the indexes in a list such as `1,3-5`, or gives the server's words. */
function countIndexes(text: string, completions: number): number | string {
  let [count, last] = [0, -1];
  for (const interval of text === '' ? [] : text.split(',')) {
    const limits = interval.split('-');
    if (limits.length > 2)
      return `the fragment "${interval}" violates the requirement that an index interval can have at most two parts separated by '-'`;
    for (const limit of limits) {
      if (!/^\+?\d+$/.test(limit)) return `cannot convert string to integer for index: "${limit}"`;
      if (Number(limit) >= completions) return `too large index: "${limit}"`;
      if (Number(limit) <= last) return `non-increasing order, previous: ${last}, current: ${Number(limit)}`;
      last = Number(limit);
    }
    count += last - Number(limits[0]) + 1;
  }
  return count;
}

function checkSuccessRule(rule: Field, completionsField: Field): void {
  const completions = completionsField.number;
  const [indexes, count] = [rule.get('succeededIndexes'), rule.get('succeededCount')];
  if (!indexes.isSet && !count.isSet)
    rule.required('at least one of succeededCount or succeededIndexes must be specified');
  indexes.atMostBytes(64 * 1024);
  const total = countIndexes(indexes.text, completions);
  if (typeof total === 'string') indexes.invalid(`error parsing succeededIndexes: ${total}`);
  if (!count.atLeast(0)) return;
  if (count.number > completions)
    count.invalid(`must be less than or equal to ${completions} (the number of specified completions)`, {
      against: [completionsField],
    });
  else if (indexes.isSet && typeof total === 'number' && count.number > total) {
    count.invalid(
      `must be less than or equal to ${total} (the number of indexes in the specified succeededIndexes field)`,
      { against: [indexes] },
    );
  }
}

export function checkSuccessPolicy(policy: Field, completions: Field): void {
  const rules = policy.get('rules');
  rules.require('at least one rules must be specified when the successPolicy is specified');
  rules.atMostItems(MOST_RULES);
  if (completions.isSet) for (const rule of rules.items) checkSuccessRule(rule, completions);
}
