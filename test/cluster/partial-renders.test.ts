// What is not fetched costs only its own part, and nothing is concluded from what that part could hold.
import { expect, test } from 'vitest';
import { kustomization, REPOSITORY } from '../support/gitops';
import { docs, object, pod, service } from '../support/manifests';
import { leadline, project } from '../support/project';
import { checked } from '../support/sightings';

const BASE = 'https://git.invalid/team/app//base?ref=v1';
const UNFETCHED = `app/kustomization.yaml manifest/render ${BASE}`;
const check = (files) => checked(project({ ...REPOSITORY, ...files }));

const web = (policy = 'Always', more = '') => `
apiVersion: v1
kind: Pod
metadata: {name: web}
spec:
  restartPolicy: ${policy}
  containers: [{name: app, image: app${more}}]
`;
const theirs = object('apps/v1', 'Deployment', 'theirs', 'spec: {replicas: 2}');
const overlay = (settings, more = {}) => ({
  'app/kustomization.yaml': `resources:\n- ${BASE}\n- web.yaml\n${settings}\n`,
  'app/web.yaml': web(),
  ...more,
});

test('the rest of an overlay is checked, whatever works on its remote base', async () => {
  const settings = [
    'patches:',
    '- path: theirs.yaml',
    '- path: both.yaml',
    `- patch: ${JSON.stringify(docs(theirs, object('v1', 'Pod', 'web', 'spec: {hostname: a}')))}`,
    '- {target: {kind: Deployment}, patch: \'[{"op": "remove", "path": "/spec/paused"}]\'}',
    'replicas: [{name: theirs, count: 3}]',
    'configMapGenerator: [{name: web-settings, behavior: merge, literals: [a=b]}]',
    'vars: [{name: A, objref: {apiVersion: v1, kind: Service, name: theirs}}]',
  ];
  const files = overlay(settings.join('\n'), {
    'app/web.yaml': web('Always', ', envFrom: [{configMapRef: {name: web-settings}}]'),
    'app/theirs.yaml': theirs,
    'app/both.yaml': docs(theirs, object('v1', 'Pod', 'web', 'spec: {dnsPolicy: None}'), theirs),
  });
  expect(await check(files)).toMatchObject({
    sightings: ['app/both.yaml dns/invalid-pod-config None', UNFETCHED],
    states: ['partial'],
  });
});

test.each([
  'Bases: [git@git.invalid:team/base]',
  'bases: ["https://user:s3cret@git.invalid/team/base"]',
  'patches: [{path: "https://git.invalid/patch.yaml"}]',
  'configMapGenerator: [{name: a, files: ["key=https://git.invalid/a"]}]',
])('%s costs only its own part', async (text) => {
  const { findings, states } = await check({ 'kustomization.yaml': `resources: [a.yaml]\n${text}`, 'a.yaml': web() });
  expect([states, findings]).toMatchObject([['partial'], [{ line: 2, rule: 'manifest/render' }]]);
  expect(findings[0].message).not.toContain('s3cret');
});

test('the summary says what to do', async () => {
  const { stdout, status } = await leadline(['check'], { cwd: project(overlay('')) });
  expect([status, stdout.replace(/\s+/g, ' ')]).toEqual([0, expect.stringMatching(/part of app.*leadline fetch/)]);
});

test('an object that is filled in from the base is not judged', async () => {
  const replacement =
    '{source: {kind: ConfigMap, name: theirs, fieldPath: data.policy}, targets: [{select: {name: web}, fieldPaths: [spec.restartPolicy]}]}';
  const files = overlay(`- other.yaml\nreplacements: [${replacement}]`, {
    'app/web.yaml': web('Always').replace('spec:', 'spec:\n  dnsPolicy: None'),
    'app/other.yaml': object('v1', 'ConfigMap', 'other'),
  });
  expect(await check(files)).toMatchObject({ sightings: [UNFETCHED], states: ['partial'] });
});

test('the base may have a name or labels that are nearly those of an own object', async () => {
  const files = overlay('- more.yaml', {
    'app/web.yaml': web('Always', ', envFrom: [{configMapRef: {name: web-setting}}]').replace(
      'web}',
      'web, labels: {app: webshop}}',
    ),
    'app/more.yaml': docs(
      object('v1', 'ConfigMap', 'web-settings'),
      service('web', 'selector: {app: webshops}', 'ports: [{port: 80}]'),
    ),
  });
  expect((await check(files)).sightings).toEqual([UNFETCHED]);
});

