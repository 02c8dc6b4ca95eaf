// What Flux and Argo CD deploy, rendered by the real kustomize and helm. Charts come from a repository on loopback.
import { once } from 'node:events';
import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { parseAllDocuments } from 'yaml';
import {
  application,
  applicationSet,
  configMap,
  helmRelease,
  kustomization,
  REPOSITORY,
  source,
  URL,
} from '../support/gitops';
import { startServer } from '../support/language-client';
import { docs, pod } from '../support/manifests';
import { checkJson, leadline, project, run } from '../support/project';
import { asYaml, sizedUpTo, widget } from '../support/custom-resources';

const WRONG_TYPE = 'api/wrong-type';
const BAD_PORT = { env: [{ name: 'PORT', value: 8443 }] };
const chart = (folder = 'charts/web', more = '') => ({
  [`${folder}/Chart.yaml`]: `apiVersion: v2\nname: ${folder.split('/').at(-1)}\nversion: 1.2.0\n${more}`,
  [`${folder}/values.yaml`]: 'env: []\npolicy: Always\n',
  [`${folder}/templates/pod.yaml`]: `
    apiVersion: v1
    kind: Pod
    metadata:
      name: {{ .Release.Name }}-{{ .Chart.Name }}
      labels:
        home: {{ .Release.Namespace }}
    spec:
      restartPolicy: {{ .Values.policy }}
      containers:
        - name: app
          image: app
          env: {{- toYaml .Values.env | nindent 8 }}
  `,
});

/** Each finding as its file, rule and the text that it underlines. */
async function sightings(files, args = [], options = {}) {
  const folder = typeof files === 'string' ? files : project({ ...REPOSITORY, ...files });
  return (await checkJson(folder, args, options)).map(({ file, line, column, endColumn, rule, fixes }) => {
    const lines = readFileSync(join(folder, file), 'utf8').split('\n');
    const text = lines[line - 1].slice(column - 1, endColumn - 1);
    return `${file} ${rule} ${text}${fixes.length > 0 ? ' (fix)' : ''}`;
  });
}

async function editing(files, name, options?) {
  const client = await startServer(project({ ...REPOSITORY, ...files }), options);
  await client.indexed();
  await client.open(name);
  async function rendered(label) {
    const all = await client.request('leadline/render/list', { uri: client.uriOf(name) });
    const { yaml, error } = await client.request(
      'leadline/render/text',
      all.find((each) => label.test(each.label)),
    );
    return yaml ? parseAllDocuments(yaml).map((each) => each.toJS()) : error;
  }
  return { client, rendered };
}

test.each([
  ['values', { 'release.yaml': helmRelease('web', './charts/web', { values: BAD_PORT }) }, 'release.yaml'],
  [
    "a generated ConfigMap's file",
    {
      'app/kustomization.yaml':
        'namespace: shop\nresources: [release.yaml]\nconfigMapGenerator: [{name: own, files: [values.yaml], options: {disableNameSuffixHash: true}}]\n',
      'app/release.yaml': helmRelease('web', './charts/web', { valuesFrom: [{ kind: 'ConfigMap', name: 'own' }] }),
      'app/values.yaml': 'env: [{name: PORT, value: 8443}]\n',
    },
    'app/values.yaml',
  ],
  [
    "the parent's patch",
    {
      'apps/release.yaml': helmRelease('web', './charts/web'),
      'root.yaml': kustomization('apps', './apps', {
        patches: [{ patch: helmRelease('web', './charts/web', { values: BAD_PORT }) }],
      }),
    },
    'root.yaml',
  ],
  [
    'valuesObject',
    { 'app.yaml': application('web', { path: 'charts/web', helm: { valuesObject: BAD_PORT } }) },
    'app.yaml',
  ],
  [
    'a values string',
    {
      'app.yaml': application('web', {
        path: 'charts/web',
        helm: { values: 'env:\n  - name: PORT\n    value: 8443\n' },
      }),
    },
    'app.yaml',
  ],
  [
    "another source's file",
    {
      'app.yaml': application('web', undefined, {
        sources: [
          { repoURL: URL, path: 'charts/web', helm: { valueFiles: ['$own/envs/prod.yaml'] } },
          { repoURL: URL, ref: 'own' },
        ],
      }),
      'envs/prod.yaml': 'env: [{name: PORT, value: 8443}]\n',
    },
    'envs/prod.yaml',
  ],
])('a wrong value lands in %s, with its fix', async (_, files, file) => {
  expect(await sightings({ ...chart(), ...files })).toEqual([`${file} ${WRONG_TYPE} 8443 (fix)`]);
});

