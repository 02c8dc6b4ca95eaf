import { expect, test } from 'vitest';
import { configMap, DEPLOYMENT } from '../../../support/api-objects';
import { asYaml, sizedUpTo } from '../../../support/custom-resources';
import { testRule } from '../../../support/fixture';

const { check, fix } = testRule('api/unknown-kind');
const object = (apiVersion, kind) => `apiVersion: ${apiVersion}\nkind: ${kind}\nmetadata:\n  name: a\n`;

test.each([
  ['Deployment', 'deployment', true],
  ['Deployment', 'Deploymnet', false],
  ['apps/v1', 'v1', false],
  ['apps/v1', 'app/v1', false],
  ['apps/v1', 'apps/v2', false],
  ['apps/v1', 'apps/v1/', false],
  ['apps/v1', 'example.com/runner', false],
  ['apiVersion', 'apiversion', true],
  ['kind', 'Kind', true],
])('%s written as %s', (right, wrong, safe) => {
  const text = DEPLOYMENT.replace(right, `⟦${wrong}⟧`);
  check(text);
  expect(fix(text, right, DEPLOYMENT).safe).toBe(safe);
});

test('a manifest with no apiVersion or no kind', () => {
  expect(check(configMap().replace('apiVersion: v1\nkind', '⟦kind⟧'))[0].message).toContain('apiVersion not set');
  expect(check('⟦apiVersion⟧: v1\nmetadata:\n  name: a\n')[0].message).toContain('kind not set');
  expect(check(configMap().replace('apiVersion: v1', '⟦apiVersion⟧: ""'))[0].message).toContain('apiVersion not set');
  check('kind: Role\nversion: v5\nmetadata:\n  name: a\n');
});

test('a mistyped group', () => void check(object('⟦storage.k9s.io/v1⟧', 'CSIDriver')));

test('a kind that its group lacks', () => void check(object('apps/v1', '⟦Widget⟧')));

test.each([
  ['gateway.networking.k8s.io/v1', 'Gateway'],
  ['snapshot.storage.k8s.io/v1', 'VolumeSnapshot'],
  ['serving.knative.dev/v1', 'Service'],
  ['kustomize.config.k8s.io/v1beta1', 'Kustomization'],
  ['audit.k8s.io/v1', 'Policy'],
  ['apps.kruise.io/v1beta1', 'StatefulSet'],
  ['v1', 'Config'],
  ['v1', 'Template'],
  ['resource.k8s.io/v1beta2', 'DeviceClass'],
  ['${API}', 'Deployment'],
])('is quiet about %s %s', (apiVersion, kind) => {
  expect(check(object(apiVersion, kind), { also: ['api/missing-field'] })).toEqual([]);
});

const CRD = `apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: tcproutes.example.com
spec:
  group: example.com
  scope: Namespaced
  names:
    kind: TCPRoute
    plural: tcproutes
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
`;

test('with a definition in sight', () => {
  check({ 'crd.yaml': CRD, 'main.yaml': object('⟦example.com/v2⟧', 'TCPRoute') });
  check({ 'crd.yaml': CRD, 'main.yaml': object('example.com/v1', '⟦TcpRoute⟧') });
  check({ 'crd.yaml': CRD, 'main.yaml': object('example.com/v1', 'UDPRoute') });
  check({ 'crd.yaml': CRD, 'main.yaml': object('⟦exmple.com/v1⟧', 'TCPRoute') });
  check({ 'crd.yaml': CRD, 'main.yaml': object('other.example.org/v1', 'TCPRoute') });
  check({ 'crd.yaml': CRD, 'main.yaml': object('example.com/v1', '⟦tcp-listener⟧') });
  check({ 'crd.yaml': CRD, 'main.yaml': DEPLOYMENT.replace('apps/v1', '⟦example.com/v1⟧') });
  check({ 'crd.yaml': CRD, 'main.yaml': `${object('example.com/v1', 'Service')}spec:\n  traffic: []\n` });
});

test("a built-in kind's name on the fields of a custom one", () => {
  const files = (kind, spec) => ({
    'crd.yaml': asYaml(sizedUpTo(5)),
    'main.yaml': `${object('example.com/v1', kind)}spec:\n  ${spec}\n`,
  });
  expect(check(files('⟦Service⟧', 'size: 3'))[0].fixes.map(({ title }) => title)).toEqual(['Change to Widget']);
  check(files('Service', 'size: 9'));
  check(files('Service', 'colour: red'));
});

test('a built-in kind under the apiVersion of an add-on whose definitions are shipped', () => {
  const secret = (apiVersion) => `apiVersion: ${apiVersion}\nkind: Secret\nmetadata: {name: a}\nstringData: {a: b}\n`;
  check(secret('⟦cert-manager.io/v1⟧'), { shipped: true });
  fix(secret('cert-manager.io/v1'), 'Change to v1', secret('v1'), { shipped: true });
  check(secret('example.com/v1'), { shipped: true });
  check('apiVersion: serving.knative.dev/v1\nkind: Service\nmetadata: {name: a}\n', { shipped: true });
});
