import { expect, test } from 'vitest';
import { stringify } from 'yaml';
import { application, findingsOfRules, helmRelease, kustomization, saying, source, URL } from '../../../support/gitops';

const findings = findingsOfRules('reference/not-deployed', 'network/service-address');
const object = (apiVersion, kind, name, rest = {}, namespace = 'shop') =>
  stringify({ apiVersion, kind, metadata: { name, namespace }, ...rest });
const release = (name, values, chart = 'app-template', version = '4.1.1') =>
  helmRelease(name, { chart, version, sourceRef: { kind: 'HelmRepository', name: 'charts' } }, { values });
const externalSecret = (name, spec = {}) => object('external-secrets.io/v1', 'ExternalSecret', name, { spec });
const GATEWAY = object(
  'gateway.networking.k8s.io/v1',
  'Gateway',
  'public',
  { spec: { listeners: [{ name: 'https' }] } },
  'edge',
);
const FLUX = object('fluxcd.controlplane.io/v1', 'FluxInstance', 'flux', {}, 'flux-system');

/** A cluster with the applications `web` and `platform`. */
const cluster = (web, platform = [FLUX]) => ({
  'clusters/prod/web.yaml': kustomization('web', './web'),
  'clusters/prod/platform.yaml': kustomization('platform', './platform'),
  'web/all.yaml': web.join('---\n'),
  'platform/all.yaml': [source('HelmRepository', 'charts', { url: 'https://charts.example' }), ...platform].join(
    '---\n',
  ),
});
const texts = async (files) => (await findings(files)).map(({ text }) => text);

async function expectCured(files, text, fix) {
  const found = await findings(files);
  expect(found).toMatchObject([{ severity: 'warning', text, fixes: [`Change to ${fix}`] }]);
  expect(await findings(found[0].fixed[0])).toEqual([]);
}

test("a Secret in a chart's values needs a sign, because the chart may make it", async () => {
  const using = (existingSecret, more = {}) =>
    cluster([release('web', { auth: { existingSecret, ...more } }, 'web'), externalSecret('web-login')]);
  await expectCured(using('web-logins'), 'web-logins', '"web-login"');
  await expectCured(using('web-login-secret'), 'web-login-secret', '"web-login"');
  expect(await texts(using('web-redis'))).toEqual([]);
  expect(await texts(using('by-hand'))).toEqual([]);
  expect(await texts(using('web-logins', { enabled: false }))).toEqual([]);
});

test('a key is judged only if all keys are known', async () => {
  const using = (spec) =>
    cluster([
      release('web', { env: { secretKeyRef: { name: 'login', key: 'pasword' } } }, 'web'),
      externalSecret('login', spec),
    ]);
  await expectCured(using({ data: [{ secretKey: 'password' }] }), 'pasword', '"password"');
  expect(await texts(using({ dataFrom: [{ extract: { key: 'login' } }] }))).toEqual([]);
});

test("a route in values names its Gateway's namespace and listener", async () => {
  const routed = (parent) =>
    cluster([release('web', { route: { app: { parentRefs: [{ name: 'public', ...parent }] } } })], [FLUX, GATEWAY]);
  await expectCured(routed({ namespace: 'network' }), 'network', '"edge"');
  await expectCured(routed({ namespace: 'edge', sectionName: 'htps' }), 'htps', '"https"');
});

test('what app-template makes follows from its values and its version', async () => {
  const policy = (name) =>
    object('gateway.envoyproxy.io/v1alpha1', 'BackendTrafficPolicy', 'slow', {
      spec: { targetRefs: [{ kind: 'HTTPRoute', name }] },
    });
  expect(await findings(cluster([release('web', { route: { app: {}, admin: {} } }), policy('web')]))).toMatchObject([
    { message: saying('It gets "web-app" and "web-admin"') },
  ]);
  expect(await texts(cluster([release('web', { route: { app: {} } }), policy('web')]))).toEqual([]);
  const values = { configMaps: { config: {} }, persistence: { config: { type: 'configMap', name: 'web-config' } } };
  await expectCured(cluster([release('web', values)]), 'web-config', '"web"');
  expect(await texts(cluster([release('web', values, 'app-template', '3.7.3')]))).toEqual([]);
  expect(await texts(cluster([release('web', { ...values, rawResources: {} })]))).toEqual([]);
});

