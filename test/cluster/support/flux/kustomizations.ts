// Repositories with one Flux Kustomization, `apps`, over every field that changes what it deploys.
import { stringify } from 'yaml';
import { expression, VARIABLES } from './expressions';

export const yaml = (...objects) =>
  objects.map((each) => stringify(each, { version: '1.1', lineWidth: 0, aliasDuplicateObjects: false })).join('---\n');

export const some = ({ chance }, probability, items) => items.filter(() => chance(probability));

export const SOURCE = { kind: 'GitRepository', name: 'flux-system', namespace: 'flux-system' };
export const gitRepository = (spec = {}) => ({
  apiVersion: 'source.toolkit.fluxcd.io/v1',
  kind: 'GitRepository',
  metadata: { name: 'flux-system', namespace: 'flux-system' },
  spec: { interval: '1m', url: 'https://git.example/team/platform.git', ...spec },
});
export const configMap = (name, data, metadata = {}) => ({
  apiVersion: 'v1',
  kind: 'ConfigMap',
  metadata: { name, namespace: 'shop', ...metadata },
  data,
});

const DIGEST = `sha256:${'ab'.repeat(32)}`;
const DISABLED = { 'kustomize.toolkit.fluxcd.io/substitute': 'disabled' };

export function patch({ pick, chance }) {
  const merge = (name, spec) =>
    yaml({ apiVersion: 'apps/v1', kind: 'Deployment', metadata: { name, namespace: 'shop' }, spec });
  const label = yaml([{ op: 'add', path: '/metadata/labels', value: { patched: 'yes' } }]);
  if (chance(0.1))
    return pick([
      { patch: merge('gone', { replicas: 2 }) },
      { patch: yaml([{ op: 'remove', path: '/spec/gone' }]), target: { kind: 'Deployment' } },
      { patch: label },
      { patch: 'a: [', target: { kind: 'Service' } },
    ]);
  return pick([
    { patch: merge('web', { replicas: 3 }) },
    { patch: merge('any', { minReadySeconds: 5 }), target: { group: 'apps', version: 'v1', kind: 'Deployment' } },
    { patch: label, target: pick([{ name: 'w.*' }, { labelSelector: 'tier=front' }, { annotationSelector: 'note' }]) },
    { patch: label, target: pick([{ namespace: 'shop' }, { kind: 'Job' }, { kind: 'CustomResourceDefinition' }]) },
    {
      patch: yaml({ $patch: 'delete', apiVersion: 'v1', kind: 'Service', metadata: { name: 'web' } }),
      target: { kind: 'Service' },
    },
    { patch: merge('web', { template: { metadata: { annotations: { host: 'a-${HOST:=none}' } } } }) },
  ]);
}

export const image = ({ pick, maybe }) => ({
  name: pick(['nginx', 'nginx', 'registry.example/nginx', 'busybox', 'gone']),
  newName: maybe(0.5, 'registry.example/nginx', 'mirror.example/web'),
  newTag: maybe(0.6, '1.28', 'stable'),
  digest: maybe(0.2, DIGEST),
});

export const commonMetadata = ({ maybe }) => ({
  labels: maybe(0.8, { team: 'shop' }, { tier: 'common', 'example.com/on': 'true' }, { owner: 'of-${PORT}' }),
  annotations: maybe(0.6, { note: 'common: yes' }, DISABLED),
});

function objects(random, text) {
  const { maybe } = random;
  const containers = [{ name: 'web', image: 'nginx:1.27', args: [text()], env: [{ name: 'A', value: `x-${text()}` }] }];
  const template = {
    metadata: { labels: { app: 'web' } },
    spec: { initContainers: [{ name: 'a', image: 'busybox' }], containers },
  };
  const exempt = maybe(0.25, { labels: DISABLED }, { annotations: DISABLED });
  return {
    'web.yaml': yaml(
      {
        apiVersion: 'apps/v1',
        kind: 'Deployment',
        metadata: { name: 'web', namespace: 'shop', labels: { tier: 'front' } },
        spec: { replicas: maybe(0.3, '${REPLICAS:=2}'), selector: { matchLabels: { app: 'web' } }, template },
      },
      {
        apiVersion: 'v1',
        kind: 'Service',
        metadata: { name: 'web', namespace: 'shop', annotations: { note: 'own' } },
        spec: { selector: { app: 'web' }, ports: [{ port: 80 }] },
      },
    ),
    'more/settings.yml': yaml(
      configMap(
        'settings',
        { a: text(), script: `set -e\necho ${text()}\n`, [maybe(0.1, text()) ?? 'b']: 'c' },
        exempt,
      ),
    ),
    'role.yaml': yaml({
      apiVersion: 'rbac.authorization.k8s.io/v1',
      kind: 'ClusterRole',
      metadata: { name: maybe(0.2, 'role-${PORT:=1}') ?? 'role' },
    }),
  };
}

