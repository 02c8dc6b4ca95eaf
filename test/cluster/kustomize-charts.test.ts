// A kustomization's Helm charts, judged by `kustomize build --enable-helm`.
import { expect, test } from 'vitest';
import { parseAllDocuments } from 'yaml';
import { REPOSITORY } from '../support/gitops';
import { startServer } from '../support/language-client';
import { object } from '../support/manifests';
import { project, run } from '../support/project';
import { checked } from '../support/sightings';

const chart = (folder = 'app/charts/web') => ({
  [`${folder}/Chart.yaml`]: 'apiVersion: v2\nname: web\nversion: 1.0.0',
  [`${folder}/values.yaml`]: 'policy: Always\nlabels: {a: chart, b: chart}',
  [`${folder}/crds/kind.yaml`]: object('v1', 'ConfigMap', 'crd'),
  [`${folder}/templates/hook.yaml`]:
    'apiVersion: v1\nkind: ConfigMap\nmetadata: {name: {{ .Release.Name }}-test, annotations: {helm.sh/hook: test}}',
  [`${folder}/templates/pod.yaml`]: `
    apiVersion: v1
    kind: Pod
    metadata:
      name: {{ .Release.Name }}
      labels: {{- toYaml .Values.labels | nindent 4 }}
      annotations:
        home: {{ .Release.Namespace }}
        api: "{{ .Capabilities.APIVersions.Has "example.com/v1" }}"
    spec:
      restartPolicy: {{ .Values.policy }}
      containers: [{name: app, image: app}]
  `,
});
const generator = (settings) => object('builtin', 'HelmChartInflationGenerator', 'web', settings);
const INLINE = 'valuesInline: {labels: {a: inline, c: inline}}';

const OVERLAYS = {
  plain: 'helmCharts: [{name: web}]',
  named:
    'namespace: shop\nnamePrefix: a-\nhelmCharts: [{name: web, releaseName: one, namespace: own}, {name: web, releaseName: two}]',
  flags: 'helmCharts: [{name: web, includeCRDs: true, skipTests: true, apiVersions: [example.com/v1]}]',
  hooks: 'helmCharts: [{name: web, skipHooks: true}]',
  override: `helmCharts: [{name: web, valuesFile: own.yaml, ${INLINE}, additionalValuesFiles: [more.yaml]}]`,
  merge: `helmCharts: [{name: web, valuesFile: own.yaml, ${INLINE}, valuesMerge: merge}]`,
  defaults: `helmCharts: [{name: web, ${INLINE}, valuesMerge: merge}]`,
  replace: `helmCharts: [{name: web, valuesFile: own.yaml, ${INLINE}, valuesMerge: replace}]`,
  pulled: 'helmGlobals: {chartHome: vendor}\nhelmCharts: [{name: web, version: 1.0.0, repo: "https://charts.invalid"}]',
  generator: 'namespace: shop\ngenerators: [generator.yaml]\nimages: [{name: app, newTag: v2}]',
  deprecated: 'helmChartInflationGenerator: [{chartName: web, releaseName: old, values: own.yaml}]',
  outer: 'namespace: outer\nresources: [../plain]\nlabels: [{pairs: {e: outer}}]',
};

test('each overlay gives the objects that kustomize gives', async () => {
  const filesOf = ([name, text]) =>
    Object.entries({
      ...chart(`${name}/${name === 'pulled' ? 'vendor/web-1.0.0' : 'charts'}/web`),
      [`${name}/kustomization.yaml`]: text,
      [`${name}/own.yaml`]: 'labels: {a: own, d: own}',
      [`${name}/more.yaml`]: 'labels: {c: more}',
      [`${name}/generator.yaml`]: generator(`name: web\nreleaseName: made\n${INLINE}`),
    });
  const cwd = project({ ...REPOSITORY, ...Object.fromEntries(Object.entries(OVERLAYS).flatMap(filesOf)) });
  const client = await startServer(cwd);
  await client.indexed();
  const objectsIn = (text) => parseAllDocuments(text).map((each) => each.toJS());
  for (const name of Object.keys(OVERLAYS)) {
    const file = `${name}/kustomization.yaml`;
    await client.open(file);
    const outputs = await client.request('leadline/render/list', { uri: client.uriOf(file) });
    const ours = await client.request(
      'leadline/render/text',
      outputs.find(({ label }) => label === name),
    );
    const real = await run('kustomize', ['build', '--enable-helm', name], { cwd });
    expect([name, real.status, ours.error]).toEqual([name, 0, undefined]);
    expect(objectsIn(ours.yaml), name).toEqual(objectsIn(real.stdout));
  }
});

const check = (files) => checked(project({ ...REPOSITORY, ...chart(), ...files }));
const OWN = 'app/kustomization.yaml';

test.each([
  [
    { [OWN]: 'namespace: shop\nhelmCharts: [{name: web, valuesInline: {policy: Rarely}}]' },
    `${OWN} api/invalid-value Rarely`,
  ],
  [{ [OWN]: 'helmCharts: [{name: web, valuesInline: {polcy: Never}}]' }, `${OWN} helm/unread-value polcy`],
  [
    { [OWN]: 'helmCharts: [{name: web, valuesFile: own.yaml}]', 'app/own.yaml': 'policy: Rarely' },
    'app/own.yaml api/invalid-value Rarely',
  ],
  [
    { [OWN]: 'generators: [web.yaml]', 'app/web.yaml': generator('name: web\nvaluesInline: {policy: Rarely}') },
    'app/web.yaml api/invalid-value Rarely',
  ],
  [
    {
      [OWN]: 'helmCharts: [{name: web}]\npatches: [{path: a.yaml}]',
      'app/a.yaml': object('v1', 'Pod', 'release-name', 'spec: {dnsPolicy: None}'),
    },
    'app/a.yaml dns/invalid-pod-config None',
  ],
  [{ [OWN]: 'helmCharts: [{name: web, valuesFile: gone.yaml}]' }, `${OWN} manifest/build gone.yaml`],
  [{ [OWN]: '# One chart.\nnamespace: shop\nhelmCharts: [{name: wbe}]' }, `${OWN} manifest/build wbe`],
  [{ [OWN]: 'helmCharts: [{name: web}, {name: db, repo: "https://charts.invalid"}]' }, `${OWN} manifest/render db`],
])('fault %# stands on its own line', async (files, sighting) => {
  expect((await check(files)).sightings).toEqual([sighting]);
});
