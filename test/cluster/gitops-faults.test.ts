// Faults of Flux and Argo CD builds that only a real render shows, each with a fix that has passed its trial.
import { expect, test } from 'vitest';
import {
  application,
  applicationSet,
  configMap,
  expectCured,
  helmRelease,
  kustomization,
  saying,
  triedFindings,
  URL,
} from '../support/gitops';
import { deployment, docs, object } from '../support/manifests';
import { checkJson, project } from '../support/project';

const cured = (files, expected) => expectCured(files, expected, triedFindings);
const places = async (files) => (await triedFindings(files)).map(({ file, rule, text }) => `${file} ${rule} ${text}`);

const CHART = {
  'chart/Chart.yaml': 'apiVersion: v2\nname: web\nversion: 1.0.0\n',
  'chart/values.yaml': 'env: []\npolicy: Always\n',
  'chart/templates/all.yaml': `
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: {{ .Release.Name }}-server
    spec:
      selector: {matchLabels: {app: {{ .Release.Name }} }}
      template:
        metadata: {labels: {app: {{ .Release.Name }} }}
        spec:
          restartPolicy: {{ .Values.policy }}
          containers:
            - name: app
              image: app
              env: {{- toYaml .Values.env | nindent 12 }}
    ---
    apiVersion: v1
    kind: Service
    metadata:
      name: {{ .Release.Name }}-server
      labels: {app: {{ .Release.Name }} }
    spec:
      selector: {app: {{ .Release.Name }} }
      ports: [{name: http, port: 80}]
  `,
};
const OPERATOR = {
  'chart/templates/role.yaml': object(
    'rbac.authorization.k8s.io/v1',
    'Role',
    'operator',
    'rules: [{apiGroups: [""], resources: [services], verbs: [create]}]',
  ),
};
const inFlux = (files, spec = {}) => ({
  ...CHART,
  'clusters/prod/apps.yaml': kustomization('apps', './apps', spec),
  ...files,
});
const besideRelease = (text) => inFlux({ 'apps/release.yaml': helmRelease('store', './chart'), 'apps/own.yaml': text });
const ingress = (name) =>
  object(
    'networking.k8s.io/v1',
    'Ingress',
    'front, namespace: shop',
    `spec: {defaultBackend: {service: {name: ${name}, port: {number: 80}}}}`,
  );
const route = (name) =>
  object(
    'gateway.networking.k8s.io/v1',
    'HTTPRoute',
    'front, namespace: shop',
    `spec: {rules: [{backendRefs: [{name: ${name}, port: 80}]}]}`,
  );
const monitor = (labels) =>
  object(
    'monitoring.coreos.com/v1',
    'ServiceMonitor',
    'store, namespace: shop',
    `spec: {selector: {matchLabels: {${labels}}}, endpoints: [{port: http}]}`,
  );

test.each([
  ['store', ingress],
  ['store-svc', route],
  ['store-sever', route],
])('a rendered release makes no Service %s', (name, referrer) =>
  cured(besideRelease(referrer(name)), { file: 'apps/own.yaml', text: name, fixes: ['Change to "store-server"'] }),
);

test('also beside a release that is applied by hand', () =>
  cured({ ...CHART, 'all.yaml': docs(helmRelease('store', './chart'), ingress('store')) }, { text: 'store' }));

test("a monitor that selects none of a release's Services", () =>
  cured(besideRelease(monitor('app.kubernetes.io/name: store')), { rule: 'reference/monitor-selector' }));

test('a release that installs an operator, or whose values are hidden, may make more', async () => {
  const files = besideRelease(docs(ingress('store'), monitor('app.kubernetes.io/name: store')));
  expect(await places({ ...files, ...OPERATOR })).toEqual([]);
  const hidden = helmRelease('store', './chart', { valuesFrom: [{ kind: 'Secret', name: 'own' }] });
  expect(await places({ ...files, 'apps/release.yaml': hidden })).toEqual([]);
});

