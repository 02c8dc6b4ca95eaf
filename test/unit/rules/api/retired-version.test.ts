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

const secret = (name, version = '⟦external-secrets.io/v1beta1⟧') => object(version, 'ExternalSecret', name);
const chart = (version) => `chart: external-secrets, repoURL: "https://charts.test", targetRevision: "${version}"`;
const flux = (group, kind, spec) =>
  object(`${group}.toolkit.fluxcd.io/v${group === 'helm' ? 2 : 1}`, kind, 'eso', spec);

test.each([
  (version) => object('argoproj.io/v1alpha1', 'Application', 'eso', `spec: {source: {${chart(version)}}}`),
  (version) =>
    object(
      'argoproj.io/v1alpha1',
      'ApplicationSet',
      'eso',
      `spec: {template: {spec: {sources: [{${chart(version)}}]}}}`,
    ),
  (version) => flux('helm', 'HelmRelease', `spec: {chart: {spec: {chart: external-secrets, version: "${version}"}}}`),
  (version) =>
    flux('source', 'OCIRepository', `spec: {url: "oci://a.test/external-secrets", ref: {semver: "${version}"}}`),
])('the release that the workspace installs says what is served (%#)', (installing) => {
  for (const version of ['0.10.7', 'v0.16.x'])
    check({ 'eso.yaml': installing(version), 'a.yaml': secret('a', 'external-secrets.io/v1beta1') }, options);
  for (const version of ['0.17.0', '>=0.10.0', 'main'])
    check({ 'eso.yaml': installing(version), 'a.yaml': secret('a') }, options);
});

test('so does a FluxInstance', () => {
  const instance = (version) =>
    object('fluxcd.controlplane.io/v1', 'FluxInstance', 'flux', `spec: {distribution: {version: ${version}}}`);
  check(docs(instance('2.6.x'), release(OLD)), options);
  check(docs(instance('2.x'), release(`⟦${OLD}⟧`)), options);
});

test('files that are all written for an older release get infos, until something shows a newer one', () => {
  const severities = (...more) =>
    new Set(check(docs(...[...'abcde'].map((name) => secret(name)), ...more), options).map(({ severity }) => severity));
  expect(severities()).toEqual(new Set(['info']));
  expect(severities(secret('f', 'external-secrets.io/v1'))).toEqual(new Set(['warning']));
  const upgraded = object('argoproj.io/v1alpha1', 'Application', 'eso', `spec: {source: {${chart('1.0.0')}}}`);
  expect(severities(upgraded)).toEqual(new Set(['warning']));
});