test('an address has the port and the namespace of a Service of the cluster', async () => {
  const api = release('api', { service: { app: { ports: { http: { port: 8080 } } } } });
  const calling = (URL) => cluster([release('web', { env: { URL } }, 'web')], [FLUX, api]);
  await expectCured(calling('http://api.shop.svc.cluster.local/v1'), 'api.shop.svc.cluster.local', '8080');
  await expectCured(calling('http://api:8000'), '8000', '8080');
  await expectCured(calling('api.store.svc:8080'), 'store', '"shop"');
  expect(await texts(calling('http://db.gone.svc:5432'))).toEqual(['gone']);
  for (const address of [
    'https://api.com',
    'http://api.example:8080',
    'https://kubernetes.default.svc',
    'web-db.shop.svc',
  ])
    expect(await texts(calling(address)), address).toEqual([]);
});

test("absence counts only where the files are the whole cluster's", async () => {
  const receiver = object('notification.toolkit.fluxcd.io/v1', 'Receiver', 'git', {
    spec: { resources: [{ kind: 'Kustomization', name: 'cluster', namespace: 'flux-system' }] },
  });
  const other = kustomization('other', './', { sourceRef: { kind: 'GitRepository', name: 'other' } });
  expect(await texts(cluster([receiver]))).toEqual(['cluster']);
  expect(await texts(cluster([receiver], []))).toEqual([]);
  expect(await texts(cluster([receiver], [FLUX, other]))).toEqual([]);
});

test('a store of the other kind', async () => {
  const store = object('external-secrets.io/v1', 'ClusterSecretStore', 'vault');
  const using = (secretStoreRef) => cluster([externalSecret('login', { secretStoreRef })], [store]);
  expect(await findings(using({ name: 'vault' }))).toMatchObject([{ message: saying('is a ClusterSecretStore') }]);
  expect(await texts(using({ name: 'vault', kind: 'ClusterSecretStore' }))).toEqual([]);
});

test("annotations in the values of an umbrella chart's dependency", async () => {
  const annotated = (annotations) => ({
    'argocd/web.yaml': application('web', { path: 'web' }),
    'web/Chart.yaml': stringify({
      apiVersion: 'v2',
      name: 'web',
      version: '1.0.0',
      dependencies: [{ name: 'server', version: '1.0.0', repository: 'https://charts.example' }],
    }),
    'web/values.yaml': stringify({ server: { ingress: { annotations } } }),
    'web/templates/all.yaml': [externalSecret('ca'), object('traefik.io/v1alpha1', 'Middleware', 'login')].join(
      '---\n',
    ),
  });
  await expectCured(annotated({ 'nginx.ingress.kubernetes.io/auth-tls-secret': 'web/ca' }), 'web', '"shop"');
  const middlewares = 'traefik.ingress.kubernetes.io/router.middlewares';
  await expectCured(annotated({ [middlewares]: 'gzip@file, login@kubernetescrd' }), 'login', '"shop-login"');
});

test("values that were copied still name the other release's claim", async () => {
  const claim = (name) => object('v1', 'PersistentVolumeClaim', name);
  const using = (...names) =>
    cluster(
      [release('web', { persistence: { ...names.map((existingClaim) => ({ existingClaim })) } }), claim('web-cache')],
      [FLUX, release('api', {}), claim('api-cache')],
    );
  await expectCured(using('api-cache'), 'api-cache', '"web-cache"');
  expect(await texts(using('api-cache', 'web-cache'))).toEqual([]);
});

test('a Secret may be made by hand, unless the file that makes it is left out', async () => {
  const files = {
    ...cluster([release('web', { envFrom: [{ secretRef: { name: 'web-login' } }] }, 'web')]),
    'web/kustomization.yaml': 'resources: [all.yaml]\n',
  };
  expect(await texts(files)).toEqual([]);
  expect(await findings({ ...files, 'web/login.yaml': externalSecret('web-login') })).toMatchObject([
    { text: 'web-login', message: saying('login.yaml would make it') },
  ]);
});

test("Flux's own Services are in no file", async () => {
  const route = (name) =>
    object(
      'gateway.networking.k8s.io/v1',
      'HTTPRoute',
      'hook',
      { spec: { rules: [{ backendRefs: [{ name }] }] } },
      'flux-system',
    );
  const files = (name) => cluster([route(name), object('v1', 'Service', 'web')]);
  expect(await texts(files('webhook-receiver'))).toEqual([]);
  expect(await texts(files('receiver'))).toEqual(['receiver']);
});

test("a route's backend is another application's, in another namespace", async () => {
  const spec = { rules: [{ backendRefs: [{ name: 'registry' }] }] };
  const route = object('gateway.networking.k8s.io/v1', 'HTTPRoute', 'web', { spec });
  expect(await findings(cluster([route], [FLUX, object('v1', 'Service', 'registry', {}, 'kafka')]))).toMatchObject([
    { text: 'registry', message: saying('deployed to "kafka"') },
  ]);
});

