// Things get stuck under real controllers, and `leadline why` is asked. commands.test.ts runs its commands.
import { afterAll, beforeAll, expect, test } from 'vitest';
import { snippet } from '../support/manual';
import { leadline, project, run } from '../support/project';
import { ok } from './support/control-plane';
import { toYaml } from './support/differential';
import { documentedRules, grant } from './support/roles';
import { claim, claimSpec, workload } from './support/scheduling/generate';
import { CONTROLLERS, startStage, until } from './support/scheduling/stage';

let stage;
const inNamespace = (kind, namespace, spec) => ({
  apiVersion: 'v1',
  kind,
  metadata: { name: 'team', namespace },
  spec,
});
const app = (namespace, spec = {}, requests?, kind = 'Deployment') =>
  workload(
    kind,
    'web',
    namespace,
    { terminationGracePeriodSeconds: 0, containers: [{ name: 'app', image: 'app', resources: { requests } }], ...spec },
    2,
  );
const asJob = ({ metadata, spec: { template } }) => ({
  apiVersion: 'batch/v1',
  kind: 'Job',
  metadata,
  spec: { template },
});
const disk = (name, more = {}) => ({
  apiVersion: 'v1',
  kind: 'PersistentVolume',
  metadata: { name },
  spec: {
    storageClassName: name,
    accessModes: ['ReadWriteOnce'],
    capacity: { storage: '1Gi' },
    hostPath: { path: '/a' },
    ...more,
  },
});
const phaseIs = (object, phase) => until(phase, async () => (await stage.api.get(object)).body.status?.phase === phase);

/** By namespace: what is applied, and what the cause must say. */
const FAULTS = {
  secure: [[app('secure')], /violates PodSecurity "restricted:latest"/],
  quota: [[inNamespace('ResourceQuota', 'quota', { hard: { cpu: 9 } }), app('quota')], /must specify cpu for: app/],
  total: [
    [inNamespace('ResourceQuota', 'total', { hard: { pods: 1 } }), app('total', {}, undefined, 'StatefulSet')],
    /Only 1 of its 2 pods/,
  ],
  range: [
    [
      inNamespace('LimitRange', 'range', { limits: [{ type: 'Container', default: { cpu: '100m' } }] }),
      app('range', {}, { cpu: '200m' }),
    ],
    /cpu limit of 100m/,
  ],
  account: [[app('account', { serviceAccountName: 'robot' })], /serviceaccount "robot" not found/],
  large: [[app('large', {}, { memory: '9Gi' })], /1 Insufficient memory/],
  label: [
    [app('label', { nodeSelector: { disk: 'sdd' } }, undefined, 'StatefulSet')],
    /node affinity\/selector.*disk=ssd/,
  ],
  modes: [[disk('modes', { accessModes: ['ReadWriteMany'] }), claim('modes', claimSpec('modes'))], /ReadWriteMany/],
  apart: [
    [
      app('apart', {
        affinity: {
          podAntiAffinity: {
            requiredDuringSchedulingIgnoredDuringExecution: [
              { topologyKey: 'kubernetes.io/hostname', labelSelector: {} },
            ],
          },
        },
      }),
    ],
    /anti-affinity/,
  ],
  job: [[asJob(app('job', { restartPolicy: 'Never' }, { cpu: '20' }))], /Insufficient cpu/],
  disk: [
    [app('disk', {}, { 'ephemeral-storage': '1Gi' })],
    /Add a node with room for it, make room on one, or request less ephemeral-storage in the Deployment "web"\.$/,
  ],
  pool: [
    [app('pool', { nodeSelector: { pool: 'gpu' } })],
    /Add a node that suits it, or change the pod's nodeSelector in the Deployment "web"\.$/,
  ],
  priority: [[app('priority', { priorityClassName: 'urgent' })], /no PriorityClass with name urgent/],
  typo: [
    [
      {
        apiVersion: 'storage.k8s.io/v1',
        kind: 'StorageClass',
        metadata: { name: 'standard' },
        provisioner: 'disk.example',
        volumeBindingMode: 'WaitForFirstConsumer',
      },
      claim('typo', claimSpec('standrad')),
    ],
    /no class "standrad"/,
  ],
  retained: [[], /data of the earlier claim .* on the volume "retained"/],
  lost: [[], /volume "lost" no longer exists/],
};

