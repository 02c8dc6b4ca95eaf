// The cache and the choice of peers, with the real helm and kustomize.
import { execFileSync } from 'node:child_process';
import {
  chmodSync,
  existsSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { delimiter, join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { configMap, helmRelease, kustomization, URL } from '../support/gitops';
import { startServer } from '../support/language-client';
import { docs, object } from '../support/manifests';
import { leadline, project, writeFiles } from '../support/project';
import { EFFORT } from '../support/properties';
import { commit, git, repository } from '../support/revisions';

const SECRET = 'tr0ub4dor-and-3';
const web = (port, settings = 'settings') =>
  object(
    'v1',
    'Pod',
    'web, namespace: shop, labels: {app: web}',
    `spec: {containers: [{name: web, image: "nginx:1", ports: [{containerPort: ${port}}], envFrom: [{configMapRef: {name: ${settings}}}]}]}`,
  );
const overlay = (...resources) => `resources: [${resources.join(', ')}]\n`;
const APPS = ['web', 'settings', 'other', 'releases'];

/** The texts that each file may have. It starts with the first. */
const TEXTS = {
  'clusters/prod/all.yaml': [
    docs(...APPS.map((name) => kustomization(name, `./${name}`, { targetNamespace: 'shop' }))),
    docs(...APPS.map((name) => kustomization(name, `./${name}`, { targetNamespace: name === 'web' ? 'shop' : 'x' }))),
  ],
  'web/kustomization.yaml': [overlay('pod.yaml'), overlay('pod.yaml', '../base'), overlay('moved.yaml')],
  'web/pod.yaml': [web(80), web(99999), web(80, 'setings')],
  'base/kustomization.yaml': ['secretGenerator: [{name: login, envs: [login.env]}]\n', overlay('gone.yaml')],
  'base/login.env': [`password=${SECRET}\n`, `pass word=${SECRET}\n`],
  'settings/map.yaml': [configMap('settings'), configMap('settings', { a: 1 }), configMap('renamed')],
  'other/all.yaml': [object('rbac.authorization.k8s.io/v1', 'Role', 'other'), configMap('settings')],
  'releases/release.yaml': [3, 'many'].map((count) => helmRelease('db', './chart', { values: { count } })),
  'chart/Chart.yaml': ['apiVersion: v2\nname: db\nversion: 1.0.0\n'],
  'chart/values.yaml': [`count: 1\npassword: ${SECRET}\n`, `count: 1\npassword: [${SECRET}]\n`],
  'chart/templates/_names.tpl': ['db', 'D_B'].map((name) => `{{- define "name" }}${name}{{ end }}`),
  'chart/templates/all.yaml': [
    docs(
      'apiVersion: v1\nkind: Secret\nmetadata:\n  name: {{ include "name" . }}\ndata:\n  password: {{ b64enc .Values.password }}\n',
      'apiVersion: v1\nkind: ResourceQuota\nmetadata:\n  name: db\nspec:\n  hard:\n    pods: {{ .Values.count }}\n',
    ),
  ],
  'chart/.helmignore': ['', 'templates/_names.tpl\n'],
  '.leadline.yaml': ['rules: {}\n', 'rules: {api/invalid-value: info}\n'],
};

/** A repository, with a helm and a kustomize that log their runs and then are the real ones. */
function setUp(files = {}) {
  const cwd = repository({
    ...Object.fromEntries(Object.entries(TEXTS).map(([name, [text]]) => [name, text])),
    ...files,
  });
  git(cwd, 'remote', 'add', 'origin', URL);
  const tools = project();
  const log = join(tools, 'log');
  for (const tool of ['helm', 'kustomize']) {
    const real = execFileSync('which', [tool], { encoding: 'utf8' }).trim();
    const pinned = `[ "$1" = version ] && cat .tool-versions 2>/dev/null`;
    writeFileSync(join(tools, tool), `#!/bin/sh\necho "$1 $2" >> ${log}\n${pinned}\nexec ${real} "$@"\n`);
    chmodSync(join(tools, tool), 0o755);
  }
  const env = { LEADLINE_CACHE: project(), PATH: `${tools}${delimiter}${process.env.PATH}` };
  const check = (...args) => leadline(['check', '--format', 'json', ...args], { cwd, env });
  /** The folders and releases that have been rendered since it was last called. */
  function rendered() {
    const lines = existsSync(log) ? readFileSync(log, 'utf8').split('\n') : [];
    rmSync(log, { force: true });
    return lines.flatMap((line) => /^(?:build .*\/|template )(\w+)$/.exec(line)?.[1] ?? []).sort();
  }
  return { cwd, env, tools, check, rendered };
}

test('a second check runs no tool, and one after an edit runs only those whose files have changed', async () => {
  const { cwd, tools, check, rendered } = setUp();
  const first = await check();
  const all = ['db', 'base', ...APPS].sort();
  expect([first.status, rendered()]).toEqual([0, all]);
  expect([await check(), rendered()]).toEqual([first, []]);

  writeFiles(cwd, { 'web/pod.yaml': web(81), 'chart/templates/_more.tpl': '' });
  await check();
  expect(rendered()).toEqual(['db', 'web']);

  writeFileSync(join(tools, 'helm'), `${readFileSync(join(tools, 'helm'))}# upgraded\n`);
  await check();
  expect(rendered()).toEqual(['db']);
  // A shim stays the same file, whichever version it runs.
  writeFiles(cwd, { 'web/.tool-versions': 'kustomize 5.0.0' });
  await check();
  expect(rendered()).toEqual(['web']);
  await check('--no-cache');
  expect(rendered()).toEqual(all);
});

test("the cache holds no Secret's value, and runs that share it at once agree", async () => {
  const { env, check } = setUp({ 'web/pod.yaml': web(99999) });
  const cold = await check('--no-cache');
  expect(await Promise.all([check(), check(), check()])).toEqual([cold, cold, cold]);
  const folder = join(env.LEADLINE_CACHE, 'results');
  const kept = readdirSync(folder).map((name) => readFileSync(join(folder, name), 'latin1'));
  expect(kept.length).toBeGreaterThan(6);
  for (const form of [SECRET, btoa(SECRET), 'apiVersion']) expect(kept.join()).not.toContain(form);
});

test('the editor takes its renders from the command line', async () => {
  const { cwd, env, check, rendered } = setUp({ 'releases/release.yaml': TEXTS['releases/release.yaml'][1] });
  await check();
  rendered();
  const client = await startServer(cwd, { env });
  await client.indexed();
  await client.open('releases/release.yaml');
  await client.shows('releases/release.yaml', 'api/wrong-type');
  expect(rendered()).toEqual([]);
});

test('one file renders only the peers that its rules ask about, and all of them before it reports', async () => {
  const { cwd, check, rendered } = setUp();
  const rules = async () =>
    JSON.parse((await check('--no-cache', 'web/pod.yaml')).stdout).findings.map(({ rule }) => rule);
  // Only helm can tell what a chart has.
  expect([await rules(), rendered()]).toEqual([[], ['db', 'settings', 'web']]);
  writeFiles(cwd, { 'web/pod.yaml': web(80, 'setings') });
  // The second render of web tries the fix.
  expect([await rules(), rendered()]).toEqual([['reference/misspelt-name'], ['db', 'web', ...APPS].sort()]);
});

test('warm and cold checks agree after any series of edits, renames and checkouts', async () => {
  const names = Object.keys(TEXTS);
  const name = fc.constantFrom(...names);
  const step = fc.oneof(
    { weight: 6, arbitrary: fc.tuple(fc.constant('edit'), name, fc.nat(5)) },
    { weight: 2, arbitrary: fc.tuple(fc.constant('checkout'), name, fc.nat(20)) },
    { weight: 2, arbitrary: fc.tuple(fc.constantFrom('rename', 'link'), name, fc.nat(1)) },
    { weight: 1, arbitrary: fc.tuple(fc.constant('delete'), name, fc.nat()) },
  );
  const paths = fc.constantFrom('.', '.', '.', 'web', 'releases');
  const outputs = new Set();
  const property = fc.asyncProperty(
    fc.array(fc.tuple(step, paths), { minLength: 12, maxLength: 12 }),
    async (steps) => {
      const { cwd, check } = setUp();
      const commits = [commit(cwd)];
      await check();
      for (const [[action, file, number], path] of steps) {
        const [from, to] = [join(cwd, file), join(cwd, file, '..', ['moved.yaml', 'kustomization.yml'][number % 2])];
        if (action === 'edit') writeFiles(cwd, { [file]: TEXTS[file][(number + 1) % TEXTS[file].length] });
        else if (action === 'checkout') git(cwd, 'checkout', '--force', commits[number % commits.length]);
        else if (action === 'delete') rmSync(from, { force: true });
        else if (existsSync(from) && !existsSync(to)) {
          renameSync(from, to);
          if (action === 'link') symlinkSync(to, from);
        }
        commits.push(commit(cwd));
        const [warm, cold] = await Promise.all([check(path), check(path, '--no-cache')]);
        expect(warm).toEqual(cold);
        outputs.add(cold.stdout);
      }
    },
  );
  await fc.assert(
    property,
    EFFORT ? { numRuns: 3 * EFFORT, endOnFailure: true } : { numRuns: 3, seed: 1, endOnFailure: true },
  );
  expect(outputs.size).toBeGreaterThan(12);
});

test('a chart that reads the clock is rendered every time', async () => {
  const stamp = 'apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: stamp\ndata:\n  at: {{ now | quote }}\n';
  const { check, rendered } = setUp({ 'chart/templates/stamp.yaml': stamp });
  await check();
  rendered();
  await check();
  expect(rendered()).toEqual(['db']);
});
