// The editor's check of all builds, with the real kustomize and helm.
import { chmodSync, readFileSync, rmSync } from 'node:fs';
import { constants, getPriority } from 'node:os';
import { delimiter, join, relative } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { application, kustomization, REPOSITORY } from '../support/gitops';
import { eventually, startServer } from '../support/language-client';
import { claim, object, pod, volume } from '../support/manifests';
import { checkJson, project, writeFiles } from '../support/project';

const TOO_MANY = 'dns/too-many-nameservers';
const THREE = '[10.0.0.1, 10.0.0.2, 10.0.0.3]';
const FOUR = '[10.0.0.1, 10.0.0.2, 10.0.0.3, 10.0.0.4]';
const WITH_PROGRESS = { capabilities: { window: { workDoneProgress: true } } };

const BASE = { 'base/kustomization.yaml': 'resources: [pod.yaml]\n', 'base/pod.yaml': pod('dnsPolicy: None') };
const overlay = (name, servers) => ({
  [`${name}/kustomization.yaml`]: 'resources: [../base]\npatches: [{path: dns.yaml}]\n',
  [`${name}/dns.yaml`]: object('v1', 'Pod', 'main', `spec: {dnsConfig: {nameservers: ${servers}}}`),
});
const chart = (name, values, template) => ({
  [`${name}/Chart.yaml`]: `apiVersion: v2\nname: ${name}\nversion: 1.0.0\n`,
  [`${name}/values.yaml`]: values,
  [`${name}/templates/all.yaml`]: template,
});
const resolving = (servers) => pod('dnsPolicy: None', 'dnsConfig:', `  nameservers: ${servers}`);

/** Waits until the progress has ended this often, and returns its messages. */
const checked = (client, times = 1) =>
  eventually(() => {
    expect(client.progress.filter(({ kind }) => kind === 'end')).toHaveLength(times);
    return client.progress.flatMap(({ message }) => message ?? []);
  });

function problems(client, folder) {
  const latest = new Map(client.all('textDocument/publishDiagnostics').map((each) => [each.uri, each.diagnostics]));
  return [...latest]
    .flatMap(([uri, diagnostics]) =>
      diagnostics.map(
        ({ range, code, message }) =>
          `${relative(folder, fileURLToPath(uri))}:${range.start.line + 1} ${code} ${message}`,
      ),
    )
    .sort();
}
const reported = async (folder) =>
  (await checkJson(folder, ['.'])).map(({ file, line, rule, message }) => `${file}:${line} ${rule} ${message}`).sort();
const filesOf = (lines) => [...new Set(lines.map((line) => line.split(':')[0]))];
const rendered = (client) => client.all('leadline/render/changed').map(({ uri }) => decodeURIComponent(uri));

test('with no file open, the problems are those that the command line reports', async () => {
  const inCluster = (name, text) => ({
    [`cluster/${name}.yaml`]: kustomization(name, `./apps/${name}`),
    [`apps/${name}/all.yaml`]: text,
  });
  const folder = project({
    ...REPOSITORY,
    ...BASE,
    ...overlay('prod', FOUR),
    ...overlay('test', THREE),
    'broken/kustomization.yaml': 'resources: [gone.yaml]\n',
    ...chart('shop', `servers: ${FOUR}\n`, resolving('{{ toJson .Values.servers }}')),
    ...chart('web', `servers: ${THREE}\n`, resolving('{{ toJson .Values.servers }}')),
    'web/eu.yaml': `servers: ${FOUR}\n`,
    ...chart('root', 'a: 1\n', application('web', { path: 'web', helm: { valueFiles: ['eu.yaml'] } })),
    ...inCluster('claims', claim('data', 'storageClassName: fast', 'volumeName: disk')),
    ...inCluster('volumes', volume('disk', 'storageClassName: slow')),
  });
  const client = await startServer(folder, WITH_PROGRESS);
  const messages = await checked(client);
  expect(messages.at(-1)).toMatch(/^checking builds, (\d+) of \1$/);
  const found = problems(client, folder);
  expect(found).toEqual(await reported(folder));
  expect(filesOf(found)).toEqual(
    expect.arrayContaining([
      'apps/claims/all.yaml',
      'broken/kustomization.yaml',
      'prod/dns.yaml',
      'shop/values.yaml',
      'web/eu.yaml',
    ]),
  );
});