async function why(args = [], { kubeconfig = stage.plane.kubeconfig, cwd = project() } = {}) {
  const source = args.includes('--snapshot') ? [] : ['--kubeconfig', kubeconfig];
  const { status, stdout, stderr } = await leadline(['why', '--format', 'json', ...source, ...args], { cwd });
  return { status, stderr, ...(stdout && JSON.parse(stdout)) };
}

beforeAll(async () => {
  stage = await startStage({
    controllers: [...CONTROLLERS, 'garbagecollector'],
    serviceAccounts: true,
    users: ['reader', 'earlier'],
  });
  const size = { cpu: '16', memory: '8Gi', pods: '110' };
  await stage.addNodes([
    {
      apiVersion: 'v1',
      kind: 'Node',
      metadata: { name: 'a', labels: { 'kubernetes.io/hostname': 'a', disk: 'ssd' } },
      status: { allocatable: size },
    },
  ]);
  for (const name of [...Object.keys(FAULTS), 'healthy', 'rebound'])
    await stage.addNamespace(name, name === 'secure' ? { 'pod-security.kubernetes.io/enforce': 'restricted' } : {});
  for (const [objects] of Object.values(FAULTS)) for (const object of objects) await stage.create([object]);
  await stage.create([app('healthy')]);
  for (const name of ['retained', 'lost', 'rebound']) {
    const [volume, user] = [disk(name), claim(name, claimSpec(name))];
    await stage.create([volume, user]);
    await phaseIs(user, 'Bound');
    await ok(stage.api.delete(name === 'lost' ? volume : user));
    if (name === 'lost') await ok(stage.api.patch(volume, { metadata: { finalizers: null } }));
    await (name === 'lost' ? phaseIs(user, 'Lost') : phaseIs(volume, 'Released'));
    if (name !== 'lost') await stage.create([user]);
  }
  await stage.settle();
  await stage.create([disk('empty', { storageClassName: 'rebound', persistentVolumeReclaimPolicy: 'Delete' })]);
  await phaseIs(claim('rebound'), 'Bound');
});
afterAll(() => stage?.plane.stop());

const causes = ({ stuck }) =>
  stuck.map(({ namespace, cause }) => [namespace, cause.replace(/ in (local|dump\.json|reader)/, '')]);

test('each has its cause, with the documented role and with the documented dump', async () => {
  const answer = await why();
  const expected = Object.entries({ ...FAULTS, rebound: [[], /on the volume "rebound".*"empty" instead/] }).sort();
  expect(causes(answer)).toEqual(expected.map(([name, [, words]]) => [name, expect.stringMatching(words)]));
  expect(answer).toMatchObject({ status: 1, unknown: [] });

  await grant(stage.plane, 'reader', documentedRules());
  expect(
    causes(await why([], { kubeconfig: stage.plane.writeKubeconfig('reader', { token: stage.plane.tokens.reader }) })),
  ).toEqual(causes(answer));
  const cwd = project();
  await run('sh', ['-c', snippet('cluster.md', 'sh')], {
    cwd,
    env: { KUBECONFIG: stage.plane.kubeconfig, KUBECACHEDIR: cwd },
  });
  expect(causes(await why(['--snapshot', 'dump.json'], { cwd }))).toEqual(causes(answer));
});

test('one object, its file, and a narrow role', async () => {
  const cwd = project({ 'apps/large.yaml': toYaml(...FAULTS.large[0]), 'apps/other.yaml': toYaml(app('healthy')) });
  expect((await why(['deploy/web', '-n', 'large'], { cwd })).stuck).toMatchObject([
    { kind: 'Pod', pods: { length: 2 }, file: 'apps/large.yaml', line: 4 },
  ]);
  expect(await why(['deploy/web', '-n', 'healthy'])).toMatchObject({ status: 0, stuck: [] });
  expect((await why(['-n', 'helthy'])).stderr).toContain('There is no namespace "helthy"');
  expect(await why(['deploy/gone'])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('There is no Deployment "gone"'),
  });

  await grant(stage.plane, 'earlier', [{ apiGroups: [''], resources: ['nodes', 'pods'], verbs: ['list'] }]);
  const narrow = await why([], {
    kubeconfig: stage.plane.writeKubeconfig('earlier', { token: stage.plane.tokens.earlier }),
  });
  expect(narrow.stuck.map(({ namespace }) => namespace)).toEqual(['apart', 'disk', 'job', 'label', 'large', 'pool']);
  expect(narrow.unknown.join()).toContain('deployments');
});
