import { expect, test } from 'vitest';
import { testRule } from '../../../support/fixture';
import { budget, deployment, docs, workload } from '../../../support/manifests';

const { check } = testRule('availability/uncountable-budget');

test.each(['DaemonSet', 'Job'])('a %s has no scale', (kind) => {
  check(docs(budget('web', 'maxUnavailable: ⟦1⟧'), workload(kind, 'web')));
  check(docs(budget('web', 'minAvailable: ⟦50%⟧'), workload(kind, 'web')));
  check(docs(budget('web', 'minAvailable: 1'), workload(kind, 'web')));
});

test('a one-off Job beside a Deployment is an info', () => {
  expect(
    check(docs(budget('all', 'maxUnavailable: ⟦1⟧', 'selector: {}'), deployment('web'), workload('Job', 'migrate')))[0]
      .severity,
  ).toBe('info');
});
