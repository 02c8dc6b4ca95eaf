import type { KubeObject } from '../../../model/object';
import type { Report } from '../../../model/rule';

export const SET_NODE_IP =
  "Start the kubelet with --node-ip set to the node's private address (node-ip in k3s and RKE2, internal_address in " +
  'RKE1) and restart it. Editing the Node has no lasting effect: the kubelet rewrites its addresses.';

export const SET_NODE_IP_BRIEFLY = 'Set kubelet --node-ip';

export function cureCommands({ name = '' }: KubeObject): Report['commands'] {
  return [
    {
      title: 'Drain the node before restarting its kubelet',
      words: ['kubectl', 'drain', '--ignore-daemonsets', '--', name],
    },
    { title: 'Uncordon the node afterwards', words: ['kubectl', 'uncordon', '--', name] },
    { title: 'Compare the addresses of all nodes', words: ['kubectl', 'get', 'nodes', '-o', 'wide'] },
  ];
}
