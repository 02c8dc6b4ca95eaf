// Holds the drain preview and the budget rules against the eviction API and kubectl drain.
import { randomUUID } from 'node:crypto';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { analyse } from '../support/fixture';
import { leadline, run } from '../support/project';
import { SEED, seeded } from '../support/random';
import { budget, createApplication, evictionStatus, setState } from './support/applications';
import { ok, startControlPlane, waitFor } from './support/control-plane';
import { report, tally, toYaml } from './support/differential';
import { node } from './support/nodes';
import { documentedRules, grant } from './support/roles';

let cluster;
beforeAll(async () => void (cluster = await startControlPlane({ controllers: ['disruption'], users: ['limited'] })));
afterAll(() => cluster?.stop());

const NODES = ['node-a', 'node-b', 'node-c'];
const AMOUNTS = [0, 1, 1, 1, 2, 3, '0%', '1%', '34%', '50%', '66%', '67%', '100%'];
const containers = [{ name: 'main', image: 'busybox' }];

function scenario(namespace, { pick, chance, maybe, times }) {
  const isHealthy = chance(0.5);
  const workloads = times(pick([1, 1, 1, 2]), (index) => {
    const kind = pick([
      'ReplicaSet',
      'ReplicaSet',
      'ReplicaSet',
      'StatefulSet',
      'StatefulSet',
      'Job',
      'DaemonSet',
      'Pod',
    ]);
    const labels = { team: 'shop', app: `app${index}` };
    const count = kind === 'Pod' ? 1 : pick([1, 1, 2, 3, 3, 4]);
    const template = {
      metadata: { labels },
      spec: { containers, restartPolicy: kind === 'Job' ? 'Never' : undefined },
    };
    const specs = {
      Pod: { containers },
      Job: { template },
      DaemonSet: { selector: { matchLabels: labels }, template },
    };
    return {
      object: {
        apiVersion: { Pod: 'v1', Job: 'batch/v1' }[kind] ?? 'apps/v1',
        kind,
        metadata: { name: labels.app, namespace, labels },
        spec: specs[kind] ?? { ...specs.DaemonSet, replicas: count },
      },
      pods: times(count, () => ({
        node: pick(NODES),
        state: isHealthy ? 'Ready' : pick(['Ready', 'Ready', 'Ready', 'Running', 'Running', 'Pending', 'Succeeded']),
      })),
    };
  });
  const budgets = times(pick([0, 1, 1, 1, 1, 1, 1, 2]), (index) => ({
    apiVersion: 'policy/v1',
    kind: 'PodDisruptionBudget',
    metadata: { name: `budget${index}`, namespace },
    spec: {
      ...maybe(0.95, { minAvailable: pick(AMOUNTS) }, { maxUnavailable: pick(AMOUNTS) }),
      selector: maybe(
        0.95,
        { matchLabels: { app: 'app0' } },
        { matchLabels: { team: 'shop' } },
        {},
        { matchExpressions: [{ key: 'app', operator: 'Exists' }] },
      ),
      unhealthyPodEvictionPolicy: maybe(0.3, 'AlwaysAllow', 'IfHealthyBudget'),
    },
  }));
  return { namespace, workloads, budgets, isHealthy };
}

async function createPod(namespace, name, { labels, owner, node: nodeName, state = 'Ready', spec, annotations }) {
  const ownerReferences = owner && [
    {
      apiVersion: owner.apiVersion,
      kind: owner.kind,
      name: owner.metadata.name,
      uid: owner.metadata.uid,
      controller: true,
    },
  ];
  const pod = {
    apiVersion: 'v1',
    kind: 'Pod',
    metadata: { name, namespace, labels, annotations, ownerReferences },
    spec: { containers, nodeName, ...spec },
  };
  await ok(cluster.api.create(pod));
  await setState(cluster, pod, state);
  return pod;
}

async function createWorkloads({ namespace, workloads }) {
  await ok(cluster.api.create({ apiVersion: 'v1', kind: 'Namespace', metadata: { name: namespace } }));
  const created = [];
  for (const { object, pods } of workloads) {
    const owner = object.kind === 'Pod' ? undefined : await ok(cluster.api.create(object));
    for (const [index, pod] of pods.entries())
      created.push(
        await createPod(namespace, `${object.metadata.name}-${index}`, {
          ...pod,
          owner,
          labels: object.metadata.labels,
        }),
      );
  }
  return created;
}

async function evicts(pod) {
  const status = await evictionStatus(cluster, pod);
  expect([201, 429, 500]).toContain(status);
  return status === 201;
}

const preview = async (name, source = ['--kubeconfig', cluster.kubeconfig]) =>
  JSON.parse((await leadline(['drain', name, '--format', 'json', ...source])).stdout);

