// Holds the preview of several nodes against kubectl drain, with the real controllers and scheduler.
import { spawn } from 'node:child_process';
import { createInterface } from 'node:readline';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { isolatedEnv, leadline } from '../support/project';
import { SEED, seeded } from '../support/random';
import { waitFor } from './support/control-plane';
import { report, tally } from './support/differential';
import { HOST, workload, ZONE } from './support/scheduling/generate';
import { isPlaced, startStage } from './support/scheduling/stage';

let stage;
beforeAll(async () => void (stage = await startStage()));
afterAll(() => stage?.plane.stop());

/** kubectl asks again every five seconds. */
const REFUSALS_AT_REST = 3;

function poolNode(pool, name, cpu, zone) {
  const size = { cpu, memory: '8Gi', pods: '110' };
  return {
    apiVersion: 'v1',
    kind: 'Node',
    metadata: { name, labels: { [HOST]: name, [ZONE]: zone, pool } },
    status: { capacity: size, allocatable: size, conditions: [{ type: 'Ready', status: 'True' }] },
  };
}

const budget = (namespace, name, selector, limit) => ({
  apiVersion: 'policy/v1',
  kind: 'PodDisruptionBudget',
  metadata: { name, namespace },
  spec: { selector, ...limit },
});

const podSpec = (pool, cpu, more) => ({
  nodeSelector: { pool },
  containers: [{ name: 'app', image: 'app:1', resources: { requests: { cpu } } }],
  ...more,
});

const apart = (app) => ({
  affinity: {
    podAntiAffinity: {
      requiredDuringSchedulingIgnoredDuringExecution: [{ topologyKey: HOST, labelSelector: { matchLabels: { app } } }],
    },
  },
});

/** Three members, a budget of one, and nowhere to go. */
function threeMembers(namespace) {
  const nodes = [0, 1, 2].map((index) => poolNode(namespace, `${namespace}-${index}`, '2', 'a'));
  return {
    namespace,
    nodes,
    objects: [
      workload('StatefulSet', 'db', namespace, podSpec(namespace, '1', apart('db')), 3),
      budget(namespace, 'db', {}, { maxUnavailable: 1 }),
    ],
    drained: nodes.slice(0, 2).map(({ metadata }) => metadata.name),
  };
}

function generated(namespace, { pick, chance, times, below }) {
  const nodes = times(pick([3, 4, 4, 5]), (index) =>
    poolNode(namespace, `${namespace}-${index}`, pick(['2', '2', '3', '4']), ['a', 'b'][index % 2]),
  );
  const workloads = ['web', 'db'].slice(0, pick([1, 2, 2])).map((app) => {
    const spread = { topologyKey: ZONE, maxSkew: 1, whenUnsatisfiable: 'DoNotSchedule' };
    const constraint = pick([
      {},
      {},
      apart(app),
      { nodeSelector: { pool: namespace, [ZONE]: 'a' } },
      { topologySpreadConstraints: [{ ...spread, labelSelector: { matchLabels: { app } } }] },
    ]);
    const spec = podSpec(namespace, pick(['500m', '1', '1']), constraint);
    const made = workload(pick(['Deployment', 'StatefulSet']), app, namespace, spec, pick([3, 3, 4]));
    if (made.kind === 'StatefulSet') made.spec.podManagementPolicy = pick(['OrderedReady', 'Parallel']);
    return made;
  });
  const limit = () =>
    pick([...[1, 1, 1, 2, '34%'].map((maxUnavailable) => ({ maxUnavailable })), { minAvailable: pick([2, '50%']) }]);
  const budgets = chance(0.4)
    ? [budget(namespace, 'shared', {}, limit())]
    : workloads.map(({ metadata, spec }) => budget(namespace, metadata.name, spec.selector, limit()));
  const names = nodes.map(({ metadata }) => metadata.name);
  const drained = times(Math.min(pick([2, 2, 3]), names.length - 1), () => names.splice(below(names.length), 1)[0]);
  return { namespace, nodes, objects: [...workloads, ...budgets], drained };
}

