import { expect, test } from 'vitest';
import { describeDrain } from '../../../server/src/cluster/reports/drain-report';
import { KnownCluster } from '../../../server/src/kubernetes/cluster/known-cluster';
import { Census } from '../../../server/src/kubernetes/disruption/census';
import { DRAIN_KINDS, previewDrain } from '../../../server/src/kubernetes/disruption/drain';
import { parseSelector } from '../../../server/src/kubernetes/selector-text';
import { matchesSelector } from '../../../server/src/kubernetes/selectors';
import { watchedForTrimming } from '../../support/live';
import { live, liveNode, livePod } from '../../support/workloads';

function preview(nodes, ...objects) {
  const cluster = new KnownCluster();
  const all = [...['a', 'b', 'c'].map((name) => liveNode(name)), ...objects];
  for (const kind of DRAIN_KINDS)
    cluster.setList(
      { kind },
      all.filter((each) => each.kind === kind).map((each) => watchedForTrimming(kind, each)),
    );
  return previewDrain(new Census(cluster, 34), nodes, 0);
}

const fitsOf = ({ pods }) => Object.fromEntries(pods.map(({ name, fits, likelyNode }) => [name, likelyNode ?? fits]));
const filler = (node, cpu) => livePod(`filler${node}`, node, { cpu });
const inShop = { namespace: 'shop' };

test('the evicted pods are placed together, and one that is left over is an outage', () => {
  const web = ['1', '2'].map((suffix) => livePod('web', 'a', { cpu: '1', suffix }));
  const result = preview(['a'], ...web, livePod('web', 'b', { cpu: '1' }), filler('c', '2'));
  expect(fitsOf(result)).toEqual({ 'web-1': 'b', 'web-2': false });
  expect(result.outages).toMatchObject([
    { name: 'web', reason: expect.stringContaining('1 node(s) were unschedulable, 2 Insufficient cpu') },
  ]);
});

test('a local volume ties its pod, and a claim out of sight leaves it untold', () => {
  const db = livePod('db', 'a', {
    spec: { volumes: [{ name: 'data', persistentVolumeClaim: { claimName: 'data' } }] },
  });
  const required = {
    nodeSelectorTerms: [{ matchExpressions: [{ key: 'kubernetes.io/hostname', operator: 'In', values: ['a'] }] }],
  };
  const storage = [
    live('PersistentVolumeClaim', 'data', { spec: { volumeName: 'disk' } }, inShop),
    live('PersistentVolume', 'disk', { spec: { nodeAffinity: { required } } }),
  ];
  expect(preview(['a'], db, ...storage).pods).toMatchObject([
    { fits: false, fitReason: expect.stringContaining('The volume disk') },
  ]);
  expect(fitsOf(preview(['a'], db))).toEqual({ 'db-a': null });
});

test('so does a nodeName in the template', () => {
  const pinned = live('Deployment', 'web', { spec: { template: { spec: { nodeName: 'a' } } } }, inShop);
  expect(fitsOf(preview(['a'], livePod('web', 'a'), pinned))).toEqual({ 'web-a': false });
});

test('the node whose pod has a place goes first', () => {
  const { order, pods } = preview(['b', 'a'], livePod('web', 'a', { cpu: '2' }), livePod('web', 'b', { cpu: '2' }));
  expect(order.nodes).toEqual([true, false].map((fits) => pods.find((pod) => pod.fits === fits).node));
});

test('why there is no order', () => {
  expect(preview(['a', 'b'], livePod('web', 'a')).order).toEqual({
    nodes: null,
    reasons: ['shop/web goes down: its last ready pod is on a.'],
  });
  const pair = ['a', 'b'].map((node) => livePod('web', node, { cpu: '1' }));
  expect(preview(['a', 'b'], ...pair, filler('c', '2')).order.reasons).toEqual([
    'shop/web goes down: its pods have nowhere to go.',
  ]);
});

