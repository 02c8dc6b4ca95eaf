// Generated clusters under the real scheduler and controllers.
import { afterAll, beforeAll, expect, test } from 'vitest';
import { analyse } from '../support/fixture';
import { RULES_HELD_TO_NEEDS } from '../support/live';
import { leadline } from '../support/project';
import { SEED, seeded } from '../support/random';
import { ok } from './support/control-plane';
import { fromYaml, report, toYaml } from './support/differential';
import {
  claim,
  claimSpec,
  MOUNTED,
  node,
  podSpec,
  scenario,
  times,
  volume,
  workload,
} from './support/scheduling/generate';
import { isPlaced, refusalOf, startStage, until } from './support/scheduling/stage';

const CLUSTERS = Number(process.env.LEADLINE_CLUSTERS ?? 300);
const REVISION = 'controller-revision-hash';
let stage;

beforeAll(async () => void (stage = await startStage()));
afterAll(() => stage?.plane.stop());

const warningOn = (object, view) =>
  analyse(toYaml(object), { ...view, rules: RULES_HELD_TO_NEEDS }).find(
    ({ rule, severity }) => rule.startsWith('schedule/') && severity !== 'info',
  );

/** The workload's pods, once each has a node or the scheduler's refusal. */
async function podsOf(subject) {
  const { namespace } = subject.metadata;
  await stage.create([subject]);
  return until('the pods', async () => {
    const { spec, status } = await ok(stage.api.get(subject));
    await stage.provision(namespace);
    const pods = (await stage.list('Pod', namespace)).filter(({ metadata }) => metadata.ownerReferences);
    const isComplete = status.observedGeneration && pods.length === (spec.replicas ?? status.desiredNumberScheduled);
    // A DaemonSet adopts a bare pod that it selects, and only then replaces it with one of its own.
    const isOwn = subject.kind !== 'DaemonSet' || pods.every(({ metadata }) => metadata.labels[REVISION]);
    return isComplete && isOwn && pods.every((pod) => isPlaced(pod) || refusalOf(pod)) && pods;
  });
}

/** A pod that was tried before its claim was there or bound is tried again. */
const isEarly = (pod) => /persistentvolumeclaim|persistent volumes|PersistentVolume/i.test(refusalOf(pod) ?? '');

test('no false warning, and 97% of what stays Pending', { timeout: 900_000 }, async () => {
  const results = [];
  for (let index = 0; index < CLUSTERS; index++) {
    const { namespace, nodes, residents, storage, subject } = scenario(`s${index}`, seeded(SEED * 100_003 + index));
    await stage.addNamespace(namespace);
    await stage.addStorage(storage);
    await stage.addNodes(nodes);
    await stage.create(residents);
    const warning = warningOn(subject, await stage.view());
    let pods = await podsOf(subject);
    if (!warning && pods.some(isEarly))
      pods = (await stage.settle(namespace)).filter(({ metadata }) => metadata.ownerReferences);
    const said = pods.filter((pod) => !isPlaced(pod)).map(refusalOf);
    results.push({ index, kind: subject.kind, said, warning: warning?.message, noneRun: !pods.some(isPlaced) });
    await stage.clear([namespace]);
  }
  const pending = results.filter(({ said }) => said.length > 0);
  const missed = pending.filter(({ warning }) => !warning);
  // Where some pods run, the sentence rests on where the scheduler happened to put them.
  const quoted = pending.filter(({ warning, noneRun }) => noneRun && warning?.includes('nodes are available'));
  const misquoted = quoted.filter(
    ({ said, warning }) => !said.some((each) => each.startsWith(/"(0\/.*)\."/.exec(warning)[1])),
  );
  const falseWarnings = results.filter(({ said, warning }) => warning && said.length === 0);
  report('Scheduling', {
    clusters: results.length,
    'left Pending': pending.length,
    caught: pending.length - missed.length,
    'false warnings': falseWarnings.length,
    'sentences compared': quoted.length,
    'word for word': quoted.length - misquoted.length,
  });
  expect.soft(falseWarnings).toEqual([]);
  expect.soft(misquoted.length / quoted.length, JSON.stringify(misquoted, null, 1)).toBeLessThanOrEqual(0.03);
  expect(missed.length / pending.length, JSON.stringify(missed, null, 1)).toBeLessThanOrEqual(0.03);
});

/** Many small clusters at once, each held to its own nodes by a label. */
async function inPools(prefix, count, random, fill) {
  const pools = times(count, (index) => {
    const namespace = `${prefix}${index}`;
    const nodes = times(random.pick([2, 3, 3, 4]), (each) => node(`${namespace}-n${each}`, random));
    for (const { metadata } of nodes) metadata.labels.site = namespace;
    const held = (app, tightness) => {
      const spec = podSpec(app, nodes, random, tightness);
      for (const term of Object.values(spec.affinity)
        .flatMap((each) => Object.values(each ?? {}))
        .flat())
        delete term.namespaceSelector;
      return { ...spec, nodeSelector: { ...spec.nodeSelector, site: namespace } };
    };
    return JSON.parse(JSON.stringify({ namespace, nodes, storage: [], ...fill({ namespace, nodes, held }) }));
  });
  await Promise.all(pools.map(({ namespace }) => stage.addNamespace(namespace)));
  await Promise.all(pools.map(({ storage }) => stage.addStorage(storage)));
  await stage.addNodes(pools.flatMap(({ nodes }) => nodes));
  await stage.create(pools.flatMap(({ workloads }) => workloads));
  const pods = await stage.settle();
  const isHealthy = ({ namespace }) => pods.every((pod) => pod.metadata.namespace !== namespace || isPlaced(pod));
  // What is Pending already would take the room that comes free.
  return { pools: pools.filter(isHealthy), names: pools.map(({ namespace }) => namespace) };
}

