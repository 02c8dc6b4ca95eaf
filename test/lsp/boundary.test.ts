// What the built command line reads and writes around a repository, with no tool.
import { cpSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { asYaml, sizedUpTo, widget } from '../support/custom-resources';
import { startServer } from '../support/language-client';
import { pod, proxyConfig } from '../support/manifests';
import { brief, CHECKOUT, checkJson, leadline, project, run } from '../support/project';

const onUnix = test.skipIf(process.platform === 'win32');
const FIXABLE = proxyConfig('nodePortAddresses: 10.0.0.0/8');

/** `repo/link.yaml` and `repo/linked` lead to the folder beside it. */
function linking() {
  const top = project({ 'repo/.git/HEAD': '', 'repo/pod.yaml': pod(), 'other/proxy.yaml': FIXABLE });
  symlinkSync('../other/proxy.yaml', join(top, 'repo/link.yaml'));
  symlinkSync('../other', join(top, 'repo/linked'));
  return { cwd: join(top, 'repo'), text: () => readFileSync(join(top, 'other/proxy.yaml'), 'utf8') };
}

onUnix('a link that leaves the repository is read only if it is named', async () => {
  const { cwd } = linking();
  expect(await checkJson(cwd)).toEqual([]);
  expect(brief(await checkJson(cwd, ['link.yaml']))).toEqual(['link.yaml:3 proxy/node-port-addresses']);
  expect(brief(await checkJson(cwd, ['linked']))).toEqual(['linked/proxy.yaml:3 proxy/node-port-addresses']);
});

onUnix('a .gitignore that is a link is not followed, as in git', async () => {
  const top = project({ 'repo/.git/HEAD': '', 'repo/proxy.yaml': FIXABLE, patterns: '*.yaml\n' });
  symlinkSync('../patterns', join(top, 'repo/.gitignore'));
  expect(brief(await checkJson(join(top, 'repo')))).toEqual(['proxy.yaml:3 proxy/node-port-addresses']);
});

onUnix('the editor reads it only once it is opened', async () => {
  const client = await startServer(linking().cwd);
  await client.indexed();
  expect(JSON.stringify(client.all('textDocument/publishDiagnostics'))).not.toContain('link.yaml');
  await client.open('link.yaml');
  await client.shows('link.yaml', 'proxy/node-port-addresses');
});

onUnix.for(['link.yaml', 'linked', 'linked/proxy.yaml'])('--fix does not write through %s', async (path) => {
  const { cwd, text } = linking();
  const { status, stderr } = await leadline(['check', '--fix', path], { cwd });
  expect([status, stderr, text()]).toEqual([2, expect.stringContaining('outside the repository'), FIXABLE]);
});

onUnix('--fix writes to a file elsewhere that is named by its own path', async () => {
  const { cwd, text } = linking();
  await leadline(['check', '--fix', '../other/proxy.yaml'], { cwd });
  expect(text()).not.toBe(FIXABLE);
});

test('.leadline.yaml brings no definitions from outside the repository, unless their folder is named', async () => {
  const top = project({
    'crds/crd.yaml': asYaml(sizedUpTo(3)),
    'repo/.git/HEAD': '',
    'repo/.leadline.yaml': 'crds: [../crds]',
    'repo/widget.yaml': asYaml(widget({ size: 4 })),
  });
  const cwd = join(top, 'repo');
  expect(await checkJson(cwd)).toEqual([]);
  expect(await checkJson(cwd, ['.', '../crds'])).toMatchObject([{ file: 'widget.yaml', rule: 'api/invalid-value' }]);
});

test("compiled code is kept in the user's cache, and is not used for another source of the same length", async () => {
  const [cwd, installed, cache] = [project({ 'pod.yaml': pod() }), project(), project()];
  for (const name of ['cli.js', 'cli-bundle.js']) cpSync(join(CHECKOUT, 'dist', name), join(installed, name));
  const start = (...args) =>
    run(process.execPath, [join(installed, 'cli.js'), ...args], { cwd, env: { XDG_CACHE_HOME: cache } });
  const saved = () => readdirSync(join(cache, 'leadline/code'));
  await start('check');
  await start('check');
  expect([saved().length, readdirSync(installed).length]).toEqual([1, 2]);

  const bundle = join(installed, 'cli-bundle.js');
  writeFileSync(bundle, readFileSync(bundle, 'utf8').replace('list the rules', 'LIST THE RULES'));
  expect((await start('--help')).stdout).toContain('LIST THE RULES');
});

test('a cache that cannot be written stops nothing', async () => {
  const cwd = project({ 'pod.yaml': pod() });
  const { status, stderr } = await leadline(['check'], { cwd, env: { XDG_CACHE_HOME: join(cwd, 'pod.yaml') } });
  expect([status, stderr]).toEqual([0, '']);
});