test('the preview gives every pod the answer of the eviction API, live and from a dump', async () => {
  const random = seeded(SEED);
  const scenarios = random.times(300, (index) => scenario(`scenario-${index}`, random));
  for (const [index, name] of NODES.entries()) await ok(cluster.api.create(node(name, `10.0.0.${index + 1}`)));
  const pods = (await Promise.all(scenarios.map(createWorkloads))).flat();
  await Promise.all(scenarios.flatMap(({ budgets }) => budgets).map((budget) => ok(cluster.api.create(budget))));
  let last;
  await waitFor(
    'the disruption controller',
    async () => {
      const { items } = await ok(cluster.api.list({ apiVersion: 'policy/v1', kind: 'PodDisruptionBudget' }));
      const [before, now] = [last, (last = items.map(({ metadata }) => metadata.resourceVersion).join())];
      return before === now && items.every(({ status }) => status.conditions);
    },
    { interval: 3000 },
  );

  const previews = await Promise.all(NODES.map((name) => preview(name)));
  const said = new Map(previews.flatMap(({ pods }) => pods).map((pod) => [`${pod.namespace}/${pod.name}`, pod]));
  const results = await Promise.all(
    pods.map(async (pod) => ({
      ...said.get(`${pod.metadata.namespace}/${pod.metadata.name}`),
      evicts: await evicts(pod),
      isBare: !pod.metadata.ownerReferences,
    })),
  );
  const asked = results.filter(({ outcome }) => outcome !== 'left');
  expect(
    // A shared budget may hold a pod later in the drain, though not if it goes first.
    asked.filter(({ evicts, cause, outcome, isBare }) =>
      isBare || cause === 'shared-budget' ? evicts === (cause === 'budget') : evicts !== (outcome === 'evicted'),
    ),
  ).toEqual([]);

  const dump = await run('kubectl', [
    '--kubeconfig',
    cluster.kubeconfig,
    '--cache-dir',
    cluster.directory,
    'get',
    'nodes,pods,services,pdb',
    '-A',
    '-o',
    'json',
  ]);
  expect(await preview(NODES[0], ['--snapshot', cluster.write('dump.json', dump.stdout)])).toEqual(previews[0]);

  // How many pods a DaemonSet or a Job has cannot be told from its file.
  const judged = scenarios.filter(
    ({ isHealthy, workloads }) => isHealthy && workloads.every(({ object }) => object.spec.replicas),
  );
  const warns = ({ workloads, budgets }) =>
    analyse(toYaml(...workloads.map(({ object }) => object), ...budgets)).some(({ severity }) => severity !== 'info');
  expect(
    judged.filter(
      (one) => warns(one) !== results.some(({ namespace, evicts }) => namespace === one.namespace && !evicts),
    ),
  ).toEqual([]);

  const verdicts = tally(asked.map(({ evicts }) => (evicts ? 'granted' : 'refused')));
  report('Eviction', {
    scenarios: scenarios.length,
    pods: asked.length,
    ...verdicts,
    'scenarios also judged as files': judged.length,
  });
  expect(Math.min(verdicts.granted, verdicts.refused)).toBeGreaterThan(150);
});

test('kubectl drain asks for a flag for exactly the pods that the preview blocks', async () => {
  await ok(cluster.api.create(node('flags', '10.0.1.1')));
  const labels = { app: 'flags' };
  const spec = { selector: { matchLabels: labels }, template: { metadata: { labels }, spec: { containers } } };
  const [owner, daemons] = await Promise.all(
    ['ReplicaSet', 'DaemonSet'].map((kind) =>
      ok(cluster.api.create({ apiVersion: 'apps/v1', kind, metadata: { name: 'flags' }, spec })),
    ),
  );
  const volume = (source) => ({ volumes: [{ name: 'data', ...source }] });
  const pods = {
    plain: { owner },
    bare: {},
    disk: { owner, spec: volume({ emptyDir: {} }) },
    memory: { owner, spec: volume({ emptyDir: { medium: 'Memory' } }) },
    host: { owner, spec: volume({ hostPath: { path: '/a' } }) },
    finished: { state: 'Succeeded', spec: volume({ emptyDir: {} }) },
    daemon: { owner: daemons, spec: volume({ emptyDir: {} }) },
    foreign: { owner: { ...daemons, apiVersion: 'apps.kruise.io/v1alpha1' } },
    mirror: { annotations: { 'kubernetes.io/config.mirror': 'hash' } },
  };
  for (const [name, pod] of Object.entries(pods)) await createPod('default', name, { ...pod, node: 'flags' });

  const { stderr } = await run('kubectl', [
    '--kubeconfig',
    cluster.kubeconfig,
    '--cache-dir',
    cluster.directory,
    'drain',
    'flags',
    '--ignore-daemonsets',
    '--dry-run=client',
  ]);
  const refused = stderr
    .split('\n')
    .filter((line) => line.startsWith('cannot delete'))
    .flatMap((line) => line.match(/(?<=default\/)\w+/g));
  const named = async (wanted) =>
    (await preview('flags')).pods.filter(({ outcome }) => outcome === wanted).map(({ name }) => name);
  expect(await named('blocked')).toEqual([...new Set(refused)].sort());
  expect(await named('left')).toEqual(['daemon', 'mirror']);
  expect(stderr).not.toContain('default/foreign');
});

