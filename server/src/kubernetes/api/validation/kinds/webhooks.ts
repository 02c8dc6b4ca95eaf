// Follows pkg/apis/admissionregistration/validation/validation.go: ValidateValidatingWebhookConfiguration,
//   ValidateMutatingWebhookConfiguration, validateValidatingWebhook, validateMutatingWebhook.
import { checkClientConfig, checkReviewVersions } from '../admission/client-config';
import { checkFailurePolicy, checkMatchConditions, checkRule, checkSelectors } from '../admission/matching';
import { admissionVariables } from '../admission/variables';
import { mustBeUnique, type Field } from '../field';
import { dnsSubdomain, type Format } from '../formats';
import { defineKinds } from '../kind-checks';

const SIDE_EFFECTS = ['None', 'NoneOnDryRun'];

const fullyQualifiedName: Format = (text) =>
  dnsSubdomain(text) ??
  (text.split('.').length < 3 ? 'should be a domain with at least three segments separated by dots' : undefined);

function checkWebhook(webhook: Field): void {
  const sideEffects = webhook.get('sideEffects');
  if (sideEffects.isSet) sideEffects.oneOf(SIDE_EFFECTS);
  else sideEffects.required(`must specify one of ${SIDE_EFFECTS.join(', ')}`, { supported: SIDE_EFFECTS });
  checkFailurePolicy(webhook);
  webhook.get('timeoutSeconds').or(10).between(1, 30, 'the timeout value must be between 1 and 30 seconds');
  webhook.get('reinvocationPolicy').or('Never').oneOf(['IfNeeded', 'Never']);
  checkReviewVersions(webhook.get('admissionReviewVersions'), 'must specify one of v1, v1beta1');
  for (const rule of webhook.get('rules').items) checkRule(rule);
  checkSelectors(webhook);
  checkMatchConditions(webhook.get('matchConditions'), admissionVariables(false));
  checkClientConfig(webhook.get('clientConfig'));
}

function check(configuration: Field): void {
  const webhooks = configuration.get('webhooks').items;
  const names = webhooks.map((webhook) => webhook.get('name'));
  mustBeUnique(names.filter((name) => name.require() && name.must(fullyQualifiedName)));
  webhooks.forEach(checkWebhook);
}

export default defineKinds({
  'MutatingWebhookConfiguration.admissionregistration.k8s.io': { check },
  'ValidatingWebhookConfiguration.admissionregistration.k8s.io': { check },
});
