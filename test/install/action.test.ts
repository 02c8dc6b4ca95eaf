// No runner is at hand, so this runs the steps of action.yml as GitHub documents them.
import { once } from 'node:events';
import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { parse } from 'yaml';
import { helmRelease, source } from '../support/gitops';
import { docs, pod, proxyConfig } from '../support/manifests';
import { snippet } from '../support/manual';
import { CHECKOUT, leadline, project, run } from '../support/project';
import { serve } from '../support/remote-servers';
import { snapshotInto } from './support';

const ACTION_TEXT = readFileSync(join(CHECKOUT, 'action.yml'), 'utf8');
const ACTION = parse(ACTION_TEXT);
const [BUILD, FIND_CACHE, CHECK] = ACTION.runs.steps.filter(({ run }) => run);
const FAULTY = pod('dnsPolicy: default');
const actionPath = mkdtempSync(join(tmpdir(), 'leadline-action-'));

function runStep(step, workspace, given = {}, more = {}) {
  const context = { 'github.action_path': actionPath };
  for (const [name, input] of Object.entries(ACTION.inputs)) context[`inputs.${name}`] = given[name] ?? input.default;
  const filled = (text) => text.replace(/\$\{\{ (\S+) \}\}/g, (_, name) => context[name] ?? expect.fail(name));
  const env = Object.fromEntries(Object.entries(step.env ?? {}).map(([name, value]) => [name, filled(value)]));
  return run(step.shell, ['--noprofile', '--norc', '-eo', 'pipefail', '-c', filled(step.run)], {
    cwd: resolve(workspace, filled(step['working-directory'] ?? '.')),
    env: { ...env, GITHUB_ACTION_PATH: actionPath, CI: 'true', ...more },
  });
}

beforeAll(async () => {
  const { status, stderr } = await runStep(BUILD, snapshotInto(actionPath));
  if (status !== 0) throw new Error(stderr);
});
afterAll(() => rmSync(actionPath, { recursive: true, force: true }));

test('with no inputs, a fault is annotated and fails the step', async () => {
  expect(await runStep(CHECK, project({ 'pod.yaml': FAULTY }))).toEqual({
    status: 1,
    stdout: expect.stringMatching(/^::error file=pod\.yaml,line=5,.*::pod\.yaml:5:\d+: .*\n$/),
    stderr: expect.stringContaining('Checked 1 object'),
  });
  expect((await runStep(CHECK, project({ 'pod.yaml': pod() }))).status).toBe(0);
});

test('paths are lines of plain text, and annotations count from the top of the repository', async () => {
  const files = { 'deploy/my $HOME/a.yaml': FAULTY, 'deploy/--fix': FAULTY, 'deploy/other.yaml': FAULTY };
  const inputs = { 'working-directory': 'deploy', paths: 'my $HOME\n--fix\n', 'fail-on': 'never' };
  const { status, stdout } = await runStep(CHECK, project({ '.git/HEAD': '', ...files }), inputs);
  expect([status, stdout.match(/(?<=file=)[^,]+/g)]).toEqual([0, ['deploy/--fix', 'deploy/my $HOME/a.yaml']]);
});

test('the version and the baseline apply, and SARIF is written although the step fails', async () => {
  const cwd = project({ 'old.yaml': FAULTY, 'proxy.yaml': proxyConfig('nodePortAddresses: [primary]') });
  await leadline(['check', '--baseline', 'known.json', '--update-baseline'], { cwd });
  const inputs = { baseline: 'known.json', 'kubernetes-version': '1.30', 'sarif-file': 'reports/leadline.sarif' };
  const { status, stdout } = await runStep(CHECK, cwd, inputs);
  expect([status, stdout.match(/(?<=file=)[^,]+/g)]).toEqual([1, ['proxy.yaml']]);
  const { results } = JSON.parse(readFileSync(join(cwd, inputs['sarif-file']), 'utf8')).runs[0];
  expect(results.map(({ baselineState }) => baselineState)).toEqual(['new']);
});

test('a step that had nothing to check fails, unless that is allowed', async () => {
  const cwd = project({ 'ci.yaml': 'jobs: {}\n' });
  expect((await runStep(CHECK, cwd, { 'sarif-file': 'a.sarif' })).status).toBe(2);
  expect((await runStep(CHECK, cwd, { 'allow-incomplete': 'true' })).status).toBe(0);
  const withGap = project({ 'a.yaml': 'apiVersion: example.com/v1\nkind: Widget\nmetadata: { name: a }\n' });
  expect((await runStep(CHECK, withGap, { 'fail-on-gaps': 'true' })).status).toBe(2);
});

test('fetch asks for the declared charts, and one that fails is named as not checked', async () => {
  const asked = [];
  const server = createServer(({ url }, response) => (asked.push(url), response.writeHead(404).end()));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  const cwd = project({
    'cache.yaml': docs(
      source('HelmRepository', 'charts', { url: `http://127.0.0.1:${server.address().port}` }),
      helmRelease('cache', { chart: 'cache', version: '1.0.0', sourceRef: { kind: 'HelmRepository', name: 'charts' } }),
    ),
  });
  await runStep(CHECK, cwd);
  expect(asked).toEqual([]);
  const { status, stderr } = await runStep(CHECK, cwd, { fetch: 'true' });
  expect([status, asked[0], stderr]).toEqual([0, '/index.yaml', expect.stringContaining('Did not render 1')]);
});

test('the folder that is cached is the one that fetch fills', async () => {
  const file = `http://${await serve((_, response) => response.end(pod()))}/pod.yaml`;
  const cwd = project({ 'kustomization.yaml': `resources: ["${file}"]` });
  const env = { LEADLINE_CACHE: '', XDG_CACHE_HOME: project(), GITHUB_OUTPUT: join(project(), 'output') };
  await runStep(FIND_CACHE, cwd, {}, env);
  await runStep(CHECK, cwd, { fetch: 'true' }, env);
  const [, folder] = /^folder=(.*)/.exec(readFileSync(env.GITHUB_OUTPUT, 'utf8'));
  expect(readdirSync(join(folder, 'files'))).toHaveLength(1);
});

test('a mistaken input fails the step with its reason', async () => {
  const { status, stderr } = await runStep(CHECK, project(), { 'fail-on': 'warnings' });
  expect([status, stderr]).toEqual([2, expect.stringContaining('error, warning, info, never')]);
});

test("actionlint passes the manual's workflows against the action's inputs, and the project's own", async () => {
  const local = (index) => snippet('ci-and-editors.md', 'yaml', index).replace('OWNER/leadline@REF', './');
  const cwd = project({
    '.git/HEAD': '',
    'action.yml': ACTION_TEXT,
    '.github/workflows/annotations.yml': local(0),
    '.github/workflows/scanning.yml': local(1),
    '.github/workflows/ci.yml': readFileSync(join(CHECKOUT, '.github/workflows/ci.yml')),
    '.github/workflows/mistaken.yml': local(1).replace('sarif-file:', 'sarif:'),
  });
  const { stdout } = await run('actionlint', ['-oneline'], { cwd });
  expect(stdout.trim().split('\n')).toEqual([expect.stringMatching(/mistaken\.yml.*input "sarif" is not defined/)]);
});
