import { expect, test, vi } from 'vitest';
import { drainHtml } from '../../../client/src/cluster/drain-html';
import { formatDrain } from '../../../server/src/cli/formats/drain';
import { describeDrain } from '../../../server/src/cluster/reports/drain-report';
import { KnownCluster } from '../../../server/src/kubernetes/cluster/known-cluster';
import { Census } from '../../../server/src/kubernetes/disruption/census';
import { DRAIN_KINDS, previewDrain } from '../../../server/src/kubernetes/disruption/drain';
import { watchedForTrimming } from '../../support/live';

vi.mock('vscode', () => ({}));

const NOW = Date.parse('2025-01-01T12:00:00Z');

function pod(
  name,
  { node = 'a', owner = 'StatefulSet', app = name.replace(/-\d$/, ''), ready = true, metadata, spec } = {},
) {
  return {
    metadata: {
      name,
      namespace: 'shop',
      labels: { app },
      creationTimestamp: '2025-01-01T11:30:00Z',
      ownerReferences: owner ? [{ kind: owner, name: app, controller: true }] : [],
      ...metadata,
    },
    spec: { nodeName: node, ...spec },
    status: {
      phase: 'Running',
      startTime: '2025-01-01T11:30:00Z',
      conditions: [{ type: 'Ready', status: ready ? 'True' : 'False' }],
    },
  };
}

function preview(
  pods,
  { node = { metadata: { name: 'a' } }, services = [], budgets = [], refused = [], now = NOW } = {},
) {
  const cluster = new KnownCluster();
  const lists = { Node: [node], Pod: pods, Service: services, PodDisruptionBudget: budgets };
  for (const kind of DRAIN_KINDS)
    cluster.setList(
      { kind },
      (lists[kind] ?? []).map((object) => watchedForTrimming(kind, object)),
    );
  for (const kind of refused) cluster.setRefused({ kind, namespace: 'shop' }, { explanation: 'Forbidden.' });
  return previewDrain(new Census(cluster, 34), ['a'], now);
}

test('an outage is the loss of the last ready pod, and ingress comes first', () => {
  const pods = [
    ...[pod('safe-0'), pod('safe-1', { node: 'b' }), pod('last-0'), pod('last-1', { node: 'b', ready: false })],
    ...[pod('job', { owner: 'Job' }), pod('agent', { owner: 'DaemonSet' }), pod('down', { ready: false })],
    pod('router', { spec: { containers: [{ image: 'registry.example/ingress-nginx/controller:v1' }] } }),
  ];
  const services = ['safe', 'last'].map((app) => ({
    metadata: { name: app, namespace: 'shop' },
    spec: { selector: { app }, externalTrafficPolicy: 'Local' },
  }));
  expect(preview(pods, { services }).outages.map(({ kind, name }) => `${kind} ${name}`)).toEqual([
    'StatefulSet router',
    'Service last',
    'StatefulSet last',
  ]);
});

test('pods that share a budget are each evicted, with a note, even from a dump with no status', () => {
  const budgets = [{ metadata: { name: 'web', namespace: 'shop' }, spec: { maxUnavailable: 1, selector: {} } }];
  expect(preview([pod('web-0'), pod('web-1')], { budgets }).pods[1]).toMatchObject({
    outcome: 'evicted',
    reason: expect.stringContaining('2 pods on this node share the budget web, which allows 1'),
  });
});

const annotated = (annotations) => ({ metadata: { annotations } });
const volumes = (...sources) => ({
  spec: { volumes: sources.map((source, index) => ({ name: `v${index}`, ...source })) },
});
const SAFE = 'cluster-autoscaler.kubernetes.io/safe-to-evict';

