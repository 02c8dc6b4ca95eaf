// Follows pkg/apis/admissionregistration/validation/validation.go: validateValidatingAdmissionPolicySpec,
//   validateMutatingAdmissionPolicySpec, validateVariable, validateAuditAnnotation, validateMutation.
import { checkFailurePolicy, checkMatchConditions, checkMatchResources } from '../admission/matching';
import { admissionVariables } from '../admission/variables';
import { kindName } from '../crd/names';
import { checkExpression, checkMessageExpression, type Variables } from '../expressions/check';
import { DYN, RESERVED_WORDS, struct, type Type } from '../expressions/types';
import { mustBeUnique, type Field } from '../field';
import { dns1035Label, dnsSubdomain, qualifiedName, type Format } from '../formats';
import { defineKinds } from '../kind-checks';

const MOST_AUDIT_ANNOTATIONS = 20;
const AUDIT_EXPRESSION_BYTES = 5 * 1024;
const PATCH_FIELDS: Record<string, string> = { ApplyConfiguration: 'applyConfiguration', JSONPatch: 'jsonPatch' };

const groupVersion: Format = (text) => {
  const [version, group, extra] = text.split('/').reverse();
  if (extra !== undefined) return `unexpected GroupVersion string: ${text}`;
  return (group ? dnsSubdomain(group) : undefined) ?? (version ? dns1035Label(version) : 'version must be specified');
};

const identifier: Format = (text) =>
  /^[_a-zA-Z]\w*$/.test(text) && !RESERVED_WORDS.has(text) ? undefined : 'must be a valid CEL identifier';

const oneLineMessage: Format = (text) => {
  if (!text.trim()) return 'message must be non-empty if specified';
  return /[\r\n]/.test(text.trim()) ? 'message must not contain line breaks' : undefined;
};

/** Each variable sees those before it. Gives what the policy's other expressions see. */
function checkVariables(list: Field, outer: Variables): Variables {
  if (list.isEmpty && !list.run.isUnsure) return outer;
  const declared = new Map<string, Type>();
  const variables = new Map(outer).set('variables', struct(declared));
  for (const variable of list.items) {
    const name = variable.get('name');
    if (name.require('name is not specified')) name.must(identifier);
    const { type } = checkExpression(variable.get('expression'), variables, undefined, 'expression is not specified');
    declared.set(name.text, declared.has(name.text) || type.kind === 'object' ? DYN : type);
  }
  return variables;
}

function checkPolicy(spec: Field, mutates: boolean): Variables {
  const [paramKind, constraints] = [spec.get('paramKind'), spec.get('matchConstraints')];
  checkFailurePolicy(spec);
  if (paramKind.isSet) {
    if (paramKind.get('apiVersion').require()) paramKind.get('apiVersion').must(groupVersion);
    if (paramKind.get('kind').require()) paramKind.get('kind').must(kindName);
  }
  if (constraints.isSet) constraints.get('resourceRules').require();
  else constraints.required();
  checkMatchResources(constraints, mutates);
  const variables = admissionVariables(paramKind.isSet);
  checkMatchConditions(spec.get('matchConditions'), variables);
  return checkVariables(spec.get('variables'), variables);
}

function checkAuditAnnotations(annotations: Field, policyName: Field, variables: Variables): void {
  if (annotations.items.length > MOST_AUDIT_ANNOTATIONS) {
    annotations.invalid(`must not have more than ${MOST_AUDIT_ANNOTATIONS} auditAnnotations`);
  }
  for (const annotation of annotations.items) {
    const [key, expression] = [annotation.get('key'), annotation.get('valueExpression')];
    if (policyName.isEmpty) key.invalid('requires metadata.name be non-empty');
    else key.must((text) => qualifiedName(`policy/${text}`));
    if (Buffer.byteLength(expression.text.trim()) > AUDIT_EXPRESSION_BYTES) {
      expression.refuse(`Required value: must not exceed ${AUDIT_EXPRESSION_BYTES} bytes in length`);
    } else checkExpression(expression, variables, 'string', 'valueExpression is not specified');
  }
  mustBeUnique(annotations.items.map((annotation) => annotation.get('key')));
}

function checkValidatingPolicy(policy: Field): void {
  const spec = policy.get('spec');
  const [validations, annotations] = [spec.get('validations'), spec.get('auditAnnotations')];
  if (annotations.isEmpty) validations.require('validations or auditAnnotations must contain at least one item');
  const variables = checkPolicy(spec, false);
  const withoutAuthorizer = new Map([...variables].filter(([name]) => name !== 'authorizer'));
  for (const validation of validations.items) {
    validation.get('message').ifGiven(oneLineMessage);
    validation.get('reason').or('Invalid').oneOf(['Forbidden', 'Invalid', 'RequestEntityTooLarge']);
    checkExpression(validation.get('expression'), variables, 'bool', 'expression is not specified');
    checkMessageExpression(validation.get('messageExpression'), withoutAuthorizer);
  }
  checkAuditAnnotations(annotations, policy.get('metadata', 'name'), variables);
}

function checkMutation(mutation: Field, variables: Variables): void {
  const patchType = mutation.get('patchType');
  if (!patchType.require() || !patchType.oneOf(Object.keys(PATCH_FIELDS))) return;
  for (const [type, key] of Object.entries(PATCH_FIELDS)) {
    const patch = mutation.get(key);
    if (type !== patchType.text) {
      if (patch.isSet) patch.invalid(`must not be specified when patchType is ${patchType.text}`);
    } else if (patch.isSet) checkExpression(patch.get('expression'), variables);
    else patch.required(`must be specified when patchType is ${type}`);
  }
}

function checkMutatingPolicy(policy: Field): void {
  const spec = policy.get('spec');
  const [mutations, reinvocation] = [spec.get('mutations'), spec.get('reinvocationPolicy')];
  mutations.require('mutations must contain at least one item');
  if (reinvocation.require()) reinvocation.oneOf(['IfNeeded', 'Never']);
  const variables = checkPolicy(spec, true);
  for (const mutation of mutations.items) checkMutation(mutation, variables);
}

export default defineKinds({
  'MutatingAdmissionPolicy.admissionregistration.k8s.io': { check: checkMutatingPolicy },
  'ValidatingAdmissionPolicy.admissionregistration.k8s.io': { check: checkValidatingPolicy },
});
