// Questions to the server. It answers them and stores nothing, so they have no name.
// Follows pkg/apis/authorization/validation/validation.go: ValidateSubjectAccessReview,
//   ValidateSelfSubjectAccessReview, ValidateLocalSubjectAccessReview.
// Follows pkg/registry/authorization/selfsubjectrulesreview/rest.go: REST.Create.
// Follows pkg/registry/authentication/tokenreview/storage.go: REST.Create.

import type { Field } from '../field';
import { labelValue, qualifiedName } from '../formats';
import { defineKinds } from '../kind-checks';

/** The rest of the metadata is wiped before the check. */
const KEPT_METADATA = [
  'name',
  'generateName',
  'resourceVersion',
  'generation',
  'labels',
  'annotations',
  'ownerReferences',
  'finalizers',
];

function checkEmptyMetadata(review: Field, detail: string): void {
  for (const field of review.get('metadata').setAmong(KEPT_METADATA)) if (!field.isEmpty) field.invalid(detail);
}

/** An operator that the server does not know passes here. */
function checkValues(requirement: Field): void {
  const [operator, values] = [requirement.get('operator').text, requirement.get('values')];
  if (['In', 'NotIn'].includes(operator)) values.require("must be specified when `operator` is 'In' or 'NotIn'");
  else if (['Exists', 'DoesNotExist'].includes(operator) && !values.isEmpty) {
    values.forbidden("may not be specified when `operator` is 'Exists' or 'DoesNotExist'");
  }
}

function checkSelector(selector: Field): void {
  const [raw, requirements] = [selector.get('rawSelector'), selector.get('requirements')];
  if (raw.isEmpty)
    requirements.require(
      `when spec.resourceAttributes.${selector.name} is specified, requirements or rawSelector is required`,
    );
  else if (!requirements.isEmpty) raw.invalid('may not specified at the same time as requirements');
  for (const requirement of requirements.items) {
    checkValues(requirement);
    if (selector.name === 'fieldSelector') requirement.get('key').require('must be specified');
    else {
      requirement.get('key').must(qualifiedName);
      for (const value of requirement.get('values').items) value.must(labelValue);
    }
  }
}

function checkAttributes(spec: Field): void {
  const resource = spec.get('resourceAttributes');
  const [first, second] = spec.setAmong(['resourceAttributes', 'nonResourceAttributes']);
  if (!first) resource.invalid('exactly one of nonResourceAttributes or resourceAttributes must be specified');
  second?.invalid('cannot be specified in combination with resourceAttributes');
  if (spec.version >= 32) resource.setAmong(['fieldSelector', 'labelSelector']).forEach(checkSelector);
}

function checkSubject(spec: Field): void {
  const user = spec.get('user');
  if (user.isEmpty && spec.get('groups').isEmpty) user.invalid('at least one of user or group must be specified');
}

function checkOwnAccess(review: Field): void {
  checkEmptyMetadata(review, 'must be empty');
  checkAttributes(review.get('spec'));
}

function checkAccess(review: Field): void {
  checkSubject(review.get('spec'));
  checkOwnAccess(review);
}

function checkLocalAccess(review: Field): void {
  const spec = review.get('spec');
  checkEmptyMetadata(review, 'must be empty except for namespace');
  checkSubject(spec);
  const [resource, other] = [spec.get('resourceAttributes'), spec.get('nonResourceAttributes')];
  if (other.isSet) return other.invalid('disallowed on this kind of request');
  checkAttributes(spec);
  const [asked, own] = [resource.get('namespace'), review.get('metadata', 'namespace')];
  if (resource.isSet && (asked.isEmpty || (!own.isEmpty && asked.text !== own.text))) {
    asked.invalid('must match metadata.namespace');
  }
}

export default defineKinds({
  'SubjectAccessReview.authorization.k8s.io': { isQuestion: true, check: checkAccess },
  'SelfSubjectAccessReview.authorization.k8s.io': { isQuestion: true, check: checkOwnAccess },
  'LocalSubjectAccessReview.authorization.k8s.io': { isQuestion: true, check: checkLocalAccess },
  'SelfSubjectRulesReview.authorization.k8s.io': {
    isQuestion: true,
    check: (review) => review.get('spec', 'namespace').require('no namespace on request'),
  },
  'TokenReview.authentication.k8s.io': {
    isQuestion: true,
    check: (review) => review.get('spec', 'token').require('token is required for TokenReview in authentication'),
  },
});
