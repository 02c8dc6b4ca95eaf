// Where a build that Flux or Argo CD would run is shown to fail, with the real kustomize and helm.
import { expect, test } from 'vitest';
import { application, configMap, helmRelease, kustomization, REPOSITORY } from '../support/gitops';
import { checkJson, project } from '../support/project';

const SETTINGS = configMap('settings', { colour: 'green' });
const flux = (spec, files = {}) => ({
  'clusters/prod/apps.yaml': kustomization('apps', './apps', spec),
  'apps/a.yaml': SETTINGS,
  ...files,
});
const CHART = {
  'chart/Chart.yaml': 'apiVersion: v2\nname: web\nversion: 1.0.0\n',
  'chart/values.yaml': 'image: {tag: a}\nhosts: []\nhost: a\n',
  'chart/templates/a.yaml': `
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: settings
    data:
      tag: {{ .Values.image.tag }}
      host: {{ required "give a host" .Values.host }}
      {{- range .Values.hosts }}
      {{ .name }}: b
      {{- end }}
  `,
};
const release = (spec, more = {}) =>
  flux({}, { ...CHART, 'apps/a.yaml': helmRelease('web', './chart', spec), ...more });
const fromConfigMap = (text) =>
  release(
    { valuesFrom: [{ kind: 'ConfigMap', name: 'own' }] },
    { 'apps/own.yaml': configMap('own', { 'values.yaml': text }) },
  );
const argo = (kustomize) => ({
  'app.yaml': application('web', { path: 'apps', kustomize }),
  'apps/a.yaml': SETTINGS,
  'apps/kustomization.yaml': 'resources: [a.yaml]\n',
});
const target = { kind: 'ConfigMap' };
const patches = [
  { target, patch: '- op: add\n  path: /data/size\n  value: large\n' },
  { target, patch: '- op: remove\n  path: /data/size\n- op: replace\n  path: /spec/gone\n  value: a\n' },
];

test.each([
  ["a Kustomization's patch", flux({ patches }), 'clusters/prod/apps.yaml', '/spec/gone'],
  ["a post-renderer's patch", release({ postRenderers: [{ kustomize: { patches } }] }), 'apps/a.yaml', '/spec/gone'],
  ["an Application's patch", argo({ patches }), 'app.yaml', '/spec/gone'],
  ['a component', flux({ components: ['../gone'] }), 'clusters/prod/apps.yaml', '../gone'],
  ['an object that two files have', flux({}, { 'apps/b.yaml': SETTINGS }), 'apps/b.yaml', 'name: settings'],
  [
    'a misspelt key under a targetNamespace',
    flux(
      { targetNamespace: 'shop' },
      { 'apps/kustomization.yaml': 'resources: [a.yaml]\npatchs:\n  - path: b.yaml\n' },
    ),
    'apps/kustomization.yaml',
    'patchs',
  ],
  [
    'a variable that breaks the text',
    flux({ postBuild: { substitute: { NOTE: 'to do: all' } } }, { 'apps/a.yaml': configMap('a', { note: '${NOTE}' }) }),
    'apps/a.yaml',
    '${NOTE}',
  ],
  ['a string for a map', release({ values: { image: 'web:1' } }), 'apps/a.yaml', 'web:1'],
  ['a string for a map in a list', release({ values: { hosts: ['example.com'] } }), 'apps/a.yaml', 'example.com'],
  ['a required value that is emptied', release({ values: { host: '' } }), 'apps/a.yaml', 'host: ""'],
  ['a value that the chart does not quote', release({ values: { host: 'a: b' } }), 'apps/a.yaml', 'a: b'],
  ["a ConfigMap's value", fromConfigMap('host: b\nimage: web\n'), 'apps/own.yaml', 'image: web'],
  ["a ConfigMap's slip", fromConfigMap('host: b\n  image: web\n'), 'apps/own.yaml', 'host: b'],
])('%s', async (_, files, file, words) => {
  const line = files[file].split('\n').findIndex((text) => text.includes(words)) + 1;
  expect(await checkJson(project({ ...REPOSITORY, ...files }))).toMatchObject([{ rule: 'manifest/build', file, line }]);
});

test('two objects that a targetNamespace makes one are not printed', async () => {
  const files = flux({ targetNamespace: 'shop' }, { 'apps/b.yaml': configMap('settings', {}, 'blog') });
  const [{ message }] = await checkJson(project({ ...REPOSITORY, ...files }));
  expect(message).toContain('ID conflict');
  expect(message).not.toContain('green');
});

test.each([
  ['${B-x}', 'Write the default with :-'],
  ['${ARGS[@]}', 'Escape it, to keep the text'],
  ['${{ github.sha }}', 'Escape it, to keep the text'],
])('Flux cannot parse %s, unless it has no variables', async (text, title) => {
  const files = { 'apps/a.yaml': configMap('settings', { script: `echo ${text}` }) };
  const check = (spec) => checkJson(project({ ...REPOSITORY, ...flux(spec, files) }), ['.']);
  const [finding, ...others] = await check({ interval: '1m', prune: true, postBuild: { substitute: { A: 'a' } } });
  expect(others).toEqual([]);
  expect(finding).toMatchObject({ rule: 'gitops/invalid-variable', file: 'apps/a.yaml', column: 16 });
  expect(finding.fixes[0].title).toBe(title);
  expect(await check({ interval: '1m', prune: true })).toEqual([]);
});
