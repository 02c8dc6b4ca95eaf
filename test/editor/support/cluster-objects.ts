import { node } from '../../cluster/support/nodes';

const role = (name) => ({ labels: { [`node-role.kubernetes.io/${name}`]: '' } });

/** An InternalIP that is public. Like every address here, it is never dialled. */
export const PUBLIC_ADDRESS = '95.216.0.13';

export const NODES = [
  node('control-1', '10.0.1.10', role('control-plane')),
  node('worker-1', '10.0.1.11', { ...role('worker'), externalIP: '203.0.113.11' }),
  node('worker-2', '10.0.1.12', { ...role('worker'), externalIP: '203.0.113.12' }),
  node('worker-3', PUBLIC_ADDRESS, role('worker')),
];

/** It has no controller, so a drain needs --force. */
export const LONE_POD = {
  apiVersion: 'v1',
  kind: 'Pod',
  metadata: { name: 'debug-shell', namespace: 'default' },
  spec: { nodeName: 'worker-1', containers: [{ name: 'shell', image: 'busybox' }] },
};
