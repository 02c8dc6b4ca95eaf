import { expect, test } from 'vitest';
import { definitionsAt, referencesAt } from '../../server/src/ide/navigation/navigate';
import { rename } from '../../server/src/ide/navigation/rename';
import { findSymbols } from '../../server/src/ide/navigation/symbols';
import { fileUri } from '../../server/src/model/uris';
import { applyEdits } from '../../server/src/syntax/text';
import { atCursor, createWorkspace, ROOT, uriOf } from '../support/fixture';
import { configMap, deployment, object, pod, service } from '../support/manifests';
import { project } from '../support/project';

const reading = (name) => pod(`volumes: [{name: a, configMap: {name: ${name}}}]`);
const mapValues = (files, change) =>
  Object.fromEntries(Object.entries(files).map(([name, text]) => [name, change(text, name)]));
const withName = (files, name) => mapValues(files, (text) => text.replaceAll('NAME', name));
const filesOf = (places) => places.map(({ uri }) => uri.slice(ROOT.length + 1)).sort();
const app = (folder, name, more = '') => ({
  [`${folder}/kustomization.yaml`]: `resources: [map.yaml, pod.yaml]\n${more}`,
  [`${folder}/map.yaml`]: configMap(name),
  [`${folder}/pod.yaml`]: reading(name.replace('‸', '')),
});
const overlay = (more) => ({ 'prod/kustomization.yaml': `resources: [../base]\n${more}` });
const generating = (folder, name) => ({
  [`${folder}/kustomization.yaml`]: `resources: [../base]\nconfigMapGenerator: [{name: ${name}}]`,
});
const baseReading = (name) => ({ 'base/kustomization.yaml': 'resources: [pod.yaml]', 'base/pod.yaml': reading(name) });
const chart = (values, name) => ({
  'chart/Chart.yaml': 'apiVersion: v2\nname: chart\nversion: 1.0.0',
  'chart/values.yaml': values,
  'chart/templates/pod.yaml': reading(name).replace('main}', '"{{ .Release.Name }}"}'),
});

