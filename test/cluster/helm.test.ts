// With the real helm.

import { describe, expect, test } from 'vitest';
import { budget, deployment, docs, object, pod } from '../support/manifests';
import { brief, checkJson, project } from '../support/project';

const INVALID = 'dns/invalid-pod-config';
const BUILD = 'manifest/build';
const SKIP = 'chart/Chart.yaml:1 manifest/render';
const APP = 'chart/templates/app.yaml';
const HELPERS = 'chart/templates/_helpers.tpl';

const metadata = (name, ...lines) => ['apiVersion: v2', `name: ${name}`, 'version: 1.0.0', ...lines].join('\n');
const chart = (values, template, folder = 'chart') => ({
  [`${folder}/Chart.yaml`]: metadata(folder.split('/').at(-1)),
  [`${folder}/values.yaml`]: values,
  [`${folder}/templates/app.yaml`]: template,
});
const configured = (values) => ({
  'prod.yaml': values,
  '.leadline.yaml': 'helm:\n- chart: chart\n  values:\n  - prod.yaml',
});
const found = async (files, args = []) => brief(await checkJson(project(files), args));

/** The place of the line that is marked with `# here`. */
function marked(files) {
  const [path, text] = Object.entries(files).find(([, text]) => text.includes('# here'));
  return `${path}:${text.split('\n').findIndex((line) => line.includes('# here')) + 1}`;
}
const landsOnMark = async (files, rule = INVALID) => expect(await found(files)).toEqual([`${marked(files)} ${rule}`]);

describe('a finding lands on the values entry', () => {
  const VALUES = 'twin: none\nweb:\n  other: none\n  policy: none # here';

  test.each([
    ['with', ['{{- with .Values.web }}', 'dnsPolicy: {{ .policy }}', '{{- end }}']],
    ['$ inside with', ['{{- with .Values.twin }}', 'dnsPolicy: {{ $.Values.web.policy }}', '{{- end }}']],
    ['a variable', ['{{- $web := .Values.web }}', 'dnsPolicy: {{ $web.policy | quote }}']],
    ['index', ['dnsPolicy: {{ index .Values "web" "policy" }}']],
    ['brackets', ['dnsPolicy: {{ (.Values.web).policy }}']],
    ['default', ['dnsPolicy: {{ .Values.unset | default .Values.web.policy }}']],
    ['a default that is not used', ['dnsPolicy: {{ default .Values.twin .Values.web.policy }}']],
    [
      'else',
      [
        '{{- if .Values.unset }}',
        'dnsPolicy: {{ .Values.twin }}',
        '{{- else if .Values.web }}',
        'dnsPolicy: {{ .Values.web.policy }}',
        '{{- end }}',
      ],
    ],
    ['a named template', ['dnsPolicy: {{ include "policy" .Values.web }}']],
    ['a named template with a dict', ['{{- include "dns" (dict "of" .Values.web) | nindent 2 }}']],
  ])('through %s', (_title, lines) =>
    landsOnMark({
      ...chart(VALUES, pod(...lines)),
      [HELPERS]:
        '{{- define "policy" }}{{ .policy }}{{ end }}\n{{- define "dns" -}}\ndnsPolicy: {{ .of.policy }}\n{{- end }}',
    }),
  );

  test.each([
    ['range', ['  nameservers:', '  {{- range .Values.dns.nameservers }}', '  - {{ . | quote }}', '  {{- end }}']],
    ['toYaml', ['  {{- toYaml .Values.dns | nindent 4 }}']],
    ['toYaml of a list', ['  nameservers:', '  {{- toYaml .Values.dns.nameservers | nindent 4 }}']],
  ])('of a list item, through %s', (_title, lines) =>
    landsOnMark(chart('dns:\n  nameservers:\n  - 10.0.0.1\n  - 10.0.0.2:53 # here', pod('dnsConfig:', ...lines))),
  );

  test('of the turn of a range that wrote the object', () => {
    const one = object(
      'v1',
      'Pod',
      '{{ sha1sum $name }}',
      'spec:',
      '  dnsPolicy: {{ $app.policy }}',
      '  containers: [{name: a, image: a}]',
    );
    const values = 'apps:\n  c: {policy: Default}\n  b: {policy: none} # here\n  a: {policy: Default}';
    return landsOnMark(chart(values, `{{- range $name, $app := .Values.apps }}\n---\n${one}\n{{- end }}`));
  });

  const aliased = (values, own, field) => ({
    ...chart(values, ''),
    'chart/Chart.yaml': metadata('chart', 'dependencies: [{name: db, version: 1.0.0, alias: store}]'),
    ...chart(own, pod(`dnsPolicy: {{ ${field} }}`), 'chart/charts/any'),
    'chart/charts/any/Chart.yaml': metadata('db'),
  });

  test.each([
    ['db: {policy: none}\nstore: {policy: none} # here', 'policy: none', '.Values.policy'],
    ['', 'a: b\npolicy: none # here', '.Values.policy'],
    [
      'store: {global: {policy: none}}\nglobal: {policy: none} # here',
      'global: {policy: none}',
      '.Values.global.policy',
    ],
  ])('of an aliased subchart, %#', (values, own, field) => landsOnMark(aliased(values, own, field)));
});