test('the gap is shown on its entry when a controller adds to the kustomization', async () => {
  const files = overlay('', { 'sync.yaml': kustomization('app', './app', { targetNamespace: 'shop' }) });
  expect((await check(files)).sightings).toContain(UNFETCHED);
});

test('a remote Component may add what an object lacks', async () => {
  const files = {
    'app/kustomization.yaml': `resources: [web.yaml]\ncomponents:\n- ${BASE}`,
    'app/web.yaml': pod('dnsPolicy: None'),
  };
  expect(await check(files)).toMatchObject({ sightings: [UNFETCHED], states: ['partial'] });
});

test('a patch with no target still fails in a base that has nothing remote', async () => {
  const files = overlay('- ../own', {
    'own/kustomization.yaml': 'resources: [map.yaml]\npatches: [{path: theirs.yaml}]',
    'own/map.yaml': object('v1', 'ConfigMap', 'own'),
    'own/theirs.yaml': theirs,
  });
  expect((await check(files)).sightings).toEqual(['own/theirs.yaml manifest/build theirs']);
});

test('an overlay of which nothing is left does not count as rendered', async () => {
  expect(
    await check({ 'app/kustomization.yaml': `# The upstream application.\nnamespace: shop\nresources:\n- ${BASE}` }),
  ).toMatchObject({
    sightings: [UNFETCHED],
    states: ['skipped'],
  });
});

const chart = (folder, dependency) => ({
  [`${folder}/Chart.yaml`]: `apiVersion: v2\nname: ${folder}\nversion: 1.0.0\ndependencies: [{version: 1.0.0, ${dependency}}]`,
});
const COMMON = 'name: common, repository: "https://charts.invalid"';

test("only the templates that want a dependency's helpers or defaults are left out", async () => {
  const files = {
    ...chart('shop', COMMON),
    'shop/values.yaml': 'policy: Rarely',
    'shop/templates/_helpers.tpl': '{{ define "shop.name" }}{{ include "common.name" . }}{{ end }}',
    'shop/templates/named.yaml': object('v1', 'ConfigMap', '"{{ include `shop.name` . }}"'),
    'shop/templates/labelled.yaml': '{{ include "common.labels" . }}',
    'shop/templates/port.yaml': '# {{ .Values.common.service.port }}',
    'shop/templates/web.yaml': web('{{ .Values.policy }}'),
  };
  expect(await check(files)).toMatchObject({
    sightings: ['shop/Chart.yaml manifest/render apiVersion: v2', 'shop/values.yaml api/invalid-value Rarely'],
    states: ['partial'],
  });
});

test('a dependency in the files is rendered without its own', async () => {
  const files = {
    ...chart('shop', 'name: web, repository: "file://../web"'),
    'shop/values.yaml': 'web: {policy: Rarely}',
    ...chart('web', COMMON),
    'web/values.yaml': 'policy: Never',
    'web/templates/labelled.yaml': '{{ include "common.labels" . }}',
    'web/templates/web.yaml': web('{{ .Values.policy }}'),
  };
  const { sightings, states, findings } = await check(files);
  expect(sightings).toContain('shop/values.yaml api/invalid-value Rarely');
  expect([states, findings[0].message]).toEqual([['partial', 'partial'], expect.stringContaining('leadline fetch')]);
});

test("a subchart's name that a wrapper spells out is only an info until the release has a name", async () => {
  const chart = (name) => `apiVersion: v2\nname: ${name}\nversion: 1.0.0\n`;
  const cwd = project({
    'shop/Chart.yaml': chart('shop'),
    'shop/templates/route.yaml': object(
      'gateway.networking.k8s.io/v1',
      'HTTPRoute',
      'dashboard',
      'spec: {rules: [{backendRefs: [{name: dashboard, port: 80}]}]}',
    ),
    'shop/charts/web/Chart.yaml': chart('web'),
    'shop/charts/web/templates/a.yaml': `
      apiVersion: v1
      kind: Service
      metadata:
        name: {{ .Release.Name }}-dashboard
      spec: {ports: [{port: 80}]}
    `,
  });
  expect((await checked(cwd)).findings).toMatchObject([{ rule: 'reference/missing-object', severity: 'info' }]);
});