// NAME marks all that must be renamed, from whichever of them the rename starts.
test.each(
  Object.entries({
    'twins in two namespaces': {
      'kustomization.yaml': 'resources: [red, blue]',
      ...app('red', 'NAME', 'namespace: red'),
      ...app('blue', 'settings', 'namespace: blue'),
    },
    'twins with two prefixes': {
      'kustomization.yaml': 'resources: [red, blue]',
      ...app('red', 'NAME', 'namePrefix: red-'),
      ...app('blue', 'settings', 'namePrefix: blue-'),
    },
    'unrelated twins': { ...app('red', 'NAME'), ...app('blue', 'settings') },
    'a twin with a use that is hard to read': {
      ...app('red', 'NAME'),
      ...app('blue', 'settings'),
      'blue/pod.yaml': pod('containers: [{args: [--configmap=settings]}]'),
    },
    "a generator's namespace": {
      'kustomization.yaml':
        'resources: [pod.yaml]\nconfigMapGenerator: [{name: NAME, namespace: red}, {name: settings, namespace: blue}]',
      'pod.yaml': reading('NAME').replace('main}', 'main, namespace: red}'),
    },
    'a generator in a Component': {
      ...baseReading('NAME'),
      ...overlay('components: [../extra]'),
      'extra/kustomization.yaml': 'kind: Component\nconfigMapGenerator: [{name: NAME}]',
    },
    'a merged generator': {
      ...baseReading('NAME'),
      'base/kustomization.yaml': 'resources: [pod.yaml]\nconfigMapGenerator: [{name: NAME, envs: [settings.env]}]',
      ...overlay('configMapGenerator: [{name: NAME, behavior: merge}]'),
    },
    'a shared file with an object in each overlay': {
      ...baseReading('NAME'),
      ...generating('red', 'NAME'),
      ...generating('blue', 'NAME'),
    },
    'an inner prefix': {
      ...app('base', 'NAME', 'namePrefix: in-'),
      'prod/kustomization.yaml': 'resources: [../base, pod.yaml]\nnamePrefix: out-',
      'prod/pod.yaml': reading('in-NAME'),
    },
    'a JSON patch file': {
      ...app('base', 'NAME'),
      ...overlay('patches: [{path: ops.yaml, target: {kind: Pod}}]'),
      'prod/ops.yaml':
        '- {op: add, path: /spec/volumes/-, value: {name: b, configMap: {name: NAME}}}\n- {op: replace, path: /spec/volumes/0/configMap/name, value: NAME}',
    },
    'patches and their targets': {
      ...app('base', 'NAME'),
      ...overlay(`patches:
- path: map.yaml
- target: {kind: ConfigMap, name: NAME}
  patch: '[{op: add, path: /data, value: {}}]'
- target: {name: .*}
  patch: '[{op: add, path: /metadata/labels, value: {}}]'
- patch: |
    apiVersion: v1
    kind: Pod
    metadata: {name: main}
    spec: {volumes: [{name: b, configMap: {name: NAME}}]}
`),
      'prod/map.yaml': configMap('NAME'),
    },
    replacements: {
      ...app('base', 'NAME'),
      ...overlay(`replacements:
- source: {kind: ConfigMap, name: NAME, fieldPath: kind}
  targets: [{select: {kind: ConfigMap, name: NAME}, fieldPaths: [data.a], options: {create: true}}]
`),
    },
    'a use in another overlay': {
      ...app('infra', 'NAME', 'namespace: shop'),
      'web/kustomization.yaml': 'namespace: shop\nresources: [pod.yaml]',
      'web/pod.yaml': reading('NAME'),
      'blog/kustomization.yaml': 'namespace: blog\nresources: [pod.yaml]',
      'blog/pod.yaml': reading('settings'),
    },
    'a literal name in a chart': { ...chart('a: b', 'NAME'), 'chart/templates/map.yaml': configMap('NAME') },
    'an ignored twin': { ...app('red', 'NAME'), ...app('old', 'settings'), '.leadline.yaml': 'ignore: [old]' },
  }),
)('a rename is complete with %s', (_title, files) => {
  const before = withName(files, 'settings');
  const workspace = createWorkspace(before);
  for (const [start, text] of Object.entries(files).filter(([, text]) => text.includes('NAME'))) {
    const edits = rename(workspace, uriOf(start), text.indexOf('NAME') + 1, 'options');
    const after = mapValues(before, (text, name) =>
      applyEdits(
        text,
        edits.filter(({ uri }) => uri === uriOf(name)),
      ),
    );
    expect(after, `from ${start}`).toEqual(withName(files, 'options'));
  }
});

const targeting = (target) => ({
  ...app('base', 'se‸ttings'),
  ...overlay(`patches:\n- target: ${target}\n  patch: '[{op: add, path: /metadata/labels, value: {}}]'`),
});

test.each([
  ['prod/kustomization.yaml:3 would no longer match', targeting('{name: sett.*}')],
  ['prod/kustomization.yaml:3 would match the new name', targeting('{name: opt.*}')],
  [
    'prod/kustomization.yaml:3, which also names Service',
    { ...targeting('{name: settings}'), 'base/pod.yaml': service('settings') },
  ],
  [
    'base/pod.yaml:5, which blue uses without defining it',
    {
      ...baseReading('settings'),
      ...generating('red', 'se‸ttings'),
      'blue/kustomization.yaml': 'resources: [../base]',
    },
  ],
  [
    'base/pod.yaml:5, which prod uses without defining it',
    {
      ...baseReading('settings'),
      ...overlay(''),
      'red/kustomization.yaml': 'resources: [../base, map.yaml]',
      'red/map.yaml': configMap('se‸ttings'),
    },
  ],
  [
    'prod/gone.yaml:3',
    {
      ...app('base', 'se‸ttings'),
      'base/pod.yaml': reading('other'),
      ...overlay('patches: [{path: gone.yaml}]'),
      'prod/gone.yaml': `${configMap('settings')}\n$patch: delete`,
    },
  ],
  ['chart/values.yaml:2', { ...app('red', 'se‸ttings'), ...chart('a: b\nfrom: settings', '"{{ .Values.from }}"') }],
  [
    'old/pod.yaml:5',
    { ...app('red', 'se‸ttings'), 'old/pod.yaml': reading('settings'), '.leadline.yaml': 'ignore: [old]' },
  ],
  [
    'base/map.yaml:3',
    {
      ...app('base', 'settings'),
      ...overlay('patches: [{path: map.yaml}]'),
      'prod/map.yaml': configMap('se‸ttings'),
      '.leadline.yaml': 'ignore: [base]',
    },
  ],
  ['already exists', { ...app('red', 'se‸ttings'), 'red/pod.yaml': configMap('options') }],
  ['already means something else', { ...baseReading('options'), ...generating('red', 'se‸ttings') }],
])('a rename is refused: %s', (reason, files) => {
  expect(() => rename(...atCursor(files), 'options')).toThrow(reason);
});

