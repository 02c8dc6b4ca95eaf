// Follows staging/src/k8s.io/kube-aggregator/pkg/apis/apiregistration/validation/validation.go: ValidateAPIService.
import { checkServiceReference } from '../admission/client-config';
import type { Field } from '../field';
import { dns1035Label, dnsSubdomain, pathSegment } from '../formats';
import { defineKinds } from '../kind-checks';

function checkName(metadata: Field, group: Field, version: Field): void {
  if (!version.must(dns1035Label) || !group.ifGiven(dnsSubdomain)) return;
  if (version.text !== 'v1' && !group.require('only v1 may have an empty group and it better be legacy kube')) return;
  const expected = `${version.text}.${group.text}`;
  for (const name of [metadata.get('name'), metadata.get('generateName')]) {
    if (name.isEmpty || name.text === expected) continue;
    name.invalid(`must be \`spec.version+"."+spec.group\`: "${expected}"`, { suggestions: [expected] });
  }
}

function check(apiService: Field): void {
  const spec = apiService.get('spec');
  const [service, bundle, insecure] = [spec.get('service'), spec.get('caBundle'), spec.get('insecureSkipTLSVerify')];
  spec.get('groupPriorityMinimum').between(1, 20000, 'must be positive and less than 20000');
  spec.get('versionPriority').between(1, 1000, 'must be positive and less than 1000');
  if (service.isSet) {
    checkServiceReference(service);
    if (insecure.isTrue && !bundle.isEmpty) insecure.invalid('may not be true if caBundle is present');
  } else {
    if (!bundle.isEmpty) bundle.refuse('Invalid value: local APIServices may not have a caBundle');
    if (insecure.isTrue) insecure.invalid('local APIServices may not have insecureSkipTLSVerify');
  }
  checkName(apiService.get('metadata'), spec.get('group'), spec.get('version'));
}

export default defineKinds({ 'APIService.apiregistration.k8s.io': { name: pathSegment, check } });
