// Logins, roles, cluster checks, and what the audit log says that Leadline did.
import { readFileSync, rmSync, mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { eventually, startServer } from '../support/language-client';
import { checkJson, leadline, project, run } from '../support/project';
import { ok, startControlPlane, VOLUME_CONTROLLERS, waitFor } from './support/control-plane';
import { toYaml } from './support/differential';
import { node } from './support/nodes';
import { startRelay } from './support/relay';
import { documentedRules, grant } from './support/roles';

const keys = mkdtempSync(join(tmpdir(), 'leadline-keys-'));
const [certificate, key] = ['client.crt', 'client.key'].map((name) => join(keys, name));

let cluster;
beforeAll(async () => {
  await run('openssl', [
    'req',
    '-x509',
    '-newkey',
    'rsa:2048',
    '-nodes',
    '-subj',
    '/CN=viewer',
    '-keyout',
    key,
    '-out',
    certificate,
  ]);
  cluster = await startControlPlane({
    audit: true,
    users: ['viewer', 'lister', 'nobody', 'newcomer'],
    controllers: VOLUME_CONTROLLERS,
    apiServerArgs: [`--client-ca-file=${certificate}`],
  });
  await grant(cluster, 'viewer', documentedRules());
  await grant(cluster, 'lister', [{ apiGroups: [''], resources: ['nodes'], verbs: ['list'] }]);
  await ok(cluster.api.create(node('worker', '10.0.0.1', { externalIP: '203.0.113.1' })));
});
afterAll(async () => {
  await cluster?.stop();
  rmSync(keys, { recursive: true });
});

const as = (user) => cluster.writeKubeconfig(user, { token: cluster.tokens[user] });
const nodes = (kubeconfig) => leadline(['nodes', '--format', 'json', '--kubeconfig', kubeconfig]);

/** A credential plugin that counts its runs. `body` may use `runs`, and gives the credential's status. */
function plugin(name, body) {
  const log = cluster.write(`${name}.runs`, '');
  const script = `const fs = require('fs'); fs.appendFileSync(${JSON.stringify(log)}, 'x'); const runs = fs.statSync(${JSON.stringify(log)}).size;
    console.log(JSON.stringify({ apiVersion: 'client.authentication.k8s.io/v1', kind: 'ExecCredential', status: (() => { ${body} })() }));`;
  const exec = {
    apiVersion: 'client.authentication.k8s.io/v1',
    interactiveMode: 'Never',
    command: process.execPath,
    args: [cluster.write(`${name}.cjs`, script)],
  };
  return { kubeconfig: cluster.writeKubeconfig(name, { exec }), runs: () => readFileSync(log, 'utf8').length };
}

async function view(kubeconfig, folder?) {
  const client = await startServer(folder);
  await client.request('leadline/cluster/open', { kubeconfig });
  return client;
}

test.each([
  ['a token', () => as('viewer')],
  [
    'a token file, by a relative path',
    () => (
      cluster.write('token', `${cluster.tokens.viewer}\n`),
      cluster.writeKubeconfig('file', { tokenFile: 'token' })
    ),
  ],
  [
    'a client certificate, at another host than localhost',
    async () =>
      cluster.writeKubeconfig(
        'certificate',
        { 'client-certificate': certificate, 'client-key': key },
        { server: (await startRelay(cluster.port, '127.0.0.2')).url, 'tls-server-name': 'kubernetes' },
      ),
  ],
  ['a plugin that gives a token', () => plugin('token', `return { token: '${cluster.tokens.viewer}' }`).kubeconfig],
  [
    'a plugin that gives a certificate',
    () =>
      plugin(
        'pair',
        `return ${JSON.stringify({ clientCertificateData: readFileSync(certificate, 'utf8'), clientKeyData: readFileSync(key, 'utf8') })}`,
      ).kubeconfig,
  ],
  ['a user who may only list nodes', () => as('lister')],
])('nodes are listed with %s', async (_title, kubeconfig) => {
  const { stdout, stderr } = await nodes(await kubeconfig());
  expect(stderr).toBe('');
  expect(JSON.parse(stdout).nodes).toMatchObject([
    { name: 'worker', internalIPs: ['10.0.0.1'], externalIPs: ['203.0.113.1'], findings: [] },
  ]);
});

test('parallel requests run the plugin once, and once more when its token is refused', async () => {
  const { kubeconfig, runs } = plugin(
    'rotating',
    `return { token: runs === 1 ? 'expired' : '${cluster.tokens.viewer}' }`,
  );
  expect(
    await leadline(['check', '--cluster', '--kubeconfig', kubeconfig, '--allow-incomplete'], { cwd: project() }),
  ).toMatchObject({
    status: 0,
    stderr: '',
  });
  expect(runs()).toBe(2);
});

test('a failed login is explained without its output, and is tried again only when asked', async () => {
  const { kubeconfig, runs } = plugin(
    'failing',
    `if (runs === 1) { console.error('s3cret'); process.exit(3); } return { token: '${cluster.tokens.viewer}' }`,
  );
  const client = await view(kubeconfig);
  const { problem } = await client.reaches('failed');
  expect(problem).toMatchObject({ reason: 'unauthorized', explanation: expect.stringContaining('exit code 3') });
  expect(JSON.stringify(problem)).not.toContain('s3cret');
  await sleep(2000);
  expect(runs()).toBe(1);
  await client.request('leadline/cluster/refresh');
  await client.listsNodes(['worker']);
});

test('a plugin that fails during a reconnect leaves the view stale and the server running', async () => {
  const { kubeconfig } = plugin(
    'expiring',
    `if (runs > 1) process.exit(1); return { token: '${cluster.tokens.viewer}', expirationTimestamp: new Date().toISOString() }`,
  );
  const client = await view(kubeconfig);
  expect((await client.reaches('stale', 90_000)).problem.reason).toBe('unauthorized');
  expect([...client.nodes().keys()]).toEqual(['worker']);
});

test.each([
  ['unauthorized', () => cluster.writeKubeconfig('wrong', { token: 'wrong' })],
  ['forbidden', () => as('nobody')],
  [
    'unreachable',
    () =>
      cluster.writeKubeconfig('untrusted', { token: cluster.tokens.viewer }, { 'certificate-authority': certificate }),
  ],
  ['bad-kubeconfig', () => cluster.writeKubeconfig('keyless', { 'client-certificate': 'missing.crt' })],
])('%s has an explanation and a next step', async (reason, kubeconfig) => {
  const { problem } = await (await view(kubeconfig())).reaches('failed');
  expect(problem).toEqual({ reason, explanation: expect.any(String), nextStep: expect.any(String) });
  expect(await nodes(kubeconfig())).toMatchObject({
    status: 2,
    stdout: '',
    stderr: `leadline: ${problem.explanation} ${problem.nextStep}\n`,
  });
});

test('a role that is granted later is noticed', async () => {
  const client = await view(as('newcomer'));
  expect((await client.reaches('failed')).problem.reason).toBe('forbidden');
  await grant(cluster, 'newcomer', documentedRules());
  await client.listsNodes(['worker'], 60_000);
});

test.each(['kubeconfig', 'snapshot'])('with the %s gone, a request gets the reason', async (kind) => {
  const client = await startServer();
  await client.request('leadline/cluster/open', { [kind]: join(project(), 'gone') });
  const { problem } = await client.reaches('failed');
  expect((await client.request('leadline/cluster/document', { node: 'worker' })).error).toContain(problem.explanation);
});

const claim = (name, spec) => ({
  apiVersion: 'v1',
  kind: 'PersistentVolumeClaim',
  metadata: { name, namespace: 'default' },
  spec: { accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '1Gi' } }, ...spec },
});

