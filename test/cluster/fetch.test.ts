// Fetching with the real git and helm, from servers on loopback.
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { application, helmRelease, kustomization, REPOSITORY, source } from '../support/gitops';
import { eventually, startServer } from '../support/language-client';
import { docs, object, pod } from '../support/manifests';
import { leadline, project, run, writeFiles } from '../support/project';
import { chartServer, gitServer, serve, WEB_CHART } from '../support/remote-servers';
import { checked } from '../support/sightings';

function workspace(files, more = {}) {
  const cwd = project({ ...REPOSITORY, ...files });
  const env = { LEADLINE_CACHE: project(), HELM_CACHE_HOME: project(), HELM_CONFIG_HOME: project(), ...more };
  return {
    cwd,
    env,
    fetch: () => leadline(['fetch'], { cwd, env }),
    check: (...args) => checked(cwd, args, env),
  };
}

const POLICY = 'dns/invalid-pod-config';
const patch = object('v1', 'Pod', 'main', 'spec: {dnsPolicy: None}');

test('a base is fetched with the bases, files and charts that it names, and is pinned', async () => {
  const [git, charts] = [await gitServer(), await chartServer('web', '1.2.0', WEB_CHART)];
  const file = `http://${await serve((_, response) => response.end(object('v1', 'ConfigMap', 'plain')))}/map.yaml`;
  await git.commit('team/inner', { 'kustomization.yaml': 'resources: [pod.yaml]', 'pod.yaml': pod() }, 'v1.0.0');
  const base = `resources: ["${git.url}/team/inner?ref=v1.0.0", "${file}"]\nhelmCharts: [{name: web, repo: "${charts.url}"}]`;
  const commit = await git.commit('team/outer', { 'base/kustomization.yaml': base });
  const address = `${git.url.replace('//', '//robot:hunter2@')}/team/outer.git//base`;
  const { fetch, check, env } = workspace({
    'app/kustomization.yaml': `resources:\n- ${address}\npatches: [{path: patch.yaml}]`,
    'app/patch.yaml': patch,
  });
  expect([(await check()).states, git.requests]).toEqual([['skipped'], []]);

  const { stdout, status } = await fetch();
  expect([status, stdout]).toEqual([0, expect.stringContaining('1 chart, 2 repositories and 1 file downloaded')]);
  expect(stdout).toContain(`HEAD at ${commit.slice(0, 12)}`);
  expect(stdout + (await run('grep', ['-r', 'hunter2', env.LEADLINE_CACHE])).stdout).not.toContain('hunter2');

  await git.commit('team/outer', {
    'base/kustomization.yaml': `${base}\npatches: [{path: a.yaml}]`,
    'base/a.yaml': patch.replace('dnsPolicy: None', 'restartPolicy: Rarely'),
  });
  const { length } = git.requests;
  expect(await check('--fetch')).toMatchObject({ states: ['rendered'], sightings: [`app/patch.yaml ${POLICY} None`] });
  expect(git.requests).toHaveLength(length);

  expect((await fetch()).stdout).toMatch(/1 repository downloaded, 2 already here/);
  const { findings } = await check();
  expect(findings[0]).toMatchObject({ file: 'app/kustomization.yaml', line: 2, rule: 'api/invalid-value' });
  expect(findings[0].message).toMatch(/^The remote resource makes Pod "main"/);
});

test("Flux's and Argo CD's other repositories are rendered, with the charts that they declare", async () => {
  const [git, charts] = [await gitServer(), await chartServer('web', '1.2.0', WEB_CHART)];
  const release = helmRelease('theirs', { chart: 'web', sourceRef: { kind: 'HelmRepository', name: 'charts' } });
  const files = {
    ...WEB_CHART,
    'deploy/pod.yaml': pod('dnsPolicy: None'),
    'tenant/release.yaml': docs(source('HelmRepository', 'charts', { url: charts.url }), release),
  };
  const commit = await git.commit('team/other', files, 'v1.4.0');
  const url = `${git.url}/team/other.git`;
  const values = { valuesObject: { restartPolicy: 'Rarely' } };
  const { check } = workspace({
    'argo/pod.yaml': application('pod', { repoURL: url, path: 'deploy', targetRevision: commit.slice(0, 8) }),
    'argo/web.yaml': application('web', { repoURL: url, path: 'web', targetRevision: commit, helm: values }),
    'flux/tenant.yaml': docs(
      source('GitRepository', 'other', { url, ref: { semver: '1.x' } }, 'flux-system'),
      kustomization('tenant', './tenant', { sourceRef: { kind: 'GitRepository', name: 'other' } }),
    ),
  });
  const { sightings, states, stderr } = await check('--fetch');
  expect(stderr).toContain(`v1.4.0 at ${commit.slice(0, 12)}`);
  expect(stderr).toContain('1 chart and 3 repositories downloaded');
  expect(sightings).toEqual([`argo/pod.yaml ${POLICY} pod`, 'argo/web.yaml api/invalid-value Rarely']);
  expect(states).toEqual(['rendered', 'rendered', 'rendered']);
});

