// Shipped definitions, catalogues and `$schema` comments, through the built command line and server.
import { once } from 'node:events';
import { readFileSync, symlinkSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { startServer } from '../support/language-client';
import { object } from '../support/manifests';
import { CHECKOUT, leadline, project } from '../support/project';

const PATH = 'example.test/widget_v1.json';
const schemaWith = (field) => JSON.stringify({ properties: { spec: { properties: { [field]: { type: 'string' } } } } });
const SCHEMA = schemaWith('colour');
const WIDGET = object('example.test/v1', 'Widget', 'a', 'spec: {color: red}');
const RELEASE = object('helm.toolkit.fluxcd.io/v2', 'HelmRelease', 'a', 'spec: {interval: 1h, install: {timout: 1m}}');
const comment = (location) => `# yaml-language-server: $schema=${location}\n`;
const JUDGED = { checked: 1, skipped: 0, findings: ['warning api/unknown-field'] };
const SKIPPED = { checked: 0, skipped: 1, findings: [] };

async function checked(cwd, args = [], env = {}) {
  const { stdout } = await leadline(['check', '--format', 'json', ...args], { cwd, env });
  const { checked, skipped, findings } = JSON.parse(stdout);
  const said = findings.filter(({ rule }) => /^(api|config)/.test(rule));
  return { checked, skipped: skipped.length, findings: said.map(({ severity, rule }) => `${severity} ${rule}`) };
}

/** An answer is a text, or a function that writes the response. */
async function serving(answers) {
  const requests = [];
  const server = createServer(({ url }, response) => {
    requests.push(url);
    const answer = answers[url.slice(1)];
    if (typeof answer === 'function') answer(response);
    else response.writeHead(answer ? 200 : 404).end(answer);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => server.close());
  return { requests, url: `http://127.0.0.1:${server.address().port}`, env: { LEADLINE_CACHE: project() } };
}

test('shipped definitions need no set-up, and come with their licence', async () => {
  expect(await checked(project({ 'a.yaml': RELEASE }))).toEqual(JUDGED);
  expect(readFileSync(join(CHECKOUT, 'dist/THIRD-PARTY-NOTICES.txt'), 'utf8')).toContain('@kubernetes-models/flux-cd');
});

test.for([
  ['catalogs', { '.leadline.yaml': 'catalogs: [schemas]\n', [`schemas/${PATH}`]: SCHEMA, 'a.yaml': WIDGET }],
  ['a comment', { 'widget.json': SCHEMA, 'apps/a.yaml': `${comment('../widget.json')}---\n${WIDGET}` }],
])('a file that %s names needs no fetch', async ([, files]) => {
  expect(await checked(project(files))).toEqual(JUDGED);
});

test('--catalog takes a folder, which wins over a shipped definition', async () => {
  const catalog = project({
    [PATH]: SCHEMA,
    'helm.toolkit.fluxcd.io/helmrelease_v2.json': JSON.stringify({ properties: { spec: { type: 'object' } } }),
  });
  const cwd = project({ 'a.yaml': WIDGET, 'b.yaml': RELEASE, 'c.yaml': RELEASE.replace('HelmRelease', 'Helmrelease') });
  expect(await checked(cwd, ['--catalog', catalog])).toEqual({
    checked: 2,
    skipped: 1,
    findings: ['warning api/unknown-field', 'warning api/unknown-kind'],
  });
  expect((await leadline(['check', '--catalog', 'gone'], { cwd })).status).toBe(2);
});

test('a required field or a limit of a catalogue is only an info', async () => {
  const spec = { required: ['colour'], properties: { colour: {}, size: { type: 'integer', maximum: 3 } } };
  const cwd = project({
    [`schemas/${PATH}`]: JSON.stringify({ properties: { spec } }),
    'a.yaml': object('example.test/v1', 'Widget', 'a', 'spec: {size: 4}'),
  });
  const { findings } = await checked(cwd, ['--catalog', 'schemas']);
  expect(findings.sort()).toEqual(['info api/invalid-value', 'info api/missing-field']);
});

test('a repository cannot have a file outside it read', async () => {
  const top = project({
    [`outside/${PATH}`]: SCHEMA,
    'repo/.git/HEAD': 'ref: refs/heads/main\n',
    'repo/.leadline.yaml': 'catalogs: [../outside, linked]\n',
    'repo/a.yaml': comment(`../outside/${PATH}`) + WIDGET,
  });
  symlinkSync(join(top, 'outside'), join(top, 'repo/linked'), 'junction');
  expect(await checked(join(top, 'repo'))).toEqual(SKIPPED);
});

test('only fetch downloads, once, and only for its own project', async () => {
  const { url, requests, env } = await serving({
    'moved.json': (response) => response.writeHead(302, { location: '/widget.json' }).end(),
    'widget.json': SCHEMA,
  });
  const files = { 'apps/a.yaml': comment(`${url}/moved.json`) + WIDGET };
  const cwd = project(files);
  expect((await leadline(['check'], { cwd, env })).stdout).toMatch(/1 Widget: .*leadline fetch/);
  expect(requests).toEqual([]);
  expect((await leadline(['fetch'], { cwd, env })).stdout).toContain('1 definition downloaded');
  expect((await leadline(['fetch'], { cwd, env })).stdout).toContain('0 definitions downloaded, 1 already here');
  expect(await checked(cwd, ['apps/a.yaml'], env)).toEqual(JUDGED);
  expect(await checked(project(files), [], env)).toEqual(SKIPPED);
  expect(requests).toEqual(['/moved.json', '/widget.json']);
});

test('the default catalogue is asked for the rest, unless catalogues are chosen', async () => {
  const { url, requests, env: cache } = await serving({ [`default/${PATH}`]: SCHEMA });
  const env = { ...cache, LEADLINE_CATALOG: `${url}/default/` };
  const files = { 'a.yaml': comment(`${url}/gadget_v1.json`) + WIDGET, 'b.yaml': RELEASE };
  await leadline(['fetch'], { cwd: project({ ...files, '.leadline.yaml': 'catalogs: []\n' }), env });
  const cwd = project(files);
  expect(await leadline(['fetch', '--catalog', 'none'], { cwd, env })).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/missing +Widget[^]*1 not found/),
  });
  expect(requests).toEqual([]);
  await leadline(['fetch'], { cwd, env });
  expect(requests).toEqual([`/default/${PATH}`]);
  expect(await checked(cwd, ['a.yaml'], env)).toEqual(JUDGED);
});

