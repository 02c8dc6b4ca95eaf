// Follows pkg/apis/core/validation/validation.go: validateAffinity, validatePodAffinityTerm,
//   validateTopologySpreadConstraints, ValidateMatchLabelKeysAndMismatchLabelKeys.
// Follows pkg/registry/core/pod/strategy.go: mutatePodAffinity, mutateTopologySpreadConstraints.
import { checkLabelSelector } from '../common';
import type { Field } from '../field';
import { dnsLabel, qualifiedName } from '../formats';
import { checkNodeSelector, checkNodeSelectorTerm } from '../node-selector';
import { isKept, isOn } from './features';
import { each, repeated, type Pod } from './parts';

const REQUIRED = 'requiredDuringSchedulingIgnoredDuringExecution';
const PREFERRED = 'preferredDuringSchedulingIgnoredDuringExecution';
const POSITIVE = 'must be greater than zero';
const IN_SELECTOR = 'exists in both matchLabelKeys and labelSelector';
const TERM_VALUES_CHECKED_SINCE = 26;
const SPREAD_SELECTOR_CHECKED_SINCE = 27;

export function checkAffinity(pod: Pod): void {
  for (const rules of pod.spec.get('affinity').setAmong(['nodeAffinity', 'podAffinity', 'podAntiAffinity'])) {
    const [required, preferred] = [rules.get(REQUIRED), rules.get(PREFERRED)];
    for (const weight of each(preferred, 'weight')) weight.between(1, 100, 'must be in the range 1-100');
    if (rules.name === 'nodeAffinity') {
      if (required.isSet) checkNodeSelector(required);
      for (const term of each(preferred, 'preference')) checkNodeSelectorTerm(term, true);
    } else for (const term of [...required.items, ...each(preferred, 'podAffinityTerm')]) checkTerm(term, pod);
  }
}

function checkTerm(term: Field, pod: Pod): void {
  const topology = term.get('topologyKey');
  if (topology.require('can not be empty')) topology.must(qualifiedName);
  for (const selector of term.setAmong(['labelSelector', 'namespaceSelector'])) {
    checkLabelSelector(selector, term.version < TERM_VALUES_CHECKED_SINCE);
  }
  for (const namespace of term.get('namespaces').items) namespace.must(dnsLabel);
  if (!isOn('MatchLabelKeysInPodAffinity', term)) return;

  const opposed = labelKeys(term, 'mismatchLabelKeys').map(({ text }) => text);
  const keys = labelKeys(term, 'matchLabelKeys');
  for (const key of keys) {
    if (opposed.includes(key.text)) key.invalid('exists in both matchLabelKeys and mismatchLabelKeys');
  }
  checkMergedKeys(keys, term, pod);
}

export function checkTopologySpread(pod: Pod): void {
  const constraints = pod.spec.get('topologySpreadConstraints');
  for (const constraint of constraints.items) checkConstraint(constraint, pod);
  const pairOf = (key: Field): string => `{${key.text}, ${key.parent!.get('whenUnsatisfiable').text}}`;
  for (const key of repeated(each(constraints, 'topologyKey'), pairOf)) {
    key.refuse(`Duplicate value: ${JSON.stringify(pairOf(key))}`);
  }
}

function checkConstraint(constraint: Field, pod: Pod): void {
  const [action, domains] = [constraint.get('whenUnsatisfiable'), constraint.get('minDomains')];
  constraint.get('maxSkew').atLeast(1, POSITIVE);
  constraint.get('topologyKey').require('can not be empty');
  action.oneOf(['DoNotSchedule', 'ScheduleAnyway']);
  if (
    isKept(domains, 'MinDomainsInPodTopologySpread') &&
    domains.atLeast(1, POSITIVE) &&
    action.text === 'ScheduleAnyway'
  ) {
    domains.invalid('can only use minDomains if whenUnsatisfiable=DoNotSchedule, not ScheduleAnyway');
  }
  for (const policy of constraint.setAmong(['nodeAffinityPolicy', 'nodeTaintsPolicy'])) {
    if (isOn('NodeInclusionPolicyInPodTopologySpread', policy)) policy.oneOf(['Honor', 'Ignore']);
  }
  if (constraint.version >= SPREAD_SELECTOR_CHECKED_SINCE) checkLabelSelector(constraint.get('labelSelector'));
  if (!isOn('MatchLabelKeysInPodTopologySpread', constraint)) return;

  const keys = labelKeys(constraint, 'matchLabelKeys');
  if (isOn('MatchLabelKeysInPodTopologySpreadSelectorMerge', constraint)) checkMergedKeys(keys, constraint, pod);
  else for (const key of keys) if (selectorKeys(constraint).includes(key.text)) key.invalid(IN_SELECTOR);
}

/** Checks a list of keys, and gives those that are sound. */
function labelKeys(holder: Field, listKey: string): Field[] {
  const list = holder.get(listKey);
  if (!list.isEmpty && !holder.get('labelSelector').isSet) {
    list.forbidden('must not be specified when labelSelector is not set');
    return [];
  }
  return list.items.filter((key) => key.must(qualifiedName));
}

function selectorKeys(holder: Field): string[] {
  const selector = holder.get('labelSelector');
  const expressions = each(selector.get('matchExpressions'), 'key').map(({ text }) => text);
  return [...selector.get('matchLabels').entries.map(({ name }) => name), ...expressions];
}

/** The server adds each key that a Pod has a label for to the selector, and then refuses one that stands there twice. */
function checkMergedKeys(keys: readonly Field[], holder: Field, { metadata, isTemplate }: Pod): void {
  if (keys.length === 0) return;
  const labels = isTemplate ? [] : metadata.get('labels').entries.map(({ name }) => name);
  const merged = selectorKeys(holder);
  for (const key of keys) {
    if (labels.includes(key.text)) merged.push(key.text);
    if (merged.filter((other) => other === key.text).length > 1) key.invalid(IN_SELECTOR);
  }
}
