import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { countObjects, shortfallSentences } from '../../server/src/analysis/object-counts';
import { Workspace } from '../../server/src/analysis/workspace';
import { Inputs } from '../../server/src/analysis/inputs';
import { fileUri } from '../../server/src/model/uris';
import { DEPLOYMENT, NO_SELECTOR } from '../support/api-objects';
import { createWorkspace, findingsOf, uriOf } from '../support/fixture';
import { docs, object, proxyConfig } from '../support/manifests';
import { project } from '../support/project';

/** A patch may lack the selector. Only what is never sent to a server may also have the wrong type. */
const FAULTY = NO_SELECTOR.replace('spec:\n', 'spec:\n  paused: maybe\n');
const chainsaw = (...operations) =>
  object('chainsaw.kyverno.io/v1alpha1', 'Test', 't', `spec: {steps: [{try: [{${operations.join('}, {')}}]}]}`);
const kuttl = (kind, line = '') => `apiVersion: kuttl.dev/v1beta1\nkind: ${kind}\n${line}\n`;
const kyverno = (line) => object('cli.kyverno.io/v1alpha1', 'Test', 't', line);

async function loaded(files, paths) {
  const folder = project({ '.git/HEAD': '', ...files });
  const workspace = new Workspace({
    onRuleError: (error) => {
      throw error;
    },
  });
  await new Inputs(paths.map((path) => join(folder, path))).load(workspace, { show() {} });
  workspace.survey();
  return { workspace, uriOf: (name) => fileUri(join(folder, name)) };
}

/** How the API rules read a named file. It is the same alone and with the whole repository. */
async function readingOf(name, others) {
  const readings = [];
  for (const paths of [['.', name], [name]]) {
    const refuses = async (text, rule) => {
      const { workspace, uriOf } = await loaded({ ...others, [name]: text }, paths);
      return workspace.findings(uriOf(name)).some((finding) => finding.rule.id === rule);
    };
    const isWhole = await refuses(NO_SELECTOR, 'api/missing-field');
    readings.push(isWhole ? 'whole' : (await refuses(FAULTY, 'api/wrong-type')) ? 'patch' : 'not applied');
  }
  expect(readings[1]).toBe(readings[0]);
  return readings[0];
}

describe('a file is what its reader takes it for', () => {
  test.each([
    ['not applied', 't/ready.yaml', ['assert: {file: ready.yaml}']],
    ['not applied', 't/gone/web.yaml', ['error: {file: "gone/*.yaml"}']],
    ['patch', 't/more.yaml', ['patch: {file: more.yaml}']],
    ['patch', 't/more.yaml', ['apply: {file: first.yaml}', 'apply: {file: more.yaml}']],
    ['whole', 't/more.yaml', ['apply: {file: more.yaml}', 'apply: {file: first.yaml}']],
    ['whole', 't/web-assert.yaml', ['apply: {file: web-assert.yaml}', 'assert: {file: web-assert.yaml}']],
    ['whole', 't/01-assert.yaml', ['assert: {file: other.yaml}']],
  ])('Chainsaw: %s, for %s in %j', async (reading, name, operations) => {
    const files = { 't/chainsaw-test.yaml': chainsaw(...operations), 't/first.yaml': DEPLOYMENT };
    expect(await readingOf(name, files)).toBe(reading);
  });

  const suite = { 'kuttl-test.yaml': kuttl('TestSuite', 'testDirs: [e2e]') };
  test.each([
    ['not applied', 'e2e/a/01-assert.yaml', suite],
    ['not applied', 'e2e/a/01-errors-web.yaml', suite],
    ['not applied', 'e2e/a/01-assert.yaml', { 'e2e/a/00-start.yaml': kuttl('TestStep') }],
    ['not applied', 'e2e/a/in/00-up.yaml', { 'e2e/a/00-a.yaml': kuttl('TestStep', 'assert: [in/00-up.yaml]') }],
    ['not applied', 'e2e/a/in/up.yaml', { 'e2e/a/00-a.yaml': kuttl('TestStep', 'error: [in]') }],
    ['patch', 'e2e/a/01-scale.yaml', { ...suite, 'e2e/a/00-install.yaml': DEPLOYMENT }],
    ['whole', 'e2e/a/01-install.yaml', { ...suite, 'e2e/a/00-errors.yaml': DEPLOYMENT }],
    ['whole', 'e2e/a/saml-assert.yaml', suite],
  ])('KUTTL: %s, for %s', async (reading, name, files) => {
    expect(await readingOf(name, files)).toBe(reading);
  });

  test.each([
    ['not applied', 't/after.yaml', 'results: [{patchedResources: after.yaml}]'],
    ['not applied', 't/input.yaml', 'resources: [input.yaml]'],
    ['whole', 't/deploy/web.yaml', 'resources: [deploy/web.yaml]'],
  ])('Kyverno: %s, for %s', async (reading, name, line) => {
    expect(await readingOf(name, { 't/kyverno-test.yaml': kyverno(line) })).toBe(reading);
  });

  test.each([
    ['patch', { 'ops/run.sh': 'kubectl patch deploy web \\\n  --patch-file "$HERE"/more.yaml\n' }],
    ['patch', { Makefile: 'more:\n\tkubectl patch deploy web -p "$$(cat ops/more.yaml)"\n' }],
    ['patch', { 'README.md': 'Run `kubectl patch deploy web --patch-file=ops/more.yaml`.\n' }],
    ['whole', { 'README.md': 'Run `kubectl patch deploy web --patch-file=more.yaml`.\n' }],
    ['whole', { 'ops/run.sh': 'kubectl apply -f more.yaml\n' }],
    ['patch', { 'main.tf': 'patchesStrategicMerge = concat(\n  [file("${path.module}/ops/more.yaml")],\n)\n' }],
    ['whole', { 'main.tf': 'patches = [file("a.yaml")]\nbody = file("${path.module}/ops/more.yaml")\n' }],
  ])('a script: %s, with %j', async (reading, files) => {
    expect(await readingOf('ops/more.yaml', files)).toBe(reading);
  });

  test.each([
    ['patch', 'patches:\n# - path: patches/more.yaml\n'],
    ['patch', '#patchesStrategicMerge:\r\n#- patches/more.yaml\r\n'],
    ['whole', 'patches: []\nresources:\n# - patches/more.yaml\n'],
    ['whole', 'resources: []\n'],
  ])('a kustomization: %s, with %j', async (reading, text) => {
    expect(await readingOf('app/patches/more.yaml', { 'app/kustomization.yaml': text })).toBe(reading);
  });

  test('an edit of the test changes how its files are read', () => {
    const workspace = createWorkspace({
      'ready.yaml': NO_SELECTOR,
      'test.yaml': chainsaw('assert: {file: ready.yaml}'),
    });
    expect(findingsOf(workspace)).toEqual([]);
    workspace.view.setDisk(uriOf('test.yaml'), { text: chainsaw('apply: {file: ready.yaml}') });
    workspace.survey();
    expect(findingsOf(workspace)).toMatchObject([{ file: 'ready.yaml', rule: 'api/missing-field' }]);
  });
});

