import { existsSync, readdirSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { eventually, startServer } from '../support/language-client';
import { claim, deployment, docs, object, pod, volume } from '../support/manifests';
import { brief, CHECKOUT, checkJson, leadline, project, run, writeFiles } from '../support/project';

const FILE = '.leadline-baseline.json';
const RULE = 'dns/invalid-pod-config';
const faulty = (name = 'main') => pod('dnsPolicy: default').replace('{name: main}', `{name: ${name}}`);
const onUnix = test.skipIf(process.platform === 'win32');

const check = (cwd, ...args) => leadline(['check', ...args], { cwd });
const read = (cwd, name = FILE) => readFileSync(join(cwd, name), 'utf8');
const filesIn = (cwd, name) => JSON.parse(read(cwd, name)).findings.map(({ file }) => file);
const fresh = async (cwd, ...args) => brief((await checkJson(cwd, args)).filter(({ known }) => !known));

async function adopted(files) {
  const cwd = project(files);
  expect((await check(cwd, '--update-baseline')).status).toBe(0);
  return cwd;
}

test('known findings stop failing, and a new one fails', async () => {
  const cwd = await adopted({ 'old.yaml': faulty() });
  expect(await check(cwd)).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/^No new findings.* The baseline hides 1 more/),
  });
  expect((await check(cwd, '--no-baseline')).status).toBe(1);

  writeFiles(cwd, { 'new.yaml': faulty('new') });
  for (const format of ['text', 'github']) {
    const { status, stdout } = await check(cwd, '--format', format);
    expect([status, stdout.includes('new.yaml'), stdout.includes('old.yaml')]).toEqual([1, true, false]);
  }
  const { results } = JSON.parse((await check(cwd, '--format', 'sarif')).stdout).runs[0];
  expect(results.map(({ baselineState }) => baselineState)).toEqual(['new']);
});

test('a finding stays known when lines, documents and list items move, and its twin is new', async () => {
  const containers = (...names) => ['containers:', ...names.map((name) => `  - {name: ${name}, image: a, prots: []}`)];
  const cwd = await adopted({ 'a.yaml': docs(faulty(), deployment('web', [], containers('old'))) });
  writeFiles(cwd, {
    'a.yaml': docs('# A comment\n', deployment('web', [], containers('new', 'old')), faulty('twin'), faulty()),
  });
  expect(await fresh(cwd)).toEqual(['a.yaml:12 api/unknown-field', `a.yaml:19 ${RULE}`]);
});

test('findings that only their number tells apart are counted', async () => {
  const resolvConf = (count) => ({ 'resolv.conf': 'nameserver 192.0.2.1\n'.repeat(count) });
  const cwd = await adopted(resolvConf(2));
  writeFiles(cwd, resolvConf(3));
  expect(await fresh(cwd)).toEqual(['resolv.conf:3 dns/duplicate-nameserver']);
});

test('the text changes only with the findings, a line for each', async () => {
  const cwd = await adopted({ 'a.yaml': docs(faulty('x'), faulty('z')), 'c.yaml': faulty('c') });
  const before = read(cwd);
  writeFiles(cwd, { 'a.yaml': docs('\n', faulty('z'), faulty('x')) });
  await check(cwd, '--update-baseline', 'c.yaml', 'a.yaml');
  expect(read(cwd)).toBe(before);

  writeFiles(cwd, { 'b.yaml': faulty('b') });
  await check(cwd, '--update-baseline');
  expect(read(cwd).replace(/.*"b\.yaml".*\n/, '')).toBe(before);
  expect(filesIn(cwd)).toEqual(['a.yaml', 'a.yaml', 'b.yaml', 'c.yaml']);
});

test('an update drops what is mended or deleted in its paths, and keeps the rest', async () => {
  const cwd = await adopted({ 'a/mended.yaml': faulty(), 'a/deleted.yaml': faulty(), 'b/pod.yaml': faulty() });
  writeFiles(cwd, { 'a/mended.yaml': pod() });
  rmSync(join(cwd, 'a/deleted.yaml'));
  const { stderr } = await check(join(cwd, 'a'), '--update-baseline');
  expect(stderr).toContain('lists 1 finding; it listed 3 before');
  expect(filesIn(cwd)).toEqual(['b/pod.yaml']);
});

