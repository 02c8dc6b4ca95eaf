// Follows pkg/apis/core/validation/validation.go: ValidateResourceQuota, validateResourceQuotaScopes,
//   validateScopedResourceSelectorRequirement.
// Follows pkg/apis/core/helper/helpers.go: IsResourceQuotaScopeValidForResource.
import type { Field } from '../field';
import { defineKinds } from '../kind-checks';
import { checkAmount, COMPUTE, isQuotaResource, quotaResource } from '../quota-resources';

const OF_PODS = ['pods', ...COMPUTE];

/** The standard resources that each scope can count. */
const SCOPES = new Map([
  ['Terminating', OF_PODS],
  ['NotTerminating', OF_PODS],
  ['BestEffort', ['pods']],
  ['NotBestEffort', OF_PODS],
  ['PriorityClass', OF_PODS],
  ['CrossNamespacePodAffinity', OF_PODS],
  ['VolumeAttributesClass', ['persistentvolumeclaims', 'requests.storage']],
]);
const SCOPES_WITH_VALUES = ['PriorityClass', 'VolumeAttributesClass'];
const MUST_EXIST =
  "must be 'Exists' when scope is any of ResourceQuotaScopeTerminating, ResourceQuotaScopeNotTerminating, ResourceQuotaScopeBestEffort, ResourceQuotaScopeNotBestEffort or ResourceQuotaScopeCrossNamespacePodAffinity";

function checkScopes(scopes: Field[], hard: Field): void {
  const supported = [...SCOPES.keys()].filter((name) => hard.version >= 33 || name !== 'VolumeAttributesClass');
  const standard = hard.entries.map(({ name }) => name).filter(isQuotaResource);
  for (const scope of scopes) {
    const stray = standard.find((name) => !SCOPES.get(scope.text)?.includes(name));
    if (!supported.includes(scope.text)) scope.invalid('unsupported scope', { supported });
    else if (stray) scope.invalid('unsupported scope applied to resource', { advice: `It cannot count \`${stray}\`.` });
    else if (scopes.some(({ text }) => `Not${text}` === scope.text)) scope.invalid('conflicting scopes');
  }
}

function checkScopeRequirement(requirement: Field): void {
  const [operator, values, scope] = [
    requirement.get('operator'),
    requirement.get('values'),
    requirement.get('scopeName').text,
  ];
  if (SCOPES.has(scope) && !SCOPES_WITH_VALUES.includes(scope) && operator.text !== 'Exists') {
    operator.invalid(MUST_EXIST, { supported: ['Exists'] });
  } else if (['In', 'NotIn'].includes(operator.text)) {
    values.require("must be at least one value when `operator` is 'In' or 'NotIn' for scope selector");
  } else if (!['Exists', 'DoesNotExist'].includes(operator.text)) {
    operator.invalid('not a valid selector operator', { supported: ['In', 'NotIn', 'Exists', 'DoesNotExist'] });
  } else if (!values.isEmpty) {
    values.invalid("must be no value when `operator` is 'Exist' or 'DoesNotExist' for scope selector");
  }
}

function checkQuota(quota: Field): void {
  const [spec, hard] = [quota.get('spec'), quota.get('spec', 'hard')];
  const requirements = spec.get('scopeSelector', 'matchExpressions').items;
  checkScopes(spec.get('scopes').items, hard);
  checkScopes(
    requirements.map((requirement) => requirement.get('scopeName')),
    hard,
  );
  requirements.forEach(checkScopeRequirement);
  for (const amount of hard.entries) if (amount.key.must(quotaResource)) checkAmount(amount);
}

export default defineKinds({ ResourceQuota: { check: checkQuota } });