test('a parameter, a post-renderer and a variable each get their own line', async () => {
  const patch = '- op: replace\n  path: /spec/restartPolicy\n  value: Sometimes\n';
  const parameters = [{ name: 'policy', value: 'Seldom' }];
  const found = await sightings({
    ...chart(),
    'argo/app.yaml': application('web', { path: 'charts/web', helm: { parameters } }),
    'flux/release.yaml': helmRelease('web', './charts/web', {
      postRenderers: [{ kustomize: { patches: [{ patch, target: { kind: 'Pod' } }] } }],
    }),
    'flux/root.yaml': kustomization('apps', './apps', {
      targetNamespace: 'shop',
      postBuild: { substitute: { PORT: '8443' } },
    }),
    'apps/pod.yaml': pod('containers: [{name: a, image: "a:${TAG}", env: [{name: PORT, value: "${PORT}"}]}]'),
  });
  expect(found.map((each) => each.replace(' (fix)', ''))).toEqual([
    'apps/pod.yaml gitops/undefined-variable ${TAG}',
    `apps/pod.yaml ${WRONG_TYPE} "\${PORT}"`,
    'argo/app.yaml api/invalid-value Seldom',
    'flux/release.yaml api/invalid-value Sometimes',
  ]);
});

test('a chart and a base are judged as they are deployed, also when named alone', async () => {
  const files = {
    ...chart(),
    'charts/web/values.yaml': 'env: []\npolicy: CHANGE-ME\n',
    'base/kustomization.yaml': 'resources: [pod.yaml]\n',
    'base/pod.yaml': pod('restartPolicy: CHANGE-ME'),
  };
  const patch = '- {op: replace, path: /spec/restartPolicy, value: Never}';
  const deployed = {
    ...files,
    'clusters/prod/web.yaml': helmRelease('web', './charts/web', { values: { policy: 'Never' } }),
    'clusters/prod/base.yaml': kustomization('base', './base', {
      targetNamespace: 'shop',
      patches: [{ patch, target: { kind: 'Pod' } }],
    }),
  };
  expect(await sightings(files)).toHaveLength(2);
  expect(await sightings(deployed)).toEqual([]);
  expect(await sightings(deployed, ['charts', 'base'])).toEqual([]);
});

test('trees that share a git repository do not see each other', async () => {
  const sources = docs(
    source('GitRepository', 'flux-system', { url: URL }, 'flux-system'),
    source('HelmRepository', 'charts', { url: 'https://charts.example' }),
  );
  const remote = { chart: 'db', sourceRef: { kind: 'HelmRepository', name: 'charts', namespace: 'data' } };
  const folder = project({
    ...REPOSITORY,
    'one/clusters/home/sync.yaml': docs(kustomization('flux-system', './clusters/home'), sources),
    'two/charts/web/Chart.yaml': 'apiVersion: v2\nname: web\nversion: 1.0.0\n',
    'two/charts/web/templates/a.yaml': 'apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a}\ndata: {port: 80}\n',
    'two/apps/releases.yaml': docs(helmRelease('web', './charts/web'), helmRelease('db', remote)),
  });
  expect(await sightings(folder, ['one'])).toEqual([]);
  const rules = (await checkJson(folder, ['.'])).map(({ rule }) => rule);
  expect(rules).toContain('api/wrong-type');
  expect(rules).not.toContain('gitops/missing-source');
});

