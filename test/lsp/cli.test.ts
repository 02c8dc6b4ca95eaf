import { chmodSync, lstatSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { claim, docs, nodeFile, pod, proxyConfig, volume } from '../support/manifests';
import { brief, CHECKOUT, checkJson, leadline, project } from '../support/project';

const FAULTY = `# 配置 🚢\n${proxyConfig('nodePortAddresses: 10.0.0.0/8')}`;
const FIXED = FAULTY.replace('10.0.0.0/8', '[$&]');
const DUMP = ['--snapshot', join(CHECKOUT, 'examples/cluster-dump.json')];
const onUnix = test.skipIf(process.platform === 'win32');

test('text shows the source line, and the exit code tells findings from infos', async () => {
  const cwd = project({ 'bad.yaml': FAULTY, 'info.yaml': claim('data', 'volumeName: disk') });
  expect(await leadline(['check'], { cwd })).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('  4 | nodePortAddresses: 10.0.0.0/8\n    |                    ^^^^^^^^^^\n'),
  });
  expect((await leadline(['check', 'info.yaml'], { cwd })).status).toBe(0);
});

test.each([
  ['check', 'missing'],
  ['check', '--format', 'xml'],
  ['check', '--fix', '-'],
  ['check', '--cluster'],
  ['check', '--helm-values', 'missing'],
  ['nodes'],
  ['nodes', '--snapshot', 'a.json'],
  ['drain', 'nowhere', ...DUMP],
  ['explain', 'a/b'],
  ['unknown'],
])('%s %s exits 2 with a reason', async (...args) => {
  expect(await leadline(args, { cwd: project({ 'a.json': '{"items": [' }) })).toMatchObject({
    status: 2,
    stdout: '',
    stderr: expect.stringMatching(/^(leadline|error): .+\n/),
  });
});

test('JSON counts from 1, and standard input shares a scope with the files', async () => {
  const findings = await checkJson(
    project({ 'volume.yaml': volume('disk', 'storageClassName: manual') }),
    ['-', 'volume.yaml'],
    { input: claim('data', 'storageClassName: fast') },
  );
  expect(findings).toMatchObject([
    {
      file: '<stdin>',
      line: 5,
      column: 21,
      endLine: 5,
      endColumn: 25,
      rule: 'storage/class-mismatch',
      severity: 'warning',
      fixes: [{ title: expect.any(String) }, {}],
    },
  ]);
});

test("SARIF's regions and replacements give the fixed file", async () => {
  const { stdout } = await leadline(['check', '--format', 'sarif'], { cwd: project({ 'é a.yaml': FAULTY }) });
  const [
    {
      tool,
      results: [result],
    },
  ] = JSON.parse(stdout).runs;
  expect(tool.driver.rules[result.ruleIndex].id).toBe(result.ruleId);
  const [
    {
      artifactLocation,
      replacements: [{ deletedRegion: region, insertedContent }],
    },
  ] = result.fixes[0].artifactChanges;
  const line = FAULTY.split('\n')[region.startLine - 1];
  expect([
    artifactLocation.uri,
    line.slice(0, region.startColumn - 1) + insertedContent.text + line.slice(region.endColumn - 1),
  ]).toEqual(['%C3%A9%20a.yaml', FIXED.split('\n')[3]]);
});

test('text from a file cannot move the cursor or start a workflow command', async () => {
  const cwd = project({
    'a,b.yaml':
      claim('data', 'resources: {requests: {storage: 2Gi}}') + docs('', volume(String.raw`"\e[2J\n::error::100%"`)),
  });
  const { stdout } = await leadline(['check', '--format', 'github'], { cwd });
  expect(stdout.split('\n')).toEqual([
    expect.stringMatching(
      /^::warning file=a%2Cb.yaml,line=5,endLine=5,col=35,endColumn=38,title=storage\/volume-mismatch::.*100%25.*$/,
    ),
    expect.stringMatching(/^::error file=a%2Cb.yaml,line=10,.*,title=api\/invalid-value::.*100%25.*$/),
    '',
  ]);
  expect((await leadline(['check'], { cwd })).stdout).not.toContain('\x1b');
});

test.each([
  ['UTF-8 with a BOM', (text) => Buffer.from(`\uFEFF${text}`)],
  ['UTF-16 from PowerShell', (text) => Buffer.from(`\uFEFF${text.replaceAll('\n', '\r\n')}`, 'utf16le')],
  ['big-endian UTF-16', (text) => Buffer.from(`\uFEFF${text}`, 'utf16le').swap16()],
  ['CR alone', (text) => Buffer.from(text.replaceAll('\n', '\r'))],
  ['no final newline', (text) => Buffer.from(text.trimEnd())],
])('%s gives the same finding, and --fix keeps the form', async (_form, save) => {
  const cwd = project({ 'a.yaml': save(FAULTY) });
  expect(await checkJson(cwd)).toMatchObject([{ line: 4, column: 20 }]);
  expect(await checkJson(cwd, ['--fix'])).toEqual([]);
  expect(readFileSync(join(cwd, 'a.yaml'))).toEqual(save(FIXED));
});