test('an update of one file keeps what shows only beside another', async () => {
  const files = {
    'app/claim.yaml': claim('data', 'storageClassName: fast'),
    'app/disk.yaml': volume('data', 'storageClassName: slow'),
  };
  const cwd = await adopted(files);
  const before = read(cwd);
  expect(before).toContain('storage/class-mismatch');
  await check(cwd, 'app/claim.yaml', '--update-baseline');
  expect(read(cwd)).toBe(before);

  writeFiles(cwd, { 'app/claim.yaml': claim('data', 'storageClassName: slow') });
  await check(cwd, 'app/claim.yaml', '--update-baseline');
  expect(filesIn(cwd)).toEqual([]);
});

test('a known info is new once it is worse, and a known warning stays known as an info', async () => {
  const held = (mode) => ({
    'a.yaml': docs(
      object('v1', 'Namespace', `shop, labels: {pod-security.kubernetes.io/${mode}: baseline}`),
      deployment('web, namespace: shop', [], ['hostPID: true']),
    ),
  });
  const cwd = await adopted(held('warn'));
  writeFiles(cwd, held('enforce'));
  expect(await fresh(cwd)).toEqual([expect.stringContaining('admission/pod-security')]);
  await check(cwd, '--update-baseline');
  writeFiles(cwd, held('warn'));
  expect(await fresh(cwd)).toEqual([]);
});

test('the baseline is not counted among the checked files', async () => {
  expect((await check(await adopted({ 'a.yaml': faulty() }))).stdout).toContain('in 1 file.');
});

test('an update keeps the findings of a chart that it could not render', async () => {
  const entry = { file: 'chart/values.yaml', rule: RULE, field: 'policy' };
  const cwd = project({
    [FILE]: JSON.stringify({ format: 1, findings: [entry] }),
    'chart/Chart.yaml': 'apiVersion: v2\nname: shop\nversion: 1.0.0\n',
    'chart/values.yaml': 'policy: default\n',
    'chart/templates/pod.yaml': pod('dnsPolicy: {{ .Values.policy }}'),
  });
  await leadline(['check', '--update-baseline'], { cwd, env: { PATH: '' } });
  expect(JSON.parse(read(cwd)).findings).toContainEqual({ ...entry, count: 1 });
});

test('--baseline comes before the configuration, and that before the usual name', async () => {
  const cwd = project({ '.leadline.yaml': 'baseline: ci/known.json\n', 'app/pod.yaml': faulty() });
  writeFiles(cwd, { [FILE]: 'never read', 'empty.json': '{"format": 1, "findings": []}' });
  await check(cwd, '--update-baseline');
  expect(filesIn(cwd, 'ci/known.json')).toEqual(['../app/pod.yaml']);
  expect((await check(join(cwd, 'app'))).status).toBe(0);
  expect((await check(cwd, '--baseline', 'empty.json')).status).toBe(1);
});

test('a baseline that names apiVersion and kind is not taken for a manifest', async () => {
  const cwd = await adopted({ 'a.yaml': docs(object('v1', 'Pdo', 'a'), object('apps/v1beta1', 'Deployment', 'b')) });
  expect(read(cwd)).toMatch(/"apiVersion"[^]*"kind"/);
  expect(await fresh(cwd)).toEqual([]);
});

test('it holds nothing of the data in a Secret', async () => {
  const cwd = await adopted({ 'a.yaml': object('v1', 'Secret', 'login', 'stringData: {hunter2: [hunter3]}') });
  expect(read(cwd)).toContain('Secret/login');
  expect(read(cwd)).not.toContain('hunter');
});

test('a baseline of format 1 opens whole, and is written back the same', async () => {
  const frozen = read(CHECKOUT, 'test/contract/format-1.baseline.json').replaceAll('\r', '');
  const web = deployment('web, namespace: shop', [], ['containers: [{name: main, image: a, imagePullPolcy: Never}]']);
  const cwd = project({
    [FILE]: frozen,
    'nodes/resolv.conf': 'nameserver 192.0.2.1\n'.repeat(3),
    'shop/web.yaml': docs(web, faulty()),
  });
  expect((await checkJson(cwd)).map(({ known }) => known)).toEqual([true, true, true, true]);
  await check(cwd, '--update-baseline', 'nodes', 'shop');
  expect(read(cwd)).toBe(frozen);
});

test('a baseline as Windows saves it is read, and keeps its line ends', async () => {
  const cwd = await adopted({ 'a.yaml': faulty() });
  writeFiles(cwd, { [FILE]: Buffer.from(`\uFEFF${read(cwd).replaceAll('\n', '\r\n')}`) });
  expect((await check(cwd)).status).toBe(0);
  writeFiles(cwd, { 'b.yaml': faulty() });
  await check(cwd, '--update-baseline');
  expect(read(cwd).match(/\r?\n/g)).toEqual(Array(7).fill('\r\n'));
});

