// Members, provenance and failures, held against the real kustomize.
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { parseAllDocuments } from 'yaml';
import { identityOf } from '../../server/src/model/identity';
import { fileUri, pathOf } from '../../server/src/model/uris';
import { placeOf } from '../../server/src/provenance/written';
import { claim, object } from '../support/manifests';
import { BASE, docs, lines, named, surveyOverlays, TREES, webPatch } from '../support/overlays';
import { brief, checkJson, project } from '../support/project';

async function render(tree, unsaved = {}) {
  const folder = project(tree);
  const buffers = new Map(Object.entries(unsaved).map(([name, text]) => [fileUri(join(folder, name)), text]));
  const { files, overlay } = surveyOverlays(folder, buffers);
  const rendering = await overlay('prod').render({ files, signal: new AbortController().signal });
  const lineOf = ({ uri, start }) =>
    `${pathOf(uri).slice(folder.length + 1)}:${files.text(uri).slice(0, start).split('\n').length}`;
  return { ...rendering, lineOf, objects: parseAllDocuments(rendering.text ?? '').map((document) => document.toJS()) };
}

const prod = (text, more) => ({ ...BASE, 'prod/kustomization.yaml': `resources: [../base]\n${text}`, ...more });
const operations = (...all) =>
  lines('patches:', '- target: {name: web}', '  patch: |', ...all.map((one) => `    - ${one}`));
const CONTAINERS = '/spec/template/spec/containers';
const OWN = 'prod/kustomization.yaml';

test.each(TREES)('members: %s', async (_title, tree, expected) => {
  const { objects } = await render(tree);
  const names = objects.map((data) => named(identityOf(data)).replace(/-\w{10}$/, ''));
  expect(names.sort()).toEqual(expected.toSorted());
});

