import { expect, test } from 'vitest';
import { previewDrain } from '../../../server/src/kubernetes/drain';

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
    status: { phase: 'Running', conditions: [{ type: 'Ready', status: ready ? 'True' : 'False' }] },
  };
}

const preview = (pods, more = {}) =>
  previewDrain({ node: { metadata: { name: 'a' } }, pods, services: [], budgets: [], now: NOW, ...more });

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
  ['do-not-disrupt that has run out', annotated({ 'karpenter.sh/do-not-disrupt': '10m' }), undefined],
])('what %s means to the autoscalers', (_title, options, autoscaler) => {
  expect(preview([pod('web', options)]).scaleDown.map((block) => block.autoscaler)).toEqual(
    autoscaler ? [autoscaler] : [],
  );
});
