// The cache and the threads, where no tool is needed.
import { existsSync, readdirSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { Inputs } from '../../server/src/analysis/inputs';
import { ValidationThreads } from '../../server/src/analysis/validation-threads';
import { Workspace } from '../../server/src/analysis/workspace';
import { docs, object } from '../support/manifests';
import { CHECKOUT, checkJson, leadline, project, writeFiles } from '../support/project';
import { QUIET } from '../support/revisions';

const crd = (most) =>
  object(
    'apiextensions.k8s.io/v1',
    'CustomResourceDefinition',
    'queues.example.com',
    'spec:',
    '  group: example.com',
    '  scope: Namespaced',
    '  names: {kind: Queue, plural: queues}',
    '  versions:',
    '  - {name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, properties: {',
    `      size: {type: integer, x-kubernetes-validations: [{rule: "self <= ${most}"}]}}}}}`,
  );
const queue = (size, name = 'jobs') => object('example.com/v1', 'Queue', name, `size: ${size}`);

function warm(files) {
  const [cwd, env] = [project(files), { LEADLINE_CACHE: project() }];
  const rules = async (...args) => (await checkJson(cwd, args, { env })).map(({ rule }) => rule);
  return { cwd, env, rules };
}

test('an object that has passed is judged again when its CRD changes, though the size and time of the file do not', async () => {
  const { cwd, rules } = warm({ 'crd.yaml': crd(9), 'queue.yaml': queue(5) });
  const path = join(cwd, 'crd.yaml');
  utimesSync(path, 1000, 1000);
  expect([await rules(), await rules()]).toEqual([[], []]);
  writeFiles(cwd, { 'crd.yaml': crd(3) });
  utimesSync(path, 1000, 1000);
  expect(await rules()).toEqual(['api/invalid-value']);
});

test('a new file, a configuration, a baseline and an ignore file each count', async () => {
  const { cwd, env, rules } = warm({ 'crd.yaml': crd(3), '.git/HEAD': '' });
  const status = async () => (await leadline(['check'], { cwd, env })).status;
  expect(await rules()).toEqual([]);
  writeFiles(cwd, { 'deep/queue.yaml': queue(5) });
  expect(await rules()).toEqual(['api/invalid-value']);
  writeFiles(cwd, { '.gitignore': 'deep' });
  expect(await rules()).toEqual([]);
  writeFiles(cwd, { '.gitignore': '', 'deep/.leadline.yaml': 'rules: {api/invalid-value: off}' });
  expect(await rules()).toEqual([]);
  writeFiles(cwd, { 'deep/.leadline.yaml': 'rules: {}' });
  expect([await status(), await status()]).toEqual([1, 1]);
  await leadline(['check', '--update-baseline'], { cwd, env });
  expect(await status()).toBe(0);
});

test.each(['text', 'json', 'sarif', 'github'])(
  'a repeated check prints the same %s, and writes no entry',
  async (format) => {
    const { cwd, env } = warm({
      'crd.yaml': crd(3),
      'queue.yaml': queue(5),
      'map.yaml': object('v1', 'ConfigMap', 'a', 'Data: {}'),
    });
    const check = (...more) => leadline(['check', '--verbose', '--format', format, ...more], { cwd, env });
    const folder = join(env.LEADLINE_CACHE, 'results');
    const inodes = () => readdirSync(folder).map((name) => statSync(join(folder, name)).ino);
    const cold = await check('--no-cache');
    expect([cold.status, existsSync(folder)]).toEqual([1, false]);
    expect(await check()).toEqual(cold);
    const written = inodes();
    expect([await check(), inodes()]).toEqual([cold, written]);
    for (const name of readdirSync(folder)) writeFileSync(join(folder, name), 'cut');
    expect(await check()).toEqual(cold);
  },
);

test('LEADLINE_NO_CACHE keeps nothing', async () => {
  const { cwd, env } = warm({ 'crd.yaml': crd(3) });
  await leadline(['check'], { cwd, env: { ...env, LEADLINE_NO_CACHE: '1' } });
  expect(readdirSync(env.LEADLINE_CACHE)).toEqual([]);
});

test('threads vouch for the objects that pass, and for no other', async () => {
  const objects = Array.from({ length: 1300 }, (_, index) => {
    const isFaulty = index % 50 < 3;
    return [
      queue(isFaulty ? 4 : 3, `q${index}`),
      object('v1', 'ConfigMap', `m${index}`, isFaulty ? 'data: {a: 1}' : 'data: {a: b}'),
      object('v1', 'ServiceAccount', isFaulty ? `A_${index}` : `a${index}`),
    ][index % 3];
  });
  const folder = project({ 'crd.yaml': crd(3), 'all.yaml': docs(...objects) });
  async function loaded() {
    const workspace = new Workspace({ onRuleError: expect.unreachable });
    await new Inputs([folder]).load(workspace, QUIET);
    return workspace;
  }
  const said = (workspace) =>
    [...workspace.files.keys()].flatMap((uri) => workspace.findings(uri).map(({ start, message }) => [start, message]));

  const workspace = await loaded();
  const threads = new ValidationThreads(workspace, join(CHECKOUT, 'dist/validation-worker.js'), 2);
  await threads.start([...workspace.files.keys()]);
  const ahead = vi.spyOn(workspace.passed, 'ahead');
  const found = said(workspace);
  expect(found).toHaveLength(78);
  expect(found).toEqual(said(await loaded()));
  expect(ahead.mock.results.filter(({ value }) => value)).toHaveLength(1301 - 78);
});
