// Fixes are tried with the real kustomize and helm.

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { applyEdits, LineIndex } from '../../server/src/syntax/text';
import { startServer } from '../support/language-client';
import { budget, claim, deployment, docs, object, pod, volume } from '../support/manifests';
import { brief, checkJson, leadline, project, run, writeFiles } from '../support/project';

const overlay = (...lines) => ['resources: [../base]', ...lines, ''].join('\n');
const base = (...documents) => ({
  'base/kustomization.yaml': 'resources: [app.yaml]\n',
  'base/app.yaml': docs(...documents),
});
const claimPatch = (spec) => object('v1', 'PersistentVolumeClaim', 'data', `spec: {${spec}}`);
const read = (folder, name) => readFileSync(join(folder, name), 'utf8');
const titles = (findings) => findings.flatMap(({ fixes }) => fixes.map(({ title }) => title));

async function output(folder, program, ...args) {
  const { status, stdout, stderr } = await run(program, args, { cwd: folder });
  expect(status, stderr).toBe(0);
  return stdout;
}
const build = (folder, name) => output(folder, 'kustomize', 'build', name);

/** Each offered fix, with the files that it changes as it leaves them. */
async function offeredFixes(folder, ...paths) {
  const { stdout } = await leadline(['check', '--format', 'sarif', ...paths], { cwd: folder });
  const textAfter = ({ artifactLocation: { uri }, replacements }) => {
    const lines = new LineIndex(read(folder, uri));
    const edits = replacements.map(({ deletedRegion: region, insertedContent: { text } }) => ({
      start: lines.offset({ line: region.startLine - 1, character: region.startColumn - 1 }),
      end: lines.offset({ line: region.endLine - 1, character: region.endColumn - 1 }),
      text,
    }));
    return [uri, applyEdits(read(folder, uri), edits)];
  };
  return JSON.parse(stdout)
    .runs[0].results.flatMap(({ fixes }) => fixes)
    .map(({ description, artifactChanges }) => ({
      title: description.text,
      files: Object.fromEntries(artifactChanges.map(textAfter)),
    }));
}

describe("an overlay's own slip is mended where it is written", () => {
  const merged = {
    'prod/kustomization.yaml': overlay('patches: [{path: p.yaml}]'),
    'prod/p.yaml': claimPatch('storageClass: fast'),
  };
  const pointed = {
    'prod/kustomization.yaml': overlay('patches: [{path: p.yaml, target: {name: data}}]'),
    'prod/p.yaml': '- {op: replace, path: /spec/storageClass, value: fast}\n',
  };
  test.for([
    ['a merge patch', 'storageClassName', merged],
    ['a merge patch', 'storageClass', merged],
    ['a JSON patch', 'storageClass', pointed],
  ])('%s over a base with %s', async ([, key, prod]) => {
    const fixes = await offeredFixes(project({ ...base(claim('data', `${key}: manual`)), ...prod }));
    expect(fixes).toContainEqual({
      title: 'Rename to storageClassName',
      files: { 'prod/p.yaml': prod['prod/p.yaml'].replace('storageClass', 'storageClassName') },
    });
  });

  const sized = (source) => ({
    ...base(claim('data')),
    'prod/kustomization.yaml': overlay(
      `configMapGenerator: [{name: s, ${source}}]`,
      'replacements:',
      '- source: {kind: ConfigMap, fieldPath: data.SIZE}',
      '  targets: [{select: {name: data}, fieldPaths: [spec.resources.requests.storage]}]',
    ),
    'prod/s.env': 'A=1\r\nSIZE=5GB\r\n',
  });
  test('a value copied from a literal', async () => {
    const tree = sized('literals: [SIZE=5GB]');
    const file = 'prod/kustomization.yaml';
    expect(await offeredFixes(project(tree))).toContainEqual({
      title: 'Change to 5Gi',
      files: { [file]: tree[file].replace('5GB', '5Gi') },
    });
  });

  test('a value copied from an env file is shown on its line', async () => {
    expect(brief(await checkJson(project(sized('envs: [s.env]'))))).toEqual([expect.stringContaining('prod/s.env:2')]);
  });
});

