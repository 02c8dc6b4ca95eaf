// Values that reach a Secret through helm, kustomize, Flux or Argo CD. No key here has a name that gives it away.
import { expect, test } from 'vitest';
import { dedent } from '../support/fixture';
import { leadline, project } from '../support/project';
import { expectNoLeak, withSlips } from '../support/secrets';

const CHART = {
  'Chart.yaml': 'apiVersion: v2\nname: shop\nversion: 1.0.0\n',
  'templates/_helpers.tpl': '{{- define "shop.pin" -}}{{ .Values.auth.pin }}{{- end }}\n',
  'templates/all.yaml': `
    apiVersion: v1
    kind: Secret
    metadata:
      name: {{ .Values.name }}
    stringData:
      pin: {{ include "shop.pin" . }}
      pem: {{ .Values.auth.pem | quote }}
    ---
    apiVersion: v1
    kind: Service
    metadata:
      name: {{ .Values.name }}
    spec:
      type: {{ .Values.type }}
      ports: [{ port: 80 }]`,
  'values.yaml': `
    name: shop
    type: ClusterIP
    auth:
      pin: Zq7a
      pem: |
        Zq7bMIIEvQ
        Zq7cAQAB`,
};
const PATTERN = JSON.stringify({ properties: { auth: { properties: { pin: { pattern: '^[0-9]{12}$' } } } } });
const under = (folder, files) =>
  Object.fromEntries(Object.entries(files).map(([name, text]) => [`${folder}/${name}`, text]));
const withValues = (from, to) => ({ ...CHART, 'values.yaml': CHART['values.yaml'].replace(from, to) });
const generating = (entry) => `secretGenerator:\n  - name: db\n    ${entry}\n`;
const flux = (spec) => `
  apiVersion: kustomize.toolkit.fluxcd.io/v1
  kind: Kustomization
  metadata: { name: apps, namespace: flux-system }
  spec:
    interval: 1m
    prune: true
    path: ./apps
    sourceRef: { kind: GitRepository, name: flux-system }
    ${spec}`;
const argo = (helm) => `
  apiVersion: argoproj.io/v1alpha1
  kind: Application
  metadata: { name: shop, namespace: argocd }
  spec:
    project: default
    destination: { server: https://kubernetes.default.svc, namespace: shop }
    source:
      repoURL: https://example.com/shop.git
      path: chart
      helm:
        ${helm}`;
const STRICT_CHART = under('chart', { ...withValues('Zq7a', '"123456789012"'), 'values.schema.json': PATTERN });