test('for a user who may only list nodes the view still follows, and the rest is unknown', async () => {
  const folder = project({ 'claim.yaml': toYaml(claim('data', { storageClassName: 'gp3' })) });
  const client = await view(as('lister'), folder);
  await client.listsNodes(['worker']);
  const extra = await ok(cluster.api.create(node('extra', '10.0.0.2')));
  await client.listsNodes(['extra', 'worker']);
  await ok(cluster.api.delete(extra));
  expect((await client.request('leadline/cluster/nodeDetails', { node: 'worker' })).unknown).toHaveLength(2);
  // Trimming drops the resourceVersion.
  expect((await client.request('leadline/cluster/document', { node: 'worker' })).yaml).toMatch(
    /kind: Node.*resourceVersion.*10\.0\.0\.1/s,
  );
  expect((await client.request('leadline/cluster/drain', { node: 'worker' })).error).toContain('forbidden');
  expect(await checkJson(folder, ['--cluster', '--kubeconfig', as('lister')])).toEqual([]);
  expect(await checkJson(folder, ['--cluster', '--kubeconfig', as('viewer')])).toMatchObject([
    { rule: 'storage/unknown-class', severity: 'error' },
  ]);
});

test('cluster checks are off until asked for, follow the cluster, and feed the hover', async () => {
  const pending = claim('waiting', { storageClassName: 'late' });
  await ok(cluster.api.create(pending));
  const client = await view(as('viewer'), project({ 'claim.yaml': toYaml(pending) }));
  await client.open('claim.yaml');
  await client.reaches('ready');
  await client.shows('claim.yaml');
  await client.request('leadline/cluster/checks', { enabled: true });
  expect((await client.shows('claim.yaml', 'storage/unknown-class'))[0].message).toContain('in viewer');
  await eventually(async () =>
    expect((await client.at('textDocument/hover', 'claim.yaml', 'late')).contents.value).toMatch(
      /it is Pending[^]*ProvisioningFailed/,
    ),
  );
  await ok(
    cluster.api.create({
      apiVersion: 'storage.k8s.io/v1',
      kind: 'StorageClass',
      metadata: { name: 'late' },
      provisioner: 'disk.csi.example.com',
    }),
  );
  await client.shows('claim.yaml');
});

