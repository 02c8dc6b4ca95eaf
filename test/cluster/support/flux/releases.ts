// Repositories with one HelmRelease, over every field that changes what it installs.
import { commonMetadata, configMap, gitRepository, image, patch, some, SOURCE, yaml } from './kustomizations';

const hook = (name, when) => yaml(configMap(name, { a: 'b' }, { annotations: { 'helm.sh/hook': when, note: 'hook' } }));

const CHART = {
  'chart/Chart.yaml': 'apiVersion: v2\nname: web\nversion: 1.0.0\n',
  'chart/values.yaml': yaml({
    host: 'default.example',
    count: 1,
    image: { tag: '1.27', pull: 'Never' },
    hosts: ['a', 'b'],
    own: 'default',
  }),
  'chart/values.schema.json': JSON.stringify({ properties: { count: { type: 'integer' } } }),
  'chart/crds/thing.yaml': yaml({
    apiVersion: 'apiextensions.k8s.io/v1',
    kind: 'CustomResourceDefinition',
    metadata: { name: 'things.example.com' },
    spec: { group: 'example.com', scope: 'Namespaced', names: { kind: 'Thing', plural: 'things' }, versions: [] },
  }),
  'chart/templates/hook.yaml': hook('migrate', 'pre-install'),
  'chart/templates/tests/test.yaml': hook('test', 'test'),
  'chart/templates/web.yaml': `apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
  namespace: shop
  labels: {tier: front}
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata:
      labels: {app: web}
    spec:
      containers:
        - name: web
          image: "nginx:{{ (.Values.image).tag }}"
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ .Release.Name }}
data:
  namespace: {{ .Release.Namespace }}
  host: {{ required "a host is needed" .Values.host | quote }}
  count: "{{ .Values.count }} is a {{ kindOf .Values.count }}"
  all: {{ toJson .Values | quote }}
`,
};

function layer({ maybe }, name) {
  return {
    host: maybe(0.6, `${name}.example`),
    count: maybe(0.4, 2, 3, 1234567, 5, 6, 'many'),
    image: maybe(0.5, { tag: name }, { pull: name }, { pull: null }),
    hosts: maybe(0.3, [name], []),
    own: maybe(0.2, null, { from: name }),
  };
}

export function releaseCase(random) {
  const { pick, chance, maybe, times, below } = random;
  const files = {
    ...CHART,
    'values/one.yaml': yaml(layer(random, 'one')),
    'values/two.yaml': yaml(layer(random, 'two')),
  };
  const texts = {
    number: '1234567',
    word: 'word',
    flag: 'true',
    quoted: '"12"',
    single: "'a'",
    list: '{a,2}',
    comma: 'a,b',
    escaped: 'a\\,b',
    more: 'a,own=b',
    blank: '',
    nothing: 'null',
  };
  const sources = [
    configMap('values', {
      'values.yaml': yaml(layer(random, 'first')),
      other: yaml(layer(random, 'second')),
      ...texts,
    }),
  ];
  const reference = () => ({
    kind: 'ConfigMap',
    name: 'values',
    ...(chance(0.5)
      ? pick([
          {},
          {},
          { valuesKey: 'other' },
          { valuesKey: 'other' },
          { valuesKey: 'gone', optional: true },
          { valuesKey: 'gone' },
        ])
      : {
          valuesKey: pick(Object.keys(texts)),
          targetPath: pick(['host', 'count', 'image.tag', 'hosts[0]', 'new.key', 'a\\.b']),
        }),
  });
  const template = {
    chart: './chart',
    sourceRef: SOURCE,
    valuesFiles: maybe(
      0.4,
      some(
        random,
        0.6,
        pick([
          ['chart/values.yaml', './values/one.yaml', 'values/two.yaml'],
          ['values/two.yaml', 'chart/values.yaml'],
          ['values/one.yaml', 'values/gone.yaml'],
        ]),
      ),
    ),
    ignoreMissingValuesFiles: maybe(0.4, true),
  };
  const isReferenced = chance(0.15);
  const chart = {
    apiVersion: 'source.toolkit.fluxcd.io/v1',
    kind: 'HelmChart',
    metadata: { name: 'web', namespace: 'shop' },
    spec: template,
  };
  const disableHooks = maybe(0.25, true);
  const step = () => ({ kustomize: { patches: maybe(0.7, [patch(random)]), images: maybe(0.5, [image(random)]) } });
  const spec = {
    interval: '10m',
    ...(isReferenced ? { chartRef: { kind: 'HelmChart', name: 'web' } } : { chart: { spec: template } }),
    releaseName: maybe(0.2, 'named'),
    targetNamespace: maybe(0.3, 'target', 'a-namespace-whose-name-makes-that-of-the-release-too-long'),
    values: maybe(0.7, layer(random, 'inline')),
    valuesFrom: maybe(0.6, times(1 + below(3), reference)),
    postRenderers: maybe(0.3, times(1 + below(2), step)),
    postRenderStrategy: maybe(0.2, 'nohooks', 'combined'),
    commonMetadata: maybe(0.3, commonMetadata(random)),
    install: { crds: maybe(0.3, 'Skip', 'CreateReplace'), disableHooks, disableSchemaValidation: maybe(0.3, true) },
    upgrade: { crds: maybe(0.15, 'Skip', 'Create'), disableHooks: maybe(0.7, disableHooks) },
    test: maybe(0.2, { enable: true }),
  };
  const declaration = {
    apiVersion: 'helm.toolkit.fluxcd.io/v2',
    kind: 'HelmRelease',
    metadata: { name: 'web', namespace: 'shop' },
    spec,
  };
  const source = gitRepository();
  files['clusters/prod/apps.yaml'] = yaml(declaration, source, ...sources, ...(isReferenced ? [chart] : []));
  return { files, declaration, template, sources };
}
