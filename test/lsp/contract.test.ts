// What was released must keep working. test/contract holds what release ed01ad1 offered: add to it, never take away.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { startServer } from '../support/language-client';
import { claim, pod, proxyConfig, volume } from '../support/manifests';
import { brief, CHECKOUT, checkJson, leadline, project } from '../support/project';

const read = (path) => readFileSync(join(CHECKOUT, path), 'utf8');
const RELEASED = JSON.parse(read('test/contract/released.json'));
const DUMP = ['--snapshot', join(CHECKOUT, 'test/contract/dump.json')];
const STUCK = ['--snapshot', join(CHECKOUT, 'test/contract/stuck.json')];
const MISMATCH = {
  'claim.yaml': claim('data', 'storageClassName: fast'),
  'volume.yaml': volume('disk', 'storageClassName: slow'),
};
const BAD_POLICY = pod('dnsPolicy: default');

function fieldsOf(value, path = '') {
  if (Array.isArray(value)) return [`${path}: list`, ...value.flatMap((item) => fieldsOf(item, `${path}[]`))];
  if (value === null || typeof value !== 'object') return [`${path}: ${typeof value}`];
  if (path.endsWith('labels')) return [`${path}: map`];
  return Object.entries(value).flatMap(([key, child]) => fieldsOf(child, path ? `${path}.${key}` : key));
}

test('rule ids', async () => {
  const { rules } = JSON.parse((await leadline(['rules', '--format', 'json'])).stdout);
  expect(rules.map(({ id }) => id)).toEqual(expect.arrayContaining(RELEASED.rules));
});

test.each(Object.entries(RELEASED.flags))('the flags of %s', async (command, flags) => {
  const { stdout } = await leadline([command, '--help']);
  expect(stdout.match(/--[\w-]+/g)).toEqual(expect.arrayContaining(flags));
});

const GAPS = {
  'web/kustomization.yaml': 'resources: []\n',
  'widget.yaml': 'apiVersion: example.com/v1\nkind: Widget\nmetadata: {name: a}\n',
};

test.each([
  ['check', ['check'], MISMATCH],
  ['check with gaps', ['check'], GAPS],
  ['nodes', ['nodes', ...DUMP]],
  ['drain', ['drain', 'worker-1', ...DUMP]],
  ['drain of two', ['drain', 'worker-1', 'worker-2', ...DUMP]],
  ['drain --rank', ['drain', '--rank', ...DUMP]],
  ['why', ['why', ...STUCK]],
  ['rules', ['rules']],
])('the JSON fields of %s', async (name, args, files = {}) => {
  const { stdout } = await leadline([...args, '--format', 'json'], { cwd: project(files), env: { PATH: '' } });
  const fields = fieldsOf(JSON.parse(stdout));
  expect(RELEASED.json[name].filter((field) => !fields.includes(field))).toEqual([]);
});

test.each([
  [0, ['check', 'healthy.yaml']],
  [0, ['check', 'empty.yaml']],
  [0, ['check', '-', '--allow-incomplete']],
  [2, ['check', '-']],
  [0, ['check', '--fix', 'fixable.yaml']],
  [1, ['check', 'fixable.yaml']],
  [1, ['check', 'claim.yaml', 'volume.yaml']],
  [1, ['check', '--format', 'sarif']],
  [1, ['check', '--format', 'github']],
  [2, ['check', 'gone.yaml']],
  [2, ['check', '--no-such-flag']],
  [2, ['check', '--cluster']],
  [1, ['nodes', ...DUMP]],
  [0, ['drain', 'worker-3', ...DUMP]],
  [1, ['drain', 'worker-1', ...DUMP]],
  [2, ['drain', 'no-such-node', ...DUMP]],
  [1, ['why', ...STUCK]],
  [0, ['why', '-n', 'other', ...STUCK]],
  [0, ['render']],
  [2, ['render', 'gone.yaml']],
  [0, ['fetch']],
  [0, ['check', '--fail-on', 'never']],
  [0, ['check', '--update-baseline']],
  [0, ['rules', '--format', 'markdown']],
  [0, ['explain', 'storage/size']],
  [2, ['explain', 'no/such-rule']],
])('exit code %d: %#', async (status, args) => {
  const cwd = project({ ...MISMATCH, 'healthy.yaml': pod(), 'fixable.yaml': BAD_POLICY, 'empty.yaml': '' });
  expect((await leadline(args, { cwd })).status).toBe(status);
});

