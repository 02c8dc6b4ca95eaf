import { expect, test } from 'vitest';
import { testRule } from '../../../support/fixture';
import { configMap, docs, object } from '../../../support/manifests';
import { app, CHART, fluxRelease, gistOf, rbac, reportsOn } from '../../../support/wiring';

const { check, fix } = testRule('reference/wrong-namespace');

const binding = (namespace, name = 'scanner') =>
  rbac('ClusterRoleBinding', 'a', `subjects: [{kind: ServiceAccount, name: ${name}, namespace: ${namespace}}]`);
const account = (name) => object('v1', 'ServiceAccount', name);

test("a binding's subject", () => {
  const own = account('scanner, namespace: security');
  check(docs(binding('⟦default⟧'), own));
  fix(docs(binding('default'), own), 'security', docs(binding('security'), own));
  check(docs(binding('default'), account('scanner')));
  check({ 'a/a.yaml': docs(binding('ci'), own), 'b/b.yaml': account('scanner, namespace: ci') });
});

test('the namespace that a release is delivered to counts', () => {
  const text = docs(binding('scanner'), account('scanner'));
  const [report, ...others] = reportsOn([[text, fluxRelease('scanner', 'security')]]);
  expect(others).toEqual([]);
  expect(report.gist).toBe('warning reference/wrong-namespace 0.namespace');
  expect(report.message).toContain('looked up in namespace "scanner" and made in namespace "security"');
  expect(report.fixed[0].subjects[0].namespace).toBe('security');
  expect(gistOf([[text, fluxRelease('scanner', 'scanner')]])).toEqual([]);
  expect(gistOf([[docs(binding('scanner'), account('scanner, namespace: default')), CHART]])).toEqual([
    'info reference/wrong-namespace 0.namespace',
  ]);
});

test("a pod's ConfigMap, unless it is copied", () => {
  const web = (name) => app('web, namespace: shop', `envFrom: [{configMapRef: {name: ${name}}}]`);
  check(docs(web('⟦settings⟧'), configMap('settings, namespace: tools')));
  fix(
    docs(web('settings'), configMap('settings, namespace: tools')),
    'Move',
    docs(web('settings'), configMap('settings, namespace: shop')),
  );
  check(
    docs(
      web('settings'),
      configMap('settings, namespace: tools, annotations: {replicator.v1.mittwald.de/replicate-to: shop}'),
    ),
  );
});

const REFLECT = 'reflector.v1.k8s.emberstack.com/reflection';
const user = (name) => app('web, namespace: shop', `envFrom: [{configMapRef: {name: ${name}}}]`);

test.each([
  ['argocd.argoproj.io/sync-wave: "1"', false],
  ['argocd.argoproj.io/sync-options: Prune=false', false],
  ['kubed.appscode.com/sync: ""', true],
  ['replicator.v1.mittwald.de/replicate-to: "ci, sh.*"', true],
  ['replicator.v1.mittwald.de/replicate-to: "ci, shop-2"', false],
  ['replicator.v1.mittwald.de/replicate-to-matching: team=a', true],
  [`${REFLECT}-allowed: "true"`, false],
  [`${REFLECT}-allowed: "true", ${REFLECT}-auto-enabled: "true"`, true],
  [`${REFLECT}-allowed: "true", ${REFLECT}-auto-enabled: "true", ${REFLECT}-auto-namespaces: ci`, false],
])('%s has it copied: %s', (annotations, isCopied) => {
  const source = configMap(`settings, namespace: tools, annotations: {${annotations}}`);
  check(docs(user(isCopied ? 'settings' : '⟦settings⟧'), source));
});

test('a policy copies only what it names', () => {
  const source = configMap('settings, namespace: tools');
  const policy = (name) =>
    object('kyverno.io/v1', 'ClusterPolicy', 'copy', `spec: {rules: [{generate: {kind: ConfigMap, name: ${name}}}]}`);
  check(docs(user('settings'), source, policy('settings')));
  check(docs(user('⟦settings⟧'), source, policy('settings-2')));
});

test("a binding may mean another namespace's account, unless their own runs pods and has no role", () => {
  const own = account('scanner, namespace: security');
  const runner = app('scan, namespace: security', undefined, 'serviceAccountName: scanner');
  const deliberate = [{ severity: 'info', fixes: [] }];
  expect(check(docs(binding('⟦tenant⟧'), own))).toMatchObject(deliberate);
  const second = binding('security').replace('name: a', 'name: b');
  expect(check(docs(binding('⟦tenant⟧'), own, runner, second))).toMatchObject(deliberate);
  const [{ severity, fixes }] = check(docs(binding('⟦tenant⟧'), own, runner));
  expect([severity, fixes[0].title, Boolean(fixes[0].safe)]).toEqual([
    'warning',
    'Give the role to the account in "security" instead',
    false,
  ]);
});