test("a registry's chart and a subchart's own dependency are fetched", async () => {
  const charts = await chartServer('web', '1.2.0', WEB_CHART);
  const chart = { chart: 'web', version: '1.2.0', sourceRef: { kind: 'HelmRepository', name: 'charts' } };
  const { check } = workspace({
    'release.yaml': docs(
      source('HelmRepository', 'charts', { type: 'oci', url: charts.registry, insecure: true }),
      helmRelease('web', chart, { values: { restartPolcy: 'Never' } }),
    ),
    'shop/Chart.yaml': 'apiVersion: v2\nname: shop\nversion: 1.0.0',
    'shop/values.yaml': 'inner: {web: {restartPolicy: Rarely}}',
    'shop/charts/inner/Chart.yaml': `apiVersion: v2\nname: inner\nversion: 1.0.0\ndependencies: [{name: web, version: 1.2.0, repository: "${charts.url}"}]`,
  });
  expect(await check('--fetch')).toMatchObject({
    sightings: ['release.yaml helm/unread-value restartPolcy', 'shop/values.yaml api/invalid-value Rarely'],
    states: ['rendered', 'rendered'],
  });
});

test('a download that fails or is cut leaves nothing behind, and the others go on', async () => {
  const [git, charts] = [await gitServer(), await chartServer('web', '1.2.0', WEB_CHART)];
  const cut = await serve((_, response) =>
    response.writeHead(200, { 'content-length': 999 }).write('a: b', () => response.destroy()),
  );
  await git.commit('team/app', { 'kustomization.yaml': 'resources: [pod.yaml]', 'pod.yaml': pod() });
  const resources = [`${git.url}/team/app`, `http://${cut}/a.yaml`];
  const { fetch, check, env } = workspace({
    'kustomization.yaml': `resources: ${JSON.stringify(resources)}\nhelmCharts: [{name: web, version: 1.2.0, repo: "${charts.url}"}]`,
  });
  charts.cutsArchives = true;
  const { status, stdout } = await fetch();
  expect([status, stdout]).toEqual([1, expect.stringContaining('1 repository downloaded, 2 failed')]);
  expect(readdirSync(env.LEADLINE_CACHE, { recursive: true }).filter((name) => /download-|\.tgz/.test(name))).toEqual(
    [],
  );
  charts.cutsArchives = false;
  expect(await check('--fetch')).toMatchObject({
    states: ['partial'],
    status: 0,
    stderr: expect.stringContaining('1 chart downloaded'),
  });
});

test('no address, ref or fetched file makes git run a command or read a local repository', async () => {
  const git = await gitServer();
  const home = project();
  const mark = join(home, 'ran');
  writeFiles(home, { gitconfig: `[filter "own"]\n\tsmudge = touch ${mark}\n[protocol]\n\tallow = always` });
  await run('git', ['init', '-q', home]);
  await git.commit('team/app', { '.gitattributes': '* filter=own', 'kustomization.yaml': 'resources: []' });
  const urls = [`ext::touch ${mark}`, `file://${home}`, home, `--upload-pack=touch ${mark}`];
  const sources = [
    ...urls.map((repoURL) => ({ repoURL })),
    ...['HEAD', `--upload-pack=touch ${mark}`].map((targetRevision) => ({
      repoURL: `${git.url}/team/app`,
      targetRevision,
    })),
  ];
  const { fetch } = workspace(
    { 'apps.yaml': docs(...sources.map((each, index) => application(`app-${index}`, { ...each, path: 'deploy' }))) },
    { GIT_CONFIG_GLOBAL: join(home, 'gitconfig') },
  );
  expect((await fetch()).stdout).toMatch(/no such branch[^]*1 repository downloaded, 1 failed/);
  expect(existsSync(mark)).toBe(false);
});