describe('a shared base', () => {
  const brokenByProd = {
    ...base(volume('disk', 'storageClassName: manual'), claim('data', 'storageClassName: manual', 'volumeName: disk')),
    'dev/kustomization.yaml': overlay(),
    'prod/kustomization.yaml': overlay('patches: [{path: claim.yaml}]'),
    'prod/claim.yaml': claimPatch('storageClassName: fast'),
  };

  test.for(['.', 'prod'])("check %s: each fix for prod's patch cures prod, and leaves dev alone", async (path) => {
    const fixes = await offeredFixes(project(brokenByProd), path);
    expect(fixes.map(({ files }) => Object.keys(files))).toEqual([['prod/claim.yaml'], ['prod/kustomization.yaml']]);
    for (const { files } of fixes) expect(await checkJson(project({ ...brokenByProd, ...files }))).toEqual([]);
  });

  test('more replicas for one overlay go into its own kustomization', async () => {
    const files = {
      ...base(deployment('web', ['replicas: 2'])),
      'dev/kustomization.yaml': overlay(),
      'prod/kustomization.yaml': 'resources: [../base, budget.yaml]\nnamePrefix: prod-\n',
      'prod/budget.yaml': budget('web', 'minAvailable: 2'),
    };
    const fix = (await offeredFixes(project(files))).find(({ title }) => title.includes('replicas'));
    expect(fix.title).toBe('Run 3 replicas, in prod only');
    expect(Object.keys(fix.files)).toEqual(['prod/kustomization.yaml']);
    const fixed = project({ ...files, ...fix.files });
    expect(await build(fixed, 'prod')).toContain('replicas: 3');
    expect(await checkJson(fixed)).toEqual([]);
  });

  const misspelt = {
    ...base(claim('data', 'storageClass: fast')),
    'dev/kustomization.yaml': overlay('namePrefix: d-'),
  };
  const moved = {
    ...misspelt,
    'prod/kustomization.yaml': overlay('patches: [{path: move.yaml, target: {kind: PersistentVolumeClaim}}]'),
    'prod/move.yaml': '- {op: move, from: /spec/storageClass, path: /spec/storageClassName}\n',
  };

  test.for(['.', 'dev', 'base', 'base/app.yaml'])('check %s --fix keeps a field that prod moves', async (path) => {
    const folder = project(moved);
    const { stdout, status } = await leadline(['check', path, '--fix'], { cwd: folder });
    expect(read(folder, 'base/app.yaml')).toBe(moved['base/app.yaml']);
    expect(stdout).toContain('storage/misspelt-field');
    expect(stdout).not.toContain('--fix');
    expect(status).toBe(1);
  });

  test('a fix that every overlay needs is applied, but counted only where the base is named', async () => {
    const folder = project({ ...misspelt, 'prod/kustomization.yaml': overlay('nameSuffix: -p') });
    const { stdout } = await leadline(['check', 'dev', '--fix'], { cwd: folder });
    expect(stdout).toContain('fix: ');
    expect(stdout).not.toContain('--fix');
    expect(await checkJson(folder, ['--fix'])).toEqual([]);
    expect(await build(folder, 'prod')).toContain('storageClassName: fast');
  });

  test('with no tool, a literal fault keeps its fix, which is safe only where there are no patches', async () => {
    const fixesWithoutTools = async (files) =>
      (await checkJson(project(files), [], { env: { PATH: '' } })).flatMap(({ fixes }) => fixes);
    expect(await fixesWithoutTools(misspelt)).toMatchObject([{ safe: true }]);
    expect(await fixesWithoutTools(moved)).toMatchObject([{ safe: false }]);
  });

  test('the light bulb and fix-all heed an overlay that is not open', async () => {
    const client = await startServer(project(moved));
    await client.indexed();
    await client.open('base/app.yaml');
    const [{ range }] = await client.shows('base/app.yaml', 'storage/misspelt-field');
    const edited = (await client.actions('base/app.yaml', range))
      .filter(({ title }) => title.includes('storageClassName'))
      .flatMap(({ edit }) => Object.keys(edit.changes));
    expect(edited).not.toContain(client.uriOf('base/app.yaml'));
    expect(await client.actions('base/app.yaml', range, ['source.fixAll'])).toEqual([]);
  });

  test('an untrusted workspace runs no renderer for the light bulb', async () => {
    const folder = project(moved);
    writeFiles(folder, { 'bin/kustomize': `#!/bin/sh\necho ran > ${folder}/ran\n` });
    await run('chmod', ['+x', join(folder, 'bin/kustomize')]);
    const client = await startServer(folder, { options: { trusted: false }, env: { PATH: join(folder, 'bin') } });
    await client.indexed();
    await client.open('base/app.yaml');
    const [{ range }] = await client.shows('base/app.yaml', 'storage/misspelt-field');
    expect((await client.actions('base/app.yaml', range))[0].title).toContain('storageClassName');
    expect(await client.actions('base/app.yaml', range, ['source.fixAll'])).toEqual([]);
    expect(() => read(folder, 'ran')).toThrow('ENOENT');
  });
});

