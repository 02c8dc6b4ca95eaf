import { generateKeyPairSync, randomUUID } from 'node:crypto';
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createApi } from './api';
import { freePorts, startProcess, waitFor } from './processes';

export { ok, pathOf } from './api';
export { waitFor } from './processes';

export const VOLUME_CONTROLLERS = ['persistentvolume-binder', 'pvc-protection', 'pv-protection'];

export interface ControlPlaneOptions {
  /** Runs kube-controller-manager with these, such as `VOLUME_CONTROLLERS` or `['disruption']`. */
  controllers?: string[];
  scheduler?: boolean;
  /** Turns on the admission that refuses a pod whose ServiceAccount is missing. */
  serviceAccounts?: boolean;
  /** Records the requests of everyone but the administrator and the server itself, for `auditEvents`. */
  audit?: boolean;
  /** Users who get a token (see `tokens`) and no rights. */
  users?: string[];
  /** The API server's. Only in a network namespace of the test's own is a given port sure to be free. */
  port?: number;
  apiServerArgs?: string[];
  controllerArgs?: string[];
  schedulerArgs?: string[];
}

/** etcd and kube-apiserver from PATH, on free loopback ports. Call `stop` in `afterAll`. */
export async function startControlPlane(options: ControlPlaneOptions = {}) {
  for (let attempt = 1; ; attempt++) {
    try {
      return await start(options);
    } catch (error) {
      // Another program can take a port between our finding it free and the server binding it.
      if (attempt === 3 || !/address already in use/.test(error.message)) throw error;
    }
  }
}

const flags = (values) => Object.entries(values).map(([name, value]) => `--${name}=${value}`);

