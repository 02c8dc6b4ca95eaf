// Real Argo CD on a control plane. Some of its parts listen on every interface, so it needs a network namespace.
import { execFileSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { mkdirSync, readFileSync } from 'node:fs';
import { connect } from 'node:net';
import { join } from 'node:path';
import { ok, startControlPlane } from '../control-plane';
import { startProcess, waitFor } from '../processes';
import { API_PORT, ARGO } from './addresses';

const [REDIS, REPO_SERVER, COMMIT_SERVER] = [6379, 8081, 8086];
const at = (port) => `127.0.0.1:${port}`;

/** Argo CD needs only that its kinds are served, so these take any field. */
const definition = (kind, subresources = {}) => ({
  apiVersion: 'apiextensions.k8s.io/v1',
  kind: 'CustomResourceDefinition',
  metadata: { name: `${kind.toLowerCase()}s.argoproj.io` },
  spec: {
    group: 'argoproj.io',
    scope: 'Namespaced',
    names: { kind, plural: `${kind.toLowerCase()}s` },
    versions: [
      {
        name: 'v1alpha1',
        served: true,
        storage: true,
        subresources,
        schema: { openAPIV3Schema: { type: 'object', 'x-kubernetes-preserve-unknown-fields': true } },
      },
    ],
  },
});

const own = (name) => ({ name, namespace: 'argocd', labels: { 'app.kubernetes.io/part-of': 'argocd' } });
const INSTALLATION = [
  { apiVersion: 'v1', kind: 'Namespace', metadata: { name: 'argocd' } },
  { apiVersion: 'v1', kind: 'ConfigMap', metadata: own('argocd-cm') },
  {
    apiVersion: 'v1',
    kind: 'Secret',
    metadata: own('argocd-secret'),
    stringData: { 'server.secretkey': randomUUID() },
  },
  definition('Application'),
  definition('AppProject'),
  definition('ApplicationSet', { status: {} }),
];
const DEFAULT_PROJECT = {
  apiVersion: ARGO,
  kind: 'AppProject',
  metadata: own('default'),
  spec: {
    sourceRepos: ['*'],
    destinations: [{ server: '*', namespace: '*' }],
    clusterResourceWhitelist: [{ group: '*', kind: '*' }],
  },
};

async function isListening(port) {
  const socket = connect(port, '127.0.0.1');
  return once(socket, 'connect').then(
    () => socket.destroy(),
    () => false,
  );
}

/** @param objects They are there before the controllers start. A cluster's Secret gets this control plane's login. */
export async function startArgoCd(objects) {
  const plane = await startControlPlane({ port: API_PORT });
  const { api, directory } = plane;
  const config = JSON.stringify({ bearerToken: plane.tokens.admin, tlsClientConfig: { insecure: true } });
  for (const object of INSTALLATION) await ok(api.create(object));
  for (const kind of ['Application', 'AppProject', 'ApplicationSet'])
    await waitFor(kind, async () => (await api.list({ apiVersion: ARGO, kind })).status === 200);
  await Promise.all(
    [DEFAULT_PROJECT, ...objects].map((object) =>
      ok(api.create(object.kind === 'Secret' ? { ...object, stringData: { ...object.stringData, config } } : object)),
    ),
  );

  const kubeconfig = JSON.parse(readFileSync(plane.kubeconfig, 'utf8'));
  kubeconfig.contexts[0].context.namespace = 'argocd';
  const home = join(directory, 'argocd');
  mkdirSync(join(home, 'plugins'), { recursive: true });
  const env = {
    HOME: home,
    TMPDIR: home,
    ARGOCD_GPG_ENABLED: 'false',
    ARGOCD_GIT_MODULES_ENABLED: 'false',
    ARGOCD_ASK_PASS_SOCK: join(home, 'ask'),
    ARGOCD_PLUGINSOCKFILEPATH: join(home, 'plugins'),
    ARGOCD_SSH_DATA_PATH: home,
    ARGOCD_TLS_DATA_PATH: home,
  };
  const inCluster = { ARGOCD_FAKE_IN_CLUSTER: 'true', KUBECONFIG: plane.write('argocd.kubeconfig', kubeconfig) };
  const processes = [];
  const run = (name, program, args, more = {}) =>
    processes.push(startProcess(program, args.split(' '), join(directory, `${name}.log`), { ...env, ...more }));
  const part = (name, args, more = {}) =>
    run(name, 'argocd', `${args} --loglevel warn`, { ARGOCD_BINARY_NAME: `argocd-${name}`, ...more });
  const until = (what, check) =>
    waitFor(
      what,
      () => {
        for (const each of processes) each.assertRunning();
        return check();
      },
      { timeout: 500_000, interval: 3000 },
    );

  const redis = `--redis ${at(REDIS)} --redis-compress none`;
  run('redis', 'redis-server', `--bind 127.0.0.1 --port ${REDIS} --dir ${home}`);
  part('repo-server', `--port ${REPO_SERVER} ${redis}`);
  part('commit-server', `--port ${COMMIT_SERVER}`, { ARGOCD_ASK_PASS_SOCK: join(home, 'commit') });
  for (const port of [REDIS, REPO_SERVER, COMMIT_SERVER]) await until(`the port ${port}`, () => isListening(port));
  part(
    'application-controller',
    `--repo-server ${at(REPO_SERVER)} --commit-server ${at(COMMIT_SERVER)} --hydrator-enabled ${redis} ` +
      '--status-processors 6 --app-resync 3600 --repo-server-timeout-seconds 300 --enable-k8s-event none',
    inCluster,
  );
  part(
    'applicationset-controller',
    `--argocd-repo-server ${at(REPO_SERVER)} --probe-addr ${at(8091)} --repo-server-timeout-seconds 300`,
    inCluster,
  );

  const redisCli = (...args) =>
    execFileSync('redis-cli', ['-h', '127.0.0.1', '-p', String(REDIS), ...args], {
      encoding: 'utf8',
      maxBuffer: 2 ** 28,
    })
      .split('\n')
      .filter(Boolean);
  return {
    api,
    until,
    list: async (kind) => (await ok(api.list({ apiVersion: ARGO, kind }))).items,
    /** An ApplicationSet that crashes its controller gets no condition, only a line in the log. */
    crashOf: ({ metadata }) =>
      readFileSync(join(directory, 'applicationset-controller.log'), 'utf8')
        .split('\n')
        .find((line) => line.includes(`"Name":"${metadata.name}"`) && line.includes('Recovered from panic'))
        ?.slice(0, 200),
    /** By Application: what the controller has rendered, which it keeps in its cache. */
    targets() {
      const keys = redisCli('keys', 'app|managed-resources|*');
      const objectsIn = (text) => JSON.parse(text).flatMap(({ targetState }) => JSON.parse(targetState) ?? []);
      return new Map(redisCli('mget', ...keys).map((text, index) => [keys[index].split('|')[2], objectsIn(text)]));
    },
    async stop() {
      await Promise.all(processes.map((each) => each.stop()));
      await plane.stop();
    },
  };
}