test.for([
  ['a few', 0],
  ['very many', 600],
])('a checkout of %s files renders only what it touches', async ([, others]) => {
  const helper = (servers) => ({ 'shop/templates/_helpers.tpl': `{{- define "servers" -}}${servers}{{- end -}}\n` });
  const folder = project({
    ...BASE,
    ...overlay('same', FOUR),
    ...overlay('cured', FOUR),
    ...chart('gone', `servers: ${FOUR}\n`, resolving('{{ toJson .Values.servers }}')),
    ...chart('shop', 'a: 1\n', resolving('{{ include "servers" . }}')),
    ...helper(THREE),
  });
  const client = await startServer(folder, WITH_PROGRESS);
  await checked(client);
  expect(filesOf(problems(client, folder))).toEqual(['cured/dns.yaml', 'gone/values.yaml', 'same/dns.yaml']);
  const before = rendered(client).length;

  rmSync(join(folder, 'gone'), { recursive: true });
  writeFiles(folder, { ...overlay('cured', THREE), ...overlay('new', FOUR), ...helper(FOUR) });
  const changes = Object.entries({
    gone: 3,
    new: 1,
    'cured/dns.yaml': 2,
    'shop/templates/_helpers.tpl': 2,
    ...Object.fromEntries(Array.from({ length: others }, (_, index) => [`notes/${index}.md`, 3])),
  }).map(([name, type]) => ({ uri: client.uriOf(name), type }));
  await client.notify('workspace/didChangeWatchedFiles', { changes });
  const expected = await reported(folder);
  expect(filesOf(expected)).toEqual(['new/dns.yaml', 'same/dns.yaml', expect.stringMatching(/^shop\//)]);
  await eventually(() => expect(problems(client, folder)).toEqual(expected));
  expect(rendered(client).slice(before).join()).not.toContain('/same/');
});

test('nothing is rendered until the workspace is trusted, and the setting takes the findings away', async () => {
  const files = { ...BASE, ...overlay('prod', FOUR), ...overlay('test', FOUR), 'pod.yaml': resolving(FOUR) };
  const client = await startServer(project(files), { ...WITH_PROGRESS, options: { trusted: false } });
  const set = (backgroundChecks) =>
    client.notify('workspace/didChangeConfiguration', { settings: { leadline: { backgroundChecks } } });
  await client.shows('pod.yaml', TOO_MANY);
  const [output] = await client.request('leadline/render/list', { uri: client.uriOf('prod/dns.yaml') });
  expect((await client.request('leadline/render/text', output)).error).toContain('trusted');
  expect([rendered(client), client.progress]).toEqual([[], []]);

  await client.notify('leadline/environmentChanged', { trusted: true });
  await client.shows('prod/dns.yaml', TOO_MANY);
  await client.shows('test/dns.yaml', TOO_MANY);

  await client.open('test/dns.yaml');
  await set(false);
  await client.shows('prod/dns.yaml');
  await client.shows('test/dns.yaml', TOO_MANY);
  await set(true);
  await client.shows('prod/dns.yaml', TOO_MANY);
});

test('an open file waits for no render in the background, where tools have a low priority', async () => {
  const folder = project({ ...BASE, ...overlay('prod', FOUR), ...overlay('slow', FOUR) });
  // For one overlay it hangs, unless the file `go` is there when it starts.
  const tools = project({
    kustomize: `#!/bin/sh
case "$2" in */slow) [ -e "$TOOLS/go" ] || { echo $$ > "$TOOLS/pid"; exec sleep 600; } ;; esac
PATH="\${PATH#*:}" exec kustomize "$@"
`,
  });
  chmodSync(join(tools, 'kustomize'), 0o755);
  const client = await startServer(folder, { env: { TOOLS: tools, PATH: `${tools}${delimiter}${process.env.PATH}` } });
  const pid = await eventually(() => {
    expect(readFileSync(join(tools, 'pid'), 'utf8')).toMatch(/\d\n/);
    return Number(readFileSync(join(tools, 'pid'), 'utf8'));
  });
  await eventually(() => expect(getPriority(pid)).toBeGreaterThanOrEqual(constants.priority.PRIORITY_BELOW_NORMAL));

  await client.open('prod/dns.yaml');
  await client.shows('prod/dns.yaml', TOO_MANY);
  expect(client.publications('slow/dns.yaml')).toEqual([]);
  writeFiles(tools, { go: '' });
  await client.open('slow/dns.yaml');
  await client.shows('slow/dns.yaml', TOO_MANY);
  await eventually(() => expect(() => getPriority(pid)).toThrow());
});