describe('a field lands on the line that set it', () => {
  const side = webPatch(
    'web',
    'spec:',
    '  template:',
    '    spec:',
    '      containers:',
    '      - name: side',
    '        image: side:2',
  );
  const patched = prod('patches: [{path: a.yaml}, {path: b.yaml}]', { 'prod/a.yaml': side, 'prod/b.yaml': side });
  const shifted = prod(
    operations(
      `{op: add, path: ${CONTAINERS}/0/args/1, value: same}`,
      `{op: add, path: ${CONTAINERS}/0/args/0, value: same}`,
      `{op: remove, path: ${CONTAINERS}/0/args/1}`,
      `{op: copy, from: ${CONTAINERS}/0/args, path: ${CONTAINERS}/1/args}`,
      `{op: move, from: ${CONTAINERS}/1/image, path: ${CONTAINERS}/1/workingDir}`,
    ),
  );
  const replaced = prod(
    lines(
      'replacements:',
      '- source: {kind: ConfigMap, name: settings, fieldPath: data.policy}',
      '  targets: [{select: {name: web}, fieldPaths: [spec.template.spec.dnsPolicy], options: {create: true}}]',
      '- source: {kind: Deployment, fieldPath: metadata.labels.tier}',
      '  targets: [{select: {name: web}, fieldPaths: ["spec.template.spec.containers.[name=side].image"]}]',
    ),
  );
  const transformed = prod('transformers: [t.yaml]', {
    'prod/t.yaml': lines(
      'apiVersion: builtin',
      'kind: ReplicaCountTransformer',
      'metadata: {name: t}',
      'replica: {name: web, count: 5}',
      'fieldSpecs: [{kind: Deployment, path: spec/replicas}]',
    ),
  });
  const merged = prod(
    'configMapGenerator:\n- name: settings\n  behavior: merge\n  literals: [level=debug]\n  files: [a.conf]',
    {
      'prod/a.conf': 'a',
    },
  );

  test.each(
    [
      [patched, `${CONTAINERS}/0/image`, 'side:2', 'prod/b.yaml:9'],
      [patched, `${CONTAINERS}/1/image`, 'web:1', 'base/web.yaml:12'],
      [shifted, `${CONTAINERS}/0/args/0`, 'same', `${OWN}:6`],
      [shifted, `${CONTAINERS}/0/args/1`, 'same', `${OWN}:5`],
      [shifted, `${CONTAINERS}/1/args/2`, 'second', 'base/web.yaml:15'],
      [shifted, `${CONTAINERS}/1/workingDir`, 'side:1', 'base/web.yaml:17'],
      [shifted, `${CONTAINERS}/1/image`, undefined, `${OWN}:9`],
      [prod('replicas: [{name: web, count: 1}]'), '/spec/replicas', 1, `${OWN}:2`],
      [prod('images: [{name: side, newTag: "3"}]'), `${CONTAINERS}/1/image`, 'side:3', `${OWN}:2`],
      [prod('commonLabels: {app: shop}'), '/spec/selector/matchLabels/app', 'shop', `${OWN}:2`],
      [prod('labels: [{pairs: {app: web}}]'), '/spec/selector/matchLabels/app', 'web', 'base/web.yaml:6'],
      [prod('commonAnnotations: {a: b}'), '/spec/template/metadata/annotations/a', 'b', `${OWN}:2`],
      [prod('namespace: shop'), '/metadata/namespace', 'shop', `${OWN}:2`],
      [replaced, '/spec/template/spec/dnsPolicy', 'Default', 'base/kustomization.yaml:5'],
      [replaced, `${CONTAINERS}/1/image`, 'front', 'base/web.yaml:3'],
      [transformed, '/spec/replicas', 5, 'prod/t.yaml:4'],
      [merged, '/data/policy', 'Default', 'base/kustomization.yaml:5'],
      [merged, '/data/level', 'debug', `${OWN}:5`],
      [merged, '/data/a.conf', 'a', `${OWN}:6`],
    ].map(([tree, ...rest]) => [...rest, tree]),
  )('%s = %s on %s', async (pointer, value, line, tree) => {
    const { objects, provenance, lineOf } = await render(tree);
    const path = pointer
      .split('/')
      .slice(1)
      .map((step) => (/^\d+$/.test(step) ? Number(step) : step));
    const data = objects.find(({ kind }) => kind === (path[0] === 'data' ? 'ConfigMap' : 'Deployment'));
    expect(path.reduce((parent, step) => parent[step], data)).toEqual(value);
    expect(lineOf(placeOf(provenance.land({ data }, path)))).toBe(line);
  });

  const faulty = (name) => claim(name, 'volumeMode: block');
  test.each([
    [
      {
        'kustomization.yaml': 'resources: [shop, blog]',
        'blog/kustomization.yaml': 'resources: [claim.yaml]\nnamespace: blog',
        'blog/claim.yaml': faulty('data'),
        'shop/kustomization.yaml': 'resources: [claim.yaml]\nnamespace: shop',
        'shop/claim.yaml': claim('data'),
      },
      'blog/claim.yaml',
    ],
    [
      {
        'kustomization.yaml': 'resources: [a.yaml, b.yaml]\nnameSuffix: "-2024"',
        'a.yaml': faulty('data'),
        'b.yaml': claim('data-2'),
      },
      'a.yaml',
    ],
  ])('and not on a twin %#', async (tree, file) => {
    expect(await checkJson(project(tree))).toMatchObject([{ file, rule: 'storage/invalid' }]);
  });
});