describe('a finding lands on the template line', () => {
  test('in a named template', () =>
    landsOnMark({
      ...chart('', pod('{{- include "dns" . | nindent 2 }}')),
      [HELPERS]: '{{- define "dns" -}}\nhostname: a\ndnsPolicy: none # here\n{{- end }}',
    }));

  test('of an item in brackets that span lines', () => {
    const list = [
      '  nameservers: [',
      '    "10.0.0.{{ .Values.a }}",',
      '    "10.0.0.{{ .Values.b }}:53" # here',
      '    ]',
    ];
    return landsOnMark(chart('a: 1\nb: 2', pod('dnsConfig:', ...list)));
  });

  test('of the branch that was taken', () =>
    landsOnMark(
      chart(
        'a: true',
        pod(
          '{{- if .Values.a }}',
          'dnsPolicy: {{ lower "None" }} # here',
          '{{- else }}',
          'dnsPolicy: Default',
          '{{- end }}',
        ),
      ),
    ));

  test('of the right one among documents whose names are computed', () => {
    const named = (policy) => pod(`dnsPolicy: ${policy}`).replace('name: main', 'name: a{{ randAlpha 9 | lower }}');
    return landsOnMark(
      chart(
        '',
        docs(named('{{ title "default" }}'), named('{{ lower "None" }} # here'), named('{{ title "default" }}')),
      ),
    );
  });
});