test("one cluster's policy holds for its other builds, and for no other cluster's", async () => {
  const strict =
    'apiVersion: v1\nkind: ResourceQuota\nmetadata: {name: team, namespace: shop}\nspec: {hard: {cpu: 1}}\n';
  const findings = await checkJson(
    project({
      ...REPOSITORY,
      ...chart(),
      'policies/quota.yaml': strict,
      'apps/web.yaml': helmRelease('web', './charts/web'),
      'clusters/prod/all.yaml': docs(kustomization('policies', './policies'), kustomization('apps', './apps')),
      'clusters/dev/all.yaml': kustomization('apps', './apps'),
    }),
  );
  expect(findings).toMatchObject([
    {
      rule: 'admission/quota',
      message: expect.stringMatching(/\(In HelmRelease shop\/web of prod\.\)$/),
      related: [{ file: 'policies/quota.yaml' }],
    },
  ]);
});

test("Flux's additions and names", async () => {
  const { rendered } = await editing(
    {
      ...chart(),
      'root.yaml': docs(
        kustomization('apps', './apps', {
          targetNamespace: 'shop',
          namePrefix: 'blue-',
          components: ['../extra'],
          images: [{ name: 'busybox', newTag: '2' }],
          postBuild: { substituteFrom: [{ kind: 'ConfigMap', name: 'site' }] },
        }),
        configMap('site', { ZONE: 'north' }, 'flux-system'),
        helmRelease('web', './charts/web', { targetNamespace: 'front' }),
      ),
      'apps/deep/pod.yaml': pod(),
      'extra/kustomization.yaml':
        'apiVersion: kustomize.config.k8s.io/v1alpha1\nkind: Component\nresources: [zone.yaml]\n',
      'extra/zone.yaml': configMap('zone', { name: '${ZONE}' }),
    },
    'root.yaml',
  );
  expect(await rendered(/^Kustomization/)).toMatchObject([
    { metadata: { name: 'blue-zone', namespace: 'shop' }, data: { name: 'north' } },
    { metadata: { name: 'blue-main', namespace: 'shop' }, spec: { containers: [{ image: 'busybox:2' }] } },
  ]);
  expect(await rendered(/^HelmRelease/)).toMatchObject([
    { metadata: { name: 'front-web-web', labels: { home: 'front' } } },
  ]);
});

test.each([
  [false, '{{path.basename}}', '{{path}}'],
  [true, '{{ index .path.segments 1 }}', '{{ .path.path }}'],
])('a git generator makes an Application for each folder (goTemplate: %s)', async (goTemplate, name, path) => {
  const directories = [{ path: 'apps/*' }, { path: 'apps/old', exclude: true }];
  const template = { metadata: { name }, spec: { source: { repoURL: URL, path }, destination: { namespace: name } } };
  const { client, rendered } = await editing(
    {
      ...chart('apps/web'),
      'apps/old/pod.yaml': pod(),
      'apps/plain/pod.yaml': pod(),
      'set.yaml': applicationSet('all', { goTemplate, generators: [{ git: { repoURL: URL, directories } }], template }),
    },
    'set.yaml',
  );
  const all = await client.request('leadline/render/list', { uri: client.uriOf('set.yaml') });
  expect(all.map(({ label }) => label)).toEqual(['Application plain', 'Application web']);
  expect(await rendered(/web/)).toMatchObject([{ metadata: { name: 'web-web', labels: { home: 'web' } } }]);
});

test('an unsaved value gets its squiggle, keeps it through a slip, and loses it to its fix', async () => {
  const name = 'release.yaml';
  const { client } = await editing(
    { ...chart(), [name]: helmRelease('web', './charts/web', { values: { env: [{ name: 'A', value: 'port' }] } }) },
    name,
  );
  await client.replace(name, 'value: port', 'value: 8443');
  const [{ range }] = await client.shows(name, WRONG_TYPE);
  await client.replace(name, 'name: web', 'name: [web');
  await client.shows(name, 'manifest/syntax', WRONG_TYPE);
  await client.replace(name, 'name: [web', 'name: web');
  await client.shows(name, WRONG_TYPE);
  const [{ edit }] = await client.actions(name, range);
  await client.replace(name, client.text(name), client.after(edit, name));
  await client.shows(name);
  expect(client.text(name)).toContain('value: "8443"');
});