onUnix('the project may be reached through a link', async () => {
  const cwd = await adopted({ 'a.yaml': faulty() });
  const link = join(project(), 'link');
  symlinkSync(cwd, link);
  expect((await check(cwd, link, '--baseline', FILE)).status).toBe(0);
});

describe('a baseline that cannot be used', () => {
  test.each([
    ['{"format": 2, "findings": []}', 'has format 2, and this Leadline reads format 1. Upgrade Leadline'],
    ['{"format": 1, "findings": [', 'is not valid JSON'],
    ['<<<<<<< HEAD\n{}\n=======\n{}\n>>>>>>> main\n', 'has an unresolved merge conflict'],
    ['{"name": "another program"}', 'lacks "format": 1'],
    ['{"format": 1, "findings": [{"file": "a.yaml"}]}', 'has a broken entry, number 1'],
  ])('%j stops the run before anything is written', async (text, reason) => {
    const cwd = project({ [FILE]: text, 'a.yaml': faulty() });
    for (const flags of [[], ['--update-baseline', '--fix']]) {
      expect(await check(cwd, ...flags)).toEqual({
        status: 2,
        stdout: '',
        stderr: expect.stringContaining(`The baseline ${FILE} ${reason}`),
      });
    }
    expect([read(cwd), read(cwd, 'a.yaml')]).toEqual([text, faulty()]);
  });

  test('a missing one is an error until it is written', async () => {
    const cwd = project({ 'a.yaml': pod() });
    const { status, stderr } = await check(cwd, '--baseline', 'known.json');
    expect([status, stderr]).toEqual([2, expect.stringContaining('does not exist. --update-baseline writes it')]);
    expect(existsSync(join(cwd, 'known.json'))).toBe(false);
    await check(cwd, '--baseline', 'known.json', '--update-baseline');
    expect((await check(cwd, '--baseline', 'known.json')).status).toBe(0);
  });

  onUnix('a short write leaves the old one whole', async () => {
    const cwd = await adopted({ 'a.yaml': faulty() });
    const before = read(cwd);
    writeFiles(cwd, { 'b.yaml': docs(...Array.from({ length: 60 }, (_, index) => faulty(`p${index}`))) });
    const command = [process.execPath, join(CHECKOUT, 'dist/cli.js'), 'check', '--update-baseline'];
    const { status, stderr } = await run('sh', ['-c', 'ulimit -f 4; exec "$@"', 'sh', ...command], { cwd });
    expect([status, stderr]).toEqual([2, expect.stringContaining('was not written')]);
    expect([read(cwd), readdirSync(cwd).sort()]).toEqual([before, [FILE, 'a.yaml', 'b.yaml']]);
  });
});

describe('in the editor', () => {
  const [ERROR, HINT, DIMMED] = [1, 4, 1];
  const looks = (client, name, expected) =>
    eventually(() => {
      const { diagnostics } = client.publications(name).at(-1);
      expect(diagnostics.map(({ severity, tags }) => [severity, tags])).toEqual(expected);
    });

  test('a known finding is dimmed through edits, keeps its fix, and comes back when the baseline goes', async () => {
    const cwd = await adopted({ 'a.yaml': faulty() });
    const client = await startServer(cwd);
    await client.indexed();
    await client.open('a.yaml');
    await client.replace('a.yaml', 'apiVersion', `${faulty('new')}---\napiVersion`);
    await looks(client, 'a.yaml', [
      [ERROR, undefined],
      [HINT, [DIMMED]],
    ]);
    const [, { range }] = await client.shows('a.yaml', RULE, RULE);
    expect(JSON.stringify(await client.actions('a.yaml', range))).toContain('Default');

    rmSync(join(cwd, FILE));
    await client.touch(FILE, 3);
    await looks(client, 'a.yaml', Array(2).fill([ERROR, undefined]));
  });

  test('a newer baseline dims nothing, and says so once', async () => {
    const client = await startServer(project({ [FILE]: '{"format": 2}', 'a.yaml': faulty(), 'b.yaml': faulty() }));
    await client.indexed();
    for (const name of ['a.yaml', 'b.yaml']) {
      await client.open(name);
      await looks(client, name, [[ERROR, undefined]]);
    }
    // While files are being indexed, the message waits.
    await eventually(() =>
      expect(client.all('window/showMessage')).toEqual([{ type: 2, message: expect.stringContaining('has format 2') }]),
    );
  });
});