test("an address has a release's name, but its Services have longer ones", async () => {
  const service = { site: { ports: { http: { port: 80 } } }, hook: { ports: { http: { port: 81 } } } };
  const files = cluster([release('web', { service }), release('web-job', { url: 'http://web.shop.svc:81' }, 'job')]);
  await expectCured(files, 'web', '"web-hook"');
});

test("app-template's monitor names the only Service with its key", async () => {
  const values = { service: { app: {} }, serviceMonitor: { app: { serviceName: 'web-app' } } };
  await expectCured(cluster([release('web', values)]), 'web-app', '"web"');
});

test("an address in a generator's YAML file is reported there", async () => {
  const files = {
    ...cluster([release('web', { service: { app: { ports: { http: { port: 80 } } } } })]),
    'web/kustomization.yaml': 'resources: [all.yaml]\nconfigMapGenerator: [{name: a, files: [a.yaml=settings.yaml]}]\n',
    'web/settings.yaml': 'api:\n  url: http://web.shop.svc:81/a\n',
  };
  expect(await findings(files)).toMatchObject([{ file: 'web/settings.yaml', text: '81' }]);
});

test('the folder that installs Flux is no whole cluster if a root beside it has no deployer', async () => {
  const route = object('gateway.networking.k8s.io/v1', 'HTTPRoute', 'ui', {
    spec: { parentRefs: [{ name: 'public', namespace: 'edge' }] },
  });
  const flux = { 'apps/flux/ks.yaml': kustomization('flux', './flux'), 'flux/all.yaml': `${FLUX}---\n${route}` };
  expect(await texts(flux)).toEqual(['edge']);
  expect(
    await texts({ ...flux, 'apps/edge/ks.yaml': kustomization('edge', './edge'), 'edge/a.yaml': GATEWAY }),
  ).toEqual([]);
});

test("an application's Secret that nothing uses is meant by a like name for credentials", async () => {
  const using = (name, spec = {}) =>
    cluster([release('web', { envFrom: [{ secretRef: { name } }] }, 'web'), externalSecret('store-web', spec)]);
  await expectCured(using('web-s3-credentials'), 'web-s3-credentials', '"store-web"');
  await expectCured(using('web-store'), 'web-store', '"store-web"');
  expect(await texts(using('mail-credentials'))).toEqual([]);
  const labelled = { target: { template: { metadata: { labels: { found: 'yes' } } } } };
  expect(await texts(using('web-s3-credentials', labelled))).toEqual([]);
});

test('so is one that has the key, if nothing else reads that key', async () => {
  const reading = (key) =>
    cluster([
      release(
        'web',
        { a: { secretKeyRef: { name: 'login', key: 'user' } }, b: { secretKeyRef: { name: 'alerts', key } } },
        'web',
      ),
      externalSecret('login', { data: ['user', 'password', 'PUSH_TOKEN'].map((secretKey) => ({ secretKey })) }),
    ]);
  await expectCured(reading('PUSH_TOKEN'), 'alerts', '"login"');
  expect(await texts(reading('password'))).toEqual([]);
});

test("a claim's data source is among its application's custom resources", async () => {
  const dataSourceRef = { apiGroup: 'volsync.backube', kind: 'ReplicationDestination', name: 'photos' };
  const claim = object('v1', 'PersistentVolumeClaim', 'data', { spec: { dataSourceRef } });
  const destination = object('volsync.backube/v1alpha1', 'ReplicationDestination', 'photos-dst');
  await expectCured(cluster([claim, destination]), 'photos', '"photos-dst"');
});

test("a database's Services and keys follow from its resource", async () => {
  const database = object('postgresql.cnpg.io/v1', 'Cluster', 'pg-new');
  const using = (env) => cluster([release('web', { env }), database]);
  const calling = (URL) => cluster([release('web', { defaultPodOptions: { URL } }), database]);
  await expectCured(calling('pg-old-rw.shop.svc:5432'), 'pg-old-rw', '"pg-new-rw"');
  expect(await texts(using({ secretKeyRef: { name: 'pg-new-app', key: 'database' } }))).toEqual(['database']);
  expect(await texts(using({ secretKeyRef: { name: 'pg-new-app', key: 'dbname' } }))).toEqual([]);
});