/** Serves the chart `web`, and counts the requests. */
async function chartRepository(files = {}) {
  const folder = project({ ...chart('web'), ...files });
  await run('sh', ['-c', 'helm package web && helm repo index .'], { cwd: folder });
  const requests = [];
  const server = createServer(({ url }, response) => {
    requests.push(url);
    if (readdirSync(folder).includes(url.slice(1))) response.end(readFileSync(join(folder, url)));
    else response.writeHead(404).end();
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => server.close());
  const env = { LEADLINE_CACHE: project(), HELM_CACHE_HOME: project(), HELM_CONFIG_HOME: project() };
  return { folder, requests, env, url: `http://127.0.0.1:${server.address().port}` };
}

const remoteRelease = (url, version = '1.x') =>
  docs(
    source('HelmRepository', 'charts', { url }),
    helmRelease(
      'web',
      { chart: 'web', version, sourceRef: { kind: 'HelmRepository', name: 'charts' } },
      { values: BAD_PORT },
    ),
  );

test('only fetch downloads, outside the repository, and then releases and dependencies are checked', async () => {
  const { url, requests, env } = await chartRepository();
  const cwd = project({
    'release.yaml': remoteRelease(url),
    ...chart('shop', `dependencies: [{name: web, version: 1.2.0, repository: "${url}"}]\n`),
    'shop/values.yaml': 'env: []\npolicy: Rarely\nweb: {policy: Seldom}\n',
  });
  const before = readdirSync(cwd, { recursive: true });
  const own = 'shop/values.yaml api/invalid-value Rarely (fix)';
  expect(await sightings(cwd, [], { env })).toEqual([
    'release.yaml manifest/render web',
    'shop/Chart.yaml manifest/render apiVersion: v2',
    own,
  ]);
  expect(requests).toEqual([]);

  expect(await leadline(['fetch'], { cwd, env })).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/web 1\.2\.0 \(for 1\.x\) from [^]*2 charts downloaded/),
  });
  const { length } = requests;
  expect(await sightings(cwd, [], { env })).toEqual([
    `release.yaml ${WRONG_TYPE} 8443 (fix)`,
    own,
    'shop/values.yaml api/invalid-value Seldom (fix)',
  ]);
  expect(requests).toHaveLength(length);
  expect(readdirSync(cwd, { recursive: true })).toEqual(before);
});

test('a fault in what a fetched chart computes, and its own refusal, are shown on the value', async () => {
  const { url, env } = await chartRepository({
    'web/templates/pod.yaml': `
      {{- if and .Values.store (not .Values.store.bucket) }}{{ fail "Please set store.bucket" }}{{ end }}
      {{- if not (.Capabilities.APIVersions.Has "monitoring.coreos.com/v1") }}{{ fail "No operator" }}{{ end }}
      {{- $containers := list }}
      {{- range $name, $each := .Values.containers }}
      {{- if not $each.image }}{{ fail (printf "No image. (containers: '%s')" $name) }}{{ end }}
      {{- $image := printf "%s:%s" $each.image.repository $each.image.tag }}
      {{- $containers = append $containers (dict "name" $name "image" $image "securityContext" $each.security) }}
      {{- end }}
      {{ dict "apiVersion" "v1" "kind" "Pod" "metadata" (dict "name" .Release.Name) "spec" (dict "containers" $containers) | toYaml }}
    `,
  });
  const from = { chart: 'web', version: '1.2.0', sourceRef: { kind: 'HelmRepository', name: 'charts' } };
  const app = (tag, security = {}) => ({ image: { repository: 'app', tag }, security });
  const cwd = project({
    'source.yaml': source('HelmRepository', 'charts', { url }),
    'a.yaml': helmRelease('a', from, {
      values: { containers: { one: app('v 1', { privileged: true }), two: app('v2', { runAsRoot: true }) } },
    }),
    'b.yaml': helmRelease('b', from, { values: { store: { host: 's3.${DOMAIN}' } } }),
    'c.yaml': helmRelease('c', from, { values: { containers: { one: app('v1'), two: { security: {} } } } }),
    'shop/Chart.yaml': `apiVersion: v2\nname: shop\nversion: 1.0.0\ndependencies: [{name: web, version: 1.2.0, repository: "${url}"}]\n`,
    'shop/values.yaml': 'web:\n  containers: {one: {image: {repository: app, tag: v1}}}\n  stroe: {bucket: a}\n',
  });
  await leadline(['fetch'], { cwd, env });
  expect(await sightings(cwd, [], { env })).toEqual([
    'a.yaml container/image v 1',
    'a.yaml api/unknown-field runAsRoot',
    'b.yaml manifest/build store',
    'c.yaml manifest/build two',
    'shop/values.yaml helm/unread-value stroe (fix)',
  ]);
});

