import { expect, test } from 'vitest';
import { testRule } from '../../../support/fixture';
import { docs, object } from '../../../support/manifests';

const { check, fix } = testRule('api/retired-version');
const options = { shipped: true };
const release = (version) =>
  object(
    version,
    'HelmRelease',
    'web',
    'spec: {interval: 1h, chart: {spec: {chart: web, sourceRef: {kind: HelmRepository, name: a}}}}',
  );
const [OLD, CURRENT] = ['helm.toolkit.fluxcd.io/v2beta1', 'helm.toolkit.fluxcd.io/v2'];

test('a version that current releases do not serve', () => {
  expect(check(release(`⟦${OLD}⟧`), options)[0].message).toContain(
    `Flux 2.7 and later do not serve ${OLD}. Use ${CURRENT}.`,
  );
  check(release(CURRENT), options);
  expect(fix(release(OLD), 'Change to', release(CURRENT), options).safe).toBeFalsy();
});

test.each([
  ['notification', 'Receiver'],
  ['image', 'ImagePolicy'],
])("v1beta2 of Flux's %s group lasts a release longer than the others", (group, kind) => {
  const [{ message }] = check(object(`⟦${group}.toolkit.fluxcd.io/v1beta2⟧`, kind, 'web'), options);
  expect(message).toContain('Flux 2.9 and later');
});

test("the workspace's CRD says what is served", () => {
  const crd = object(
    'apiextensions.k8s.io/v1',
    'CustomResourceDefinition',
    'helmreleases.helm.toolkit.fluxcd.io',
    'spec:',
    '  group: helm.toolkit.fluxcd.io',
    '  scope: Namespaced',
    '  names: {kind: HelmRelease, plural: helmreleases}',
    '  versions:',
    '    - name: v2beta1',
    '      served: true',
    '      storage: true',
    '      schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}',
  );
  check(docs(crd, release(OLD)), options);
});