test('edits to a bound claim get an error exactly where the API server refuses them', async () => {
  const edits = [
    {},
    { accessModes: ['ReadWriteMany'] },
    { volumeMode: 'Block' },
    { volumeMode: 'Filesystem' },
    { storageClassName: 'other' },
    { volumeName: 'other' },
    { selector: { matchLabels: { a: 'b' } } },
    ...['1024Mi', '5Gi', '500Mi'].map((storage) => ({ resources: { requests: { storage } } })),
  ];
  const verdicts = [];
  for (const [name, allowVolumeExpansion] of Object.entries({ fixed: false, growing: true })) {
    const bound = claim(name, { storageClassName: name });
    await ok(
      cluster.api.create({
        apiVersion: 'storage.k8s.io/v1',
        kind: 'StorageClass',
        metadata: { name },
        provisioner: 'kubernetes.io/no-provisioner',
        allowVolumeExpansion,
      }),
    );
    await ok(
      cluster.api.create({
        apiVersion: 'v1',
        kind: 'PersistentVolume',
        metadata: { name },
        spec: {
          storageClassName: name,
          accessModes: ['ReadWriteOnce'],
          capacity: { storage: '1Gi' },
          hostPath: { path: '/a' },
        },
      }),
    );
    await ok(cluster.api.create(bound));
    await waitFor('binding', async () => (await ok(cluster.api.get(bound))).status.phase === 'Bound');
    const folder = project(
      Object.fromEntries(
        edits.map((spec, index) => [`${index}/claim.yaml`, toYaml(claim(name, { ...bound.spec, ...spec }))]),
      ),
    );
    const findings = await checkJson(folder, ['--cluster', '--kubeconfig', as('viewer')]);
    for (const [index, spec] of edits.entries()) {
      const refused = (await cluster.api.patch(bound, { spec }, { dryRun: 'All' })).status !== 200;
      expect(
        findings.some(({ file, severity }) => file === `${index}/claim.yaml` && severity === 'error'),
        JSON.stringify(spec),
      ).toBe(refused);
      verdicts.push(refused);
    }
  }
  expect(verdicts.filter(Boolean)).toHaveLength(13);
});

test("a node's pods and DNS events, its drain, and kube-proxy's ConfigMap can be read with the documented role", async () => {
  const pod = await ok(
    cluster.api.create({
      apiVersion: 'v1',
      kind: 'Pod',
      metadata: { name: 'coredns' },
      spec: { nodeName: 'worker', containers: [{ name: 'main', image: 'coredns' }] },
    }),
  );
  const message = 'Nameserver limits were exceeded';
  await ok(
    cluster.api.create({
      apiVersion: 'v1',
      kind: 'Event',
      metadata: { name: 'dns' },
      involvedObject: { kind: 'Pod', name: pod.metadata.name, namespace: 'default' },
      reason: 'DNSConfigForming',
      type: 'Warning',
      message,
    }),
  );
  const config = toYaml({
    apiVersion: 'kubeproxy.config.k8s.io/v1alpha1',
    kind: 'KubeProxyConfiguration',
    nodePortAddresses: ['192.168.0.0/16'],
  });
  await ok(
    cluster.api.create({
      apiVersion: 'v1',
      kind: 'ConfigMap',
      metadata: { name: 'kube-proxy', namespace: 'kube-system' },
      data: { 'config.conf': config },
    }),
  );

  const client = await view(as('viewer'));
  await client.reaches('ready');
  expect(await client.request('leadline/cluster/nodeDetails', { node: 'worker' })).toEqual({
    pods: [{ namespace: 'default', name: 'coredns', phase: 'Pending', ready: false }],
    dnsEvents: [{ namespace: 'default', pod: 'coredns', message }],
    unknown: [],
  });
  expect(JSON.stringify((await client.request('leadline/cluster/drain', { node: 'worker' })).page)).toMatch(
    /coredns.*--force/,
  );
  expect((await client.request('leadline/cluster/document', { config: 'coredns' })).error).toContain(
    'There is no ConfigMap',
  );
  await client.open(
    'leadline-cluster:/viewer/kube-proxy.yaml',
    (await client.request('leadline/cluster/document', { config: 'kube-proxy' })).yaml,
  );
  await client.shows('leadline-cluster:/viewer/kube-proxy.yaml', 'proxy/no-node-address');
});

test('after all that, the audit log holds only get, list and watch, and nothing on Secrets', () => {
  const ours = cluster.auditEvents().filter(({ userAgent }) => userAgent.startsWith('leadline/'));
  expect([...new Set(ours.map(({ verb }) => verb))].sort()).toEqual(['get', 'list', 'watch']);
  expect(ours.filter(({ requestURI }) => /secret/i.test(requestURI))).toEqual([]);
  expect(cluster.auditEvents().filter(({ user }) => user.username in cluster.tokens)).toEqual(
    ours.filter(({ user }) => user.username),
  );
});