test('the editor is told once what is missing, and only in a trusted workspace', async () => {
  const git = await gitServer();
  const { cwd, env } = workspace({ 'kustomization.yaml': `resources: ["${git.url}/team/a", "${git.url}/team/b"]` });
  const client = await startServer(cwd, { env, options: { hasFetchCommand: true, trusted: false } });
  await client.indexed();
  await client.open('kustomization.yaml');
  expect(await client.request('leadline/render/fetchMissing')).toMatchObject({
    error: expect.stringContaining('trusted'),
  });
  await client.notify('leadline/environmentChanged', { hasFetchCommand: true, trusted: true });
  await eventually(() => expect(client.all('leadline/render/fetchWouldHelp')).toEqual([{ counts: '2 repositories' }]));
  expect(git.requests).toEqual([]);
});

test('what the server does not have is an error on the line that asks for it', async () => {
  const [git, charts] = [await gitServer(), await chartServer('web', '1.2.0', WEB_CHART)];
  await git.commit('team/app', { 'deploy/kustomization.yaml': 'resources: []' }, 'v1');
  const url = `${git.url}/team/app.git`;
  const down = `http://${await serve((_, response) => response.writeHead(503).end())}`;
  const from = (name, chart, version) => ({ chart, version, sourceRef: { kind: 'HelmRepository', name } });
  const { check } = workspace({
    'flux.yaml': docs(
      source('HelmRepository', 'index', { url: charts.url }),
      source('HelmRepository', 'registry', { type: 'oci', url: charts.registry, insecure: true }),
      source('HelmRepository', 'down', { url: down }),
      helmRelease('a', from('index', 'web', '1.9.0')),
      helmRelease('b', from('index', 'wbe', '1.2.0')),
      helmRelease('c', from('registry', 'web', '1.8.0')),
      helmRelease('d', from('down', 'web', '1.1.0')),
    ),
    'argo.yaml': application('app', { repoURL: url, path: 'deploy', targetRevision: 'v8' }),
    'ref/kustomization.yaml': `resources:\n- ${url}//deploy?ref=v9`,
    'folder/kustomization.yaml': `resources:\n- ${url}//deplyo?ref=v1`,
    'shop/Chart.yaml': `apiVersion: v2\nname: shop\nversion: 1.0.0\ndependencies: [{name: web, version: 1.7.0, repository: "${charts.url}"}]`,
  });
  const { sightings, status } = await check('--fetch');
  expect([status, ...sightings.sort()]).toEqual([
    1,
    'argo.yaml manifest/build v8',
    'flux.yaml manifest/build 1.8.0',
    'flux.yaml manifest/build 1.9.0',
    'flux.yaml manifest/build wbe',
    'flux.yaml manifest/render web',
    `folder/kustomization.yaml manifest/build ${url}//deplyo?ref=v1`,
    `ref/kustomization.yaml manifest/build ${url}//deploy?ref=v9`,
    'shop/Chart.yaml manifest/build 1.7.0',
  ]);
});

test('an entry that matches nothing is reported once the chart of its overlay is fetched', async () => {
  const charts = await chartServer('web', '1.2.0', WEB_CHART);
  const patch = (name) =>
    `- target: {kind: Pod, name: ${name}}\n  patch: '- {op: add, path: /spec/hostname, value: a}'\n`;
  const { check } = workspace({
    'kustomization.yaml': `helmCharts: [{name: web, releaseName: store, version: 1.2.0, repo: "${charts.url}"}]\nimages: [{name: app, newTag: a}]\npatches:\n${patch('store')}${patch('stroe')}`,
  });
  expect((await check()).sightings).toEqual(['kustomization.yaml manifest/render web']);
  expect((await check('--fetch')).sightings).toEqual(['kustomization.yaml kustomize/no-match stroe']);
});
