// Follows pkg/apis/rbac/validation/validation.go: ValidateRole, ValidateClusterRole, ValidatePolicyRule,
//   ValidateRoleBinding, ValidateClusterRoleBinding, ValidateRoleBindingSubject.
import { checkLabelSelector } from '../common';
import type { Field } from '../field';
import { dnsSubdomain, pathSegment } from '../formats';
import { defineKinds } from '../kind-checks';

const RBAC_GROUP = 'rbac.authorization.k8s.io';

function checkRule(rule: Field, isNamespaced: boolean): void {
  rule.get('verbs').require('verbs must contain at least one value');
  const [urls, groups] = [rule.get('nonResourceURLs'), rule.get('apiGroups')];
  if (urls.isEmpty) {
    const advice = 'The core group is written as [""].';
    if (groups.isEmpty) groups.required('resource rules must supply at least one api group', { advice });
    rule.get('resources').require('resource rules must supply at least one resource');
  } else if (isNamespaced) {
    urls.invalid('namespaced rules cannot apply to non-resource URLs', { advice: 'Move the rule to a ClusterRole.' });
  } else if (['apiGroups', 'resources', 'resourceNames'].some((key) => !rule.get(key).isEmpty)) {
    urls.invalid('rules cannot apply to both regular resources and non-resource URLs', { advice: 'Write two rules.' });
  }
}

function checkRole(role: Field): void {
  for (const rule of role.get('rules').items) checkRule(rule, true);
}

function checkClusterRole(role: Field): void {
  for (const rule of role.get('rules').items) checkRule(rule, false);
  if (!role.get('aggregationRule').isSet) return;
  const selectors = role.get('aggregationRule', 'clusterRoleSelectors');
  selectors.require('at least one clusterRoleSelector required if aggregationRule is non-nil');
  for (const selector of selectors.items) checkLabelSelector(selector);
}

function checkSubject(subject: Field, isNamespaced: boolean): void {
  const [kind, name, group] = [subject.get('kind'), subject.get('name'), subject.get('apiGroup')];
  name.require();
  if (!kind.oneOf(['ServiceAccount', 'User', 'Group'])) return;
  if (kind.text === 'ServiceAccount') {
    name.ifGiven(dnsSubdomain);
    group.oneOf(['']);
    if (!isNamespaced) subject.get('namespace').require();
  } else if (kind.text === 'User' || kind.text === 'Group') group.orEmpty(RBAC_GROUP).oneOf([RBAC_GROUP]);
}

function checkBinding(binding: Field, isNamespaced: boolean): void {
  const role = binding.get('roleRef');
  if (role.require()) {
    role.get('apiGroup').orEmpty(RBAC_GROUP).oneOf([RBAC_GROUP]);
    role.get('kind').oneOf(isNamespaced ? ['Role', 'ClusterRole'] : ['ClusterRole']);
    if (role.get('name').require()) role.get('name').must(pathSegment);
  }
  for (const subject of binding.get('subjects').items) checkSubject(subject, isNamespaced);
}

export default defineKinds({
  [`Role.${RBAC_GROUP}`]: { name: pathSegment, check: checkRole },
  [`ClusterRole.${RBAC_GROUP}`]: { name: pathSegment, check: checkClusterRole },
  [`RoleBinding.${RBAC_GROUP}`]: { name: pathSegment, check: (binding) => checkBinding(binding, true) },
  [`ClusterRoleBinding.${RBAC_GROUP}`]: { name: pathSegment, check: (binding) => checkBinding(binding, false) },
});
