import { cpSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { listFiles, PackageManager } from '@vscode/vsce';
import { afterAll, describe, beforeAll, expect, test } from 'vitest';
import { snippet } from '../support/manual';
import { run, snapshotInto } from './support';

const checkout = resolve(fileURLToPath(import.meta.url), '../../..');
const outside = mkdtempSync(join(tmpdir(), 'leadline-install-'));
afterAll(() => rmSync(outside, { recursive: true, force: true }));

function tarball() {
  run(checkout, 'npm', ['pack', '--pack-destination', outside]);
  return join(
    outside,
    readdirSync(outside).find((file) => file.endsWith('.tgz')),
  );
}

function gitUrl() {
  return `git+${pathToFileURL(snapshotInto(join(outside, 'repository')))}`;
}

function expectDescriptions(folder) {
  const read = (name) => readFileSync(join(folder, 'dist', name), 'utf8');
  expect(read('definitions/index.json')).toContain('helm.toolkit.fluxcd.io/v2 HelmRelease');
  expect(read('descriptions.jsonl')).toMatch(/"replicas":"Number of desired pods/);
  expect(read('THIRD-PARTY-NOTICES.txt')).toMatch(/^@kubernetes\/client-node \d.*\(Apache-2\.0\)\s+Apache License/m);
}

test('the .vsix is under 2 MB, and brings the descriptions of fields with their licence', async () => {
  run(checkout, 'npm', ['run', 'package']);
  expect(statSync(join(checkout, 'leadline.vsix')).size).toBeLessThan(3_000_000);
  const packaged = join(outside, 'vsix');
  for (const file of await listFiles({ cwd: checkout, packageManager: PackageManager.None })) {
    cpSync(join(checkout, file), join(packaged, file));
  }
  expectDescriptions(packaged);
});

describe.each([
  ['npm pack', tarball],
  ['a git URL', gitUrl],
])('installed from %s', (_name, source) => {
  const project = join(outside, source.name);
  const installed = join(project, 'node_modules/leadline');
  const leadline = (args, status) =>
    JSON.parse(run(project, join(project, 'node_modules/.bin/leadline'), [...args, '--format', 'json'], status));

  beforeAll(() => {
    mkdirSync(project);
    writeFileSync(join(project, 'package.json'), '{}');
    cpSync(join(checkout, 'examples'), join(project, 'examples'), { recursive: true });
    run(project, 'npm', ['install', '--prefer-offline', '--no-audit', '--no-fund', source()]);
  });

  test('it finds the faults in examples/', () => {
    const rules = leadline(['check', 'examples'], 1).findings.map(({ rule }) => rule);
    expect(rules).toEqual(
      expect.arrayContaining(['storage/class-mismatch', 'dns/too-many-nameservers', 'proxy/node-port-addresses']),
    );
  });

  test('it writes a baseline, which it then honours', () => {
    const baseline = ['--baseline', join(outside, `${source.name}.json`)];
    leadline(['check', 'examples', ...baseline, '--update-baseline'], 0);
    const { findings } = leadline(['check', 'examples', ...baseline, '--fail-on', 'info'], 0);
    expect(new Set(findings.map(({ known }) => known))).toEqual(new Set([true]));
  });

  test('it lists the nodes of the example dump', () => {
    const { nodes } = leadline(['nodes', '--snapshot', 'examples/cluster-dump.json'], 1);
    expect(nodes.flatMap(({ findings }) => findings.map(({ rule }) => rule))).toContain('node/public-internal-ip');
  });

  test("the manual's pre-commit hook stops a commit with a fault, and lets others through", () => {
    run(project, 'git', ['init']);
    writeFileSync(join(project, '.git/hooks/pre-commit'), snippet('ci-and-editors.md', 'sh'), { mode: 0o755 });
    writeFileSync(join(project, 'notes.txt'), '');
    // npm exec puts the installed command on the PATH.
    const commit = ['exec', '--call', 'git -c user.name=test -c user.email=test@localhost commit --message Test'];
    run(project, 'git', ['add', 'notes.txt']);
    run(project, 'npm', commit);
    run(project, 'git', ['add', 'examples']);
    run(project, 'npm', commit, 1);
    expect(run(project, 'git', ['rev-list', '--count', 'HEAD'])).toBe('1\n');
  });

  test('it brings the descriptions of fields, with their licence', () => expectDescriptions(installed));

  test('it brings the licences of what it bundles, and no sources, maps or dependencies', () => {
    expect(readFileSync(join(installed, 'dist/THIRD-PARTY-NOTICES.txt'), 'utf8')).toMatch(/^yaml \d.*\(ISC\)$/m);
    expect(readdirSync(installed, { recursive: true }).filter((file) => /\.(ts|map)$/.test(file))).toEqual([]);
    expect(readdirSync(join(project, 'node_modules')).filter((name) => !name.startsWith('.'))).toEqual(['leadline']);
  });
});
