import { test } from 'vitest';
import { testRule } from '../../../support/fixture';
import { deployment, docs, object } from '../../../support/manifests';
import { rbac } from '../../../support/wiring';

const { check, fix } = testRule('reference/unbound-account');
const binding = (account, name = 'linker-reads') =>
  rbac(
    'RoleBinding',
    name,
    'roleRef: {kind: ClusterRole, name: view}',
    `subjects: [{kind: ServiceAccount, name: ${account}}]`,
  );
const files = (bound, podLines, ...more) =>
  docs(binding(bound), object('v1', 'ServiceAccount', 'linker'), deployment('linker', [], podLines), ...more);
const OWN = ['serviceAccountName: linker'];

test('the binding still names default', () => {
  check(files('⟦default⟧', OWN));
  fix(files('default', OWN), 'Give the role', files('linker', OWN));
  check(files('linker', OWN));
  check(files('default', OWN, deployment('other')));
  check(files('default', OWN, binding('linker', 'more')));
});

test('the workload lacks serviceAccountName', () => {
  const containers = 'containers: [{name: main, image: busybox}]';
  check(files('⟦linker⟧', []));
  fix(files('linker', []), 'Run', files('linker', [containers, ...OWN]));
  check(files('linker', ['automountServiceAccountToken: false']));
  check(files('linker', [], binding('default', 'more')));
});

test('an account that is named for something else', () => {
  check(docs(binding('deployer'), object('v1', 'ServiceAccount', 'deployer'), deployment('linker')));
});
