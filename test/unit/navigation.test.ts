import { expect, test } from 'vitest';
import { applyEdits } from '../../server/src/syntax/text';
import { definitionsAt, referencesAt } from '../../server/src/ide/navigation/navigate';
import { rename } from '../../server/src/ide/navigation/rename';
import { findSymbols } from '../../server/src/ide/navigation/symbols';
import { atCursor, createWorkspace, ROOT } from '../support/fixture';
import {
  autoscaler,
  budget,
  claim,
  configMap,
  deployment,
  docs,
  object,
  pod,
  service,
  storageClass,
  volume,
} from '../support/manifests';
import { gateway, helmRelease, policy, rbac, route, serviceMonitor } from '../support/wiring';

function found(find, files, ...rest) {
  const [workspace, ...cursor] = atCursor(files);
  return find(workspace, ...cursor, ...rest).map(
    ({ uri, start, end }) => `${uri.slice(ROOT.length + 1)} ${workspace.files.get(uri).text.slice(start, end)}`,
  );
}

const reading = (name, namespace = '') =>
  pod(`volumes: [{name: a, configMap: {name: ${name}}}]`).replace('main}', `main${namespace}}`);

test.each([
  [claim('data', 'storageClassName: ta‸rget'), storageClass('target')],
  [claim('data', 'volumeName: ta‸rget'), volume('target')],
  [pod('volumes: [{name: a, persistentVolumeClaim: {claimName: ta‸rget}}]'), claim('target')],
  [pod('imagePullSecrets: [{name: ta‸rget}]'), object('v1', 'Secret', 'target')],
  [
    object('rbac.authorization.k8s.io/v1', 'RoleBinding', 'a', 'subjects: [{kind: ServiceAccount, name: ta‸rget}]'),
    object('v1', 'ServiceAccount', 'target'),
  ],
  [
    object('networking.k8s.io/v1', 'Ingress', 'a', 'spec: {defaultBackend: {service: {name: ta‸rget}}}'),
    service('target'),
  ],
  [service('a', 'selector: {app: ta‸rget}'), deployment('target')],
  [budget('a', 'sel‸ector: {}'), deployment('target')],
  [policy('a', 'podSel‸ector: {}'), deployment('target')],
  [serviceMonitor('a', 'selector: {matchLabels: {app: w‸eb}}'), service('target, labels: {app: web}')],
  [
    rbac('RoleBinding', 'a, namespace: b', 'roleRef: {kind: ClusterRole, name: ta‸rget}'),
    rbac('ClusterRole', 'target'),
  ],
  [route('a', 'parentRefs: [{name: ta‸rget}]'), gateway('target')],
  [autoscaler('target', 1).replace('Deployment, name: ta', '$&‸'), deployment('target')],
  [helmRelease('a', 'valuesFrom: [{kind: ConfigMap, name: ta‸rget}]'), 'configMapGenerator: [{name: target}]'],
  [reading('ta‸rget'), 'configMapGenerator: [{name: target}]'],
])('definition %# is found in another file', (from, to) => {
  expect(
    found(definitionsAt, { 'from.yaml': from, 'to.yaml': to, 'decoy.yaml': object('v1', 'Namespace', 'target') }),
  ).toEqual(['to.yaml target']);
});

test('references respect namespaces, and an omitted one may be any', () => {
  const files = {
    'map.yaml': configMap('se‸ttings, namespace: a'),
    'a.yaml': reading('settings', ', namespace: a'),
    'b.yaml': reading('settings', ', namespace: b'),
    'any.yaml': reading('settings'),
  };
  expect(found(referencesAt, files, false)).toEqual(['a.yaml settings', 'any.yaml settings']);
});

test('symbols match on kind, namespace and name', () => {
  const workspace = createWorkspace(docs(configMap('web, namespace: shop'), service('web')));
  expect(findSymbols(workspace, 'config shop/w').map(({ kind }) => kind)).toEqual(['ConfigMap']);
});

function renamed(files, name = 'options') {
  const [workspace, ...cursor] = atCursor(files);
  const edits = rename(workspace, ...cursor, name);
  return [...workspace.files].map(([uri, { text }]) =>
    applyEdits(
      text,
      edits.filter((edit) => edit.uri === uri),
    ),
  );
}

test('a rename changes the name and its references, and no namesake', () => {
  const files = (name) => ({
    'a.yaml': docs(configMap(name), deployment('settings')),
    'b.yaml': reading(`"${name.replace('‸', '')}"`),
  });
  expect(renamed(files('se‸ttings'))).toEqual(Object.values(files('options')));
});

