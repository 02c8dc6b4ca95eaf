import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { create } from 'tar';
import { describe, expect, test } from 'vitest';
import { chartFile, valueFindings } from '../../../support/helm-values';
import { project } from '../../../support/project';

const WEB = {
  'web/Chart.yaml': chartFile(
    'web',
    'dependencies:',
    '- {name: postgres, alias: db, condition: db.enabled, tags: [backend]}',
  ),
  'web/values.yaml': 'replicaCount: 1\nresources:\n  limits: {cpu: 1}\n',
  'web/templates/app.yaml': [
    '{{ .Values.replicaCount }} {{ .Values.image.tag }} {{ .Values.image.pullPolicy }} {{ toYaml .Values.resources }}',
    '{{ with .Values.ingress }}{{ if .enabled }}{{ range .hosts }}{{ .host }}{{ end }}{{ end }}{{ end }}',
  ].join('\n'),
  'web/charts/pg/Chart.yaml': chartFile('postgres'),
  'web/charts/pg/templates/db.yaml': '{{ .Values.auth.database }} {{ .Values.global.registry }}',
};
const withValues = (values, more = {}) => valueFindings({ ...WEB, ...more, 'prod.yaml': values });
const withTemplate = (template, values, more = {}) =>
  valueFindings({ 'web/templates/app.yaml': template, 'prod.yaml': values, ...more });
const texts = async (findings) => (await findings).map(({ text }) => text);

test('names the value and the one that is read', async () => {
  expect(await withValues('image:\n  pullpolicy: Always # why\n')).toEqual([
    {
      rule: 'helm/unread-value',
      severity: 'warning',
      file: 'prod.yaml',
      text: 'pullpolicy',
      message: 'No template reads image.pullpolicy, so it has no effect. The chart reads image.pullPolicy.',
      fixes: { 'Change to pullPolicy': 'image:\n  pullPolicy: Always # why\n' },
    },
  ]);
});

test.each([
  ['replicaCuont: 2\n', 'Change to replicaCount', 'replicaCount: 2\n'],
  ['image: {tga: v1}\n', 'Change to tag', 'image: {tag: v1}\n'],
  ['ingress: {enable: true}\n', 'Change to enabled', 'ingress: {enabled: true}\n'],
  ['ingress: {hosts: [{hosts: a}]}\n', 'Change to host', 'ingress: {hosts: [{host: a}]}\n'],
  ['image.tag: v1\n', 'Nest it as image.tag', 'image:\n  tag: v1\n'],
  ['image:\n  tag: v1\n  replicaCount: 2\n', 'Move to replicaCount', 'image:\n  tag: v1\nreplicaCount: 2\n'],
  ['image:\n  tag: v1\npullPolicy: Never\n', 'Move to image.pullPolicy', 'image:\n  tag: v1\n  pullPolicy: Never\n'],
  ['limits:\n  cpu: 2\n', 'Move to resources.limits', 'resources:\n  limits:\n    cpu: 2\n'],
  ['auth:\n  database: shop\n', 'Move to db.auth', 'db:\n  auth:\n    database: shop\n'],
  ['postgres:\n  auth: {database: shop}\n', 'Change to db', 'db:\n  auth: {database: shop}\n'],
  ['web:\n  replicaCount: 2\n', 'Move its entries out of web', 'replicaCount: 2\n'],
  ['image:\n  tag: v1\nimages:\n  pullPolicy: Never\n', 'Move to image', 'image:\n  tag: v1\n  pullPolicy: Never\n'],
  ['{"replicacount": 2}', 'Change to replicaCount', '{"replicaCount": 2}'],
])('%j: %s', async (values, title, fixed) => {
  expect((await withValues(values)).map(({ fixes }) => fixes)).toEqual([{ [title]: fixed }]);
  expect(await withValues(fixed)).toEqual([]);
});

test("checks the chart's own values.yaml", async () => {
  expect(await valueFindings({ ...WEB, 'web/values.yaml': 'replicaCounts: 1' })).toMatchObject([
    { file: 'web/values.yaml', text: 'replicaCounts' },
  ]);
});

test.each([
  ['nothing like it is read', 'owner: payments'],
  ['the right key is set too', 'replicaCount: 2\nreplicaCounts: 3'],
  ['the shape is another', 'images: [a, b]'],
  ['it holds an anchor', 'images: &shared {tag: v1}\nother: *shared'],
  ['it is a global', 'global: {registri: a}\ndb: {global: {registri: a}}'],
  ['helm reads it', 'db: {enabled: true}\ntags: {backend: true}'],
  ['it is a common key of something else', 'ingress: {tls: {enabled: true}}'],
  ['a string reads it', 'replicaCounts: 2\nresources: {a: "{{ .Values.replicaCounts }}"}'],
])('is quiet when %s', async (_, values) => expect(await withValues(values)).toEqual([]));