test.each([
  ['a disk emptyDir', volumes({ emptyDir: {} }), 'cluster-autoscaler'],
  ['a memory emptyDir', volumes({ emptyDir: { medium: 'Memory' } }), undefined],
  ['a hostPath that is marked safe', { ...volumes({ hostPath: {} }), ...annotated({ [SAFE]: 'true' }) }, undefined],
  [
    'listed volumes',
    { ...volumes({ hostPath: {} }, { emptyDir: {} }), ...annotated({ [`${SAFE}-local-volumes`]: 'v0,v1' }) },
    undefined,
  ],
  [
    'a list with a space',
    { ...volumes({ hostPath: {} }, { emptyDir: {} }), ...annotated({ [`${SAFE}-local-volumes`]: 'v0, v1' }) },
    'cluster-autoscaler',
  ],
  ['a custom controller', { owner: 'Cluster' }, 'cluster-autoscaler'],
  ['a system pod with no budget', { metadata: { namespace: 'kube-system' } }, 'cluster-autoscaler'],
  ["a DaemonSet's hostPath", { owner: 'DaemonSet', ...volumes({ hostPath: {} }) }, undefined],
  ['do-not-disrupt for an hour', annotated({ 'karpenter.sh/do-not-disrupt': '1h' }), 'Karpenter'],
  ['do-not-disrupt for 1.5h', annotated({ 'karpenter.sh/do-not-disrupt': '1.5h' }), 'Karpenter'],
  [
    'the daemonset-pod annotation',
    { owner: 'Agent', ...annotated({ 'cluster-autoscaler.kubernetes.io/daemonset-pod': 'true' }) },
    undefined,
  ],
  ['do-not-disrupt that has run out', annotated({ 'karpenter.sh/do-not-disrupt': '10m' }), undefined],
])('what %s means to the autoscalers', (_title, options, autoscaler) => {
  expect(preview([pod('web', options)]).scaleDown.map((block) => block.autoscaler)).toEqual(
    autoscaler ? [autoscaler] : [],
  );
});

const budget = (spec) => ({ metadata: { name: 'web', namespace: 'shop' }, spec: { selector: {}, ...spec } });
const service = (name, spec) => ({ metadata: { name, namespace: 'shop' }, spec: { selector: { app: name }, ...spec } });
const pageOf = (pods, more) => describeDrain({ node: 'a', nodes: ['a'], unknown: [], ...preview(pods, more) });

test.each([
  ['an unready pod that the API would evict', { ready: false }, {}, 'cluster-autoscaler and Karpenter'],
  ['the same under AlwaysAllow', { ready: false }, { unhealthyPodEvictionPolicy: 'AlwaysAllow' }, 'cluster-autoscaler'],
  ['the same when safe to evict', { ready: false, ...annotated({ [SAFE]: 'true' }) }, {}, 'Karpenter'],
  ['a pod that tolerates every taint', { spec: { tolerations: [{ operator: 'Exists' }] } }, {}, 'cluster-autoscaler'],
  ["a DaemonSet's pod", { owner: 'DaemonSet' }, {}, 'Karpenter'],
])('a budget with nothing to spare, and %s', (_title, options, policy, autoscaler) => {
  const pods = [pod('web-0', options), pod('web-1', { node: 'b', ready: options.ready === false })];
  const { scaleDown } = preview(pods, { budgets: [budget({ minAvailable: 1, ...policy })] });
  expect(scaleDown.map((block) => block.autoscaler)).toEqual([autoscaler]);
});

const mirror = (name, node) =>
  pod(`${name}-${node}`, { node, owner: 'Node', ...annotated({ 'kubernetes.io/config.mirror': '' }) });
const ingress = (name, node) =>
  pod(name, { node, owner: 'DaemonSet', spec: { containers: [{ image: 'traefik:v3' }] } });