test('targetNamespace is offered only where it moves nothing', async () => {
  const having = (...namespaces) =>
    inFlux({ 'apps/all.yaml': docs(...namespaces.map((each, at) => configMap(`c${at}`, {}, each))) });
  await cured(having('', '', 'shop'), {
    file: 'clusters/prod/apps.yaml',
    related: ['apps/all.yaml c0', 'apps/all.yaml c1'],
    fixes: ['Set targetNamespace to shop'],
  });
  expect(await triedFindings(having('', 'shop', 'blog'))).toMatchObject([{ rule: 'gitops/no-namespace', fixes: [] }]);
});

test("an Application's destination gets its namespace", () =>
  cured(
    {
      'apps/a.yaml': docs(configMap('a', {}, ''), configMap('b')),
      'app.yaml': application('web', { path: 'apps' }, { destination: { name: 'in-cluster' } }),
    },
    { rule: 'gitops/no-namespace' },
  ));

const PORT = { postBuild: { substitute: { PORT: '8443' } } };
const ENV = [{ name: 'PORT', value: '${PORT}' }];

test.each([
  [
    'a manifest',
    deployment('web, namespace: shop', [], [`containers: [{name: a, image: a, env: ${JSON.stringify(ENV)}}]`]),
  ],
  ["a release's values", helmRelease('store', './chart', { values: { env: ENV } })],
])('a variable becomes a number in %s', (_, text) =>
  cured(inFlux({ 'apps/a.yaml': text }, PORT), {
    file: 'apps/a.yaml',
    message: saying('The value comes from the variable PORT. Kustomize drops the quotes'),
    related: ['clusters/prod/apps.yaml "8443"'],
    fixes: ['Put it between two ${quote}'],
  }),
);

test('a parameter becomes a number, for the API server or for a schema', async () => {
  const setting = (name, more = {}) => ({
    ...CHART,
    ...more,
    'app.yaml': application('web', {
      path: 'chart',
      helm: { valuesObject: { env: [{ name: 'PORT' }] }, parameters: [{ name, value: '8443' }] },
    }),
  });
  const fixes = ['Add forceString: true'];
  await cured(setting('env[0].value'), {
    rule: 'api/wrong-type',
    message: saying('the parameter env[0].value'),
    fixes,
  });
  const schema = { 'chart/values.schema.json': '{"properties": {"build": {"type": "string"}}}' };
  await cured(setting('build', schema), { rule: 'helm/values-schema', fixes });
});

test('a targetPath becomes a number', () => {
  const valuesFrom = [
    { kind: 'ConfigMap', name: 'own' },
    { kind: 'ConfigMap', name: 'own', valuesKey: 'port', targetPath: 'env[0].value' },
  ];
  const own = configMap('own', { 'values.yaml': 'env:\n  - name: PORT\n', port: '8443' });
  return cured(
    { ...CHART, 'all.yaml': docs(helmRelease('store', './chart', { valuesFrom }), own) },
    { message: saying('valuesFrom') },
  );
});

test("an inline value at the top wins over a targetPath, as in Flux's code", async () => {
  const valuesFrom = [{ kind: 'ConfigMap', name: 'own', valuesKey: 'policy', targetPath: 'policy' }];
  const found = (inline, target) =>
    triedFindings({
      ...CHART,
      'all.yaml': docs(
        helmRelease('store', './chart', { valuesFrom, values: { policy: inline } }),
        configMap('own', { policy: target }),
      ),
    });
  expect(await found('Seldom', 'Always')).toMatchObject([{ severity: 'info', message: saying('targetPath') }]);
  expect(await found('Always', 'Seldom')).toEqual([]);
});