describe('beside a read of a.port', () => {
  const check = (template, more) =>
    texts(withTemplate(`{{ .Values.a.port | default 80 }}${template}`, 'a: {ports: 1}', more));

  test.each([
    '{{ toYaml .Values.a }}',
    '{{ toJson .Values | sha256sum }}',
    '{{ with.Values.a }}{{ toYaml . }}{{ end }}',
    '{{ range $key, $value := .Values.a }}{{ $key }}{{ end }}',
    '{{ index .Values.a .Release.Name }}',
    '{{ (index .Values .Release.Name).ports }}',
    '{{ tpl "x" .Values.a }}',
    '{{ tpl "{{ .Values.a.ports }}" . }}',
    '{{ $all := dict }}{{ $_ := merge $all .Values.a }}',
    '{{ $all := dict }}{{ $_ := set $all "a" .Values.a }}',
    '{{ include .Values.helper .Values.a }}',
    '{{ dig "a" "ports" 1 .Values.AsMap }}',
    '{{ define "x" }}{{ .of.ports }}{{ end }}{{ include "x" (dict "of" .Values.a) }}',
    '{{ define "x" }}{{ (index . 1).ports }}{{ end }}{{ include "x" (list . .Values.a) }}',
    '{{ define "x" }}{{ include "x" .next }}{{ end }}{{ include "x" (dict "next" .Values.a) }}',
    '{{ $x := .Values.b }}{{ if .Values.c }}{{ $x = .Values.a }}{{ end }}{{ $x.ports }}',
    '{{ $x := .Values }}{{ range .Values.steps }}{{ $x = index $x . }}{{ end }}',
  ])('%s may read a.ports', async (template) => expect(await check(template)).toEqual([]));

  test.each([
    '{{ if .Values.a }}x{{ end }}',
    '{{/* .Values.a.ports */}}',
    '{{ tpl .Values.text . }}',
    '{{ define "x" }}{{ .port }}{{ end }}{{ include "x" .Values.a }}',
    '{{ $x := .Values }}{{ range splitList "." "a.other" }}{{ $x = index $x . }}{{ end }}{{ $x }}',
    '{{ define "key" }}{{ if .x }}b{{ else }}c{{ end }}{{ end }}{{ index .Values (include "key" .) }}',
  ])('%s does not', async (template) => expect(await check(template)).toEqual(['ports']));

  test('a file that tpl runs may', async () => {
    expect(
      await check('{{ tpl (.Files.Get "files/a.conf") . }}', { 'web/files/a.conf': '{{ .Values.a.ports }}' }),
    ).toEqual([]);
  });

  test('a library that is missing may', async () => {
    const more = { 'web/Chart.yaml': chartFile('web', 'dependencies: [{name: common}]') };
    expect(await check('{{ include "common.all" . }}', more)).toEqual([]);
  });
});

test('reads a packed subchart, and is quiet under one that is missing or broken', async () => {
  const written = {
    'web/Chart.yaml': chartFile('web', 'dependencies: [{name: cache}, {name: queue}]'),
    'cache/Chart.yaml': chartFile('cache'),
    'cache/templates/a.yaml': '{{ .Values.memory }}',
    'prod.yaml': 'cache: {memmory: 1}\nqueue: {memmory: 1}',
  };
  const folder = project(written);
  expect(await valueFindings(written, { folder })).toEqual([]);
  mkdirSync(join(folder, 'web/charts'));
  await create({ gzip: true, cwd: folder, file: join(folder, 'web/charts/cache-1.0.0.tgz') }, ['cache']);
  expect(await valueFindings(written, { folder })).toMatchObject([
    { message: expect.stringContaining('cache.memory') },
  ]);
  expect(await valueFindings({ ...written, 'web/charts/cache-1.0.0.tgz': 'no archive' })).toEqual([]);
});

test('a switch under another name, if it asks for a change', async () => {
  const withSwitch = (values) =>
    withTemplate('{{ .Values.rbac.create }}', values, { 'web/values.yaml': 'rbac: {create: false}\n' });
  expect(await withSwitch('rbac: {enabled: true}\n')).toMatchObject([
    { text: 'enabled', fixes: { 'Change to create': 'rbac: {create: true}\n' } },
  ]);
  expect(await withSwitch('rbac: {enabled: false}\n')).toEqual([]);
  expect(await withSwitch('rbac: {create: true}\n')).toEqual([]);
});

test("a chart with no templates sets its dependency's value at the top", async () => {
  const wrapping = (values) =>
    valueFindings({
      'web/values.yaml': values,
      'web/charts/db/Chart.yaml': chartFile('db'),
      'web/charts/db/values.yaml': 'replicaCount: 1\n',
      'web/charts/db/templates/db.yaml': '{{ .Values.replicaCount }}',
    });
  expect(await wrapping('replicaCount: 3\n')).toMatchObject([
    { text: 'replicaCount', fixes: { 'Move to db.replicaCount': 'db:\n  replicaCount: 3\n' } },
  ]);
  expect(await wrapping('replicaCount: 1\n')).toEqual([]);
  expect(await wrapping('db:\n  replicaCount: 3\n')).toEqual([]);
});

test("a pod's setting that the chart has no place for", async () => {
  const values = 'ui: {tag: v1, nodeSelector: {disk: ssd}, tolerations: [], note: a}\n';
  expect(await withTemplate('{{ .Values.ui.tag }}', values)).toMatchObject([
    { text: 'nodeSelector', message: 'No template reads ui.nodeSelector, so no pod gets this setting.' },
  ]);
  expect(await withTemplate('{{ .Values.ui.tag }} {{ toYaml .Values.ui.nodeSelector }}', values)).toEqual([]);
});

describe('a key that is no dependency', () => {
  const wrapper = (values) =>
    valueFindings({
      'web/Chart.yaml': chartFile('web', 'dependencies:', '- {name: acme-queue-operator}'),
      'web/values.yaml': values,
    });

  test('resembles one that is not fetched', async () => {
    const cured = 'acme-queue-operator: {replicas: 2}\n';
    expect(await wrapper('acme-cluster-operator: {replicas: 2}\n')).toMatchObject([
      { severity: 'warning', text: 'acme-cluster-operator', fixes: { 'Change to acme-queue-operator': cured } },
    ]);
    expect(await wrapper(cured)).toEqual([]);
  });

  test('is an info if it resembles none, unless each dependency has its values', async () => {
    expect(await wrapper('replicas: 2\n')).toMatchObject([{ severity: 'info', text: 'replicas' }]);
    expect(await wrapper('acme-operator: {a: 1}\nteam: red\nacme-queue-operator: {replicas: 2}\n')).toEqual([]);
  });
});