describe('a failed build', () => {
  const resource = (text) => ({ ...BASE, [OWN]: 'resources:\n- ../base\n- a.yaml', 'prod/a.yaml': text });
  const map = object('v1', 'ConfigMap', 'a').trim();
  test.each([
    ['no matches for Id', 'prod/a.yaml:3', prod('patches: [{path: a.yaml}]', { 'prod/a.yaml': webPatch('wbe') })],
    [
      '/spec/nope',
      `${OWN}:6`,
      prod(operations('{op: remove, path: /spec/replicas}', '{op: add, path: /spec/nope/a, value: 1}')),
    ],
    [
      'nonexistent key',
      `${OWN}:6`,
      prod(operations('{op: remove, path: /spec/replicas}', '{op: remove, path: /spec/replicas}')),
    ],
    ['/spec/nope', `${OWN}:5`, prod(operations('{op: replace, path: /spec/nope/a, value: 1}'))],
    ['test', `${OWN}:5`, prod(operations('{op: test, path: /spec/replicas, value: 2}'))],
    ['already registered', `${OWN}:3`, resource(webPatch('web'))],
    ['already registered', 'prod/a.yaml:7', resource(`${webPatch('a')}\n---\n${webPatch('a')}`)],
    ['MalformedYAMLError', 'prod/a.yaml:8', resource(`${webPatch('a')}\n---\n${webPatch('b')}\nspec: a: b`)],
    ['missing metadata.name', 'prod/a.yaml:2', resource('apiVersion: v1\nkind: Pod\nmetadata: {labels: {}}')],
    ['unknown field "namespace"', `${OWN}:5`, prod('namespace: a\nimages:\n- name: a\n  namespace: b')],
    ['cannot unmarshal number', `${OWN}:4`, prod('images:\n- {name: a, newTag: a}\n- {name: b, newTag: 1.2}')],
    ['cannot unmarshal number', `${OWN}:4`, prod('commonAnnotations:\n  a: b\n  port: 8080')],
    ['expected kind', `${OWN}:3`, prod('components:\n- ../plain', { 'plain/kustomization.yaml': 'namePrefix: x-' })],
    ['unable to parse', `${OWN}:6`, prod(operations('op: replace\n     path: /spec/replicas\n      value: 3'))],
    ['yaml: ', `${OWN}:3`, prod('namespace: a\nnamePrefix: a: b')],
    ['does not match', `${OWN}:2`, prod('replicas: [{name: wbe, count: 1}]')],
    ['cannot merge', `${OWN}:2`, prod('configMapGenerator: [{name: setings, behavior: merge}]')],
    ['cycle detected', 'base/kustomization.yaml:2', prod('', { 'base/kustomization.yaml': 'resources:\n- ../prod' })],
    ['unable to find one of', `${OWN}:2`, prod('components: [../plain]', { 'plain/a.yaml': map })],
  ])('says %s on %s', async (words, line, tree) => {
    const { failure, place, lineOf } = await render(tree);
    expect(failure).toMatch(/^kustomize says: /);
    expect(failure).toContain(words);
    expect(lineOf(place)).toBe(line);
  });

  test('is one error for all the overlays that share the fault', async () => {
    const tree = prod('', {
      'base/web.yaml': docs(webPatch('a'), webPatch('a')),
      'dev/kustomization.yaml': 'resources: [../base]',
    });
    const findings = (await checkJson(project(tree))).filter(({ rule }) => rule === 'manifest/build');
    expect(brief(findings)).toEqual([expect.stringContaining('base/web.yaml')]);
  });

  test.each([
    ['is not in or below', { ...BASE, [OWN]: 'resources: [../base/web.yaml]' }],
    ['external plugin', prod('generators: [g.yaml]', { 'prod/g.yaml': object('example.com/v1', 'Secrets', 'a') })],
  ])('is only a skip if kustomize says %s', async (words, tree) => {
    expect((await render(tree)).skipped).toContain(words);
  });
});

test('unsaved text is rendered with every file that a transformer names', async () => {
  const tree = prod('transformers: [../shared]', {
    'shared/kustomization.yaml': 'resources: [t.yaml]',
    'shared/t.yaml': object('builtin', 'PatchTransformer', 't', 'path: more.yaml'),
    'prod/more.yaml': webPatch('web', 'spec: {replicas: 7}'),
  });
  const { text } = await render(tree, { [OWN]: `${tree[OWN]}\nnamespace: typed` });
  expect(text).toMatch(/namespace: typed[^]*replicas: 7/);
});

test('what kustomize passes over is reported on the kustomization', async () => {
  const patch = `patches: [{target: {name: webb}, patch: '[{"op": "add", "path": "/spec/paused", "value": true}]'}]`;
  const findings = await checkJson(project(prod(`images: [{name: team/web, newTag: v2}]\n${patch}`)));
  expect(findings.filter(({ rule }) => rule === 'kustomize/no-match').map(({ line }) => line)).toEqual([2, 3]);
});