test('the CRDs of a fetched chart also serve a check that does not render it', async () => {
  const { url, env } = await chartRepository({ 'web/crds/widget.yaml': asYaml(sizedUpTo(3)) });
  const cwd = project({ 'release.yaml': remoteRelease(url), 'apps/widget.yaml': asYaml(widget({ siez: 1 })) });
  await leadline(['fetch'], { cwd, env });
  const { stdout } = await leadline(['check', 'apps/widget.yaml'], { cwd, env });
  expect(stdout).toMatch(/from the chart web has no field "siez" here\. Did you mean size/);
});

test('a failed download says why, and shows no login', async () => {
  const { url, env } = await chartRepository();
  const cwd = project({ 'release.yaml': remoteRelease(url.replace('//', '//robot:hunter2@'), '9.9.9') });
  const { status, stdout } = await leadline(['fetch'], { cwd, env });
  expect([status, stdout]).toEqual([1, expect.stringMatching(/failed +web 9\.9\.9 .*not found/)]);
  expect(stdout).not.toContain('hunter2');
});

test.each(['repository', 'content'])("helm's own %s cache is used", async (cache) => {
  const { folder, url, env } = await chartRepository();
  if (cache === 'content') await run('helm', ['template', 'web', '--repo', url], { cwd: project(), env });
  else cpSync(join(folder, 'web-1.2.0.tgz'), join(env.HELM_CACHE_HOME, 'repository/web-1.2.0.tgz'));
  expect(await sightings({ 'release.yaml': remoteRelease(url) }, [], { env })).toEqual([
    `release.yaml ${WRONG_TYPE} 8443 (fix)`,
  ]);
});

test("the editor's light bulb fetches, and the squiggle follows", async () => {
  const { url, env } = await chartRepository();
  const { client } = await editing({ 'release.yaml': remoteRelease(url) }, 'release.yaml', { env });
  const [{ range }] = await client.shows('release.yaml', 'manifest/render');
  const [{ command }] = await client.actions('release.yaml', range);
  expect(client.offered.executeCommandProvider.commands).toEqual([command.command]);
  await client.request('workspace/executeCommand', command);
  await client.shows('release.yaml', WRONG_TYPE);
  expect(client.all('window/showMessage')).toMatchObject([{ type: 3 }]);
  expect(await client.request('leadline/render/fetch')).toMatchObject({ failures: [] });
});

test('a dependency elsewhere in the files needs no fetch', async () => {
  const files = {
    ...chart('web'),
    ...chart('shop', 'dependencies: [{name: web, version: 1.2.0, repository: "file://../web"}]\n'),
  };
  expect(await sightings({ ...files, 'shop/values.yaml': 'env: []\npolicy: Never\nweb: {policy: Seldom}\n' })).toEqual([
    'shop/values.yaml api/invalid-value Seldom (fix)',
  ]);
});

test("a HelmRelease's values are checked, completed and linked with the templates", async () => {
  const files = {
    ...chart(),
    'release.yaml': helmRelease('web', './charts/web', { values: { polcy: 'Never', env: [] } }),
  };
  expect(await sightings(files)).toEqual(['release.yaml helm/unread-value polcy (fix)']);
  const { client } = await editing(files, 'release.yaml');
  await client.shows('release.yaml', 'helm/unread-value');
  const offered = await client.at('textDocument/completion', 'release.yaml', 'olcy');
  expect((offered.items ?? offered).map(({ label }) => label)).toContain('policy');
  expect(await client.at('textDocument/definition', 'release.yaml', 'env:')).toMatchObject([
    { uri: client.uriOf('charts/web/templates/pod.yaml') },
  ]);
  const setters = await client.at('textDocument/definition', 'charts/web/templates/pod.yaml', 'env |');
  expect(setters.map(({ uri }) => uri)).toContain(client.uriOf('release.yaml'));
});

