// Follows pkg/apis/core/validation/validation.go: ValidateNodeSelector, ValidateNodeSelectorTerm,
//   ValidateNodeSelectorRequirement, ValidateNodeFieldSelectorRequirement.
import type { Field } from './field';
import { dnsSubdomain, labelValue, qualifiedName } from './formats';

const SET_OPERATORS = ['In', 'NotIn'];
const OPERATORS = [...SET_OPERATORS, 'Exists', 'DoesNotExist', 'Gt', 'Lt'];
const VALUES_CHECKED_SINCE = 33;

/** @param allowsAnyValue The values of `matchExpressions` need not be label values. */
export function checkNodeSelector(selector: Field, allowsAnyValue = false): void {
  const terms = selector.get('nodeSelectorTerms');
  terms.require('must have at least one node selector term');
  for (const term of terms.items) checkNodeSelectorTerm(term, allowsAnyValue);
}

export function checkNodeSelectorTerm(term: Field, allowsAnyValue = false): void {
  for (const requirement of term.get('matchExpressions').items) {
    checkLabelRequirement(requirement);
    if (allowsAnyValue || term.version < VALUES_CHECKED_SINCE) continue;
    for (const value of requirement.get('values').items) value.must(labelValue);
  }
  term.get('matchFields').items.forEach(checkFieldRequirement);
}

function checkLabelRequirement(requirement: Field): void {
  const [operator, values] = [requirement.get('operator'), requirement.get('values')];
  requirement.get('key').must(qualifiedName);
  if (SET_OPERATORS.includes(operator.text)) values.require("must be specified when `operator` is 'In' or 'NotIn'");
  else if (['Gt', 'Lt'].includes(operator.text)) {
    if (values.items.length !== 1) values.required("must be specified single value when `operator` is 'Lt' or 'Gt'");
  } else if (!OPERATORS.includes(operator.text)) {
    operator.invalid('not a valid selector operator', { supported: OPERATORS });
  } else if (!values.isEmpty) values.forbidden("may not be specified when `operator` is 'Exists' or 'DoesNotExist'");
}

function checkFieldRequirement(requirement: Field): void {
  const [key, operator, values] = [requirement.get('key'), requirement.get('operator'), requirement.get('values')];
  if (!SET_OPERATORS.includes(operator.text)) {
    operator.invalid('not a valid selector operator', { supported: SET_OPERATORS });
  } else if (values.items.length !== 1) {
    values.required("must be only one value when `operator` is 'In' or 'NotIn' for node field selector");
  }
  if (key.text !== 'metadata.name') key.invalid('not a valid field selector key', { supported: ['metadata.name'] });
  else for (const value of values.items) value.must(dnsSubdomain);
}
