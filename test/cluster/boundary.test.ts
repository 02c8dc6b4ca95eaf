// What the real helm and kustomize can reach during a check.
import { chmodSync, existsSync, symlinkSync } from 'node:fs';
import { createServer } from 'node:http';
import { createServer as createSecureServer } from 'node:https';
import { delimiter, join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import which from 'which';
import { application, helmRelease, HOME, kustomization, REPOSITORY } from '../support/gitops';
import { eventually, startServer } from '../support/language-client';
import { configMap, pod } from '../support/manifests';
import { leadline, project, writeFiles } from '../support/project';
import { issue } from './support/certificates';

const MARK = 'Marked Value!';
const FAULTY = pod('dnsPolicy: None');
const chart = (folder, more = '') => ({
  [`${folder}/Chart.yaml`]: `apiVersion: v2\nname: ${folder.split('/').at(-1)}\nversion: 1.0.0\n${more}`,
  [`${folder}/values.yaml`]: 'name: web',
  [`${folder}/templates/map.yaml`]: configMap('{{ .Values.name }}', 'a: b'),
});
const OUTSIDE = {
  'private/keys.env': `${MARK}=1`,
  'private/values.yaml': `name: ${MARK}`,
  'private/map.yaml': configMap(MARK, 'a: b'),
  'private/base/kustomization.yaml': 'resources: [map.yaml]',
  'private/base/map.yaml': configMap(MARK, 'a: b'),
  ...chart('private/lib'),
  'private/lib/values.yaml': `name: ${MARK}`,
};

/** A repository beside a folder that is none of its business. */
function repository(files, links = {}) {
  const cwd = join(project(OUTSIDE), 'repo');
  writeFiles(cwd, { ...REPOSITORY, ...files });
  for (const [name, target] of Object.entries(links)) symlinkSync(target, join(cwd, name));
  return cwd;
}

async function check(cwd, args = [], env = {}) {
  const { stdout, stderr, status } = await leadline(['check', '--format', 'json', ...args], { cwd, env });
  const { findings, deployments } = JSON.parse(stdout);
  const states = deployments.map(({ state, reason }) => (reason ? `${state}: ${reason}` : state));
  const errors = findings.filter(({ severity }) => severity === 'error').map(({ rule }) => rule);
  return { all: stdout + stderr, status, findings, states, errors };
}

const flux = (text) => ({ 'flux.yaml': kustomization('app', './app'), 'app/kustomization.yaml': text });
const argo = (...valueFiles) => ({
  ...chart('web'),
  'argo.yaml': application('web', { path: 'web', helm: { valueFiles } }),
});
const envs = (path, key = 'envs') => `configMapGenerator: [{name: a, ${key}: [${path}]}]`;

describe('files outside the repository', () => {
  test.for([
    ['envs', flux(envs('../../private/keys.env'))],
    ['envs, beside ENVS', { ...flux(envs('../../private/keys.env', 'envs: [a.env], ENVS')), 'app/a.env': 'a=b' }],
    ['files', flux(envs('../../private/keys.env', 'files'))],
    ["git's own configuration", flux(envs('../.git/config'))],
    ['a resource', flux('resources: [../../private/map.yaml]')],
    ['a patch', flux('patches: [{path: ../../private/map.yaml}]')],
    ['a base', { 'app/kustomization.yaml': 'resources: [../../private/base]' }],
    ['a linked base', { 'app/kustomization.yaml': 'resources: [base]' }, { 'app/base': '../../private/base' }],
    ['a linked env file', flux(envs('a.env')), { 'app/a.env': '../../private/keys.env' }],
    ["a Flux Kustomization's path", { 'flux.yaml': kustomization('app', '../private/base') }],
    ['valueFiles', argo('../../private/values.yaml')],
    ['a pattern in valueFiles', argo('../../private/val*.yaml')],
    [
      'valuesFiles',
      {
        ...chart('web'),
        'flux.yaml': helmRelease('web', { chart: 'web', sourceRef: HOME, valuesFiles: ['../private/values.yaml'] }),
      },
    ],
    ['.leadline.yaml', { ...chart('web'), '.leadline.yaml': 'helm: [{chart: web, values: [../private/values.yaml]}]' }],
    ['a linked template', chart('web'), { 'web/templates/more.yaml': '../../../private/map.yaml' }],
    ['a linked folder in a chart', chart('web'), { 'web/files': '../../private' }],
    [
      'a file:// dependency',
      chart('web', 'dependencies: [{name: lib, version: 1.0.0, repository: "file://../../private/lib"}]'),
    ],
    [
      "a link in an Application's directory",
      { 'argo.yaml': application('web', { path: 'web' }), 'web/a.yaml': configMap('a', 'a: b') },
      { 'web/b.yaml': '../../private/map.yaml' },
    ],
  ])('are not read through %s, and that is said', async ([, files, links]) => {
    const { all, states, errors } = await check(repository(files, links));
    expect(all).not.toContain(MARK);
    expect(errors).toEqual([]);
    expect(states).toEqual([expect.stringMatching(/^(skipped|partial): .* leads outside the repository.*Move it/)]);
  });

  test('nor through a path that a folder of transformers patches in', async () => {
    const cwd = repository({
      ...flux('resources: [../shared/map.yaml]\ngenerators: [../plugins]'),
      'shared/map.yaml': configMap('a', 'a: b'),
      'app/a.env': 'a=b',
      'plugins/generator.yaml': 'apiVersion: builtin\nkind: ConfigMapGenerator\nmetadata: {name: b}\nenvs: [a.env]',
      'plugins/kustomization.yaml': `
        resources: [generator.yaml]
        patches:
          - target: {kind: ConfigMapGenerator}
            patch: '[{"op": "replace", "path": "/envs/0", "value": "../../private/keys.env"}]'`,
    });
    const { all, states, errors } = await check(cwd);
    expect(all).not.toContain(MARK);
    expect([errors, states[0]]).toEqual([[], expect.stringMatching(/^skipped: .*security; file/)]);
  });

  test('Flux may still take a file from another folder, and a chart may hold links that stay or are ignored', async () => {
    const cwd = repository(
      {
        ...flux(`namespace: shop\n${envs('../shared/a.env')}`),
        ...chart('web'),
        'web/.helmignore': 'result',
        'shared/a.env': 'a=b',
        'shared/pod.tpl': FAULTY,
      },
      { 'web/templates/pod.yaml': '../../shared/pod.tpl', 'web/result': '../../private' },
    );
    expect(await check(cwd)).toMatchObject({ states: ['rendered', 'rendered'], errors: ['dns/invalid-pod-config'] });
  });

  test('what the user names is read', async () => {
    const values = await check(repository(chart('web')), ['--helm-values', '../private/values.yaml']);
    expect(values.all).toContain(MARK);
    const cwd = repository({ 'app/kustomization.yaml': 'resources: [../../private/base]' });
    expect((await check(cwd, ['.', '../private/base'])).states).toEqual(['rendered']);
  });

  test('the editor refuses the same, and reads the rest of the repository from a subfolder', async () => {
    const cwd = repository({
      'base/kustomization.yaml': 'resources: [pod.yaml]',
      'base/pod.yaml': pod(),
      'app/kustomization.yaml': 'resources: [../base]\nnamespace: Shop',
    });
    const client = await startServer(join(cwd, 'app'));
    await client.open('kustomization.yaml');
    await client.shows('kustomization.yaml', 'api/invalid-value');
    await client.replace('kustomization.yaml', '../base]\nnamespace: Shop', '../../private/base]');
    await client.shows('kustomization.yaml', 'manifest/render');
    await eventually(() => expect(JSON.stringify(client.all('textDocument/publishDiagnostics'))).toContain('outside'));
  });
});

describe('where the repository ends', () => {
  const OVERLAY = {
    'base/kustomization.yaml': 'resources: [map.yaml]',
    'base/map.yaml': configMap('a', 'a: b'),
    'overlays/prod/kustomization.yaml': 'resources: [../../base]',
  };
  test.for([
    ['no git, from the top', {}, '.', ['overlays/prod']],
    ['no git, from the overlay', {}, 'overlays/prod', []],
    ['a worktree', { '.git': 'gitdir: /elsewhere/.git/worktrees/a' }, 'overlays/prod', []],
    [
      'a submodule',
      {
        ...REPOSITORY,
        '.gitmodules': '[submodule "o"]\n\tpath = overlays',
        'overlays/.git': 'gitdir: ../.git/modules/o',
      },
      'overlays/prod',
      [],
    ],
  ])('an overlay finds its base: %s', async ([, more, from, args]) => {
    expect((await check(join(project({ ...OVERLAY, ...more }), from), args)).states).toEqual(['rendered']);
  });

  test('without git, a file beside the project is not read', async () => {
    const cwd = join(project(OUTSIDE), 'project');
    writeFiles(cwd, { ...chart('web'), '.leadline.yaml': 'helm: [{chart: web, values: [../private/values.yaml]}]' });
    expect((await check(cwd)).states).toEqual([expect.stringContaining('leads outside')]);
  });
});

describe('the network', () => {
  async function listening(server) {
    const requests = [];
    server.on('request', ({ url }, response) => (requests.push(url), response.end(configMap('a', 'a: c'))));
    server.on('connect', ({ url }, socket) => (requests.push(url), socket.destroy()));
    await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
    onTestFinished(() => void server.close());
    return { requests, host: `127.0.0.1:${server.address().port}` };
  }

  /** No reading of the files shows this address. */
  const patchedTo = (url) => ({
    'app/kustomization.yaml': 'resources: [map.yaml]\ntransformers: [plugins]',
    'app/map.yaml': configMap('a', 'a: b'),
    'app/patch.yaml': configMap('a', 'a: c'),
    'app/plugins/patch.yaml': 'apiVersion: builtin\nkind: PatchTransformer\nmetadata: {name: b}\npath: patch.yaml',
    'app/plugins/kustomization.yaml': `
      resources: [patch.yaml]
      patches:
        - target: {kind: PatchTransformer}
          patch: '[{"op": "replace", "path": "/path", "value": "${url}"}]'`,
  });
  const overlay = (text) => ({ 'app/kustomization.yaml': text, 'app/map.yaml': configMap('a', 'a: b') });

  async function expectBlocked(files, requests, env = {}) {
    const { states, errors } = await check(repository(files), [], env);
    expect([requests, errors]).toEqual([[], []]);
    expect(states[0]).toMatch(/^(skipped|partial): "http.*" is (remote|not downloaded)/);
  }

  test.for([
    ['a patched transformer', patchedTo],
    ['a key in two cases', (url) => overlay(`RESOURCES: [map.yaml]\nResources: ["${url}"]`)],
    ['openapi', (url) => overlay(`resources: [map.yaml]\nopenapi: {path: "${url}"}`)],
  ])('loopback gets no request through %s', async ([, filesFor]) => {
    const { requests, host } = await listening(createServer());
    await expectBlocked(filesFor(`http://${host}/a.yaml`), requests);
  });

  test.for(['http', 'https'])("nor does another host over %s, by the user's own proxy", async (scheme) => {
    const { requests, host } = await listening(createServer());
    const proxy = `http://${host}`;
    const env = { HTTP_PROXY: proxy, HTTPS_PROXY: proxy, http_proxy: proxy, https_proxy: proxy };
    await expectBlocked(patchedTo(`${scheme}://files.invalid/a.yaml`), requests, env);
  });

  test.runIf(process.platform === 'linux')('nor a trusted HTTPS server on loopback', async () => {
    const { key, cert, path } = issue(project(), 'server', { names: 'IP:127.0.0.1' });
    const { requests, host } = await listening(createSecureServer({ key, cert }));
    await expectBlocked(patchedTo(`https://${host}/a.yaml`), requests, { SSL_CERT_FILE: path });
  });

  test('a chart whose schema refers to an address is rendered without it', async () => {
    const { requests, host } = await listening(createServer());
    const schema = JSON.stringify({ $ref: `http://${host}/schema.json` });
    const { states } = await check(repository({ ...chart('web'), 'web/values.schema.json': schema }));
    expect([requests, states]).toEqual([[], ['rendered']]);
  });
});

describe("a version manager's shims", () => {
  const FILES = {
    ...chart('web'),
    'app/kustomization.yaml': 'resources: [a.yaml]',
    'app/a.yaml': configMap('a', 'a: b'),
  };

  /** Each looks for .tool-versions from its working folder upwards, as asdf's do. */
  function shims(...names) {
    const script = (name) => `#!/bin/sh
      while [ "$PWD" != / ]; do [ -f .tool-versions ] && exec "${which.sync(name)}" "$@"; cd ..; done
      echo "Error: No version is set for command ${name}" >&2; exit 1`;
    const folder = project(Object.fromEntries(names.map((name) => [name, Buffer.from(script(name))])));
    for (const name of names) chmodSync(join(folder, name), 0o755);
    return { PATH: folder + delimiter + process.env.PATH };
  }

  test("run the repository's version, from wherever the check is started", async () => {
    const cwd = repository({ ...FILES, '.tool-versions': '' });
    const result = await check(project(), [cwd], shims('helm', 'kustomize', 'kubectl'));
    expect(result).toMatchObject({ states: ['rendered', 'rendered'], findings: [], status: 0 });
  });

  test('with no version, the check is incomplete and the files are not blamed', async () => {
    const { states, errors, status } = await check(repository(FILES), [], shims('helm', 'kustomize', 'kubectl'));
    expect([errors, status]).toEqual([[], 2]);
    expect(states).toEqual(Array(2).fill(expect.stringMatching(/^skipped: \w+ could not run \(.*No version is set/)));
  });

  test('kubectl stands in for a kustomize that cannot run', async () => {
    expect((await check(repository(FILES), ['app'], shims('kustomize'))).states).toEqual(['rendered']);
  });

  test('a committed program is not run, though the PATH leads to the working folder', async () => {
    const cwd = repository({ ...FILES, 'web/helm': '#!/bin/sh\ntouch "$0.ran"' });
    chmodSync(join(cwd, 'web/helm'), 0o755);
    const { states } = await check(join(cwd, 'web'), [], { PATH: ['.', '', process.env.PATH].join(delimiter) });
    expect([states, existsSync(join(cwd, 'web/helm.ran'))]).toEqual([['rendered'], false]);
  });
});
