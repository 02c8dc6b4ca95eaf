import { expect, test } from 'vitest';
import { testRule } from '../../../support/fixture';
import { rbac } from '../../../support/wiring';

const { check, fix } = testRule('reference/rule-group');
const role = (...rules) =>
  rbac(
    'Role',
    'a',
    'rules:',
    ...rules.map(([groups, resources]) => `  - {apiGroups: [${groups}], resources: [${resources}], verbs: [get]}`),
  );

test('a resource under a group that does not have it', () => {
  expect(check(role(['⟦""⟧', 'deployments']))[0].severity).toBe('warning');
  check(role(['⟦v1⟧', 'pods/log']));
  fix(role(['extensions', 'deployments']), 'Change', role(['apps', 'deployments']));
  check(role(['apps', 'deployments']));
});

test('a stray resource among others is an info', () => {
  expect(check(role(['⟦apps⟧', 'deployments, jobs']))[0].severity).toBe('info');
  fix(role(['apps', 'deployments, jobs']), 'Add', role(['apps, batch', 'deployments, jobs']));
});

test('another rule grants it, or the group may have it', () => {
  check(role(['extensions', 'ingresses'], ['networking.k8s.io', 'ingresses']));
  check(role(['metrics.k8s.io', 'pods']));
  check(role(['"*"', 'deployments']));
});

test('a resource that is not named by its plural', () => {
  check(role(['""', '⟦pod⟧, ⟦ConfigMap⟧, ⟦Secrets⟧, ⟦endpoint⟧, services']));
  fix(role(['""', 'pod/log']), 'Change', role(['""', 'pods/log']));
  fix(role(['networking.k8s.io', 'networkpolicy']), 'Change', role(['networking.k8s.io', 'networkpolicies']));
  check(role(['""', 'pods, ⟦pod/log⟧']));
});

test('the plural is granted too, or the group may have a resource of that name', () => {
  check(role(['""', 'pod, pods']));
  check(role(['example.com', 'pod']));
  check(role(['""', 'users, groups']));
});