test('what is not judged in full is counted apart, with its reason', () => {
  const files = {
    'whole.yaml': docs(DEPLOYMENT, proxyConfig('mode: ipvs')),
    'resolv.conf': 'nameserver 192.0.2.1\n',
    'kubeadm.yaml': 'apiVersion: kubeadm.k8s.io/v1beta4\nkind: ClusterConfiguration\nclusterName: a\n',
    'sparse.yaml': object('apps/v1', 'Deployment', 'a', 'spec: {replicas: 2}'),
    'template.yaml': `{{- if .Values.on }}\n${DEPLOYMENT}{{- end }}\n`,
    'test.yaml': chainsaw('assert: {file: ready.yaml}'),
    'ready.yaml': docs(NO_SELECTOR, object('v1', 'Service', 'web')),
    'unknown.yaml': object('apps/v1', 'Gadget', 'a'),
  };
  const workspace = createWorkspace(files);
  workspace.view.setAskedFor(uriOf('ready.yaml'), true);
  const counts = countObjects(workspace, Object.keys(files).map(uriOf), []);
  expect(counts).toMatchObject({ checked: 1, checkedInFull: 3, skipped: [{ kind: 'Gadget' }] });
  expect(counts.notInFull).toEqual([
    { reason: 'assertion', count: 2, kinds: ['Deployment', 'Service'] },
    { reason: 'configuration', count: 1, kinds: ['ClusterConfiguration'] },
    { reason: 'patch', count: 1, kinds: ['Deployment'] },
    { reason: 'template', count: 1, kinds: ['Deployment'] },
  ]);
  expect(shortfallSentences(counts)[0]).toMatch(/^Did not fully check 2 objects \(Deployment and Service\): a test/);
});

test("Talos's documents are a tool's settings, and its custom resources are objects", () => {
  const files = {
    'a.yaml': 'apiVersion: v1alpha1\nkind: HostnameConfig\nhostname: a\n',
    'b.yaml': object('talos.dev/v1alpha1', 'ServiceAccount', 'a', 'spec: {roles: [os:reader]}'),
  };
  const { skipped, notInFull } = countObjects(createWorkspace(files), Object.keys(files).map(uriOf), []);
  expect(skipped).toMatchObject([{ kind: 'ServiceAccount' }]);
  expect(notInFull).toEqual([{ reason: 'configuration', count: 1, kinds: ['HostnameConfig'] }]);
});

test.each([
  ['%{ if fast ~}\n  a: "1"\n%{ else ~}\n  a: "2"\n%{ endif ~}\n', []],
  ['  a: "1"\n  %{~ for name in names ~}\n  ${name}: "1"\n  %{~ endfor ~}\n', []],
  ['  a: "1"\n%{format}\n  b: "1"\n', ['manifest/syntax']],
])("Terraform's directives are template code: %j", (lines, rules) => {
  const text = `apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a}\ndata:\n${lines}`;
  expect([...new Set(findingsOf(createWorkspace({ 'a.yaml': text })).map(({ rule }) => rule))]).toEqual(rules);
});

test.each([
  ['cat ops/a.yaml | sed -e "s/NODE/$1/g" | kubectl apply -f -', []],
  ['sed \\\n  "s|NODE|$1|" ops/a.yaml | kubectl apply -f -', []],
  ['sed "s/OTHER/$1/" ops/a.yaml | kubectl apply -f -', ['api/invalid-value']],
  ['sed "s/NODE/$1/" ops/b.yaml | kubectl apply -f -', ['api/invalid-value']],
])('a word that sed replaces is unknown: %s', async (script, rules) => {
  const files = { 'run.sh': script, 'ops/a.yaml': 'apiVersion: v1\nkind: ConfigMap\nmetadata: {name: wipe-NODE}\n' };
  const { workspace, uriOf } = await loaded(files, ['.']);
  expect(workspace.findings(uriOf('ops/a.yaml')).map(({ rule }) => rule.id)).toEqual(rules);
});