describe('a build that the files break is an error on the line', () => {
  const PLAIN = chart('a: 1', pod());

  test.each([
    ['an unknown function', { [APP]: 'a: b\nc: {{ nope 1 }} # here\nd: e' }],
    ['an unclosed action', { [APP]: 'a: b\nc: {{ .Values.a # here' }],
    ['a mistyped .Values', { [APP]: 'a: b\nc: {{ .Value.size }} # here' }],
    ['a mistyped field of .Release', { [APP]: 'a: b\nc: {{ .Release.name.x }} # here' }],
    [
      'a mistyped key',
      { 'chart/values.yaml': 'persistence: {size: 1}', [APP]: 'a: b\nc: {{ .Values.persistance.size }} # here' },
    ],
    [
      'a block with no end',
      { [APP]: 'a: b\n{{- if .Values.a }} # here\n{{- with .Values.a }}\nc: d\n{{- end }}\ne: f' },
    ],
    [
      'indent for nindent',
      {
        'chart/values.yaml': 'a: {b: c, d: e}',
        [APP]: 'f:\n  g:\n    {{- toYaml .Values.a | indent 4 }} # here\nh: i',
      },
    ],
    [
      'a scalar in place of a map',
      { ...configured('b: 1\na: 2 # here'), 'chart/values.yaml': 'a: {size: 1}', [APP]: 'a: {{ .Values.a.size }}' },
    ],
    ['an unknown template', { [APP]: 'a: b\nc: {{ include "no" . }} # here' }],
    ['a helper that does not parse', { [HELPERS]: '{{ define "a" }}\n{{ nope }} # here\n{{ end }}' }],
    [
      'a helper that does not execute',
      { [APP]: 'a: {{ include "a" . }}', [HELPERS]: '{{ define "a" }}\n{{ upper .Values.a }} # here\n{{ end }}' },
    ],
    ['notes', { 'chart/templates/NOTES.txt': 'Done.\n{{ nope }} # here' }],
    [
      'output that is not YAML',
      { [APP]: 'a: b\n---\n{{- if .Values.a }}\n{{- /* a */}}\nc: d\ne: {{ "f: g" }} # here\nh: i\n{{- end }}' },
    ],
    [
      'a block at the wrong depth',
      { [APP]: '{{- $a := dict "b" 1 "c" 2 }}\nd:\n    e: f\n{{ toYaml $a | indent 2 }} # here\ng: h' },
    ],
    ['defaults that do not parse', { 'chart/values.yaml': 'a: 1\nb: c: d # here' }],
    ['values that do not parse', configured('a: 1\nb: c: d # here')],
    ['a Chart.yaml that does not parse', { 'chart/Chart.yaml': metadata('chart', 'a: b: c # here') }],
    ['a version that is none', { 'chart/Chart.yaml': 'apiVersion: v2\nname: a\nversion: one # here' }],
    ['a missing values file', { '.leadline.yaml': 'helm:\n- chart: chart\n  values:\n  - no.yaml # here' }],
    [
      "a required value that the user's values lack",
      { ...configured('a: 2'), [APP]: 'a: b\nc: {{ required "give b" .Values.b }} # here' },
    ],
  ])('%s', async (_title, files) => {
    const findings = await checkJson(project({ ...PLAIN, ...files }));
    expect(brief(findings)).toContain(`${marked(files)} ${BUILD}`);
    expect(findings.filter(({ rule }) => [BUILD, 'manifest/render'].includes(rule))).toMatchObject([
      { severity: 'error' },
    ]);
  });

  test.each([
    ['a required value', { [APP]: '{{ required "give b" .Values.b }}' }],
    ['a nil value', { [APP]: 'a: {{ .Values.b.c }}' }],
    ['a nil argument', { [APP]: 'a: {{ .Values.b | b64enc }}' }],
    ['a key that the defaults lack', { [APP]: 'a: {{ .Values.persistence.size }}' }],
    [
      'a field of a value',
      { 'chart/values.yaml': 'a: {b: c}', [APP]: '{{ with .Values.a }}\na: {{ .Value.size }}\n{{ end }}' },
    ],
    ['kubeVersion', { 'chart/Chart.yaml': metadata('chart', 'kubeVersion: "<1.2"') }],
    ['a version that a pipeline fills in', { 'chart/Chart.yaml': 'apiVersion: v2\nname: a\nversion: ${VERSION}' }],
    ['lookup', { ...configured('a: 2'), [APP]: '{{ $old := lookup "v1" "Secret" "a" "b" }}\na: {{ $old.data.key }}' }],
    [
      'a missing CRD',
      {
        ...configured('a: 2'),
        [APP]: '{{ if not (.Capabilities.APIVersions.Has "a.example/v1") }}\n{{ fail "install it" }}\n{{ end }}',
      },
    ],
    [
      'git-ignored values',
      { '.gitignore': 'secrets/', '.leadline.yaml': 'helm: [{chart: chart, values: [secrets/a.yaml]}]' },
    ],
  ])('but not for %s', async (_title, files) => expect(await found({ ...PLAIN, ...files })).toEqual([SKIP]));
});

describe.each(['{{ required "give a host" .Values.web.host }}', '{{ .Values.web.host.name }}'])('%s', (action) => {
  const LAYER = 'chart/values-prod.yaml';
  const layered = (values) => ({ ...chart('size: 1\nweb: {}', `a: b\n# ${action}`), [LAYER]: values });

  test('is a skip for a file that may be one layer of several', async () => {
    const findings = await checkJson(project(layered('size: 2')), [LAYER]);
    expect(findings.map(({ rule }) => rule)).not.toContain(BUILD);
    expect(findings.map(({ message }) => message).join()).toContain('list them in .leadline.yaml');
  });

  test('is an error with --helm-values', async () =>
    expect(await found(layered('size: 2'), ['--helm-values', LAYER])).toEqual([`${APP}:2 ${BUILD}`]));
});