const FAULTS = {
  'a value that fails its pattern': { ...CHART, 'values.schema.json': PATTERN },
  'a value of the wrong type': withValues('Zq7a', '"[Zq7a, Zq7d]"'),
  'a value that breaks the output': withValues('Zq7a', '"*Zq7a: Zq7d"'),
  'a template that repeats a value as it fails': {
    ...withValues('Zq7a', 'zqmark'),
    'templates/check.yaml': '{{ fail (printf "%s is too short" .Values.auth.pin) }}\n',
  },
  'a literal with no key': { 'kustomization.yaml': generating('literals: [Zq7a]') },
  'a repeated literal': { 'kustomization.yaml': generating('literals:\n      - pin=Zq7a\n      - pin=Zq7b') },
  'a literal with a bad key': { 'kustomization.yaml': generating('literals:\n      - my pin=Zq7a') },
  'a literal written as a map': { 'kustomization.yaml': generating('literals:\n      - pin: Zq7a') },
  'a literal under files': { 'kustomization.yaml': generating('files: [pin=Zq7a]') },
  'a literal under envs': { 'kustomization.yaml': generating('envs:\n      - pin=Zq7a') },
  'a literal under a misspelt key': { 'kustomization.yaml': generating('literal: pin=Zq7a') },
  'literals too far left': { 'kustomization.yaml': `${generating('type: Opaque')}literals: [pin=Zq7a]\n` },
  'text where a Secret ranges over a map': {
    ...withValues('type:', 'more: Zq7d\n    type:'),
    'templates/more.yaml':
      'apiVersion: v1\nkind: Secret\nmetadata: {name: b}\nstringData:\n{{- range $k, $v := .Values.more }}\n  {{ $k }}: {{ $v }}\n{{- end }}\n',
  },
  'a literal as a key of its generator': { 'kustomization.yaml': generating('pin: Zq7a') },
  'a value in double braces': withValues('Zq7a', '{{Zq7aMARK}}'),
  'a value that is decoded on its way': {
    ...withValues('Zq7a', btoa('*Zq7a')),
    'templates/_helpers.tpl': '{{- define "shop.pin" -}}{{ .Values.auth.pin | b64dec }}{{- end }}\n',
  },
  'a value that a helper writes': {
    ...CHART,
    'templates/_more.tpl': '{{- define "more" -}}\npin: Zq7d!\n{{- end }}\n',
    'templates/more.yaml':
      'apiVersion: v1\nkind: Secret\nmetadata: {name: b}\ndata:{{ include "more" . | nindent 2 }}\n',
  },
  'a literal in a template that does not parse': {
    ...CHART,
    'templates/more.yaml':
      '{{- $p := "Zq7d" | b64encode }}\napiVersion: v1\nkind: Secret\nmetadata: {name: b}\ndata:\n  a: {{ $p }}\n',
  },
  'a value of a Secret whose kind is a value too': {
    ...withValues('Zq7a', 'Zq7a: a'),
    'templates/all.yaml': CHART['templates/all.yaml'].replace('kind: Secret', 'kind: {{ .Values.kind }}'),
  },
  'a file that a Secret includes': {
    'Chart.yaml': CHART['Chart.yaml'],
    'pin.txt': '*Zq7a',
    'templates/all.yaml':
      'apiVersion: v1\nkind: Secret\nmetadata: {name: b}\nstringData:\n  a: {{ .Files.Get "pin.txt" }}\n',
  },
  'a stray env line': { 'kustomization.yaml': generating('envs: [db.env]'), 'db.env': 'pin=Zq7a\nZq7b zqmark!\n' },
  'an env line with a colon': { 'kustomization.yaml': generating('envs: [db.env]'), 'db.env': 'pin: Zq7a==\n' },
  'a file that goes into a Secret': {
    'kustomization.yaml': generating('files: [pod.yaml]'),
    'pod.yaml': 'apiVersion: v1\nkind: Service\nmetadata: { name: a }\nspec: { type: Zq7a, ports: [{ port: 80 }] }\n',
  },
  'a value that a replacement copies out': {
    'kustomization.yaml': `
      resources: [all.yaml]
      replacements:
        - source: { kind: Secret, fieldPath: stringData.pin }
          targets: [{ select: { kind: Service }, fieldPaths: [spec.type] }]`,
    'all.yaml': `
      apiVersion: v1
      kind: Secret
      metadata: { name: db }
      stringData: { pin: zqmark }
      ---
      apiVersion: v1
      kind: Service
      metadata: { name: db }
      spec: { type: ClusterIP, ports: [{ port: 80 }] }`,
  },
  'a JSON patch': {
    'kustomization.yaml': 'resources: [db.yaml]\npatches:\n  - path: patch.yaml\n    target: { kind: Secret }\n',
    'patch.yaml': '- op: add\n  path: /data/pin\n  value: Zq7a!\n',
    'db.yaml': 'apiVersion: v1\nkind: Secret\nmetadata: { name: db }\ndata: { other: YQ== }\n',
  },
  "a variable of Flux's": {
    'clusters/apps.yaml': flux('postBuild:\n      substitute:\n        PIN: Zq7a!'),
    'apps/db.yaml': 'apiVersion: v1\nkind: Secret\nmetadata: { name: db, namespace: a }\ndata:\n  pin: ${PIN}\n',
  },
  "a parameter of Argo CD's": {
    ...STRICT_CHART,
    'app.yaml': argo('parameters:\n          - name: auth.pin\n            value: Zq7a'),
  },
  "values in a string of Argo CD's": {
    ...STRICT_CHART,
    'app.yaml': argo('values: |\n          auth:\n            pin: Zq7a'),
  },
};

test.each(Object.entries(FAULTS))('%s is reported without its value', async (_, files) => {
  const findings = await expectNoLeak(project(files), ['text', 'sarif', 'github']);
  expect(findings.filter(({ severity, message }) => severity !== 'info' || message.includes('(hidden)'))).not.toEqual(
    [],
  );
});

test.each([
  ['values.yaml', CHART],
  ['kustomization.yaml', { 'kustomization.yaml': generating('literals:\n      - pin=Zq7a\n      - other=zqmark') }],
])('no slip in %s brings a value into any output', async (name, files) => {
  const texts = withSlips(dedent(files[name]));
  const all = texts.map((text, index) => under(index, { ...files, [name]: text }));
  expect((await expectNoLeak(project(Object.assign({}, ...all)))).length).toBeGreaterThan(texts.length / 3);
});

test("a chart's other values are still quoted", async () => {
  const { stdout } = await leadline(['check'], { cwd: project(withValues('ClusterIP', 'Cluster1P')) });
  expect(stdout).toContain('type: Cluster1P');
  expect(stdout).toContain('"Cluster1P"');
});

test("a file's name is shown though a Secret has one of its words, and the value is not", async () => {
  const files = {
    ...CHART,
    'templates/stop.yaml': '{{ if .Values.stop }}{{ fail .Values.auth.pin }}{{ end }}',
    'values-site42.yaml': 'type: Cluster1P\nauth:\n  pin: site42\n',
    'values-site43.yaml': 'stop: true\nauth:\n  pin: site43\n',
  };
  const { stdout } = await leadline(['check', '--format', 'json'], { cwd: project(files) });
  const messages = JSON.parse(stdout).findings.map(({ message }) => message);
  expect(messages).toEqual(
    expect.arrayContaining([
      expect.stringMatching(/Cluster1P.*values-site42\.yaml/),
      expect.stringMatching(/\(hidden\).*values-site43\.yaml/),
    ]),
  );
  expect(stdout.replaceAll(/values-site4\d/g, '')).not.toContain('site4');
});
