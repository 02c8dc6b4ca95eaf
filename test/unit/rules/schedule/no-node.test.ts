import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { analyse, hover, testRule } from '../../../support/fixture';
import { cluster, deployment, liveNode, livePod, shunning } from '../../../support/workloads';

const { check } = testRule('schedule/no-node');
const asking = (cpu) => `resources: { requests: { cpu: ${cpu} } }`;
const NODES = [liveNode('a', { labels: { disk: 'ssd' } }), liveNode('b')];
const found = (text, ...objects) =>
  analyse(text, cluster(...objects)).filter(({ rule }) => rule.startsWith('schedule/'));

test("the scheduler's sentence, on the line that excludes the pods", () => {
  const [{ message, fixes }] = check(deployment({ replicas: 3, container: asking('⟦1500m⟧') }), cluster(...NODES));
  expect(message).toContain(
    'Only 2 of its 3 pods can run, and the rest stay Pending in prod: "0/2 nodes are available: 2 Insufficient cpu."',
  );
  expect(fixes.map(({ title }) => title)).toEqual(['Request 750m cpu instead of 1500m', 'Run 2 replicas']);
  expect(check(deployment({ spec: 'nodeSelector: { disk: ⟦sdd⟧ }' }), cluster(...NODES))[0].fixes[0].title).toBe(
    'Change to "ssd"',
  );
});

const titlesFor = (text, ...objects) => found(text, ...objects)[0].fixes.map(({ title }) => title);

test.each([
  'nodeSelector: { disk: sdd }',
  'affinity: { nodeAffinity: { requiredDuringSchedulingIgnoredDuringExecution: { nodeSelectorTerms: [{ matchExpressions: [{ key: disk, operator: In, values: [sdd] }] }] } } }',
])('the nearest node and the first fix have the likeliest value: %s', (spec) => {
  const nodes = [liveNode('a'), ...['hdd', 'ssd'].map((disk) => liveNode(disk, { labels: { disk } }))];
  expect(found(deployment({ spec }), ...nodes)[0].message).toContain('Nearest: ssd (disk=ssd)');
  expect(titlesFor(deployment({ spec }), ...nodes)).toEqual(['Change to "ssd"', 'Change to "hdd"']);
});

test('several faults get one fix that mends them all', () => {
  const text = deployment({ spec: 'nodeSelector: { disk: sdd }', container: asking(40) });
  const taints = [{ key: 'pool', value: 'db', effect: 'NoSchedule' }];
  const node = liveNode('a', { labels: { disk: 'ssd' }, spec: { taints } });
  const [fix, ...others] = found(text, node)[0].fixes;
  expect([fix.title, others]).toEqual(['Change to "ssd", tolerate pool=db and request 1250m cpu instead of 40', []]);
  expect(found(fix.apply()['main.yaml'], node)).toEqual([]);
});

test('a request is not cut to the crumbs of a full node', () => {
  expect(titlesFor(deployment({ container: asking(40) }), liveNode('a'), livePod('db', 'a', { cpu: '1900m' }))).toEqual(
    [],
  );
});

test("a file's fix says how long old pods that shun the new ones hold up the rollout", () => {
  const { affinity } = parse(shunning());
  expect(
    titlesFor(
      deployment({ replicas: 2, spec: shunning() }),
      liveNode('a'),
      livePod('web', 'a', { spec: { affinity } }),
    )[0],
  ).toBe(
    'Make it a preference, and let 2 pods be unavailable (each step of the rollout may wait 5 minutes for the scheduler)',
  );
});

test('a taint gets its toleration', () => {
  const tainted = liveNode('a', { spec: { taints: [{ key: 'pool', value: 'gpu', effect: 'NoSchedule' }] } });
  expect(check(deployment({ replicas: '⟦1⟧' }), cluster(tainted))[0].fixes[0].title).toBe('Tolerate pool=gpu');
});

test('one order that works is enough', () => {
  const nodes = [
    liveNode('a', { cpu: '1', labels: { zone: 'x' } }),
    ...['b', 'c'].map((name) => liveNode(name, { cpu: '1', labels: { zone: 'y' } })),
  ];
  const together = (replicas) =>
    deployment({ replicas, container: asking(1), spec: shunning('zone').replace('podAnti', 'pod') });
  expect(found(together(2), ...nodes)).toEqual([]);
  expect(found(together(3), ...nodes)[0].message).toContain('Only 2 of its 3');
});

