import { expect, test } from 'vitest';
import { describeAsked, edgesOf } from '../../server/src/graph/edges';
import { describe } from '../../server/src/model/object';
import { analyse, createWorkspace, hover, uriOf } from '../support/fixture';
import { claim, docs, object, service } from '../support/manifests';
import { app, front, helmRelease, ingress, policy, rbac } from '../support/wiring';

const settings = (name = 'settings') => object('v1', 'ConfigMap', name);
const reading = (name, more = '') => app('web', `envFrom: [{secretRef: {name: ${name}${more}}}]`);
const mounting = (name, mounts = 'volumeMounts: [{name: a, mountPath: /a}]') =>
  app('web', mounts, `volumes: [{name: a, configMap: {name: ${name}}}]`);

function gist(edge) {
  const { result } = edge;
  const details = result.targets?.map(describe) ?? result.signs?.map(({ type }) => type) ?? [result.reason.code];
  return `${edge.relation} ${describeAsked(edge)}: ${result.state} ${details.join()}`.trim();
}

/** Those of the first object of main.yaml. */
function edgesIn({ engine }) {
  const [first] = engine.files.get(uriOf('main.yaml')).objects;
  return engine.query(first, ({ scope }) => edgesOf(first, scope).map(gist));
}

const edges = (files, options) => edgesIn(createWorkspace(files, options));

test('edges lead from an Ingress to a Service, its workload and what that mounts', () => {
  expect(edges(docs(ingress('shop', 'web'), front()))).toEqual(['routes to Service "web": resolved Service "web"']);
  expect(edges(docs(front(), app('web')))).toEqual(['selects pods with app: "web": resolved Deployment "web"']);
  expect(edges(docs(mounting('settings'), settings()))).toEqual([
    'mounts ConfigMap "settings": resolved ConfigMap "settings"',
  ]);
});

test('a missing edge holds its signs', () => {
  expect(edges(docs(mounting('setings'), settings()))).toEqual(['mounts ConfigMap "setings": missing misspelt']);
  expect(edges(docs(service('web', 'selector: {app: webb}'), app('web')))[0]).toMatch(/missing near$/);
});

test.each([
  ['notInFiles', reading('database')],
  ['optional', reading('database', ', optional: true')],
  ['spare', app('web', 'args: []', 'imagePullSecrets: [{name: registry}]')],
  ['idleVolume', mounting('settings', 'args: []')],
  ['operated', docs(reading('redis-auth'), helmRelease('redis', 'interval: 1m'))],
  ['computed', reading('"{{ .Values.name }}"')],
  ['noMatch', front()],
  ['addedLater', service('db', 'selector: {statefulset.kubernetes.io/pod-name: db-0}')],
  ['operatorBeside', docs(front(), helmRelease('redis', 'interval: 1m'))],
  ['noLabels', policy('deny', 'podSelector: {}')],
])('an unknown edge says why: %s', (code, text) => {
  expect(edges(text).map((edge) => edge.split(': ').at(-1))).toEqual([`unknown ${code}`]);
  expect(analyse(text).filter(({ rule }) => rule.startsWith('reference/'))).toEqual([]);
});

test('a user is no object, and a built-in role needs no file', () => {
  const binding = rbac(
    'RoleBinding',
    'a',
    'subjects: [{kind: User, name: ann}]',
    'roleRef: {kind: ClusterRole, name: view}',
  );
  expect(edges(binding)).toEqual(['names ClusterRole "view": resolved']);
});

test('a class that the cluster is known to lack is not said to be there perhaps', () => {
  const text = claim('data', 'storageClassName: fast');
  expect(edges(text)).toEqual(['names StorageClass "fast": unknown notInFiles']);
  expect(edges(text, { live: [] })).toEqual(['names StorageClass "fast": unknown leftToCluster']);
  expect(hover(claim('data', 'storageClassName: fa‸st'), { live: [] })).not.toContain('Not checked');
});

test('an edge follows an edit of another file', () => {
  const workspace = createWorkspace(mounting('settings'));
  expect(edgesIn(workspace)[0]).toMatch(/unknown notInFiles$/);
  workspace.view.setDisk(uriOf('other.yaml'), { text: settings() });
  expect(edgesIn(workspace)[0]).toMatch(/resolved ConfigMap "settings"$/);
});

test('the rules of one check share an edge and its result', () => {
  const seen = [];
  const rule = (id) => ({
    id,
    severity: 'info',
    kinds: ['Deployment'],
    reads: 'scope',
    check: (each, { scope }) => (seen.push(edgesOf(each, scope)[0].result), []),
  });
  analyse(reading('database'), { rules: [rule('test/a'), rule('test/b')] });
  expect(seen).toHaveLength(2);
  expect(seen[0]).toBe(seen[1]);
});

test('a hover says where a name or a selector leads, or why that is unknown', () => {
  expect(hover({ 'main.yaml': mounting('set‸tings'), 'config/a.yaml': settings() })).toMatch(
    /^This mounts ConfigMap "settings" \(config\/a\.yaml:\d\)\./,
  );
  expect(hover(docs(service('web', 'selector: {app: w‸eb}'), app('web')))).toContain('This selects Deployment "web"');
  expect(hover(reading('data‸base'))).toContain('Not checked: Secret "database". No file declares it');
  expect(hover(docs(mounting('set‸ings'), settings()))).not.toMatch(/This mounts|Not checked/);
});
