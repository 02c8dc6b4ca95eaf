import { expect, test } from 'vitest';
import { testRule } from '../../../support/fixture';
import { budget, deployment, docs } from '../../../support/manifests';

const { check } = testRule('availability/overlapping-budgets');

const over = (name, selector) => budget(name, 'maxUnavailable: 1', `selector: ${selector}`);
const web = deployment('web', ['replicas: 3']);

test('both budgets are underlined, and a fix makes them disjoint', () => {
  const found = check(docs(over('own', '⟦{matchLabels: {app: web}}⟧'), over('all', '⟦{}⟧'), web));
  expect(found[1].fixes[0].title).toContain('app=web');
});

test('other namespaces and other folders do not overlap', () => {
  check(docs(over('a, namespace: one', '{}'), over('b, namespace: two', '{}'), web));
  check({ 'prod/a.yaml': over('a', '{}'), 'dev/a.yaml': over('b', '{}'), 'base/a.yaml': web });
});
