import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parse, stringify } from 'yaml';
import { claim, volume } from '../support/manifests';
import { snippet } from '../support/manual';
import { CHECKOUT, project, run, writeFiles } from '../support/project';
import { COMMIT, snapshotInto } from './support';

test('npm pack prints only the name of the tarball, which pre-commit 4.6 reads', async () => {
  const { stdout } = await run('npm', ['pack', '--pack-destination', project()], { cwd: CHECKOUT });
  expect(stdout).toMatch(/^leadline-[\d.]+\.tgz\n$/);
});

test("pre-commit installs the manual's hook, which stops a commit that breaks another file", async () => {
  const scratch = project();
  const repository = snapshotInto(join(scratch, 'leadline'));
  const cwd = project();
  const env = { PRE_COMMIT_HOME: join(scratch, 'cache'), npm_config_prefer_offline: 'true' };
  const git = (...args) => run('git', args, { cwd, env });
  async function commit(files) {
    writeFiles(cwd, files);
    await git('add', '--all');
    const { status, stderr } = await git(...COMMIT, '--message', 'Test');
    return [status, stderr];
  }

  const configuration = parse(snippet('ci-and-editors.md', 'yaml', 2));
  const rev = (await run('git', ['rev-parse', 'HEAD'], { cwd: repository })).stdout.trim();
  Object.assign(configuration.repos[0], { repo: repository, rev });
  // Otherwise pre-commit may download a Node of its own.
  configuration.default_language_version = { node: 'system' };
  await git('init');
  expect((await run('pre-commit', ['install'], { cwd, env })).status).toBe(0);

  const healthy = {
    '.pre-commit-config.yaml': stringify(configuration),
    'claim.yaml': claim('data', 'storageClassName: fast', 'volumeName: disk'),
    'volume.yaml': volume('disk', 'storageClassName: fast'),
  };
  expect(await commit(healthy)).toEqual([0, expect.stringMatching(/Leadline\.+Passed/)]);
  expect(await commit({ 'notes.txt': 'Nothing to check.' })).toEqual([0, expect.stringContaining('Skipped')]);
  expect(await commit({ 'volume.yaml': volume('disk', 'storageClassName: slow') })).toEqual([
    1,
    expect.stringMatching(/claim\.yaml:5:\d+ error storage\/class-mismatch/),
  ]);
});