function startDrain(names) {
  const { kubeconfig, directory } = stage.plane;
  const child = spawn('kubectl', ['--kubeconfig', kubeconfig, '--cache-dir', directory, 'drain', ...names], {
    env: isolatedEnv(),
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  onTestFinished(() => child.kill());
  const drain = { child, refusals: [], errors: '' };
  createInterface(child.stderr).on('line', (line) => {
    const pod = /^error when evicting pods\/"(.+?)".*disruption budget/.exec(line)?.[1];
    if (pod) drain.refusals.push(pod);
    else drain.errors += line;
  });
  return drain;
}

/** What a kubelet would do: starts the pods that have a node, and ends those that are being deleted. */
async function tend() {
  const pods = await stage.list('Pod');
  const budgets = await stage.list('PodDisruptionBudget');
  // If a StatefulSet's pod is back under its name before the budget has seen it go, it counts as evicted for two minutes.
  const isUnseen = ({ name, namespace }) =>
    budgets.some(({ metadata, status }) => metadata.namespace === namespace && status.disruptedPods?.[name]);
  await Promise.all(
    pods.filter(isPlaced).map((pod) => {
      if (pod.metadata.deletionTimestamp)
        return isUnseen(pod.metadata) || stage.api.delete(pod, { gracePeriodSeconds: '0' });
      const ready = { phase: 'Running', conditions: [{ type: 'Ready', status: 'True' }] };
      return pod.status.phase === 'Pending' && stage.api.status(pod, ready);
    }),
  );
  return [...pods, ...budgets];
}

/** A time-out would make a slow machine look like a stall. Here one is a pod refused again and again while nothing changes. */
async function runDrains(scenarios) {
  const drains = scenarios.map(({ drained }) => startDrain(drained));
  const heldIn = ({ refusals }) =>
    Object.entries(tally(refusals)).flatMap(([pod, count]) => (count >= REFUSALS_AT_REST ? pod : []));
  let last;
  await waitFor(
    'every drain to finish or stall',
    async () => {
      const state = (await tend()).map(({ metadata }) => metadata.resourceVersion).join();
      if (state !== last) for (const drain of drains) drain.refusals = [];
      last = state;
      return drains.every((drain) => drain.child.exitCode !== null || heldIn(drain).length > 0);
    },
    { timeout: 480_000, interval: 500 },
  );
  return drains.map((drain) => {
    expect([null, 0], drain.errors).toContain(drain.child.exitCode);
    return { finishes: drain.child.exitCode === 0, held: [...new Set(drain.refusals)] };
  });
}

test('a preview of several nodes says whether kubectl drain finishes, and which pods hold it', async () => {
  const random = seeded(SEED);
  const scenarios = [threeMembers('three'), ...random.times(50, (index) => generated(`pool-${index}`, random))];
  await Promise.all(scenarios.map(({ namespace }) => stage.addNamespace(namespace)));
  await stage.addNodes(scenarios.flatMap(({ nodes }) => nodes));
  await stage.create(scenarios.flatMap(({ objects }) => objects));
  await waitFor('the budgets to count every pod', async () => {
    const pods = await stage.settle();
    return (await stage.list('PodDisruptionBudget')).every(({ metadata: { name, namespace }, status }) => {
      const covered = pods.filter(
        ({ metadata }) => metadata.namespace === namespace && [metadata.labels.app, 'shared'].includes(name),
      );
      return status.conditions && status.currentHealthy === covered.filter(isPlaced).length;
    });
  });

  const previews = [];
  const flags = ['--kubeconfig', stage.plane.kubeconfig, '--format', 'json'];
  for (const { drained } of scenarios)
    previews.push(JSON.parse((await leadline(['drain', ...drained, ...flags])).stdout));
  const before = await stage.list('Pod');
  const drains = await runDrains(scenarios);
  const after = await stage.list('Pod');

  const results = scenarios.map(({ namespace, drained }, index) => {
    const { applications, pods } = previews[index];
    const { finishes, held } = drains[index];
    const [was, left] = [before, after].map((all) =>
      all
        .filter(({ metadata }) => metadata.namespace === namespace)
        .map(({ metadata, spec }) => `${metadata.name} ${spec.nodeName}`),
    );
    const has = (result) => applications.some(({ drain }) => drain === result);
    const said = has('blocked') ? 'stalls' : has('unknown') ? 'may stall' : 'finishes';
    const wrongPods = pods.filter(({ name, node, outcome, outcomeKnown }) =>
      outcome === 'blocked' ? outcomeKnown && !left.includes(`${name} ${node}`) : held.includes(name),
    );
    const isMidway = said === 'stalls' && pods.every(({ cause }) => cause !== 'budget');
    return { namespace, drained, said, did: finishes ? 'finishes' : 'stalls', wrongPods, isMidway, was, left };
  });
  const counts = tally(results.map(({ said, did }) => `said "${said}" and it ${did}`));
  const midway = results.filter(({ isMidway }) => isMidway);
  report('Drains of several nodes', {
    drains: results.length,
    ...counts,
    'stall only after some evictions': midway.length,
  });
  expect(results.filter(({ said, did, wrongPods }) => ![did, 'may stall'].includes(said) || wrongPods[0])).toEqual([]);
  expect(midway[0].namespace).toBe('three');
  expect(Math.min(midway.length, counts['said "finishes" and it finishes'])).toBeGreaterThan(5);
  expect(results.filter(({ said }) => said === 'may stall').length).toBeLessThan(results.length / 5);
});
