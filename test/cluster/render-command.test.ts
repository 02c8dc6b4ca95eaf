// `leadline render` and `--fail-on-gaps`, with the real helm and kustomize.
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { configMap, docs, object, pod } from '../support/manifests';
import { leadline, project } from '../support/project';

const PASSWORD = 'correcthorse';
const HEALTHY = {
  '.git/HEAD': '',
  'plain/a.yaml': configMap('plain', 'a: b'),
  'base/kustomization.yaml': 'resources:\n- a.yaml\n# - old.yaml\n',
  'base/a.yaml': configMap('settings', 'a: b'),
  'base/old.yaml': object('example.com/v1', 'Widget', 'old'),
  'prod/kustomization.yaml': 'resources: [../base]\ntransformers: [prefix.yaml]\npatches: [{path: patch.yaml}]\n',
  'prod/prefix.yaml': object(
    'builtin',
    'PrefixSuffixTransformer',
    'p',
    'prefix: prod-',
    'fieldSpecs: [{path: metadata/name}]',
  ),
  'prod/patch.yaml': configMap('settings', 'a: c'),
  'web/Chart.yaml': 'apiVersion: v2\nname: web\nversion: 1.0.0\n',
  'web/values.yaml': 'password: ""\n',
  'web/values-prod.yaml': `password: ${PASSWORD}\n`,
  'web/templates/all.yaml': docs(
    object('v1', 'Secret', 'login', 'data:', '  password: {{ .Values.password | b64enc | quote }}'),
    `${configMap('link', 'url: db://web:{{ .Values.password }}@db')}\n`,
  ),
};
const run = (files, ...args) => leadline(args, { cwd: project({ ...HEALTHY, ...files }) });
const objectsIn = (text) =>
  text
    .split(/^---\n/m)
    .slice(1)
    .map((document) => parse(document));

test('prints each build and each plain file once, and no value of a Secret', async () => {
  const { stdout, stderr, status } = await run({}, 'render', '--fail-on-gaps');
  expect(objectsIn(stdout).map(({ metadata }) => metadata.name)).toEqual(
    'prod-settings login link login link plain'.split(' '),
  );
  expect(stdout).toContain('# From: web with web/values-prod.yaml\n');
  expect(stdout).toContain('url: db://web:(hidden)@db\n');
  for (const form of [PASSWORD, btoa(PASSWORD)]) expect(stdout).not.toContain(form);
  expect([status, stderr]).toEqual([0, expect.stringContaining('base/old.yaml')]);
});

test("a variable that Flux writes into a Secret is hidden everywhere, and a folder's objects are printed once", async () => {
  const files = {
    '.git/HEAD': '',
    'clusters/prod/apps.yaml': object(
      'kustomize.toolkit.fluxcd.io/v1',
      'Kustomization',
      'apps',
      'spec:',
      '  path: ./apps',
      '  sourceRef: {kind: GitRepository, name: flux-system}',
      `  postBuild: {substitute: {WORD: ${PASSWORD}}}`,
    ),
    'apps/a.yaml': docs(
      object('v1', 'Secret', 'login', 'stringData:', '  word: ${WORD}'),
      configMap('copy', 'a: ${WORD}'),
    ),
  };
  const { stdout } = await leadline(['render'], { cwd: project(files) });
  expect(objectsIn(stdout).map(({ metadata }) => metadata.name)).toEqual(['copy', 'login', 'apps']);
  expect(stdout).not.toContain(PASSWORD);
});

test('a build that fails is said, and exits 1 after the others are printed', async () => {
  const { stdout, stderr, status } = await run({ 'web/templates/b.yaml': '{{ nonsense }}' }, 'render');
  expect([status, objectsIn(stdout).length]).toEqual([1, 2]);
  expect(stderr).toMatch(/The build web fails: .*nonsense/);
});

test('the gate passes a repository that is seen whole', async () => {
  const { stdout, status } = await run({}, 'check', '--fail-on-gaps');
  expect([status, stdout]).toEqual([0, expect.stringContaining('That is 100% of 6 objects.')]);
});

test.each([
  ['a build that is skipped', { 'web/templates/b.yaml': '{{ required "a host" .Values.host }}' }],
  ['a build that fails', { 'web/templates/b.yaml': '{{ nonsense }}' }],
  [
    'a dependency that is missing',
    { 'web/Chart.yaml': `${HEALTHY['web/Chart.yaml']}dependencies: [{name: db, version: 1.0.0}]\n` },
  ],
  ['a values file that is not rendered', { 'web/envs/eu.yaml': 'password: ""\n' }],
  ['a template that nothing renders', { 'plain/b.yaml': `{{- if .on }}\n${pod()}{{- end }}\n` }],
])('%s fails the gate', async (_, files) => {
  const { stderr, status } = await run(files, 'check', '--fail-on-gaps', '--fail-on', 'never');
  expect([status, stderr]).toEqual([2, expect.stringContaining('--fail-on-gaps is set')]);
});

test('a manifest that its kustomization does not list is printed only if it is named', async () => {
  const files = { 'base/new.yaml': configMap('forgotten', 'a: b') };
  const { stdout, stderr } = await run(files, 'render');
  expect([stdout.includes('forgotten'), stderr]).toEqual([false, expect.stringContaining('base/new.yaml')]);
  expect((await run(files, 'render', 'base/new.yaml')).stdout).toContain('forgotten');
});