test("an ApplicationSet's conditions are worked out, or else unknown", async () => {
  const policy = '{{ if eq .stage "prod" }}Seldom{{ else }}Always{{ end }}';
  const generating = (generator, helm) => ({
    ...CHART,
    'set.yaml': applicationSet('all', {
      goTemplate: true,
      generators: [generator],
      template: {
        metadata: { name: 'web' },
        spec: { source: { repoURL: URL, path: 'chart', helm }, destination: { namespace: 'shop' } },
      },
    }),
  });
  const stage = (stage) => ({ list: { elements: [{ stage }] } });
  for (const helm of [
    { valuesObject: { policy } },
    { values: `policy: ${policy}\n` },
    { parameters: [{ name: 'policy', value: policy }] },
  ]) {
    expect(await places(generating(stage('dev'), helm))).toEqual([]);
    expect(await triedFindings(generating(stage('prod'), helm))).toMatchObject([{ rule: 'api/invalid-value' }]);
    expect(await places(generating({ clusters: {} }, helm))).toEqual([]);
  }
  await cured(
    generating({ list: { elements: [{ policy: 'Always' }] } }, { valuesObject: { policy: '{{ .polciy }}' } }),
    {
      rule: 'gitops/unknown-parameter',
    },
  );
});

test.each([
  ['a generator', '', 'configMapGenerator: [{name: settings}]\nresources: [../../base]\n'],
  ['a file', '', 'resources: [../../base, settings.yaml]\n'],
  ['a prefix', 'namePrefix: STAGE-\n', 'configMapGenerator: [{name: settings}]\nresources: [../../base]\n'],
])('one overlay forgets the ConfigMap that the other makes with %s', async (_, own, making) => {
  const overlay = (stage, text) => ({
    [`overlays/${stage}/kustomization.yaml`]: `namespace: shop\n${own.replace('STAGE', stage)}${text}`,
    ...(text.includes('settings.yaml') && { [`overlays/${stage}/settings.yaml`]: configMap('settings', {}, '') }),
  });
  const files = {
    'base/kustomization.yaml': 'resources: [web.yaml]\n',
    'base/web.yaml': deployment(
      'web',
      [],
      ['containers: [{name: a, image: a, envFrom: [{configMapRef: {name: settings}}]}]'],
    ),
    ...overlay('dev', making),
    ...overlay('prod', 'resources: [../../base]\n'),
  };
  expect(await triedFindings(files)).toMatchObject([
    { rule: 'reference/missing-object', severity: 'warning', text: 'settings', message: saying('(In overlays/prod.)') },
  ]);
  expect(await places({ ...files, ...overlay('prod', making) })).toEqual([]);
  const apart = {
    'shared/kustomization.yaml': 'namespace: shop\nresources: [a.yaml]\n',
    'shared/a.yaml': configMap('settings'),
  };
  expect(await places({ ...files, ...apart })).toEqual([]);
});

test.each([
  [
    'a Kustomization',
    { 'root.yaml': kustomization('web', './apps/storfront'), 'apps/storefront/a.yaml': configMap('a') },
  ],
  [
    'a child',
    inFlux({ 'apps/web.yaml': kustomization('web', './web/storfront'), 'web/storefront/a.yaml': configMap('a') }),
  ],
  ['a chart', inFlux({ 'apps/web.yaml': helmRelease('store', './chrat') })],
  ['a short folder', { 'app.yaml': application('web', { path: 'envs/prd' }), 'envs/prod/a.yaml': configMap('a') }],
  [
    'a values file',
    {
      ...CHART,
      'chart/prod.yaml': 'env: []\n',
      'app.yaml': application('web', { path: 'chart', helm: { valueFiles: ['prod.yml'] } }),
    },
  ],
  [
    "a release's values file",
    inFlux({
      'chart/values-prod.yaml': 'env: []\n',
      'apps/web.yaml': helmRelease('store', {
        chart: './chart',
        sourceRef: { kind: 'GitRepository', name: 'flux-system', namespace: 'flux-system' },
        valuesFiles: ['./chart/values-prd.yaml'],
      }),
    }),
  ],
])('a near miss in the path of %s has its fix', (_, files) => cured(files, { rule: 'gitops/missing-path' }));

test('the fixes for variables pass their trial', async () => {
  const apps = { 'apps/a.yaml': configMap('a', { host: '${site-name}' }) };
  await cured(inFlux(apps, { postBuild: { substitute: { 'site-name': 'a' } } }), { rule: 'gitops/invalid-variable' });
  const blog = { 'clusters/prod/blog.yaml': kustomization('blog', './blog', PORT), 'blog/a.yaml': configMap('b') };
  await cured(inFlux({ ...blog, 'apps/a.yaml': configMap('a', { url: 'a:${PORT}' }) }), {
    rule: 'gitops/undefined-variable',
  });
});