async function start(options) {
  const { controllers = [], audit = false, users = [], apiServerArgs = [], controllerArgs = [] } = options;
  const [free, etcdPort, peerPort] = await freePorts(3);
  const { port = free } = options;
  const directory = mkdtempSync(join(tmpdir(), 'leadline-cluster-'));
  const server = `https://127.0.0.1:${port}`;
  const etcd = `http://127.0.0.1:${etcdPort}`;
  const caFile = join(directory, 'apiserver.crt');
  const auditLog = join(directory, 'audit.log');
  const tokens = Object.fromEntries(['admin', ...users].map((user) => [user, randomUUID()]));
  const processes = new Map();
  let api;

  function write(name, content) {
    writeFileSync(join(directory, name), typeof content === 'string' ? content : JSON.stringify(content));
    return join(directory, name);
  }

  /** Writes a kubeconfig whose one context is called `name`, and returns its path. */
  function writeKubeconfig(name, user, cluster = {}) {
    return write(`${name}.kubeconfig`, {
      apiVersion: 'v1',
      kind: 'Config',
      'current-context': name,
      clusters: [{ name, cluster: { server, 'certificate-authority': caFile, ...cluster } }],
      users: [{ name, user }],
      contexts: [{ name, context: { cluster: name, user: name } }],
    });
  }

  const run = (command, args) => processes.set(command, startProcess(command, args, join(directory, `${command}.log`)));
  const until = (what, check) =>
    waitFor(what, () => {
      processes.forEach((process) => process.assertRunning());
      return check().catch(() => false);
    });

  const { privateKey } = generateKeyPairSync('ec', { namedCurve: 'P-256' });
  const signingKey = write('service-accounts.key', privateKey.export({ type: 'sec1', format: 'pem' }));
  const tokenRows = Object.entries(tokens).map(
    ([user, token]) => `${token},${user},${user},${user === 'admin' ? 'system:masters' : 'users'}\n`,
  );
  const auditPolicy = {
    apiVersion: 'audit.k8s.io/v1',
    kind: 'Policy',
    rules: [{ level: 'None', userGroups: ['system:masters'] }, { level: 'Metadata' }],
  };
  const serverFlags = flags({
    'etcd-servers': etcd,
    'bind-address': '127.0.0.1',
    'advertise-address': '127.0.0.1',
    'endpoint-reconciler-type': 'none',
    'secure-port': port,
    'cert-dir': directory,
    'token-auth-file': write('tokens.csv', tokenRows.join('')),
    'authorization-mode': 'RBAC',
    'service-account-key-file': signingKey,
    'service-account-signing-key-file': signingKey,
    'service-account-issuer': 'https://kubernetes.default.svc',
    'service-cluster-ip-range': '10.96.0.0/16',
    'allow-privileged': true,
    'disable-admission-plugins': `${options.serviceAccounts ? '' : 'ServiceAccount,'}TaintNodesByCondition`,
    ...(audit && { 'audit-policy-file': write('audit-policy.json', auditPolicy), 'audit-log-path': auditLog }),
  });

  async function startApiServer() {
    run('kube-apiserver', [...serverFlags, ...apiServerArgs]);
    await until('the API server', async () => {
      api?.close();
      api = createApi({ server, ca: readFileSync(caFile), token: tokens.admin });
      const paths = ['/readyz', '/api/v1/namespaces/default', '/api/v1/namespaces/kube-system'];
      for (const path of paths) if ((await api.send('GET', path)).status !== 200) return false;
      return true;
    });
  }

  async function stopApiServer() {
    await processes.get('kube-apiserver').stop();
    processes.delete('kube-apiserver');
  }

  async function stop() {
    api?.close();
    await Promise.all([...processes.values()].map((process) => process.stop()));
    rmSync(directory, { recursive: true, force: true });
  }

  const kubeconfig = writeKubeconfig('local', { token: tokens.admin });
  try {
    run(
      'etcd',
      flags({
        'data-dir': join(directory, 'etcd'),
        'listen-client-urls': etcd,
        'advertise-client-urls': etcd,
        'listen-peer-urls': `http://127.0.0.1:${peerPort}`,
        'unsafe-no-fsync': true,
      }),
    );
    await until('etcd', async () => (await fetch(`${etcd}/health`, { signal: AbortSignal.timeout(10_000) })).ok);
    await startApiServer();
    if (controllers.length > 0) {
      const controllerFlags = flags({
        kubeconfig,
        controllers: controllers.join(','),
        'leader-elect': false,
        'secure-port': 0,
        'pvclaimbinder-sync-period': '2s',
        'kube-api-qps': 500,
        'kube-api-burst': 1000,
      });
      run('kube-controller-manager', [...controllerFlags, ...controllerArgs]);
      const log = join(directory, 'kube-controller-manager.log');
      await until('the controllers', async () => /Caches are synced/i.test(readFileSync(log, 'utf8')));
    }
    if (options.scheduler) {
      const config = write('scheduler.json', {
        apiVersion: 'kubescheduler.config.k8s.io/v1',
        kind: 'KubeSchedulerConfiguration',
        clientConnection: { kubeconfig, qps: 500, burst: 1000 },
        leaderElection: { leaderElect: false },
        podMaxBackoffSeconds: 1,
      });
      run('kube-scheduler', [...flags({ config, 'secure-port': 0 }), ...(options.schedulerArgs ?? [])]);
    }
  } catch (error) {
    await stop();
    throw error;
  }

  return {
    /** The administrator's client: see api.ts. Read it again after a restart. */
    get api() {
      return api;
    },
    /** The administrator's kubeconfig. Its context is called `local`. */
    kubeconfig,
    server,
    port,
    etcd,
    caFile,
    tokens,
    /** A temporary folder that `stop` removes. */
    directory,
    write,
    writeKubeconfig,
    stopApiServer,
    startApiServer,
    restartApiServer: () => stopApiServer().then(startApiServer),
    auditEvents: () =>
      (existsSync(auditLog) ? readFileSync(auditLog, 'utf8') : '')
        .split('\n')
        .slice(0, -1)
        .map((line) => JSON.parse(line)),
    stop,
  };
}
