import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { configMap, docs, object } from '../support/manifests';
import { leadline, project } from '../support/project';

const render = (files, ...args) => leadline(['render', ...args], { cwd: project(files), env: { PATH: '' } });
const PLAIN = { 'a.yaml': configMap('a', 'a: b') };

test('prints plain manifests as YAML, with every value of a Secret hidden', async () => {
  const values = ['  signs: "!@#$%"', '  braces: "{{ab}}"', '  lines: |', '    first', '    second', '  last: x'];
  const { stdout, stderr, status } = await render(
    {
      'a.yaml': `---\n${docs(object('v1', 'Secret', 'a', 'stringData:', ...values), object('example.com/v1', 'Widget', 'w'))}`,
      'b.json': '{"apiVersion": "v1", "kind": "Secret", "metadata": {"name": "b"}, "data": {"key": "c2VjcmV0"}}',
      'kubeadm.yaml': 'apiVersion: kubeadm.k8s.io/v1beta4\nkind: ClusterConfiguration\n',
    },
    '--fail-on-gaps',
  );
  const hidden = '(hidden)';
  expect(
    stdout
      .split(/^---\n/m)
      .slice(1)
      .map((document) => parse(document)),
  ).toMatchObject([
    { stringData: { signs: hidden, braces: hidden, lines: hidden, last: hidden } },
    { kind: 'Widget' },
    { data: { key: hidden } },
  ]);
  expect([status, stderr]).toEqual([0, '']);
});

test('an overlay with no kustomize is said, is not printed as it is written, and exits 2', async () => {
  const files = { ...PLAIN, 'kustomization.yaml': 'resources: [a.yaml]\n' };
  expect(await render(files)).toEqual({
    status: 2,
    stdout: '',
    stderr: expect.stringContaining('Did not render 1 build'),
  });
  expect((await render(files, '--allow-incomplete')).status).toBe(0);
});

test('nothing to print exits 2', async () => expect((await render({ 'ci.yaml': 'jobs: {}\n' })).status).toBe(2));

test('a template is said, and fails only with --fail-on-gaps', async () => {
  const files = { ...PLAIN, 'b.yaml': `{{- if .on }}\n${configMap('b', 'a: b')}\n{{- end }}\n` };
  expect(await render(files)).toMatchObject({ status: 0, stderr: expect.stringContaining('Cannot show 1 object') });
  expect((await render(files, '--fail-on-gaps')).status).toBe(2);
});