test("the fix for a release's valuesKey passes its trial", () =>
  cured(
    inFlux({
      'apps/all.yaml': docs(
        helmRelease('store', './chart', { valuesFrom: [{ kind: 'ConfigMap', name: 'own' }] }),
        configMap('own', { 'prod.yaml': 'env: [{name: A, value: b}]\n' }),
      ),
    }),
    { rule: 'gitops/missing-data' },
  ));

test('a misspelt key of substitute is one finding, on the key', () =>
  expectCured(
    {
      'clusters/prod/web.yaml': kustomization('web', './web', { postBuild: { substitute: { APPP: 'web' } } }),
      'web/settings.yaml': configMap('settings', { name: '${APP}', url: 'https://${APP}.example' }),
    },
    { file: 'clusters/prod/web.yaml', text: 'APPP', related: { length: 2 }, fixes: ['Rename to APP'] },
    triedFindings,
  ));

test('a near miss of the namespace that the cluster gets', async () => {
  const deployedTo = (...names) => ({
    'clusters/prod/namespaces.yaml': kustomization('namespaces', './namespaces'),
    'namespaces/media.yaml': 'apiVersion: v1\nkind: Namespace\nmetadata: {name: media}\n',
    'clusters/prod/web.yaml': names
      .map((targetNamespace, index) => kustomization(`web-${index}`, './web', { targetNamespace }))
      .join('---\n'),
    'web/settings.yaml': configMap('settings'),
  });
  await expectCured(
    deployedTo('medai'),
    { rule: 'reference/misspelt-name', fixes: ['Change to "media"'] },
    triedFindings,
  );
  for (const names of [['films'], ['medias', 'medias']]) expect(await triedFindings(deployedTo(...names))).toEqual([]);
});

test('a near miss of an AppProject', async () => {
  const inProject = (project) => ({
    'argo/project.yaml':
      "apiVersion: argoproj.io/v1alpha1\nkind: AppProject\nmetadata: {name: utils, namespace: argocd}\nspec: {sourceRepos: ['*'], destinations: [{server: '*', namespace: '*'}]}\n",
    'argo/web.yaml': application(
      'web',
      { path: 'web' },
      { project, destination: { server: 'https://kubernetes.default.svc', namespace: 'shop' } },
    ),
    'web/settings.yaml': configMap('settings'),
  });
  await expectCured(
    inProject('util'),
    { rule: 'reference/misspelt-name', fixes: ['Change to "utils"'] },
    triedFindings,
  );
  for (const project of ['default', 'payments']) expect(await triedFindings(inProject(project))).toEqual([]);
});

const httpRoute = (name, spec) => object('gateway.networking.k8s.io/v1', 'HTTPRoute', name, `spec: ${spec}`);

test("a route's Service may come from a chart in its namespace that is not downloaded", async () => {
  const withChartIn = (namespace) =>
    places({
      'argo/all.yaml': docs(
        application('net', { repoURL: 'https://charts.example', chart: 'net' }, { destination: { namespace } }),
        application('extras', { path: 'extras' }),
      ),
      'extras/a.yaml': docs(
        object(
          'apps/v1',
          'Deployment',
          'vip',
          'spec:',
          '  selector: {matchLabels: {a: b}}',
          '  template: {metadata: {labels: {a: b}}, spec: {containers: [{name: a, image: a}]}}',
        ),
        httpRoute('hubble', '{rules: [{backendRefs: [{name: hubble-ui, port: 80}]}]}'),
      ),
    });
  const missing = 'extras/a.yaml reference/missing-object hubble-ui';
  expect(await withChartIn('shop')).not.toContain(missing);
  expect(await withChartIn('other')).toContain(missing);
});

const routeChart = (values, read) => ({
  'chart/Chart.yaml': CHART['chart/Chart.yaml'],
  'chart/values.yaml': values,
  'chart/templates/a.yaml': httpRoute('web', `\n  hostnames:\n    - {{ .Values.${read} }}`),
});

