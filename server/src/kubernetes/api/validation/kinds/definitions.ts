// Follows staging/src/k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/validation/validation.go:
//   ValidateCustomResourceDefinition, validateCustomResourceDefinitionSpec, validateCustomResourceConversion.
import { checkClientConfig, checkReviewVersions } from '../admission/client-config';
import { checkNames } from '../crd/names';
import { checkSchema } from '../crd/structural';
import { checkVersions } from '../crd/versions';
import type { Field } from '../field';
import { defineKinds } from '../kind-checks';

function checkConversion(conversion: Field): void {
  const [strategy, webhook] = [conversion.get('strategy'), conversion.get('webhook')];
  const [config, versions] = [webhook.get('clientConfig'), webhook.get('conversionReviewVersions')];
  if (!strategy.require() || !strategy.oneOf(['None', 'Webhook'])) return;
  if (strategy.text === 'Webhook') {
    if (config.isSet) checkClientConfig(config);
    else config.required('required when strategy is set to Webhook');
    if (webhook.isSet) checkReviewVersions(versions);
  } else if (config.isSet || !versions.isEmpty) {
    webhook.forbidden('should not be set when strategy is not set to Webhook');
  }
}

function check(definition: Field): void {
  const spec = definition.get('spec');
  const [scope, preserves, versions] = [spec.get('scope'), spec.get('preserveUnknownFields'), spec.get('versions')];
  if (scope.require()) scope.oneOf(['Cluster', 'Namespaced']);
  if (preserves.isTrue) {
    preserves.invalid(
      'cannot set to true, set x-kubernetes-preserve-unknown-fields to true in spec.versions[*].schema instead',
    );
  }
  checkNames(definition.get('metadata'), spec);
  checkVersions(versions);
  for (const version of versions.items) {
    const schema = version.get('schema', 'openAPIV3Schema');
    if (schema.isSet) checkSchema(schema, version.get('subresources', 'status').isSet);
  }
  if (spec.get('conversion').isSet) checkConversion(spec.get('conversion'));
}

export default defineKinds({ 'CustomResourceDefinition.apiextensions.k8s.io': { check } });