test.each([
  [claim('da‸ta'), 'orphans its data'],
  [service('w‸eb'), 'URLs'],
  [reading('se‸ttings'), 'not defined in this workspace'],
  [docs(configMap('se‸ttings'), configMap('options')), 'already exists'],
  [
    docs(configMap('se‸ttings, namespace: a'), configMap('settings, namespace: b'), reading('settings')),
    'namespaces a and b',
  ],
  [docs(configMap('se‸ttings'), pod('containers: [{args: [--configmap=$(NS)/settings]}]')), 'main.yaml:10'],
  [docs(configMap('se‸ttings'), pod('containers: [{args: [--configmap, settings]}]')), 'main.yaml:10'],
  [docs(configMap('se‸ttings'), object('example.com/v1', 'App', 'a', 'spec: {from: settings}')), 'main.yaml:9'],
  [docs(configMap('se‸ttings'), reading('"{{ .Values.name }}"')), 'cannot rewrite'],
  [{ 'a.yaml': configMap('se‸ttings'), 'values.yaml': 'existingConfigMap: settings' }, 'values.yaml:1'],
])('rename %# is refused, with the reason', (files, reason) => {
  expect(() => renamed(files)).toThrow(reason);
});

const argo = (helm) =>
  object(
    'argoproj.io/v1alpha1',
    'Application',
    'shop, namespace: argocd',
    `spec:\n  source:\n    chart: shop\n    helm:\n      ${helm}`,
  );
const running = (container, metadata = '') => pod(`containers: [{${container}}]`).replace('main}', `main${metadata}}`);
const patched = (patch) => `resources: [map.yaml]\npatches: [{target: {kind: Pod}, patch: '${patch}'}]`;

test.each([
  ['app.yaml', argo('values: |\n        replicas: 2\n        extra:\n          from: settings')],
  ['app.yaml', argo('values: |\n        {{- if .big }}\n        from: settings\n        {{- end }}')],
  ['app.yaml', argo('valuesObject: {image: {mirrors: [settings]}}')],
  ['app.yaml', argo('parameters: [{name: extra.from, value: settings}]')],
  ['release.yaml', helmRelease('shop', 'values: {extraEnv: [{name: FROM, value: settings}]}')],
  ['production.yaml', 'replicas: 2\nauth:\n  existing: settings\n'],
  ['production.yaml', 'extraArgs:\n  - --from=shop/settings\n'],
  ['values.yaml', configMap('values').concat('\ndata: {values.yaml: "existing: settings"}')],
  ['pod.yaml', running('env: [{name: FROM, value: settings}]')],
  ['pod.yaml', running('env: [{name: FROM, value: "first,settings"}]')],
  ['pod.yaml', running('env: [{name: OPTIONS, value: "--from settings --quiet"}]')],
  ['pod.yaml', running('args: [--from=settings]')],
  ['pod.yaml', running('args: [--from, settings]')],
  ['pod.yaml', running('args: ["--from=$(POD_NAMESPACE)/settings"]')],
  ['pod.yaml', running('args: [--from=shop/settings]', ', namespace: other')],
  ['pod.yaml', running('command: [sh, -c, "kubectl get cm settings -o yaml"]')],
  ['kustomization.yaml', patched('[{op: add, path: /spec/containers/0/args/-, value: --from=settings}]')],
  ['kustomization.yaml', 'resources: [map.yaml]\nhelmCharts: [{name: shop, valuesInline: {existing: settings}}]'],
  ['kustomization.yaml', 'resources: [map.yaml]\nconfigMapGenerator: [{name: env, literals: [FROM=settings]}]'],
])('a rename is refused at a use in %s: %j', (file, text) => {
  const line = text.split('\n').findIndex((each) => each.includes('settings')) + 1;
  const place = text.includes('{{-') ? `${file}:` : `${file}:${line},`;
  expect(() => renamed({ 'map.yaml': configMap('se‸ttings, namespace: shop'), [file]: text })).toThrow(place);
});

test.each([
  running('env: [{name: URL, value: "http://settings:8080/settings"}]'),
  running('env: [{name: TITLE, value: "The settings of the shop"}]'),
  running('name: settings, image: settings, command: [settings], args: [--file=/etc/settings/a.yaml, --settings]'),
  running('args: [--from=settings]', ', namespace: other'),
  argo('values: |\n        image: {repository: settings}\n        podLabels: {app: settings}'),
])('a namesake does not stand in the way of a rename, and stays: %j', (text) => {
  const files = (name) => ({ 'map.yaml': configMap(`${name}, namespace: shop`), 'other.yaml': text });
  expect(renamed(files('se‸ttings'))).toEqual(Object.values(files('options')));
});

test("Flux's substituteFrom is a reference, and is renamed", () => {
  const spec = (name) =>
    `spec: {postBuild: {substituteFrom: [{kind: ConfigMap, name: ${name}}, {kind: Secret, name: settings}]}}`;
  const files = (name) => ({
    'map.yaml': configMap(name),
    'apps.yaml': object('kustomize.toolkit.fluxcd.io/v1', 'Kustomization', 'apps', spec(name.replace('‸', ''))),
  });
  expect(found(referencesAt, files('se‸ttings'), false)).toEqual(['apps.yaml settings']);
  expect(renamed(files('se‸ttings'))).toEqual(Object.values(files('options')));
});

test('the new name must be valid', () => {
  expect(() => renamed(configMap('se‸ttings'), 'Not_Valid')).toThrow('not a valid name');
});