const patchOf = (values) =>
  `apiVersion: helm.toolkit.fluxcd.io/v2\nkind: HelmRelease\nmetadata:\n  name: web\nspec:\n  values:\n${values}`;

test.each([
  [
    'a patch file',
    'prod/patch.yaml',
    {
      'root.yaml': kustomization('apps', './prod'),
      'base/kustomization.yaml': 'resources: [release.yaml]\n',
      'base/release.yaml': helmRelease('web', './charts/web'),
      'prod/kustomization.yaml': 'resources: [../base]\npatches: [{path: patch.yaml, target: {kind: HelmRelease}}]\n',
      'prod/patch.yaml': patchOf('    polcy: Never\n    env: []\n'),
    },
  ],
  [
    'a patch in a string',
    'root.yaml',
    {
      'root.yaml': kustomization('apps', './base', {
        patches: [{ patch: patchOf('    polcy: Never\n    env: []\n'), target: { kind: 'HelmRelease' } }],
      }),
      'base/release.yaml': helmRelease('web', './charts/web'),
    },
  ],
  [
    'a string of values',
    'app.yaml',
    { 'app.yaml': application('web', { path: 'charts/web', helm: { values: 'polcy: Never\nenv: []\n' } }) },
  ],
])('values in %s are completed and linked, also while half typed', async (_, name, files) => {
  const { client } = await editing({ ...chart(), ...files }, name);
  expect(await client.at('textDocument/definition', name, 'env:')).toMatchObject([
    { uri: client.uriOf('charts/web/templates/pod.yaml') },
  ]);
  const setters = await client.at('textDocument/definition', 'charts/web/templates/pod.yaml', 'env |');
  expect(setters.map(({ uri }) => uri)).toContain(client.uriOf(name));
  await client.replace(name, 'polcy: Never', 'polc');
  const offered = await client.at('textDocument/completion', name, 'olc');
  expect((offered.items ?? offered).map(({ label }) => label)).toContain('policy');
});

test('paths, names and variables lead to what they name', async () => {
  const files = {
    ...chart(),
    'charts/web/prod.yaml': 'policy: Never\n',
    'argo/app.yaml': application('web', { path: 'charts/web', helm: { valueFiles: ['prod.yaml'] } }),
    'clusters/prod/apps.yaml': kustomization('apps', './apps', {
      sourceRef: { kind: 'GitRepository', name: 'platform' },
      dependsOn: [{ name: 'basics' }],
      postBuild: { substituteFrom: [{ kind: 'ConfigMap', name: 'site' }] },
    }),
    'clusters/prod/basics.yaml': kustomization('basics', './basics'),
    'clusters/prod/source.yaml': source('GitRepository', 'platform', { url: URL }, 'flux-system'),
    'basics/site.yaml': configMap('site', { POLICY: 'Never' }, 'flux-system'),
    'apps/kustomization.yaml': 'resources: [web.yaml]\n',
    'apps/web.yaml': helmRelease('web', './charts/web', { values: { policy: '${POLICY}' } }),
  };
  const { client } = await editing(files, 'apps/web.yaml');
  for (const [from, text, to, line] of [
    ['clusters/prod/apps.yaml', './apps', 'apps/kustomization.yaml', 0],
    ['clusters/prod/apps.yaml', 'platform', 'clusters/prod/source.yaml', 3],
    ['clusters/prod/apps.yaml', 'basics', 'clusters/prod/basics.yaml', 3],
    ['clusters/prod/apps.yaml', 'site', 'basics/site.yaml', 3],
    ['apps/web.yaml', './charts/web', 'charts/web/Chart.yaml', 0],
    ['apps/web.yaml', 'POLICY', 'basics/site.yaml', 6],
    ['argo/app.yaml', 'charts/web', 'charts/web/Chart.yaml', 0],
    ['argo/app.yaml', 'prod.yaml', 'charts/web/prod.yaml', 0],
  ])
    expect(await client.at('textDocument/definition', from, text), text).toMatchObject([
      { uri: client.uriOf(to), range: { start: { line } } },
    ]);
});