test("the Services of a well-known chart are known if it is its maker's", async () => {
  const calling = (URL, values = {}, url = 'https://grafana.github.io/helm-charts') =>
    cluster(
      [release('web', { env: { URL } }, 'web')],
      [
        FLUX,
        source('HelmRepository', 'maker', { url }),
        helmRelease('grafana', { chart: 'grafana', sourceRef: { kind: 'HelmRepository', name: 'maker' } }, { values }),
      ],
    );
  const address = 'http://grafana.shop.svc:3000';
  await expectCured(calling(address), '3000', '80');
  expect(await texts(calling(address, { service: { port: 3000 } }))).toEqual([]);
  expect(await texts(calling(address, {}, 'https://charts.example'))).toEqual([]);
});

test('version 3 of app-template always adds the key to the name of a ConfigMap', async () => {
  const values = { configMaps: { config: {} }, persistence: { config: { type: 'configMap', name: 'web' } } };
  await expectCured(cluster([release('web', values, 'app-template', '3.7.3')]), 'web', '"web-config"');
});

test("Argo CD's Applications in one namespace are one application", async () => {
  const valuesObject = { auth: { existingSecret: 'web-login-secret' } };
  const files = {
    'apps/web.yaml': application('web', { repoURL: 'https://charts.example', chart: 'web', helm: { valuesObject } }),
    'apps/secrets.yaml': application('secrets', { path: 'secrets' }),
    'secrets/login.yaml': externalSecret('web-login'),
  };
  await expectCured(files, 'web-login-secret', '"web-login"');
});

test('the folder that a FluxInstance syncs with is one cluster', async () => {
  const syncing = (spec) => ({
    'apps/flux/instance.yaml': object('fluxcd.controlplane.io/v1', 'FluxInstance', 'flux', { spec }, 'flux-system'),
    'apps/edge/ks.yaml': kustomization('edge', './edge'),
    'apps/shop/ks.yaml': kustomization('web', './web'),
    'edge/gateway.yaml': GATEWAY,
    'web/web.yaml': release('web', { route: { app: { parentRefs: [{ name: 'public', namespace: 'network' }] } } }),
  });
  const sync = { kind: 'GitRepository', url: URL, path: 'apps' };
  await expectCured(syncing({ sync }), 'network', '"edge"');
  expect(await texts(syncing({}))).toEqual([]);
  expect(await texts(syncing({ sync, kustomize: { patches: [{ target: { kind: 'Kustomization' } }] } }))).toEqual([]);
});

test('a health check may wait for a cluster-wide object, or for what something else installs', async () => {
  const waitingFor = (kind, name, namespace) => ({
    ...cluster([kustomization('inner', './inner', { healthChecks: [{ kind, name, namespace }] })]),
    'inner/all.yaml': [
      object('apps/v1', 'Deployment', 'frontend'),
      object('a.test/v1', 'Peering', 'uplink'),
      release('shop', {}),
    ].join('---\n'),
  });
  for (const namespace of [undefined, '']) expect(await texts(waitingFor('Peering', 'uplink', namespace))).toEqual([]);
  for (const namespace of ['flux-system', 'certs'])
    expect(await texts(waitingFor('Deployment', 'issuer', namespace))).toEqual([]);
  await expectCured(waitingFor('Deployment', 'frontnd', 'shop'), 'frontnd', '"frontend"');
  expect(await texts(waitingFor('HelmRelease', 'gone', 'shop'))).toEqual(['gone']);
});

test('a store for all namespaces is not taken for a like one of the same application', async () => {
  const store = object('external-secrets.io/v1', 'ClusterSecretStore', 'vault-team');
  const login = externalSecret('login', { secretStoreRef: { kind: 'ClusterSecretStore', name: 'vault' } });
  expect(await texts(cluster([store, login], []))).toEqual([]);
});

test("a Gateway's controller makes a Service for it", async () => {
  const calling = (name) =>
    cluster(
      [release('web', { env: { URL: `${name}.edge.svc:443` } }, 'web')],
      [FLUX, GATEWAY, release('api', { service: { app: {} } })],
    );
  expect(await texts(calling('cilium-gateway-public'))).toEqual([]);
  expect(await texts(calling('cilium-gateway-private'))).toEqual(['cilium-gateway-private']);
});

test("a store's login is not taken for a namesake that another application uses", async () => {
  const secretRef = { name: 'login', key: 'id', namespace: 'edge' };
  const spec = { provider: { azurekv: { authSecretRef: { clientId: secretRef } } } };
  const store = object('external-secrets.io/v1', 'ClusterSecretStore', 'vault', { spec });
  const using = (...more) => cluster([externalSecret('login'), ...more], [FLUX, store, GATEWAY]);
  expect(await texts(using())).toEqual(['edge']);
  expect(await texts(using(release('web', { auth: { existingSecret: 'login' } }, 'web')))).toEqual([]);
});