test('a default is not renamed after the typo at which helm stops', async () => {
  const found = await triedFindings(routeChart('network: {host: a.example}\n', 'netwrok.host'));
  expect(found.map(({ rule }) => rule)).toEqual(['manifest/build']);
});

test('a blank default in a custom resource is an info', async () => {
  expect(await checkJson(project(routeChart('host:\n', 'host')), ['.'])).toMatchObject([
    { rule: 'api/wrong-type', severity: 'info' },
  ]);
});

test('a misspelt field of a release that an overlay changes is one finding', async () => {
  const chart = { chart: 'web', sourceRef: { kind: 'HelmRepository', name: 'charts' } };
  const folder = project({
    '.git/HEAD': '',
    'clusters/prod/apps.yaml': kustomization('apps', './apps', { interval: '1h', prune: true }),
    'apps/kustomization.yaml': 'namespace: shop\nresources: [release.yaml]\n',
    'apps/release.yaml': helmRelease('web', chart, { interval: '1h', value: { a: 1 } }),
  });
  const rules = (await checkJson(folder, ['.'])).map(({ rule }) => rule);
  expect(rules.filter((rule) => rule.endsWith('-field'))).toEqual(['gitops/misplaced-field']);
});

test('an overlay that holds a root is rendered for its other objects', async () => {
  const files = (namespace) => ({
    'apps/shop/kustomization.yaml': `${namespace}resources: [namespace.yaml, ks.yaml]\n`,
    'apps/shop/namespace.yaml': 'apiVersion: v1\nkind: Namespace\nmetadata: {name: _}\n',
    'apps/shop/ks.yaml': kustomization('web', './web', { interval: '1m', prune: true }),
    'web/a.yaml': configMap('a'),
  });
  expect(await places(files('namespace: shop\n'))).toEqual([]);
  expect(await places(files(''))).toEqual(['apps/shop/namespace.yaml api/invalid-value _']);
});

test('a wrong Service that is both foreseen and rendered is one finding', async () => {
  const library = 'chart/charts/app-template';
  const found = await triedFindings({
    'clusters/prod/apps.yaml': kustomization('apps', './apps', {
      interval: '1m',
      prune: true,
      targetNamespace: 'shop',
    }),
    'chart/Chart.yaml':
      'apiVersion: v2\nname: web\nversion: 1.0.0\ndependencies: [{name: app-template, version: 4.1.1}]\n',
    [`${library}/Chart.yaml`]: 'apiVersion: v2\nname: app-template\nversion: 4.1.1\n',
    [`${library}/templates/a.yaml`]:
      'apiVersion: v1\nkind: Service\nmetadata:\n  name: {{ .Release.Name }}\nspec: {ports: [{port: 80}]}\n',
    'apps/web.yaml': helmRelease('web', './chart', {
      interval: '1m',
      values: { 'app-template': { service: { app: { ports: { http: { port: 80 } } } } } },
    }),
    'apps/route.yaml': httpRoute('web', '{rules: [{backendRefs: [{name: web-app, port: 80}]}]}'),
  });
  expect(found.filter(({ text }) => text === 'web-app')).toMatchObject([{ rule: 'reference/missing-object' }]);
});

test("a field that Flux's patch replaces is not judged, though the release's own chart is not downloaded", async () => {
  const chart = { chart: 'web', sourceRef: { kind: 'HelmRepository', name: 'charts' } };
  const patch = helmRelease('web', chart, { interval: '5m' });
  const errors = async (patches) =>
    (
      await triedFindings({
        'clusters/prod/web.yaml': kustomization('web', './web', { interval: '1h', prune: true, patches }),
        'web/kustomization.yaml': 'resources: [release.yaml]\n',
        'web/release.yaml': helmRelease('web', chart, { interval: '5 min' }),
      })
    ).filter(({ text }) => text === '5 min');
  expect(await errors([])).toHaveLength(1);
  expect(await errors([{ patch }])).toEqual([]);
});