test('a file that empties a required value is at fault, configured or not', async () => {
  const files = {
    ...chart('host: a', '# {{ required "give a host" .Values.host }}'),
    'chart/values-prod.yaml': 'host: ""',
  };
  expect(await found(files, ['chart/values-prod.yaml'])).toEqual([expect.stringContaining(BUILD)]);
});

test('a values file that is named is rendered with its chart', async () => {
  const files = {
    ...chart('policy: Default', pod('dnsPolicy: {{ .Values.policy }}')),
    'chart/envs/prod.yaml': 'policy: none',
  };
  expect(await found(files)).toEqual([]);
  expect(await found(files, ['chart/envs/prod.yaml'])).toEqual([`chart/envs/prod.yaml:1 ${INVALID}`]);
});

test.each([
  ['policy/v1/PodDisruptionBudget', '1.34', 1],
  ['policy/v1beta1/PodDisruptionBudget', '1.24', 1],
  ['policy/v1beta1/PodDisruptionBudget', '1.25', 0],
])('a budget that needs %s, on %s', async (api, version, count) => {
  const guarded = `{{- if .Capabilities.APIVersions.Has "${api}" }}\n${budget('web', 'minAvailable: {{ 1 }}')}\n{{- end }}`;
  const files = {
    ...chart('', docs(deployment('web', ['replicas: 1']), guarded)),
    '.leadline.yaml': `kubernetesVersion: "${version}"`,
  };
  expect((await found(files)).filter((line) => line.endsWith('budget-blocks-drain'))).toHaveLength(count);
});

test('a file that .helmignore names is no part of the chart', async () => {
  const files = {
    ...chart('', pod('{{- include "dns" . | nindent 2 }}')),
    [HELPERS]: '{{- define "dns" -}}\ndnsPolicy: none # here\n{{- end }}',
    'chart/templates/_a.old': '{{- define "dns" -}}\ndnsPolicy: none\n{{- end }}',
    'chart/.helmignore': '*.old',
  };
  await landsOnMark(files);
});

describe('what the installer chooses', () => {
  const severities = async (files) => (await checkJson(project(files))).map(({ severity }) => severity);
  const service = (name) => object('v1', 'Service', `"${name}"`, 'spec: {ports: [{port: 80}]}');
  const ingress = (...lines) =>
    ['apiVersion: networking.k8s.io/v1', 'kind: Ingress', 'metadata: {name: web}', 'spec:', ...lines].join('\n');
  const LOOP = ingress('  rules:', '  {{- range .Values.hosts }}', '    - host: {{ . }}', '  {{- end }}');
  const volume = (server) =>
    [
      'apiVersion: v1\nkind: PersistentVolume\nmetadata: {name: files}\nspec:',
      '  capacity: {storage: 1Gi}\n  accessModes: [ReadWriteMany]\n  nfs:\n    path: /files',
      `    server: "${server}"`,
    ].join('\n');

  test("a name that is too long only with the release's is an info", async () => {
    expect(await severities(chart('', service(`{{ .Release.Name }}-${'a'.repeat(55)}`)))).toEqual(['info']);
    expect(await severities(chart('', service(`{{ .Release.Name }}-${'a'.repeat(64)}`)))).toEqual(['error']);
  });

  test.each([
    ['a value', 'server: ""', volume('{{ .Values.server }}')],
    ['a value with no default', '', volume('{{ .Values.server }}')],
    ['a list', 'hosts: []', LOOP],
  ])('%s that is left blank is an info, until a release leaves it so', async (_, values, template) => {
    expect(await severities(chart(values, template))).toEqual(['info']);
    expect(await severities({ ...chart(values, template), ...configured('{}') })).toEqual(['error']);
  });

  test('a blank that no value can fill is an error', async () => {
    for (const template of [volume(''), volume('{{ .Release.Server }}'), ingress('  rules:')])
      expect(await severities(chart('', template))).toEqual(['error']);
  });
});

test.each(['"{{\n    "{{ .token }}"\n  }}"', '"{{ "{{ .token }}" }}"', '"{{ `{{ .token }}` }}"'])(
  'an action that writes braces is no slip: %j',
  async (value) => {
    const template = `apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: a\ndata:\n  token: ${value}\n  other: b\n`;
    expect(await found(chart('', template))).toEqual([]);
  },
);