test('a live workload replaces its own pods, and its surge pod needs room', () => {
  const running = (image) =>
    cluster(...NODES, ...['a', 'b'].map((node) => livePod('web', node, { cpu: '1500m', image })));
  const web = deployment({ replicas: '⟦2⟧', container: asking('1500m') });
  expect(check(web, running('app:0'))[0]).toMatchObject({
    severity: 'warning',
    message: expect.stringContaining('This rollout stalls'),
  });
  expect(check(web, running('app:1'))[0].severity).toBe('info');
  check(deployment({ replicas: 2, container: asking('1500m'), own: 'strategy: { type: Recreate }' }), running('app:0'));
});

test('an autoscaler or preemption makes it an info', () => {
  const big = deployment({ container: asking(2) });
  const [autoscaled] = found(big, liveNode('a', { cpu: '1', labels: { 'karpenter.sh/nodepool': 'all' } }));
  expect(autoscaled).toMatchObject({ severity: 'info', message: expect.stringContaining('Karpenter') });
  const [preempting] = found(big, liveNode('a'), livePod('filler', 'a', { cpu: '1', spec: { priority: -1 } }));
  expect(preempting).toMatchObject({ severity: 'info', message: expect.stringContaining('lower priority') });
});

test('what the files beside it bring or give up counts', () => {
  const drawn = deployment({ name: 'cache', spec: shunning().replace('podAnti', 'pod') });
  expect(found(drawn, ...NODES)).toHaveLength(1);
  expect(found(`${drawn}---\n${deployment()}`, ...NODES)).toEqual([]);
  const full = [liveNode('a'), livePod('old', 'a', { cpu: '2' })];
  expect(
    found(`${deployment({ container: asking(1) })}---\n${deployment({ name: 'old', replicas: 0 })}`, ...full),
  ).toEqual([]);
});

test.each(['schedulerName: other', 'schedulingGates: [{ name: a }]', 'nodeSelector: { pool: "${POOL}" }'])(
  '%s is not judged',
  (spec) => {
    check(deployment({ spec, container: asking(99) }), cluster(...NODES));
  },
);

test('the hover holds each node against each constraint', () => {
  const text = hover(
    deployment({ replicas: '‸1', spec: 'nodeSelector: { disk: ssd }', container: asking(3) }),
    cluster(...NODES),
  );
  expect(text).toContain('| Node | Selector | Resources |');
  expect(text).toContain('| a | ✓ | ✗ 2 cpu free |\n| b | ✗ no label disk | ✗ 2 cpu free |');
});

test('the hover shows the pod that fails', () => {
  expect(hover(deployment({ replicas: '‸3', container: asking('1500m') }), cluster(...NODES))).toContain(
    '| a | ✗ 500m cpu free |',
  );
  const running = NODES.map(({ metadata }) => livePod('web', metadata.name, { cpu: '1500m' }));
  expect(hover(deployment({ replicas: '‸2', container: asking('1500m') }), cluster(...NODES, ...running))).toContain(
    'a rollout needs a place for one more',
  );
});

test('the nearest node is one that the pod selects', () => {
  const cordoned = liveNode('c', { labels: { zone: 'c' }, spec: { unschedulable: true } });
  expect(found(deployment({ spec: 'nodeSelector: { zone: c }' }), ...NODES, cordoned)[0].message).toContain(
    'Nearest: c (',
  );
});

test('Fargate and a NodePool in the files make nodes', () => {
  const key = 'eks.amazonaws.com/compute-type';
  const taints = [{ key, value: 'fargate', effect: 'NoSchedule' }];
  expect(found(deployment(), liveNode('a', { labels: { [key]: 'fargate' }, spec: { taints } }))).toMatchObject([
    { severity: 'info', fixes: [] },
  ]);
  const pool = 'apiVersion: karpenter.sh/v1\nkind: NodePool\nmetadata: { name: gpu }\n---\n';
  expect(found(pool + deployment({ spec: 'nodeSelector: { pool: gpu }' }), ...NODES)).toMatchObject([
    { severity: 'info' },
  ]);
});