test('a slip that stops the build is one finding, and --fix goes on to what the build then shows', async () => {
  const folder = project({
    ...base(claim('data', 'storageClassName:manual'), pod('dnsPolicy: Default')),
    'prod/kustomization.yaml': overlay('patches: [{path: dns.yaml, target: {kind: Pod}}]'),
    'prod/dns.yaml': 'kind: Pod\nmetadata: {name: any}\nspec: {dnsPolicy: clusterfirst}\n',
  });
  expect(brief(await checkJson(folder))).toEqual(['base/app.yaml:5 manifest/syntax']);
  expect(await checkJson(folder, ['--fix'])).toEqual([]);
  expect(await build(folder, 'prod')).toContain('dnsPolicy: ClusterFirst');
});

test('a broken build is reported in a base that was not named, and exits 1', async () => {
  const folder = project({
    'base/kustomization.yaml': 'resources: [gone.yaml]\n',
    'dev/kustomization.yaml': overlay(),
  });
  expect(brief(await checkJson(folder, ['dev']))).toEqual(['base/kustomization.yaml:1 manifest/build']);
  expect((await leadline(['check', 'dev'], { cwd: folder })).status).toBe(1);
});

test("a generator's hash may change with the file that is fixed", async () => {
  const folder = project({
    'kustomization.yaml': 'resources: [pod.yaml]\nconfigMapGenerator: [{name: proxy, files: [config.yaml]}]\n',
    'pod.yaml': pod('volumes: [{name: config, configMap: {name: proxy}}]'),
    'config.yaml':
      'apiVersion: kubeproxy.config.k8s.io/v1alpha1\nkind: KubeProxyConfiguration\nnodePortAddresses: 10.0.0.0/8\n',
  });
  expect(await checkJson(folder, ['--fix'])).toEqual([]);
});

describe('a chart', () => {
  const chart = (...more) => ({
    'chart/Chart.yaml': 'apiVersion: v2\nname: web\nversion: 1.0.0\n',
    'chart/values.yaml': 'replicas: 2\nneeded: 1\n',
    'chart/templates/web.yaml': deployment('web', ['replicas: {{ .Values.replicas }}']),
    'chart/templates/budget.yaml': budget('web', 'minAvailable: {{ .Values.needed }}'),
    'chart/templates/more.yaml': object('v1', 'ConfigMap', 'more', 'data:', ...more),
    'dev.yaml': 'needed: 1\n',
    'prod.yaml': 'needed: 2\n',
    '.leadline.yaml': 'helm: [{chart: chart, values: [dev.yaml]}, {chart: chart, values: [prod.yaml]}]\n',
  });

  test("one release's cure goes into its values file, whatever is random in the output", async () => {
    const files = chart('  token: {{ randAlphaNum 12 | quote }}');
    const fixes = await offeredFixes(project(files));
    expect(fixes.map(({ files }) => files)).toContainEqual({ 'prod.yaml': 'needed: 2\nreplicas: 3\n' });
    for (const fix of fixes) {
      expect(Object.keys(fix.files)).toEqual(['prod.yaml']);
      expect(await checkJson(project({ ...files, ...fix.files }))).toEqual([]);
    }
  });

  test('a value that another field reads too is not changed', async () => {
    const findings = await checkJson(project(chart('  peers: {{ .Values.replicas | quote }}')));
    expect(findings).toHaveLength(1);
    expect(titles(findings).join()).not.toContain('replicas');
  });
});
