// Follows pkg/apis/admissionregistration/validation/validation.go: validateValidatingAdmissionPolicyBindingSpec,
//   validateMutatingAdmissionPolicyBindingSpec, validateParamRef, validateValidationActions.
import { checkMatchResources } from '../admission/matching';
import { checkLabelSelector } from '../common';
import { mustBeUnique, type Field } from '../field';
import { dnsSubdomain, pathSegment } from '../formats';
import { defineKinds } from '../kind-checks';

function checkParamRef(reference: Field, hasDefaultAction: boolean): void {
  const [name, selector] = [reference.get('name'), reference.get('selector')];
  name.ifGiven(pathSegment);
  if (!selector.isSet) name.require('one of name or selector must be specified');
  else if (!name.isEmpty) name.forbidden('name and selector are mutually exclusive');
  const written = reference.get('parameterNotFoundAction');
  const action = hasDefaultAction ? written.or('Deny') : written;
  if (action.require()) action.oneOf(['Deny', 'Allow']);
  checkLabelSelector(selector);
}

function checkBinding(binding: Field, mutates: boolean): void {
  const spec = binding.get('spec');
  if (spec.get('policyName').require()) spec.get('policyName').must(dnsSubdomain);
  const isAlpha = binding.get('apiVersion').text.endsWith('alpha1');
  if (spec.get('paramRef').isSet) checkParamRef(spec.get('paramRef'), isAlpha);
  checkMatchResources(spec.get('matchResources'), mutates);
}

function checkActions(actions: Field): void {
  actions.require('at least one validation action is required');
  mustBeUnique(actions.items.filter((action) => action.oneOf(['Audit', 'Deny', 'Warn'])));
  const names = actions.items.map(({ text }) => text);
  if (names.includes('Deny') && names.includes('Warn')) {
    actions.invalid(
      'must not contain both Deny and Warn (repeating the same validation failure information in the API response and headers serves no purpose)',
    );
  }
}

export default defineKinds({
  'MutatingAdmissionPolicyBinding.admissionregistration.k8s.io': { check: (binding) => checkBinding(binding, true) },
  'ValidatingAdmissionPolicyBinding.admissionregistration.k8s.io': {
    check(binding) {
      checkActions(binding.get('spec', 'validationActions'));
      checkBinding(binding, false);
    },
  },
});