test('a dump with no budgets blocks no drain', async () => {
  const dump = JSON.parse(read('test/contract/dump.json'));
  const items = dump.items.filter(({ kind }) => kind !== 'PodDisruptionBudget');
  const cwd = project({ 'dump.json': JSON.stringify({ ...dump, items }) });
  const { status, stdout } = await leadline(['drain', 'worker-2', '--snapshot', 'dump.json', '--format', 'json'], {
    cwd,
  });
  expect([status, JSON.parse(stdout).pods[0].outcome]).toEqual([0, 'evicted']);
});

test('programs, editor commands and settings are declared', () => {
  const { bin, contributes } = JSON.parse(read('package.json'));
  expect(Object.keys(bin)).toEqual(expect.arrayContaining(RELEASED.programs));
  expect(contributes.commands.map(({ command }) => command)).toEqual(expect.arrayContaining(RELEASED.editorCommands));
  expect(contributes.configuration.properties).toMatchObject(RELEASED.settings);
});

test("the Action's inputs keep their defaults", () => {
  expect(parse(read('action.yml')).inputs).toMatchObject(RELEASED.actionInputs);
});

test('settings apply', async () => {
  const settings = { rules: { 'dns/invalid-pod-config': 'off' }, ignore: ['volume.yaml'], kubernetesVersion: '1.30' };
  const files = { ...MISMATCH, 'pod.yaml': BAD_POLICY, 'proxy.yaml': proxyConfig('nodePortAddresses: [primary]') };
  const client = await startServer(project(files), {
    capabilities: { workspace: { configuration: true } },
    settings: () => settings,
  });
  await client.indexed();
  for (const name of Object.keys(files)) await client.open(name);
  await client.shows('proxy.yaml', 'proxy/node-port-addresses');
  await client.shows('pod.yaml');
  await client.shows('claim.yaml');
});

test('suppression comments', async () => {
  const rule = 'dns/invalid-pod-config';
  const cwd = project({
    'file.yaml': `# leadline-ignore-file ${rule}\n${BAD_POLICY}`,
    'above.yaml': pod(`# leadline-ignore storage/size, ${rule}: a reason`, 'dnsPolicy: default'),
    'beside.yaml': pod(`dnsPolicy: default # leadline-ignore ${rule}`),
    'other.yaml': pod('dnsPolicy: default # leadline-ignore storage/size'),
    'resolv.conf': 'nameserver 192.0.2.1\n; leadline-ignore dns/duplicate-nameserver\nnameserver 192.0.2.1\n',
  });
  expect(brief(await checkJson(cwd))).toEqual([`other.yaml:5 ${rule}`]);
});

test('a .leadline.yaml of format 1 opens whole', async () => {
  const cwd = project({
    '.leadline.yaml': read('test/contract/format-1.leadline.yaml'),
    'pod.yaml': BAD_POLICY,
    'claim.yaml': claim('data', 'resources: {requests: {storage: 1GB}}'),
    'proxy.yaml': proxyConfig('nodePortAddresses: [primary]'),
    'resolv.conf': 'nameserver 192.0.2.1\nsearch a.test\nsearch b.test\noptions ndots=2\n',
    'vendor/pod.yaml': BAD_POLICY,
    'charts/shop/Chart.yaml': 'apiVersion: v2\nname: shop\nversion: 1.0.0\n',
    'environments/production.yaml': 'replicas: 2\n',
  });
  // With no helm to run, the notice names the release that was configured.
  const findings = await checkJson(cwd, [], { env: { PATH: '' } });
  expect(findings.map(({ file, rule, severity }) => `${file} ${rule} ${severity}`)).toEqual([
    'charts/shop/Chart.yaml manifest/render info',
    'pod.yaml dns/invalid-pod-config warning',
    'proxy.yaml proxy/node-port-addresses error',
    'resolv.conf dns/search-line error',
    'resolv.conf dns/options info',
  ]);
  expect(findings[0].message).toContain('environments/production.yaml');
});
