// What the generated Applications deploy: a chart, an overlay and a directory, which show every setting in their output.
import { toYaml } from '../differential';

export const configMap = (name, metadata = {}) => ({
  apiVersion: 'v1',
  kind: 'ConfigMap',
  metadata: { name, ...metadata },
  data: { name },
});

const lines = (...all) => `${all.join('\n')}\n`;

export const CHART = {
  'Chart.yaml': toYaml({ apiVersion: 'v2', name: 'web', version: '1.2.0' }),
  'values.yaml': toYaml({ replicas: 1, host: 'default', image: { tag: 'v1' }, ports: [{ name: 'a', port: 80 }] }),
  'templates/map.yaml': lines(
    'apiVersion: v1',
    'kind: ConfigMap',
    'metadata:',
    '  name: {{ .Release.Name }}',
    'data:',
    '  namespace: {{ .Release.Namespace | quote }}',
    '  values: {{ toJson .Values | quote }}',
    '  replicas: {{ printf "%T %v" .Values.replicas .Values.replicas | quote }}',
    '  ports: {{ printf "%#v" .Values.ports | quote }}',
    '  isOld: {{ semverCompare "<1.30-0" .Capabilities.KubeVersion.Version | quote }}',
    '  hasMonitors: {{ .Capabilities.APIVersions.Has "monitoring.example/v1" | quote }}',
    '  hasBudgets: {{ .Capabilities.APIVersions.Has "policy/v1/PodDisruptionBudget" | quote }}',
  ),
};

export const DEFINITION = {
  apiVersion: 'apiextensions.k8s.io/v1',
  kind: 'CustomResourceDefinition',
  metadata: { name: 'widgets.shop.example' },
  spec: {
    group: 'shop.example',
    scope: 'Namespaced',
    names: { kind: 'Widget', plural: 'widgets' },
    versions: [{ name: 'v1', served: true, storage: true, schema: { openAPIV3Schema: { type: 'object' } } }],
  },
};

export const DEPLOYMENT = {
  apiVersion: 'apps/v1',
  kind: 'Deployment',
  metadata: { name: 'web' },
  spec: {
    selector: { matchLabels: { app: 'web' } },
    template: {
      metadata: { labels: { app: 'web' } },
      spec: {
        containers: [
          { name: 'web', image: 'web:1' },
          { name: 'proxy', image: 'registry.example:5000/proxy:2' },
        ],
      },
    },
  },
};

export const DIRECTORY = {
  'a.yaml': toYaml(configMap('a')),
  'b.yml': toYaml(configMap('b'), configMap('b2', { namespace: 'other' })),
  'c.json': JSON.stringify(configMap('c')),
  'notes.txt': 'Not a manifest.\n',
  'deep/d.yaml': toYaml(configMap('d')),
  'deep/er/e.yaml': toYaml(configMap('e')),
  '.hidden/f.yaml': toYaml(configMap('f')),
};

export const within = (folder, files) =>
  Object.fromEntries(Object.entries(files).map(([name, text]) => [`${folder}/${name}`, text]));
