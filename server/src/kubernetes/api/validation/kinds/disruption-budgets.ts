// Follows pkg/apis/policy/validation/validation.go: ValidatePodDisruptionBudgetSpec.
import { checkAtMostAll, checkCountOrPercent, checkLabelSelector } from '../common';
import type { Field } from '../field';
import { pathSegment } from '../formats';
import { defineKinds } from '../kind-checks';

function checkBudget(budget: Field): void {
  const spec = budget.get('spec');
  const limits = spec.setAmong(['minAvailable', 'maxUnavailable']);
  limits[1]?.invalid('minAvailable and maxUnavailable cannot be both set', { against: [limits[0]] });
  checkLabelSelector(spec.get('selector'));
  const policy = spec.get('unhealthyPodEvictionPolicy');
  if (policy.isSet && spec.version >= 27) policy.oneOf(['AlwaysAllow', 'IfHealthyBudget']);
  for (const limit of limits) if (checkCountOrPercent(limit)) checkAtMostAll(limit);
}

export default defineKinds({ 'PodDisruptionBudget.policy': { name: pathSegment, check: checkBudget } });
