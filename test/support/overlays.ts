// Overlays that use each way in which kustomize names and changes objects.
import { readdirSync, existsSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { gitOn } from '../../server/src/files/git';
import { LOCAL_DISK } from '../../server/src/files/local-disk';
import { fileUri, pathOf } from '../../server/src/model/uris';
import kustomize from '../../server/src/render/renderers/kustomize';

export function surveyOverlays(folder, unsaved = new Map()) {
  const files = {
    unsaved,
    disk: LOCAL_DISK,
    git: gitOn(LOCAL_DISK),
    isOutside: (uri) => !pathOf(uri).startsWith(folder),
    exists: (uri) => existsSync(pathOf(uri)),
    text: (uri) =>
      unsaved.get(uri) ??
      (statSync(pathOf(uri), { throwIfNoEntry: false })?.isFile() ? readFileSync(pathOf(uri), 'utf8') : undefined),
  };
  const entries = readdirSync(folder, { recursive: true })
    .filter((name) => name.endsWith('kustomization.yaml'))
    .map((name) => fileUri(join(folder, name)));
  const { builds } = kustomize.survey({ files, entries, labelOf: (path) => path.slice(folder.length + 1) });
  return { files, overlay: (name) => builds.find(({ label }) => label === name) };
}

export const lines = (...all) => all.join('\n');
export const docs = (...all) => all.join('\n---\n');
export const named = ({ kind, namespace, name }) => `${kind} ${namespace ?? '-'}/${name}`;
const head = (apiVersion, kind, name) =>
  lines(`apiVersion: ${apiVersion}`, `kind: ${kind}`, `metadata: {name: ${name}}`);
export const webPatch = (name, ...spec) => lines(head('apps/v1', 'Deployment', name), ...spec);

export const BASE = {
  'base/kustomization.yaml': lines(
    'resources: [web.yaml]',
    'configMapGenerator:',
    '- name: settings',
    '  literals:',
    '  - policy=Default',
    '  - level=info',
  ),
  'base/web.yaml': lines(
    'apiVersion: apps/v1',
    'kind: Deployment',
    'metadata: {name: web, labels: {tier: front}, annotations: {team: red}}',
    'spec:',
    '  replicas: 1',
    '  selector: {matchLabels: {app: web}}',
    '  template:',
    '    metadata: {labels: {app: web}}',
    '    spec:',
    '      containers:',
    '      - name: main',
    '        image: web:1',
    '        args:',
    '        - first',
    '        - second',
    '      - name: side',
    '        image: side:1',
  ),
};

const prod = (...more) => ({ ...BASE, 'prod/kustomization.yaml': lines('resources: [../base]', ...more) });
const renaming = (target) =>
  `patches: [{target: ${target}, patch: '[{"op": "replace", "path": "/metadata/name", "value": "new"}]'}]`;
const SETTINGS = 'ConfigMap -/settings';

/** A title, files with an overlay in `prod`, and what it deploys. */
export const TREES = [
  [
    'a base included twice',
    {
      ...BASE,
      'red/kustomization.yaml': 'resources: [../base]\nnamespace: red',
      'blue/kustomization.yaml': 'resources: [../base]\nnamespace: blue\nnameSuffix: "-2"',
      'prod/kustomization.yaml': 'resources: [../red, ../blue]\nnamePrefix: p-',
    },
    ['Deployment red/p-web', 'ConfigMap red/p-settings', 'Deployment blue/p-web-2', 'ConfigMap blue/p-settings-2'],
  ],
  [
    'generators in a Component',
    {
      ...prod('components: [../extra]'),
      'extra/kustomization.yaml': lines(
        'kind: Component',
        'configMapGenerator: [{name: settings, behavior: merge, literals: [a=b]}, {name: settings, namespace: blue}]',
        'secretGenerator: [{name: key, literals: [a=b]}]',
      ),
    },
    ['Deployment -/web', SETTINGS, 'ConfigMap blue/settings', 'Secret -/key'],
  ],
  [
    'kinds that keep their name or have no namespace, and local configuration',
    {
      'prod/kustomization.yaml': 'Resources: [all.yaml]\nnamespace: shop\nnamePrefix: p-',
      'prod/all.yaml': docs(
        head('v1', 'Namespace', 'old'),
        head('v1', 'PersistentVolume', 'disk'),
        `${head('apiextensions.k8s.io/v1', 'CustomResourceDefinition', 'a.b.example')}\nspec: {}`,
        head('b.example/v1', 'A', 'custom'),
        head('v1', 'ConfigMap', 'local, annotations: {config.kubernetes.io/local-config: "true"}'),
        'apiVersion: v1\nkind: List\nitems: [{apiVersion: v1, kind: Service, metadata: {name: listed}}]',
      ),
    },
    [
      'Namespace -/shop',
      'PersistentVolume -/p-disk',
      'CustomResourceDefinition -/a.b.example',
      'A shop/p-custom',
      'Service shop/p-listed',
    ],
  ],
  ...[
    '{name: "w.*"}',
    '{labelSelector: "tier in (front, back),!other"}',
    '{annotationSelector: team=red}',
    '{group: apps, namespace: default}',
  ].map((target) => [`a target ${target}`, prod(renaming(target)), ['Deployment -/new', SETTINGS]]),
  ...['{name: we}', '{kind: Deployment, labelSelector: tier!=front}', '{name: web, namespace: shop}'].map((target) => [
    `a target ${target}, which misses`,
    prod(renaming(target)),
    ['Deployment -/web', SETTINGS],
  ]),
  [
    'a patch that deletes by an earlier name',
    {
      ...BASE,
      'a/kustomization.yaml': 'resources: [../base]\nnamePrefix: a-',
      'b/kustomization.yaml': 'resources: [../a]\nnamePrefix: b-',
      'prod/kustomization.yaml': 'resources: [../b]\npatches: [{path: delete.yaml}]',
      'prod/delete.yaml': webPatch('a-web', '$patch: delete'),
    },
    ['ConfigMap -/b-a-settings'],
  ],
  [
    'a merge patch that may rename',
    {
      ...prod('patches: [{path: p.yaml, target: {name: web}, options: {allowNameChange: true}}]'),
      'prod/p.yaml': webPatch('new'),
    },
    ['Deployment -/new', SETTINGS],
  ],
  [
    'built-in transformers',
    {
      ...prod('transformers: [t.yaml]'),
      'prod/t.yaml': docs(
        lines(
          head('builtin', 'PrefixSuffixTransformer', 'a'),
          'prefix: t-',
          'fieldSpecs: [{kind: Deployment, path: metadata/name}]',
        ),
        lines(
          head('builtin', 'NamespaceTransformer', 'b, namespace: shop'),
          'fieldSpecs: [{path: metadata/namespace, create: true}]',
        ),
      ),
    },
    ['Deployment shop/t-web', 'ConfigMap shop/settings'],
  ],
];
