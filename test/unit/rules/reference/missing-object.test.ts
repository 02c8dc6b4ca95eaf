import { expect, test } from 'vitest';
import { testRule } from '../../../support/fixture';
import { autoscaler, configMap, docs, object, workload } from '../../../support/manifests';
import {
  app,
  CHART,
  fluxRelease,
  front,
  gistOf,
  helmRelease,
  ingress,
  OVERLAY,
  rbac,
  reportsOn,
} from '../../../support/wiring';

const { check, fix } = testRule('reference/missing-object');

const reading = (name, source) => app(name, `envFrom: [{${source}}]`);
const FOUND = ['warning reference/missing-object configMapRef.name'];

test('a release names a ConfigMap of its own that it does not render', () => {
  const uptime = [reading('uptime', 'configMapRef: {name: uptime}'), fluxRelease('uptime', 'status')];
  const files = docs(
    helmRelease('uptime, namespace: status', 'interval: 1h'),
    configMap('site-checks, namespace: status'),
  );
  expect(reportsOn([uptime], files)).toMatchObject([
    {
      gist: FOUND[0],
      message: 'This build makes no ConfigMap "uptime", so the pod does not start: "configmap "uptime" not found".',
    },
  ]);
  expect(gistOf([uptime], configMap('uptime, namespace: status'))).toEqual([]);
  expect(gistOf([uptime, [configMap('uptime, namespace: status'), OVERLAY]])).toEqual([]);
  // The same release in another environment supplies nothing.
  expect(gistOf([uptime, [docs(uptime[0], configMap('uptime')), uptime[1]]])).toEqual(FOUND);
});

test("what is not the build's own, or may be made later, is unknown", () => {
  const own = reading('release-name', 'secretRef: {name: release-name-db}');
  expect(gistOf([[own, CHART]])).toEqual(['warning reference/missing-object secretRef.name']);
  expect(gistOf([[own, { ...CHART, isComplete: false }]])).toEqual([]);
  expect(gistOf([[reading('release-name', 'secretRef: {name: db}'), CHART]])).toEqual([]);
  for (const maker of [
    object('external-secrets.io/v1', 'ExternalSecret', 'release-name-db'),
    object('postgresql.cnpg.io/v1', 'Cluster', 'release-name'),
    rbac('Role', 'a', 'rules: [{resources: [secrets], verbs: [create]}]'),
  ])
    expect(gistOf([[docs(own, maker), CHART]])).toEqual([]);
  expect(gistOf([[reading('shop', 'secretRef: {name: shop-db}'), fluxRelease('shop', 'a')]])).toEqual([
    'info reference/missing-object secretRef.name',
  ]);
  expect(gistOf([[ingress('hubble', 'hubble-ui'), OVERLAY]])).toEqual([]);
});

test('an object that is made under another name', () => {
  const files = (name) => docs(ingress('shop', name), front('web-svc'));
  check(files('⟦web-service⟧'));
  fix(files('web'), 'Change to "web-svc"', files('web-svc'));
  check(files('api'));
  const settings = (name) => reading(name, 'configMapRef: {name: web-config}');
  check(docs(reading('web', 'configMapRef: {name: web}'), settings('other'), configMap('web-config')));
});

test('or under another kind', () => {
  const binding = (kind, name) =>
    docs(rbac('RoleBinding', 'a', `roleRef: {kind: ${kind}, name: ${name}}`), rbac('ClusterRole', 'reader'));
  check(binding('Role', '⟦reader⟧'));
  fix(binding('Role', 'reader'), 'ClusterRole', binding('ClusterRole', 'reader'));
  const scaled = docs(autoscaler('db', 2), workload('StatefulSet', 'db'));
  fix(scaled, 'StatefulSet', scaled.replace('kind: Deployment', 'kind: StatefulSet'));
});

test('a file that the kustomization does not list', () => {
  const web = reading('web', 'configMapRef: {name: settings}');
  const [{ message }] = reportsOn(
    [[web, OVERLAY]],
    { 'web.yaml': web, 'settings.yaml': configMap('settings') },
    { partial: ['web.yaml'] },
  );
  expect(message).toContain('ConfigMap "settings" is in settings.yaml, which no kustomization lists');
});

test('a near miss is left to its own rule', () => {
  const text = docs(
    reading('release-name', 'configMapRef: {name: release-name-setings}'),
    configMap('release-name-settings'),
  );
  expect(gistOf([[text, CHART]])).toEqual(['warning reference/misspelt-name configMapRef.name']);
});

test('a volume that a claim template replaces, or that nothing mounts, needs no source', () => {
  const volumes =
    'volumes: [{name: data, persistentVolumeClaim: {claimName: release-name}}, {name: a, configMap: {name: release-name}}]';
  const set = (...lines) => [[workload('StatefulSet', 'release-name', lines, [volumes]), CHART]];
  expect(gistOf(set())).toEqual(['warning reference/missing-object persistentVolumeClaim.claimName']);
  expect(gistOf(set('volumeClaimTemplates: [{metadata: {name: data}}]'))).toEqual([]);
});