test('a use in another workspace folder, or in an ignored folder that was never loaded, stops a rename', () => {
  const root = fileUri(project({ 'old/pod.yaml': reading('settings') }));
  const [workspace, ...cursor] = atCursor(app('red', 'se‸ttings'));
  workspace.setRoots([ROOT, root]);
  workspace.view.setDisk(`${root}/.leadline.yaml`, { text: 'ignore: [old]' });
  workspace.survey();
  expect(() => rename(workspace, ...cursor, 'options')).toThrow(/leadline-\w+\/old\/pod.yaml:5/);
  workspace.view.setDisk(`${root}/web/pod.yaml`, { text: reading('settings') });
  expect(() => rename(workspace, ...cursor, 'options')).toThrow(/leadline-\w+\/web\/pod.yaml:5/);
});

test('definition from an overlay goes to the base, and references reach the patches', () => {
  const files = {
    ...app('base', 'settings'),
    ...app('other', 'settings'),
    ...overlay('patches: [{path: map.yaml}, {path: pod.yaml}]'),
    'prod/map.yaml': configMap('settings'),
    'prod/pod.yaml': reading('se‸ttings'),
  };
  expect(filesOf(definitionsAt(...atCursor(files)))).toEqual(['base/map.yaml']);
  expect(filesOf(referencesAt(...atCursor(files), false))).toEqual(['base/pod.yaml', 'prod/map.yaml', 'prod/pod.yaml']);
});

test("a selector finds its own build's workload", () => {
  const files = {
    ...app('red', 'a'),
    ...app('blue', 'a'),
    'red/map.yaml': service('a', 'selector: {app: w‸eb}'),
    'red/pod.yaml': deployment('web'),
    'blue/pod.yaml': deployment('web'),
  };
  expect(filesOf(definitionsAt(...atCursor(files)))).toEqual(['red/pod.yaml']);
});

test('an unsaved edit counts at once', () => {
  const [workspace, ...cursor] = atCursor(app('red', 'se‸ttings'));
  expect(referencesAt(workspace, ...cursor, false)).toHaveLength(1);
  workspace.view.setBuffer(uriOf('red/pod.yaml'), { text: reading('other') });
  expect(referencesAt(workspace, ...cursor, false)).toEqual([]);
});

test.each([
  ['configmap', ['ConfigMap shop/web']],
  ['shop', ['ConfigMap shop/web', 'Pod shop/main']],
  ['shop/web', ['ConfigMap shop/web']],
  ['web', ['web']],
])('the symbols for %s have it in their titles', (query, titles) => {
  const workspace = createWorkspace({ ...app('base', 'web'), ...overlay('namespace: shop') });
  expect(findSymbols(workspace, query).map(({ title }) => title)).toEqual(titles);
});

test('a Secret is not a ConfigMap of the same name', () => {
  const files = { ...app('red', 'se‸ttings'), 'red/pod.yaml': object('v1', 'Secret', 'settings') };
  expect(filesOf(rename(...atCursor(files), 'options'))).toEqual(['red/map.yaml']);
});
