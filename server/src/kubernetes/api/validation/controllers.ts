// What the kinds that run pods from a template share.
// Follows pkg/apis/apps/validation/validation.go: ValidateDeploymentSpec, ValidateDaemonSetSpec,
//   ValidatePodTemplateSpecForReplicaSet, ValidatePodTemplateSpecForStatefulSet.
import { isMap } from '../../../data';
import { matchesSelector } from '../../selectors';
import { checkAtMostAll, checkCountOrPercent, checkLabelSelector } from './common';
import { excuse, type Field } from './field';

export const SELECTOR_MISMATCH = '`selector` does not match template `labels`';

/** Says whether a check found nothing, so that those that build on it can be left out. */
export function passes(field: Field, check: (field: Field) => void): boolean {
  const before = field.run.refusals.length;
  check(field);
  return field.run.refusals.length === before;
}

/** A map of strings as the server decodes it. */
export const stringMap = (map: Field): Record<string, string> =>
  Object.fromEntries(map.entries.map((entry) => [entry.key.text, entry.text]));

export function selects(selector: Field, labels: Record<string, string>): boolean {
  const matchExpressions = selector.get('matchExpressions').items.map((requirement) => ({
    key: requirement.get('key').text,
    operator: requirement.get('operator').text,
    values: requirement.get('values').items.map(({ text }) => text),
  }));
  return matchesSelector({ matchLabels: stringMap(selector.get('matchLabels')), matchExpressions }, labels);
}

/** @param noun The kind as the server's message spells it. */
export function checkWorkloadSelector(spec: Field, noun: string): void {
  const [selector, labels] = [spec.get('selector'), spec.get('template', 'metadata', 'labels')];
  if (!passes(selector, checkLabelSelector)) return;
  if (!isMap(selector.value)) selector.required();
  else if (selector.get('matchLabels').isEmpty && selector.get('matchExpressions').isEmpty) {
    selector.invalid(`empty selector is invalid for ${noun}`);
  } else if (!selects(selector, stringMap(labels))) labels.invalid(SELECTOR_MISMATCH, { against: [selector] });
}

/** The pods of such a controller never end. */
export function checkRunsForever(template: Field, controller: string): void {
  const [policy, deadline] = [template.get('spec', 'restartPolicy'), template.get('spec', 'activeDeadlineSeconds')];
  excuse(policy);
  policy.orEmpty('Always').oneOf(['Always']);
  if (deadline.isSet) deadline.forbidden(`activeDeadlineSeconds in ${controller} is not Supported`);
}

export function checkCounts(spec: Field, keys: readonly string[]): void {
  for (const key of keys) spec.get(key).atLeast(0);
}

export const isZero = ({ value }: Field): boolean => value === 0 || /^0+%$/.test(String(value));

export function checkShare(field: Field): void {
  if (checkCountOrPercent(field)) checkAtMostAll(field);
}
