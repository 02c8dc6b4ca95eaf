// Baselines over real renders.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { deployment, object, pod } from '../support/manifests';
import { brief, checkJson, leadline, project, writeFiles } from '../support/project';

const overlay = (name, level) => ({
  [`${name}/kustomization.yaml`]: `namespace: ${name}\nresources: [../base, namespace.yaml]\n`,
  [`${name}/namespace.yaml`]: object(
    'v1',
    'Namespace',
    `${name}, labels: {pod-security.kubernetes.io/enforce: ${level}}`,
  ),
});
const base = (...spec) => ({
  'base/kustomization.yaml': 'resources: [web.yaml]\n',
  'base/web.yaml': deployment('web', [], spec),
});
const fresh = async (cwd, ...args) => brief((await checkJson(cwd, args)).filter(({ known }) => !known));
const entriesIn = (cwd) => JSON.parse(readFileSync(join(cwd, '.leadline-baseline.json'), 'utf8')).findings;

async function adopted(files) {
  const cwd = project(files);
  await leadline(['check', '--update-baseline'], { cwd });
  return cwd;
}

test('a finding that is known for one overlay is new in another', async () => {
  const cwd = await adopted({
    ...base('hostPID: true'),
    ...overlay('test', 'baseline'),
    ...overlay('prod', 'privileged'),
  });
  expect(entriesIn(cwd).map(({ deployment }) => deployment)).toEqual(['test/kustomization.yaml']);
  for (const path of ['.', 'test', 'base']) expect(await fresh(cwd, path)).toEqual([]);
  expect(await fresh(join(cwd, 'test'))).toEqual([]);

  writeFiles(cwd, overlay('prod', 'baseline'));
  expect(await fresh(cwd)).toEqual([expect.stringMatching(/^base.web.yaml:\d+ admission.pod-security/)]);
  expect(await fresh(cwd, 'test')).toEqual([]);
});

test('a fault of the base itself stays known under a new overlay', async () => {
  const cwd = await adopted({ ...base('dnsPolicy: default'), ...overlay('test', 'privileged') });
  expect(entriesIn(cwd)).toHaveLength(1);
  writeFiles(cwd, overlay('prod', 'privileged'));
  expect(await fresh(cwd)).toEqual([]);
});

test('the releases of one chart are told apart', async () => {
  const cwd = await adopted({
    '.leadline.yaml': 'helm:\n  - {chart: chart, values: [a.yaml]}\n  - {chart: chart, values: [b.yaml]}\n',
    'chart/Chart.yaml': 'apiVersion: v2\nname: shop\nversion: 1.0.0\n',
    'chart/values.yaml': 'own: false\n',
    'chart/templates/pod.yaml': pod('{{- if .Values.own }}', 'dnsPolicy: {{ lower "Default" }}', '{{- end }}'),
    'a.yaml': 'own: true\n',
    'b.yaml': 'own: false\n',
  });
  expect(entriesIn(cwd).map(({ deployment }) => deployment)).toEqual(['chart/Chart.yaml, a.yaml']);
  writeFiles(cwd, { 'b.yaml': 'own: true\n' });
  expect(await fresh(cwd)).toEqual([expect.stringContaining('dns/invalid-pod-config')]);
});

test('an update holds the findings of a values file that no configuration lists', async () => {
  const cwd = await adopted({
    'chart/Chart.yaml': 'apiVersion: v2\nname: shop\nversion: 1.0.0\n',
    'chart/values.yaml': 'policy: Default\n',
    'chart/templates/pod.yaml': pod('dnsPolicy: {{ .Values.policy }}'),
    'chart/values-prod.yaml': 'policy: default\n',
  });
  expect(await checkJson(cwd, ['chart/values-prod.yaml'])).toMatchObject([{ known: true }]);
  await leadline(['check', '--update-baseline'], { cwd, env: { PATH: '' } });
  expect(entriesIn(cwd)).toMatchObject([{ file: 'chart/values-prod.yaml' }]);

  writeFiles(cwd, { 'chart/values-prod.yaml': 'policy: Default\n' });
  await leadline(['check', '--update-baseline'], { cwd });
  expect(entriesIn(cwd)).toEqual([]);
});

test('and those of an overlay that another builds on', async () => {
  const cwd = await adopted({
    ...base('hostPID: true'),
    ...overlay('prod', 'baseline'),
    'eu/kustomization.yaml': 'resources: [../prod]\npatches: [{path: web.yaml}]\n',
    'eu/web.yaml': object('apps/v1', 'Deployment', 'web', 'spec: {template: {spec: {hostPID: false}}}'),
  });
  for (const path of ['prod', 'prod/kustomization.yaml'])
    expect(await checkJson(cwd, [path])).toMatchObject([{ known: true }]);
});
