// Follows pkg/apis/scheduling/validation/validation.go: ValidatePriorityClass.
// Follows pkg/apis/scheduling/v1/helpers.go: IsKnownSystemPriorityClass.
import type { Field } from '../field';
import { defineKinds } from '../kind-checks';

const HIGHEST_USER_PRIORITY = 1_000_000_000;
const SYSTEM_PRIORITIES = new Map([
  ['system-cluster-critical', 2_000_000_000],
  ['system-node-critical', 2_000_001_000],
]);
const RESERVED = "priority class names with 'system-' prefix are reserved for system use only. error:";

function checkPriorityClass(priorityClass: Field): void {
  priorityClass.get('preemptionPolicy').or('Never').oneOf(['PreemptLowerPriority', 'Never']);
  const [name, value] = [priorityClass.get('metadata', 'name'), priorityClass.get('value')];
  const named = name.isEmpty ? priorityClass.get('metadata', 'generateName') : name;
  const [isDefault, fixed] = [priorityClass.get('globalDefault'), SYSTEM_PRIORITIES.get(name.text)];
  if (!named.text.startsWith('system-')) {
    if (value.number <= HIGHEST_USER_PRIORITY) return;
    value.forbidden(`maximum allowed value of a user defined priority is ${HIGHEST_USER_PRIORITY}`);
  } else if (fixed === undefined) named.forbidden(`${RESERVED} ${named.text} is not a known system priority class`);
  else if (value.number !== fixed) {
    value.forbidden(`${RESERVED} value of ${name.text} PriorityClass must be ${fixed}`, { suggestions: [fixed] });
  } else if (isDefault.isTrue)
    isDefault.forbidden(`${RESERVED} globalDefault of ${name.text} PriorityClass must be false`);
}

export default defineKinds({ 'PriorityClass.scheduling.k8s.io': { check: checkPriorityClass } });