test('rollouts over live workloads, and their fixes', async () => {
  const random = seeded(SEED);
  const { pools, names } = await inPools('r', 90, random, ({ namespace, held }) => {
    const spec = held('web', 0.7);
    const changes = {
      ...spec,
      containers: [
        {
          ...(random.chance(0.4) ? held('web', 0) : spec).containers[0],
          ports: spec.containers[0].ports,
          image: 'app:2',
        },
      ],
    };
    const replicas = random.pick([1, 2, 2, 3, 3, 4]);
    return {
      workloads: [workload('Deployment', 'web', namespace, spec, replicas)],
      next: workload('Deployment', 'web', namespace, changes, replicas),
    };
  });
  const view = await stage.view();
  const warnings = pools.map(({ next }) => warningOn(next, view));
  expect(pools.flatMap(({ workloads }) => warningOn(workloads[0], view)?.message ?? [])).toEqual([]);

  async function stalledAfter(objects) {
    await Promise.all(objects.map((object) => ok(stage.api.replace(object))));
    const pods = await stage.settle();
    return objects.map(({ metadata }) =>
      pods.some((pod) => pod.metadata.namespace === metadata.namespace && !isPlaced(pod)),
    );
  }
  const stalled = await stalledAfter(pools.map(({ next }) => next));
  const falseWarnings = warnings.filter((warning, index) => warning && !stalled[index]);
  const caught = warnings.filter((warning, index) => warning && stalled[index]);
  const fixed = caught
    .filter(({ message, fixes }) => message.includes('stalls') && fixes[0])
    .map(({ fixes }) => fromYaml(fixes[0].apply()['main.yaml'])[0]);
  const stillStalled = (await stalledAfter(fixed)).filter(Boolean);
  const count = stalled.filter(Boolean).length;
  report('Rollouts', {
    tried: pools.length,
    stalled: count,
    caught: caught.length,
    'false warnings': falseWarnings.length,
    fixed: fixed.length - stillStalled.length,
  });
  await stage.clear(names);
  expect(falseWarnings.map(({ message }) => message)).toEqual([]);
  expect(stillStalled).toEqual([]);
  expect(caught.length).toBeGreaterThan(5);
  expect(count - caught.length).toBeLessThanOrEqual(2);
});

test('fits agrees with real evictions and the scheduling that follows', async () => {
  const random = seeded(SEED + 1);
  const { pools, names } = await inPools('d', 120, random, ({ namespace, nodes, held }) => {
    const workloads = ['web', 'db'].map((app) =>
      workload('Deployment', app, namespace, held(app, 0.45), random.pick([1, 2, 3])),
    );
    if (random.chance(0.8)) return { workloads };
    workloads[1].spec.template.spec.volumes = MOUNTED;
    return {
      workloads,
      storage: [volume(namespace, '', nodes, random), claim(namespace, claimSpec('', { volumeName: namespace }))],
    };
  });
  const before = await stage.list('Pod');
  const drained = pools.map(
    ({ namespace }) => random.pick(before.filter(({ metadata }) => metadata.namespace === namespace)).spec.nodeName,
  );
  const flags = ['--kubeconfig', stage.plane.kubeconfig, '--format', 'json'];
  const previews = [];
  for (const name of drained) previews.push(JSON.parse((await leadline(['drain', name, ...flags])).stdout));

  const nodes = (await stage.list('Node')).filter(({ metadata }) => drained.includes(metadata.name));
  await Promise.all(
    nodes.map((each) =>
      ok(
        stage.api.patch(each, {
          spec: {
            unschedulable: true,
            taints: [
              ...(each.spec.taints ?? []).filter(({ key }) => key === 'pool'),
              { key: 'node.kubernetes.io/unschedulable', effect: 'NoSchedule' },
            ],
          },
        }),
      ),
    ),
  );
  await stage.settle();
  for (const { metadata } of before.filter(({ spec }) => drained.includes(spec.nodeName))) {
    const { name, namespace } = metadata;
    await ok(
      stage.api.send('POST', `/api/v1/namespaces/${namespace}/pods/${name}/eviction`, {
        apiVersion: 'policy/v1',
        kind: 'Eviction',
        metadata: { name, namespace },
      }),
    );
  }
  const after = await stage.settle();
  const results = pools.map(({ namespace }, index) => {
    const own = after.filter(({ metadata }) => metadata.namespace === namespace);
    const { pods } = previews[index];
    return {
      namespace,
      evicted: pods.length,
      // A pod that tolerates the cordon may come back, and then goes with the node.
      returned: own.filter(({ spec }) => spec.nodeName === drained[index]).length,
      pending: own.filter((pod) => !isPlaced(pod)).map(refusalOf),
      stranded: pods.filter(({ fits }) => fits === false).length,
      untold: pods.filter(({ fits }) => fits === null).length,
    };
  });
  await stage.clear(names);
  const compared = results.filter(({ returned }) => returned === 0);
  const differing = compared.filter(({ pending, stranded, untold }) => pending.length !== stranded || untold > 0);
  const sum = (key) => compared.reduce((total, each) => total + each[key], 0);
  report('Drains that fit', {
    drains: compared.length,
    'pods evicted': sum('evicted'),
    'said not to fit': sum('stranded'),
    'drains that differ': differing.length,
    'left out for a pod that came back': results.length - compared.length,
  });
  expect(sum('stranded')).toBeGreaterThan(10);
  expect(differing.filter(({ pending, stranded }) => stranded > pending.length)).toEqual([]);
  // The scheduler may take an order in which fewer fit.
  expect(differing.length, JSON.stringify(differing, null, 1)).toBeLessThanOrEqual(1);
});