test.each([
  ['pool=spot', true],
  ['pool==spot, zone != a', false],
  ['zone in (a, b),!gpu', true],
  ['pool,zone notin (a)', false],
])('the selector %s', (text, matches) => {
  expect(matchesSelector(parseSelector(text), { pool: 'spot', zone: 'a' })).toBe(matches);
  expect(parseSelector(`${text},=`)).toBeUndefined();
});

test('a replacement that admission now refuses is an outage', () => {
  const web = live('Deployment', 'web', { spec: { template: { spec: { containers: [{ name: 'app' }] } } } }, inShop);
  const strict = live('Namespace', 'shop', {}, { labels: { 'pod-security.kubernetes.io/enforce': 'restricted' } });
  const full = live(
    'ResourceQuota',
    'team',
    { spec: { hard: { pods: '1' } }, status: { used: { pods: '2' } } },
    inShop,
  );
  const reasonWith = (policy) =>
    preview(['a'], livePod('web', 'a'), livePod('web', 'b'), web, policy).outages[0].reason;
  expect(reasonWith(strict)).toContain('violates PodSecurity "restricted:latest"');
  expect(reasonWith(full)).toContain('the quota team is exceeded');
});

const budget = (maxUnavailable) =>
  live('PodDisruptionBudget', 'shared', { spec: { maxUnavailable, selector: {} } }, inShop);
const drainsOf = ({ pods }) =>
  pods.map(({ name, outcome, outcomeKnown }) => `${name} ${outcomeKnown ? outcome : 'may block'}`);
const tiedTo = (node) => ({ spec: { nodeSelector: { 'kubernetes.io/hostname': node } } });

test.each([
  ['no room', '2', ['a', 'b'], 'blocked', ['web-a evicted', 'web-b blocked']],
  ['no room, the other way round', '2', ['b', 'a'], 'blocked', ['web-a blocked', 'web-b evicted']],
  ['room for one', '1', ['a', 'b'], 'in-turns', ['web-a evicted', 'web-b evicted']],
  ['room for both', '500m', ['a', 'b'], 'in-turns', ['web-a evicted', 'web-b evicted']],
])('two nodes that share a budget of one, with %s', (_title, cpu, nodes, drain, pods) => {
  const result = preview(nodes, ...['a', 'b', 'c'].map((node) => livePod('web', node, { cpu })), budget(1));
  expect(result.applications).toMatchObject([{ drain }]);
  expect(drainsOf(result)).toEqual(pods);
});

test('pods of one node that share a budget and have nowhere to go block its drain', () => {
  const web = ['1', '2'].map((suffix) => livePod('web', 'a', { ...tiedTo('a'), suffix }));
  expect(preview(['a'], ...web, budget(1)).applications).toMatchObject([{ drain: 'blocked' }]);
});

test('a drain that finishes only if a tied pod goes last may block, and gets no order', () => {
  const pods = [livePod('db', 'a', tiedTo('a')), livePod('web', 'a'), livePod('db', 'c'), livePod('web', 'c')];
  const result = preview(['a', 'b'], ...pods, budget(1));
  expect(drainsOf(result)).toEqual(['db-a evicted', 'web-a may block']);
  expect(describeDrain({ ...result, nodes: ['a', 'b'], unknown: [] }).headline.text).toContain('1 may block the drain');
  expect(result.order.nodes).toBeNull();
});

test.each([
  ['OrderedReady', 'blocked'],
  ['Parallel', 'in-turns'],
])('a StatefulSet under %s whose first member does not come back', (podManagementPolicy, drain) => {
  const members = [['a', tiedTo('a')], ['b'], ['b']].map(([node, options], suffix) => {
    const pod = livePod('db', node, { ...options, suffix });
    pod.metadata.ownerReferences = [{ kind: 'StatefulSet', name: 'db', controller: true }];
    return pod;
  });
  const set = live('StatefulSet', 'db', { spec: { podManagementPolicy } }, inShop);
  expect(preview(['a', 'b'], ...members, set, budget(2)).applications).toMatchObject([{ drain }]);
});
