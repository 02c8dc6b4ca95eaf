import { expect, test } from 'vitest';
import { application, helmRelease, REPOSITORY, source } from '../support/gitops';
import { eventually, startServer } from '../support/language-client';
import { docs, object, pod } from '../support/manifests';
import { leadline, project } from '../support/project';

const WIDGET = object('example.com/v1', 'Widget', 'first');
const NO_TOOLS = { PATH: '' };
const OVERLAY = { 'web/kustomization.yaml': 'resources: [pod.yaml]\n', 'web/pod.yaml': pod() };
const GAPS = {
  ...REPOSITORY,
  ...OVERLAY,
  'plain/objects.yaml': docs(pod(), WIDGET),
  'argo/billing.yaml': application('billing', { repoURL: 'https://git.example/team/other.git', path: 'billing' }),
  'flux/cache.yaml': docs(
    source('HelmRepository', 'charts', { url: 'https://charts.example' }),
    helmRelease('cache', { chart: 'cache', version: '1.0.0', sourceRef: { kind: 'HelmRepository', name: 'charts' } }),
  ),
};

const check = (files, ...args) => leadline(['check', ...args], { cwd: project(files), env: NO_TOOLS });

test('a run that left nothing out ends with its objects and its version', async () => {
  const { stdout } = await check(
    { 'a.yaml': pod(), 'resolv.conf': 'nameserver 192.0.2.1\n' },
    '--kubernetes-version=1.31',
  );
  expect(stdout).toBe('No findings in 2 files.\nChecked 2 objects, for Kubernetes 1.31.\nThat is 100% of 2 objects.\n');
});

test('the summary gives the share of objects that was checked', async () => {
  const files = { ...OVERLAY, 'a.yaml': docs(pod(), WIDGET, WIDGET) };
  expect((await check(files)).stdout).toContain('That is 50% of 4 objects, not counting what is missing from 1 build.');
  expect(JSON.parse((await check(files, '--format', 'json')).stdout).share).toBe(0.5);
});

test.each([
  ['text', 'stdout'],
  ['github', 'stderr'],
  ['sarif', 'stderr'],
])('%s names each gap on %s', async (format, stream) => {
  const ending = (await check(GAPS, '--format', format))[stream].split('Checked ').at(-1);
  expect(ending).toMatch(/^\d+ objects, for Kubernetes 1\.34\./);
  expect(ending).toMatch(/Did not render 1 build \(.*billing.*\): .*other/);
  expect(ending).toMatch(/Did not render 1 build \(.*cache.*\): .*leadline fetch/);
  expect(ending).toMatch(/Did not render 1 build \(web\): neither kustomize nor kubectl/);
  expect(ending).toMatch(/fields of .*1 Widget.*: no definition/);
});

test('JSON lists the builds with their state', async () => {
  const { deployments, ...rest } = JSON.parse((await check(GAPS, '--format', 'json')).stdout);
  expect(deployments.map(({ file, state, cause }) => [file, state, cause]).sort()).toEqual([
    ['argo/billing.yaml', 'skipped', 'elsewhere'],
    ['flux/cache.yaml', 'skipped', 'unfetched'],
    ['web/kustomization.yaml', 'skipped', 'tool'],
  ]);
  expect(rest).toMatchObject({ objects: 6, checked: 5, files: 5, kubernetesVersions: ['1.34'] });
  expect(rest.skipped).toContainEqual({ apiVersion: 'example.com/v1', kind: 'Widget', count: 1 });
});

test('the server says the same of an open file, and tells a client that asked when it changes', async () => {
  const files = { '.leadline.yaml': "kubernetesVersion: '1.31'\nignore: [old.yaml]\n", 'a.yaml': pod() };
  const client = await startServer(
    project({ ...files, ...OVERLAY, 'old.yaml': pod(), 'other.yaml': 'colour: red\n' }),
    {
      options: { trusted: false },
    },
  );
  await client.indexed();
  const coverage = (name) => client.request('leadline/coverage', { uri: client.uriOf(name) });
  for (const name of ['a.yaml', 'old.yaml', 'other.yaml', 'web/pod.yaml']) await client.open(name);
  expect(await coverage('a.yaml')).toEqual({
    checked: '1 object',
    version: { name: '1.31', source: 'configured' },
    gaps: [],
  });
  expect(await coverage('old.yaml')).toEqual({ checked: 'ignored', gaps: [] });
  expect(await coverage('other.yaml')).toBeNull();
  expect((await coverage('web/pod.yaml')).gaps).toEqual([expect.stringMatching(/\(web\).*not trusted/)]);

  const { length } = client.all('leadline/coverage/changed');
  await client.replace('a.yaml', 'apiVersion', `${WIDGET}---\napiVersion`);
  await eventually(() => expect(client.all('leadline/coverage/changed').length).toBeGreaterThan(length));
  expect(await coverage('a.yaml')).toMatchObject({ checked: '1 object', gaps: [expect.stringContaining('1 Widget')] });
});