test('--fix leaves alone a file whose bytes it could not write back', async () => {
  const bytes = Buffer.concat([Buffer.from('# caf\xe9\n', 'latin1'), Buffer.from(FAULTY)]);
  const cwd = project({ 'a.yaml': bytes });
  expect(await leadline(['check', '--fix'], { cwd })).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('not valid UTF-8'),
  });
  expect(readFileSync(join(cwd, 'a.yaml'))).toEqual(bytes);
});

onUnix('--fix writes through a link, once, and keeps permissions', async () => {
  const cwd = project({ 'real.yaml': FAULTY });
  chmodSync(join(cwd, 'real.yaml'), 0o640);
  symlinkSync('real.yaml', join(cwd, 'link.yaml'));
  expect(await checkJson(cwd, ['--fix'])).toEqual([]);
  expect([
    lstatSync(join(cwd, 'link.yaml')).isSymbolicLink(),
    statSync(join(cwd, 'real.yaml')).mode & 0o777,
    readFileSync(join(cwd, 'real.yaml'), 'utf8'),
  ]).toEqual([true, 0o640, FIXED]);
});

test('nested .gitignore files and .leadline.yaml hold for a folder below them', async () => {
  const cwd = project({
    '.git/HEAD': '',
    '.gitignore': '*.gen.yaml',
    '.leadline.yaml': 'ignore: [old/]',
    'app/.gitignore': '!kept.gen.yaml',
    ...Object.fromEntries(
      ['a.gen.yaml', 'kept.gen.yaml', 'old/a.yaml', 'node_modules/a.yaml'].map((name) => [`app/${name}`, FAULTY]),
    ),
  });
  expect(brief(await checkJson(cwd, ['app']))).toEqual(['app/kept.gen.yaml:4 proxy/node-port-addresses']);
});

onUnix('bad files get one finding each or none, and the rest are still checked', async () => {
  const header = 'apiVersion: v1\nkind: ConfigMap\n';
  const cwd = project({
    'binary.yaml': Buffer.from(Array.from({ length: 9999 }, (_, index) => (index * 7919) % 256)),
    'deep.json': `{"apiVersion": "v1", "kind": "Pod", "spec": ${'['.repeat(50_000)}${']'.repeat(50_000)}}`,
    'good.yaml': pod('dnsPolicy: none'),
    'huge.yaml': header.padEnd(33 * 2 ** 20, '#'),
    'many.yaml': `${header}---\n`.repeat(100_000),
    'tokens.yaml': `${header}data:\n${'- a\n'.repeat(3_000_000)}`,
  });
  for (const [name, target] of Object.entries({ loop: '.', 'self.yaml': 'self.yaml', 'dangling.yaml': 'gone' }))
    symlinkSync(target, join(cwd, name));
  expect(brief(await checkJson(cwd))).toEqual([
    'deep.json:1 manifest/limit',
    'good.yaml:5 dns/invalid-pod-config',
    'huge.yaml:1 manifest/limit',
    'many.yaml:1 manifest/limit',
    'tokens.yaml:1 manifest/limit',
  ]);
});

test('nodes and drain read a dump, as JSON or YAML', async () => {
  const json = async (...args) => JSON.parse((await leadline([...args, '--format', 'json'])).stdout);
  expect((await json('nodes', ...DUMP)).nodes[1]).toMatchObject({
    name: 'worker-1',
    internalIPs: ['10.0.1.11'],
    externalIPs: ['203.0.113.11'],
    findings: [],
  });
  const { pods, outages } = await json('drain', 'worker-1', ...DUMP);
  expect(pods.map(({ outcome }) => outcome)).toEqual(['evicted', 'left', 'blocked', 'blocked']);
  expect(outages[1]).toMatchObject({ kind: 'Deployment', namespace: 'edge', name: 'ingress' });

  const dump = join(
    project({ 'dump.yaml': docs(nodeFile('"a; rm"', '95.216.0.1'), nodeFile('b', '10.0.0.1')) }),
    'dump.yaml',
  );
  expect((await json('nodes', '--snapshot', dump)).nodes[0].findings[0].commands[0].command).toMatch(/ -- 'a; rm'$/);
  expect((await leadline(['drain', 'b', '--snapshot', dump])).stderr).toContain('dump.yaml has no pods');
});

test('rules are listed and explained', async () => {
  expect((await leadline(['rules'])).stdout).toMatch(/^dns\/too-many-nameservers +error +There are more/m);
  expect((await leadline(['explain', 'storage/size'])).stdout).toContain('a tenth of a byte');
});

test('trying many fixes with no kustomize on the PATH prints no warning', async () => {
  const names = Array.from({ length: 12 }, (_, index) => `app-${index}`);
  const files = names.flatMap((name) => [
    [`${name}/kustomization.yaml`, 'resources: [pod.yaml]\n'],
    [`${name}/pod.yaml`, pod('dnsPolicy: clusterfirst')],
  ]);
  const cwd = project(Object.fromEntries(files));
  const { stderr } = await leadline(['check', '--fix'], { cwd, env: { PATH: cwd } });
  expect(stderr).not.toContain('Warning');
});
