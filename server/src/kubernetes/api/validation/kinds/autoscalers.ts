// Follows pkg/apis/autoscaling/validation/validation.go: ValidateHorizontalPodAutoscaler,
//   validateHorizontalPodAutoscalerSpec, validateScalingRules.
import { checkMetric, checkScaledReference } from '../autoscaler-metrics';
import { checkNonNegativeQuantity } from '../common';
import type { Field } from '../field';
import { defineKinds } from '../kind-checks';

const ABOVE_ZERO = 'must be greater than zero';

function checkTarget(target: Field): void {
  if (!target.require()) return;
  const apiVersion = target.get('apiVersion');
  if (!checkScaledReference(target) || target.version < 34) return;
  if (!/^[^/]+\//.test(apiVersion.text) && target.get('kind').text !== 'ReplicationController') {
    const isApps = ['Deployment', 'StatefulSet', 'ReplicaSet'].includes(target.get('kind').text);
    apiVersion.invalid('apiVersion must specify API group', { suggestions: isApps ? ['apps/v1'] : undefined });
  }
}

function checkScalingRules(rules: Field): void {
  const window = rules.get('stabilizationWindowSeconds');
  window.atLeast(0, 'must be greater than or equal to zero');
  window.between(-Infinity, 3600, 'must be less than or equal to 3600');
  rules.get('selectPolicy').or('Max').oneOf(['Disabled', 'Max', 'Min']);
  const policies = rules.get('policies');
  if (policies.isSet) policies.require('must specify at least one Policy');
  for (const policy of policies.items) {
    policy.get('type').oneOf(['Percent', 'Pods']);
    policy.get('value').atLeast(1, ABOVE_ZERO);
    policy.get('periodSeconds').atLeast(1, ABOVE_ZERO);
    policy.get('periodSeconds').between(-Infinity, 1800, 'must be less than or equal to 1800');
  }
  if (rules.version >= 35) checkNonNegativeQuantity(rules.get('tolerance'));
}

function checkReplicas(spec: Field): void {
  const [least, most] = [spec.get('minReplicas').or(1), spec.get('maxReplicas')];
  least.atLeast(1);
  if (most.atLeast(1, 'must be greater than 0') && most.number < least.number) {
    most.invalid('must be greater than or equal to `minReplicas`', { against: [least] });
  }
}

function checkAutoscaler(autoscaler: Field): void {
  const spec = autoscaler.get('spec');
  if (!spec.require()) return;
  checkTarget(spec.get('scaleTargetRef'));
  const apiVersion = autoscaler.get('apiVersion').text;
  if (apiVersion === 'autoscaling/v1') {
    spec.get('targetCPUUtilizationPercentage').or(80).atLeast(1, 'must be greater than 0');
  } else if (apiVersion !== 'autoscaling/v2beta1') {
    spec.get('metrics').items.forEach(checkMetric);
    spec.get('behavior').setAmong(['scaleUp', 'scaleDown']).forEach(checkScalingRules);
  }
  // Last, because the counts are often placeholders.
  checkReplicas(spec);
}

export default defineKinds({ 'HorizontalPodAutoscaler.autoscaling': { check: checkAutoscaler } });