test.for([
  ['an error', (response) => response.writeHead(500).end()],
  ['a web page', '<html>Sign in</html>'],
  [
    'a cut download',
    (response) => response.writeHead(200, { 'content-length': 999 }).write('{', () => response.destroy()),
  ],
])('a chosen catalogue that answers with %s fails the fetch, which shows no login', async ([, answer]) => {
  const { url, env } = await serving({ [PATH]: answer });
  const cwd = project({ 'a.yaml': WIDGET });
  const { status, stdout } = await leadline(['fetch', '--catalog', url.replace('//', '//robot:hunter2@')], {
    cwd,
    env,
  });
  expect([status, stdout]).toEqual([1, expect.stringMatching(/failed +Widget/)]);
  expect(stdout).not.toContain('hunter2');
});

test('the editor follows a comment, and the file that it names', async () => {
  const client = await startServer(project({ 'widget.json': SCHEMA, 'a.yaml': `# note\n${WIDGET}` }));
  await client.indexed();
  await client.open('a.yaml');
  await client.replace('a.yaml', '# note\n', comment('widget.json'));
  await client.shows('a.yaml', 'api/unknown-field');
  await client.open('widget.json');
  await client.replace('widget.json', 'colour', 'color');
  await client.shows('a.yaml');
});

test('the editor uses what its command has fetched', async () => {
  const { url, env } = await serving({ [PATH]: SCHEMA });
  const client = await startServer(project({ '.leadline.yaml': `catalogs: ["${url}"]\n`, 'a.yaml': WIDGET }), { env });
  await client.indexed();
  await client.open('a.yaml');
  await client.request('workspace/executeCommand', { command: 'leadline.fetchCharts' });
  await client.shows('a.yaml', 'api/unknown-field');
});
