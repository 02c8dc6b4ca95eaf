import { expect, test } from 'vitest';
import { nodeChildren, nodeRow, recoveryRows, viewMessage } from '../../../client/src/cluster/rows';
import { finding, node } from './nodes';

const labels = (rows) => rows.map(({ label }) => label);
const NO_DETAILS = { pods: [], dnsEvents: [], unknown: [] };

test("a node's row has every address, its state, roles and version", () => {
  const fields = {
    internalIPs: ['10.0.0.1', 'fd00::1'],
    externalIPs: ['203.0.113.1'],
    roles: ['etcd'],
    cordoned: true,
  };
  expect(nodeRow(node('a', fields), false)).toMatchObject({
    description: '10.0.0.1, fd00::1 · ext 203.0.113.1 · Ready, cordoned · etcd · v1.34.3',
    icon: 'circle-slash',
  });
});

test('a stale node keeps its icon and loses its colour', () => {
  const troubled = node('a', { findings: [finding('warning')] });
  expect(nodeRow(troubled, false)).toMatchObject({ icon: 'warning', tone: 'warning' });
  expect(nodeRow(troubled, true)).toMatchObject({ icon: 'warning', tone: 'stale' });
});

test('expanding shows findings with their cures, addresses, state, pressure, taints, events and pods', () => {
  const commands = [{ title: 'Drain it', command: 'kubectl drain a' }];
  const troubled = node('a', {
    internalIPs: ['198.51.100.1'],
    externalIPs: ['203.0.113.1'],
    pressure: ['DiskPressure'],
    taints: ['gpu=true:NoSchedule'],
    findings: [finding('warning', { address: '198.51.100.1', commands })],
  });
  const rows = nodeChildren(troubled, {
    pods: [{ namespace: 'shop', name: 'web', phase: 'Running', ready: false }],
    dnsEvents: [{ namespace: 'shop', pod: 'web', message: 'Nameserver limits were exceeded' }],
    unknown: [],
  });
  expect(rows).toMatchObject([
    {
      label: 'The InternalIP is public.',
      children: [{ copyText: 'kubectl drain a' }, { label: 'Explain this finding' }],
    },
    { label: '198.51.100.1', description: 'InternalIP', tone: 'warning' },
    { label: '203.0.113.1', description: 'ExternalIP', tone: undefined },
    { label: 'Ready' },
    { label: 'DiskPressure' },
    { label: 'gpu=true:NoSchedule' },
    { label: 'Nameserver limit exceeded', children: [{ label: 'shop/web' }] },
    { label: '1 pod', children: [{ label: 'web', description: 'shop · Running, not ready', tone: 'warning' }] },
  ]);
});

test('pods that are loading or forbidden are not called none', () => {
  expect(labels(nodeChildren(node('a'), undefined))).toEqual(['Ready', 'Loading pods…']);
  expect(labels(nodeChildren(node('a'), { ...NO_DETAILS, unknown: ['Pods: forbidden'] }))).toEqual([
    'Ready',
    'Pods: forbidden',
  ]);
  expect(labels(nodeChildren(node('a'), NO_DETAILS))).toEqual(['Ready', 'No pods']);
});

const problem = (reason) => ({ reason, explanation: 'It broke.', nextStep: 'Mend it.' });

test.each([
  [{ phase: 'closed' }, 0, '', undefined],
  [{ phase: 'connecting', label: 'prod' }, 0, '', 'Connecting to prod…'],
  [{ phase: 'ready', label: 'prod' }, 3, '', 'prod: 3 nodes'],
  [{ phase: 'ready', label: 'prod' }, 3, 'web', 'prod: 1 of 3 nodes for “web”'],
  [{ phase: 'failed', problem: problem('forbidden') }, 0, 'web', 'It broke. Mend it.'],
  [
    { phase: 'stale', label: 'prod', problem: problem('unreachable') },
    3,
    '',
    'prod (stale): 3 nodes, as last seen. It broke. Mend it.',
  ],
])('the message for %j with %i nodes and filter "%s"', (state, total, filter, expected) => {
  expect(viewMessage(state, total, 1, filter)).toBe(expected);
});

test('switching context is offered only when there is a kubeconfig', () => {
  const offered = (reason) => labels(recoveryRows({ phase: 'failed', problem: problem(reason) }));
  expect(offered('unreachable')).toContain('Switch context…');
  expect(offered('no-kubeconfig')).toEqual(['Try again', 'Choose a kubeconfig…', 'Open a saved dump…']);
});
