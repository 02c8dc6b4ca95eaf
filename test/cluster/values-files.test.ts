// With the real helm: the values files that nothing lists, and patterns and parameters in .leadline.yaml.
import { expect, test } from 'vitest';
import { pod } from '../support/manifests';
import { checkJson, leadline, project, writeFiles } from '../support/project';

const container = (...lines) =>
  ['apiVersion: v1', 'kind: Pod', 'metadata: {name: web}', 'spec:', '  containers:', '    - name: web']
    .concat(lines.map((line) => `      ${line}`))
    .join('\n');
const chart = (values, template) => ({
  'web/Chart.yaml': 'apiVersion: v2\nname: web\nversion: 1.0.0\n',
  'web/values.yaml': values,
  'web/templates/pod.yaml': template,
});
const MEMORY = chart(
  'request: 1Gi\nlimit: 2Gi\nsized: true\n',
  container(
    'image: nginx:1.27',
    '{{- if .Values.sized }}',
    'resources:',
    '  requests:',
    '    memory: {{ .Values.request }}',
    '  limits:',
    '    memory: {{ .Values.limit }}',
    '{{- end }}',
  ),
);
const found = async (files, ...args) =>
  (await checkJson(project(files), args)).map(({ file, line, severity }) => `${file}:${line} ${severity}`);

test('a fault that another values file cures is an info, and one that it only overrides or switches off is not', async () => {
  const findings = await checkJson(
    project({
      ...MEMORY,
      'web/values-prod.yaml': 'request: 4Gi\n',
      'web/values/large.yaml': 'limit: 8Gi\n',
      'web/ci/typo-values.yaml': 'limit: 8Gis\n',
      'web/ci/plain-values.yaml': 'sized: false\n',
    }),
  );
  expect(findings).toMatchObject([
    { file: 'web/ci/typo-values.yaml', severity: 'error' },
    { file: 'web/values-prod.yaml', severity: 'info', message: expect.stringContaining('Together with large.yaml') },
  ]);
});

test('a failure that another values file cures is an info', async () => {
  const files = {
    ...chart('tls: false\n', `{{ if .Values.tls }}{{ include "issuer" . }}{{ end }}\n${pod()}`),
    'web/templates/_helpers.tpl': '{{ define "issuer" }}# {{ div 1 (.Values.days | default 0) }}{{ end }}',
    'web/values-prod.yaml': 'tls: true\n',
  };
  expect(await found(files)).toEqual(['web/templates/_helpers.tpl:1 error']);
  expect(await found({ ...files, 'web/values-all.yaml': 'days: 1\n' })).toEqual(['web/templates/_helpers.tpl:1 info']);
});

test('a blank default is left to the installer, unless the values are listed or the template is broken anyway', async () => {
  const files = { ...chart('tag: ""\n', container('image: nginx:{{ .Values.tag }}')), 'web/values-prod.yaml': '{}\n' };
  expect(await found(files)).toEqual(['web/Chart.yaml:1 info']);
  expect(await found(files, '--helm-values', 'web/values-prod.yaml')).toEqual(['web/templates/pod.yaml:7 error']);
  expect(await found(chart('tag: ""\n', container('image: nginx: a{{ .Values.tag }}')))).toEqual([
    'web/templates/pod.yaml:7 error',
  ]);
  const host = chart('domain: ""\n', pod('hostname: web-{{ .Values.domain }}'));
  expect(await found({ ...host, 'web/values-prod.yaml': '{}\n' })).toEqual(['web/templates/pod.yaml:5 info']);
});

test('a parameter wins over the files, and has its own finding', async () => {
  const files = {
    ...MEMORY,
    'web/values-prod.yaml': 'limit: 8Gis\n',
    '.leadline.yaml':
      "helm:\n- chart: '*'\n  values: ['*/values-*.yaml']\n  parameters:\n    limit: 8Gi\n    request: 1Gis\n",
  };
  expect(await found(files)).toEqual(['.leadline.yaml:6 error']);
});

test('a baseline that knows a finding of the defaults knows it with every values file', async () => {
  const cwd = project({ ...MEMORY, 'web/values.yaml': 'request: 1Gis\nlimit: 2Gi\nsized: true\n' });
  await leadline(['check', '--update-baseline'], { cwd });
  writeFiles(cwd, { 'web/values-prod.yaml': 'limit: 4Gi\n' });
  expect(await checkJson(cwd)).toMatchObject([{ known: true, message: expect.stringMatching(/\(In web\.\)$/) }]);
});
