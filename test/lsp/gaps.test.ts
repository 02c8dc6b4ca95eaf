import { dirname } from 'node:path';
import { expect, test } from 'vitest';
import { leadline, project } from '../support/project';

const HEALTHY = 'apiVersion: v1\nkind: ConfigMap\nmetadata: { name: settings }\n';
const FAULTY = `${HEALTHY}date: {}\n`;
const UNDEFINED_KIND = 'apiVersion: example.com/v1\nkind: Widget\nmetadata: { name: a }\n';
const CHART = { 'Chart.yaml': 'apiVersion: v2\nname: shop\nversion: 1.0.0\n', 'templates/a.yaml': HEALTHY };
const OVERLAY = { 'kustomization.yaml': 'resources: [a.yaml]\n', 'a.yaml': HEALTHY };

/** With no helm and no kustomize on the PATH. */
function check(files, args = [], input = '') {
  const cwd = project(files);
  return leadline(['check', ...args], { cwd, input, env: { PATH: dirname(project({ 'bin/none': '' })) } });
}

const INCOMPLETE = {
  'a pipe that failed': [{}, ['-'], ''],
  'a pipe of comments': [{}, ['-'], '---\n# Source: shop/templates/a.yaml\n'],
  "a tool's complaint in the pipe": [{}, ['-'], 'Error: no repo named "shop" found\n'],
  'a pipe that failed, beside a healthy file': [{ 'a.yaml': HEALTHY }, ['-', 'a.yaml'], ''],
  'an empty folder': [{}, []],
  'a folder of other YAML': [{ 'ci.yaml': 'jobs: {}\n' }, []],
  'a folder with only a configuration': [{ '.leadline.yaml': 'ignore: [a.yaml]\n', 'a.yaml': HEALTHY }, []],
  'a folder whose manifests git ignores': [{ '.git/HEAD': '', '.gitignore': '*.yaml\n', 'a.yaml': HEALTHY }, []],
  'a chart with no helm': [CHART, []],
  'an overlay with no kustomize': [OVERLAY, []],
};

test.each(Object.entries(INCOMPLETE))('%s exits 2 unless that is allowed', async (_, [files, args, input]) => {
  const failed = await check(files, [...args, '--fail-on', 'never', '--format', 'json'], input);
  expect(failed).toMatchObject({ status: 2, stderr: expect.stringContaining('--allow-incomplete') });
  expect(JSON.parse(failed.stdout).findings).toBeInstanceOf(Array);
  expect((await check(files, [...args, '--allow-incomplete'], input)).status).toBe(0);
});

test('findings make an incomplete run exit 1', async () => {
  expect((await check({ ...CHART, 'other/b.yaml': FAULTY })).status).toBe(1);
});

test('one folder with something in it is enough, and a hook may name any file', async () => {
  expect((await check({ 'a/a.yaml': HEALTHY, 'b/ci.yaml': 'jobs: {}\n' }, ['a', 'b'])).status).toBe(0);
  expect((await check({ 'ci.yaml': 'jobs: {}\n' }, ['ci.yaml'])).status).toBe(0);
});

test.each([
  ['a kind with no definition', { 'a.yaml': UNDEFINED_KIND }, []],
  [
    'a patch that nothing applies',
    { 'a.yaml': 'apiVersion: apps/v1\nkind: Deployment\nmetadata: { name: a }\nspec: { replicas: 2 }\n' },
    [],
  ],
  ['an encrypted object', { 'a.yaml': `${HEALTHY}sops: { mac: a }\n` }, []],
  ['a project of which all is left out', { 'copier.yml': '_subdirectory: new\n', 'new/a.yaml': HEALTHY }, []],
  ['a named file that is not understood', { 'a.yaml': HEALTHY, 'ci.yaml': 'jobs: {}\n' }, ['a.yaml', 'ci.yaml']],
])('%s fails only with --fail-on-gaps', async (_, files, args) => {
  expect((await check(files, args)).status).toBe(0);
  expect((await check(files, [...args, '--fail-on-gaps'])).status).toBe(2);
});

test('--fail-on-gaps passes a run with none', async () => {
  const forNoCluster = {
    'kubeadm.yaml': 'apiVersion: kubeadm.k8s.io/v1beta4\nkind: ClusterConfiguration\n',
    'copier.yml': '_subdirectory: new\n',
    'new/a.yaml': FAULTY,
  };
  expect((await check({ 'a.yaml': HEALTHY, ...forNoCluster }, ['--fail-on-gaps'])).status).toBe(0);
});

test('what a search passes over is said, also when nothing else is there', async () => {
  const hidden = { '.git/HEAD': '', '.gitignore': 'out\n', 'out/a.yaml': FAULTY };
  const said = 'Left out 1 path (out) that git ignores.';
  expect((await check(hidden)).stdout).toContain(said);
  expect(await check({ ...hidden, 'b.yaml': HEALTHY })).toMatchObject({
    status: 0,
    stdout: expect.stringContaining(said),
  });
  const strict = await check({ ...hidden, 'b.yaml': HEALTHY }, ['--fail-on-gaps', '--format', 'json']);
  expect([strict.status, JSON.parse(strict.stdout).leftOut]).toEqual([2, [{ reason: 'git-ignored', paths: ['out'] }]]);
});
