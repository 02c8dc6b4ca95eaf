import { renameSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { application, kustomization, REPOSITORY } from '../support/gitops';
import { startServer } from '../support/language-client';
import { pod } from '../support/manifests';
import { checkJson, project } from '../support/project';

const FAULTY = pod('dnsPolicy: None');
const RULE = 'dns/invalid-pod-config';

/** Makes the server's disk ignore case, as most do on macOS and Windows. */
const PRELOAD = `
  const fs = require('node:fs');
  const { basename, dirname, join } = require('node:path');
  const { existsSync, readdirSync } = fs;
  function onDisk(path) {
    if (typeof path !== 'string' || existsSync(path)) return path;
    const folder = onDisk(dirname(path));
    const names = existsSync(folder + '/') ? readdirSync(folder) : [];
    return join(folder, names.find((name) => name.toLowerCase() === basename(path).toLowerCase()) ?? basename(path));
  }
  for (const name of ['existsSync', 'statSync', 'readFileSync', 'readdirSync']) {
    const original = fs[name];
    fs[name] = (path, ...rest) => original(onDisk(path), ...rest);
  }
`;

function caseBlind() {
  const preload = join(project({ 'preload.cjs': PRELOAD }), 'preload.cjs');
  return { NODE_OPTIONS: `--require ${JSON.stringify(preload)}` };
}

async function serve(files) {
  const folder = project(files);
  const client = await startServer(folder, { env: caseBlind() });
  await client.indexed();
  return { folder, client };
}

test.for([
  ['app/Pod.yaml', 'app/pod.yaml', 'app/pod.yaml'],
  ['app', 'App', 'App/Pod.yaml'],
])('renaming %s to %s leaves no ghost', async ([before, after, file]) => {
  const { folder, client } = await serve({ 'app/Pod.yaml': FAULTY });
  await client.shows('app/Pod.yaml', RULE);
  renameSync(join(folder, before), join(folder, after));
  await client.touch(before, 3);
  await client.touch(after, 1);
  await client.shows(file, RULE);
  await client.shows('app/Pod.yaml');
});

test('chart.yaml makes no chart', async () => {
  const { client } = await serve({ 'chart.yaml': 'apiVersion: v2\nname: shop\nversion: 1.0.0\n', 'pod.yaml': FAULTY });
  await client.open('pod.yaml');
  expect(await client.request('leadline/render/list', { uri: client.uriOf('pod.yaml') })).toEqual([]);
});

const BASE = { 'apps/base/kustomization.yaml': 'resources: [pod.yaml]', 'apps/base/pod.yaml': pod() };
const CHART = { 'web/Chart.yaml': 'apiVersion: v2\nname: web\nversion: 1.0.0', 'web/prod.yaml': 'a: b' };

test.for([
  ['a resource', { ...BASE, 'apps/base/kustomization.yaml': 'resources: [Pod.yaml]' }, /"Pod.yaml" differs .* case/],
  ['a folder on the way', { ...BASE, 'kustomization.yaml': 'resources: [Apps/base]' }, /"Apps\/base" differs .* case/],
  [
    "a base's own file",
    { 'base/Kustomization.yaml': 'resources: []', 'kustomization.yaml': 'resources: [base]' },
    /differs from kustomization.yaml/,
  ],
  ["Flux's path", { ...BASE, 'flux.yaml': kustomization('a', './apps/Base') }, /does not exist.*apps\/base/],
  [
    "Argo CD's values file",
    { ...CHART, 'argo.yaml': application('web', { path: 'web', helm: { valueFiles: ['Prod.yaml'] } }) },
    /does not exist.*prod\.yaml/,
  ],
])('the wrong case in %s is an error, as it is in the cluster', async ([, files, message]) => {
  const findings = await checkJson(project({ ...REPOSITORY, ...files }), [], { env: { ...caseBlind(), PATH: '' } });
  const errors = findings.filter(({ severity }) => severity === 'error');
  expect(errors).toMatchObject([{ message: expect.stringMatching(message) }]);
});