export function kustomizationCase(random) {
  const { pick, chance, maybe, times, below } = random;
  const text = () => (chance(0.4) ? expression(random, 0.08) : 'plain');
  const own = objects(random, text);
  const resources = [...Object.keys(own), 'base'];
  own['base/kustomization.yaml'] = yaml({ resources: ['listed.yaml'] });
  own['base/listed.yaml'] = yaml(configMap('listed', { a: 'b' }));
  own['base/unlisted.yaml'] = yaml(configMap('unlisted', { a: 'b' }));
  own['other.json'] = JSON.stringify(configMap('json', { a: 'b' }));
  own['logo.png'] = 'a picture';
  for (const [name, content] of some(random, 0.05, [
    ['values.yaml', 'replicas: 2\n'],
    ['.sops.yaml', 'creation_rules: []\n'],
    ['empty.yaml', '# Nothing yet.\n'],
    ['twin.yaml', own['role.yaml']],
    ['.hidden/a.yaml', yaml(configMap('hidden', { a: 'b' }))],
  ]))
    own[name] = content;
  if (chance(0.6))
    own[pick(['kustomization.yaml', 'kustomization.yaml', 'kustomization.yml', 'Kustomization'])] = yaml({
      resources: chance(0.1) ? undefined : [...resources, ...some(random, 0.2, ['../shared/outer.yaml'])],
      namespace: maybe(0.2, 'own'),
      namePrefix: maybe(0.2, 'own-'),
      commonLabels: maybe(0.2, { team: 'own' }),
      images: maybe(0.4, [image(random)]),
      patches: maybe(0.2, [patch(random)]),
      configMapGenerator: maybe(
        0.2,
        [{ name: 'made', literals: [`a=${text()}`] }],
        [{ name: 'made', files: ['logo.png'] }],
      ),
    });
  const component = (more) => yaml({ apiVersion: 'kustomize.config.k8s.io/v1alpha1', kind: 'Component', ...more });
  const files = {
    ...Object.fromEntries(Object.entries(own).map(([name, content]) => [`apps/${name}`, content])),
    'shared/outer.yaml': yaml(configMap('outer', { a: 'b' })),
    'parts/labels/kustomization.yaml': component({ labels: [{ pairs: { part: 'labels' } }] }),
    'parts/extra/kustomization.yaml': component({ resources: ['extra.yaml'] }),
    'parts/extra/extra.yaml': yaml(configMap('extra', { a: text() })),
  };
  const patterns = () =>
    pick([
      '*.md',
      '*.md',
      'role.yaml',
      'values.yaml',
      'more/',
      'unlisted.yaml',
      '/apps/base/kustomization.yaml',
      '/apps/kustomization.yaml',
      '/*\n!/apps/\n!/parts',
      '/*\n!/apps/more/',
      '*.yaml\n!web.yaml',
      '/apps',
    ]);
  if (chance(0.15)) files['.sourceignore'] = `# Not for Flux.\n${patterns()}\n`;
  if (chance(0.07)) files['apps/.sourceignore'] = `${pick(['role.yaml', '/more', '!role.yaml', '*.png'])}\n`;

  const from = { name: 'variables', namespace: 'flux-system' };
  const variables = (probability) => Object.fromEntries(some(random, probability, Object.entries(VARIABLES)));
  const sources = [
    configMap('first', { ...variables(0.9), ...maybe(0.05, { 'not-a-name': 'a' }) }, { ...from, name: 'first' }),
    configMap('second', { HOST: 'second.example', REPLICAS: '4' }, { ...from, name: 'second' }),
  ];
  const postBuild = {
    substitute: maybe(0.8, VARIABLES, VARIABLES, variables(0.5), { ...VARIABLES, HOST: '"quoted"', PORT: '0x1F' }, {}),
    substituteFrom: maybe(0.4, ['first'], ['first', 'second'], ['second', 'first'])?.map((name) => ({
      kind: 'ConfigMap',
      name,
    })),
  };
  const paths = [
    '../parts/labels',
    '../parts/extra',
    '../parts/labels',
    '../parts/extra',
    '../parts/gone',
    '/parts/extra',
    '../apps/base',
  ];
  const spec = {
    interval: '10m',
    prune: true,
    sourceRef: SOURCE,
    path: chance(0.9)
      ? pick(['./apps', 'apps', './apps/', '/apps'])
      : pick(['./apps/more', './apps/base', './apps/gone', './apps/web.yaml']),
    targetNamespace: maybe(0.3, 'target'),
    namePrefix: maybe(0.2, 'a-'),
    nameSuffix: maybe(0.2, '-z'),
    commonMetadata: maybe(0.3, commonMetadata(random)),
    patches: maybe(
      0.35,
      times(1 + below(2), () => patch(random)),
    ),
    images: maybe(
      0.35,
      times(1 + below(2), () => image(random)),
    ),
    components: maybe(0.3, [...new Set(times(1 + below(2), () => pick(paths)))]),
    ignoreMissingComponents: maybe(0.4, true, true, false),
    postBuild: maybe(0.6, postBuild),
  };
  const source = gitRepository({ ignore: maybe(0.1, patterns()) });
  const declaration = {
    apiVersion: 'kustomize.toolkit.fluxcd.io/v1',
    kind: 'Kustomization',
    metadata: { name: 'apps', namespace: 'flux-system' },
    spec,
  };
  return {
    files: { ...files, 'clusters/prod/apps.yaml': yaml(declaration, source, ...sources) },
    declaration,
    source,
    sources,
  };
}