const settled = (namespace) =>
  waitFor('the disruption controller', async () => {
    const { items } = await ok(cluster.api.list({ apiVersion: 'policy/v1', kind: 'PodDisruptionBudget', namespace }));
    return items.every(({ status }) => status.conditions);
  });

const setLimit = (limit) => (namespace) =>
  ok(cluster.api.patch(budget(namespace, 'app'), { spec: { minAvailable: null, maxUnavailable: null, ...limit } }));

/** Does what each piece of advice says, and no more. */
const FOLLOW = {
  'allow-one': setLimit({ maxUnavailable: 1 }),
  'whole-number': setLimit({ minAvailable: 1 }),
  'allow-unready': (namespace) =>
    ok(cluster.api.patch(budget(namespace, 'app'), { spec: { unhealthyPodEvictionPolicy: 'AlwaysAllow' } })),
  'one-budget': (namespace) => ok(cluster.api.delete(budget(namespace, 'second'))),
  'add-budget': (namespace) => ok(cluster.api.create(budget(namespace, 'advised', { maxUnavailable: 1 }, 'app'))),
  repair: (_, pods) => Promise.all(pods.slice(1).map((pod) => setState(cluster, pod, 'Ready'))),
  'add-replica': addReplica,
  'exceed-minimum': addReplica,
};

async function addReplica(namespace, pods) {
  const set = { apiVersion: 'apps/v1', kind: 'StatefulSet', metadata: { name: 'app', namespace } };
  const owner = await ok(cluster.api.patch(set, { spec: { replicas: pods.length + 1 } }));
  await createPod(namespace, `app-${randomUUID()}`, { owner, labels: { app: 'app' }, node: 'elsewhere' });
}

test.each([
  ['no-budget', { replicas: 1 }, ['add-replica', 'add-budget']],
  ['has-budget', { replicas: 1, budget: { maxUnavailable: 1 } }, ['add-replica']],
  ['minimum', { budget: { minAvailable: 2 } }, ['exceed-minimum']],
  ['none-unavailable', { budget: { maxUnavailable: 0 } }, ['allow-one']],
  ['all-available', { budget: { minAvailable: '100%' } }, ['allow-one']],
  ['rounded-up', { budget: { minAvailable: '67%' } }, ['allow-one']],
  ['no-limit', { budget: {} }, ['allow-one']],
  ['pending', { replicas: 3, states: ['Ready', 'Ready', 'Pending'], budget: { maxUnavailable: 1 } }, ['repair']],
  ['tight-and-pending', { states: ['Ready', 'Pending'], budget: { maxUnavailable: 0 } }, ['repair', 'allow-one']],
  ['unready', { states: ['Running', 'Running'], budget: { minAvailable: 1 } }, ['allow-unready']],
  ['bare', { kind: 'Pod', budget: { maxUnavailable: 1 } }, ['whole-number', 'force']],
  ['two-budgets', { budget: { maxUnavailable: 1 }, second: { minAvailable: 1 } }, ['one-budget']],
])('following the advice for %s lets the pod be evicted with no outage', async (name, given, advice) => {
  const namespace = `advice-${name}`;
  await ok(cluster.api.create(node(namespace, '10.0.2.1')));
  const nodes = Array.from({ length: given.replicas ?? 2 }, (_, index) => (index === 0 ? namespace : 'elsewhere'));
  const pods = await createApplication(cluster, { namespace, name: 'app', nodes, ...given });
  if (given.second) await ok(cluster.api.create(budget(namespace, 'second', given.second, 'app')));
  await settled(namespace);
  const [before] = (await preview(namespace)).applications;
  expect(before.advice).toEqual(advice);
  expect(await evicts(pods[0])).toBe(before.drain !== 'blocked');

  for (const id of advice.filter((id) => id !== 'force')) await FOLLOW[id](namespace, pods);
  await waitFor('the eviction', () => evicts(pods[0]), { timeout: 30_000 });
  const [after] = (await preview(namespace)).applications;
  expect(after.advice).toEqual(advice.filter((id) => id === 'force'));
  expect(after.availability).not.toBe('down');
});

test('a role that cannot read budgets gets no all-clear', async () => {
  await ok(cluster.api.create(node('limited', '10.0.3.1')));
  const application = { namespace: 'limited', name: 'app', nodes: ['limited', 'elsewhere'] };
  const [pod] = await createApplication(cluster, { ...application, budget: { maxUnavailable: 0 } });
  await settled('limited');
  await grant(
    cluster,
    'limited',
    documentedRules().filter(({ apiGroups }) => !apiGroups.includes('policy')),
  );
  const source = ['--kubeconfig', cluster.writeKubeconfig('limited', { token: cluster.tokens.limited })];
  expect(await evicts(pod)).toBe(false);
  expect((await preview('limited', source)).pods).toMatchObject([{ outcome: 'blocked', outcomeKnown: false }]);
  const { stdout } = await leadline(['drain', 'limited', ...source]);
  expect(stdout).toMatch(/1 application is not known[^]*forbidden[^]*limited\/app.*Unknown/);
});