test.each([
  ['the only pod of a DaemonSet ingress', [ingress('edge-0', 'a')], ['edge']],
  ['one of its two pods', [ingress('edge-0', 'a'), ingress('edge-1', 'b')], []],
  ['the only kube-apiserver', [mirror('kube-apiserver', 'a')], ['kube-apiserver']],
  ['one of two', [mirror('kube-apiserver', 'a'), mirror('kube-apiserver', 'b')], []],
  ['one of two etcd members', ['a', 'b'].map((node) => mirror('etcd', node)), ['etcd']],
  ['one of three', ['a', 'b', 'c'].map((node) => mirror('etcd', node)), []],
  ["a node's own agents", [mirror('kube-proxy', 'a'), pod('exporter', { owner: 'DaemonSet' })], []],
])('what goes down with %s', (_title, pods, down) => {
  const services = [service('exporter', { clusterIP: 'None' })];
  expect(preview(pods, { services }).outages.map(({ name }) => name)).toEqual(down);
});

test('the headline counts applications, which have one row each, and advice is given once', () => {
  const names = ['cart', 'mail', 'search', 'web'];
  const { headline, sections } = pageOf(
    names.map((name) => pod(name)),
    { services: names.map((name) => service(name)) },
  );
  expect(headline.text).toBe('4 applications go down.');
  expect(sections).toHaveLength(1);
  expect(sections[0].table.rows.map(({ advice }) => advice)).toEqual(names.map(() => [1, 2]));
  expect(sections[0].advice).toHaveLength(2);
});

test('pods that share a budget of one leave in turns, in the headline as in the row', () => {
  const pods = [pod('web-0'), pod('web-1'), pod('web-2', { node: 'b' })];
  const { headline, sections } = pageOf(pods, { budgets: [budget({ maxUnavailable: 1 })] });
  expect(headline.text).toBe('1 application leaves in turns.');
  expect(sections[0].table.rows.map(({ cells }) => cells.at(-2).text)).toEqual(['In turns']);
});

test('what could not be read is unknown, and no budget is advised beside one that may exist', () => {
  const refused = ['PodDisruptionBudget', 'Service'];
  expect(preview([pod('only'), pod('web-0'), pod('web-1', { node: 'b' })], { refused }).applications).toMatchObject([
    { availability: 'down', drain: 'unknown', advice: ['add-replica'] },
    { availability: 'unknown', drain: 'unknown' },
  ]);
});

test('a budget is advised once, though an outage and the autoscaler both call for it', () => {
  const { sections } = pageOf([pod('dns', { metadata: { namespace: 'kube-system' } })]);
  const advice = sections.flatMap((section) => section.advice).filter(({ text }) => text.includes('Budget'));
  expect(advice).toHaveLength(1);
});

test('names from a dump stay text, in the editor and in a terminal', () => {
  const name = '<img src=x>\u001b[2J';
  const page = {
    ...pageOf([pod(name)], { budgets: [{ ...budget({ minAvailable: 1 }), metadata: { name, namespace: 'shop' } }] }),
    title: name,
    unknown: [name],
  };
  expect(drainHtml(page)).toContain('&#60;img');
  expect(drainHtml(page)).not.toContain('<img');
  expect(formatDrain(page, name)).not.toContain('\u001b[2J');
});

test('a budget is not advised while it would block the drain, and a workflow step is no outage', () => {
  const pods = [
    ...[pod('web-0'), pod('web-1', { node: 'b', ready: false })],
    pod('step', { owner: 'Workflow', spec: { restartPolicy: 'Never' } }),
  ];
  expect(preview(pods).applications.map(({ name, advice }) => [name, advice])).toEqual([
    ['web', ['repair']],
    ['step', []],
  ]);
});

test('a flag does not hide that budgets are unknown', () => {
  const refused = ['PodDisruptionBudget'];
  expect(preview([pod('shell', { owner: '' })], { refused }).pods[0].reason).toContain('A budget may block it too');
});

test('the headline says when an application has several problems', () => {
  const { headline } = pageOf([pod('db-0', { spec: { volumes: [{ name: 'tmp', emptyDir: {} }] } })]);
  expect(headline).toMatchObject({
    text: '1 application goes down and 1 needs a flag.',
    detail: expect.stringContaining(
      '1 application with 1 pod on this node. 1 of them has more than one of these problems.',
    ),
  });
});
