import { mapAt } from '../../data';
import type { NodeAddress } from '../../kubernetes/nodes';
import { defineMessages } from '../../model/message';
import { describe, type KubeObject } from '../../model/object';
import { defineRule } from '../../model/rule';
import type { Derived } from '../../model/scope';
import { cureCommands, SET_NODE_IP, SET_NODE_IP_BRIEFLY } from './shared/cure';
import { internalAddresses } from './shared/internal-addresses';

/** Two are kept, so that one of them is another node than the one being judged. */
const privateNodes: Derived<{ node: KubeObject; internal: NodeAddress }[]> = (scope, folder) =>
  scope
    .inFolder('Node', folder)
    .flatMap((node) => {
      const [internal] = internalAddresses(node, 'private');
      return internal ? [{ node, internal }] : [];
    })
    .slice(0, 2);

const FAULT = 'InternalIP is public';
const CONTROL_PLANE = /^node-role\.kubernetes\.io\/(control-?plane|master|etcd)$/;

const isControlPlane = ({ data }: KubeObject): boolean =>
  Object.keys(mapAt(data, 'metadata', 'labels') ?? {}).some((label) => CONTROL_PLANE.test(label));

/** The whole control plane is public, as if by design, and the workers are split: the public workers are what differs. */
const workersAreSplit: Derived<boolean> = (scope, folder) => {
  const nodes = scope.inFolder('Node', folder);
  const workers = nodes.filter((node) => !isControlPlane(node));
  const has = (among: KubeObject[], wanted: 'private' | 'public'): boolean =>
    among.some((node) => internalAddresses(node, wanted).length > 0);
  return !has(nodes.filter(isControlPlane), 'private') && has(workers, 'private') && has(workers, 'public');
};

const say = defineMessages({
  publicControlPlane:
    'InternalIP {address} is a public address, as on the rest of the control plane. That works if the private nodes can reach it, so look first at the workers that have a public one.',
  amongPrivate: `InternalIP {address}{ofNode} is a public address, while {other} has the private {otherAddress}. Cluster traffic to this node takes the public network, and its pods may lose DNS. ${SET_NODE_IP}`,
  allPublic: `InternalIP {address}{ofNode} is a public address. That is fine if the nodes share no private network. If they do: ${SET_NODE_IP}`,
});

export default defineRule({
  id: 'node/public-internal-ip',
  severity: 'warning',
  summary: 'A node registered a public address as its InternalIP.',
  explanation: `
Without \`--node-ip\` the kubelet takes the address of the default route, and gives private addresses no preference.
Other nodes and the API server then reach this node over the public network, where a firewall often drops the traffic:
its pods lose cluster DNS, and \`kubectl logs\` times out.

It is a warning when other nodes have private InternalIPs, even if the public ones are the majority. Otherwise it is an
info, because hosts with only a public interface work this way. Where the whole control plane is public and only some
workers are, the warning goes to those workers and the control plane gets an info. Global IPv6 addresses never count as public.

${SET_NODE_IP}`,
  kinds: ['Node'],
  reads: 'scope',
  live: ['Node'],
  *check(node, { scope }) {
    for (const { address, path } of internalAddresses(node, 'public')) {
      const other = scope.derive(privateNodes, node.origin.folder).find((candidate) => candidate.node !== node);
      if (other && isControlPlane(node) && scope.derive(workersAreSplit, node.origin.folder)) {
        yield {
          path,
          severity: 'info',
          ...say.publicControlPlane({ address }),
          brief: { fault: FAULT, cure: 'Check the workers first' },
          commands: cureCommands(node),
        };
        continue;
      }
      const ofNode = node.printed && node.name ? ` of ${node.name}` : '';
      yield {
        path,
        severity: other ? 'warning' : 'info',
        ...(other
          ? say.amongPrivate({ address, ofNode, other: describe(other.node), otherAddress: other.internal.address })
          : say.allPublic({ address, ofNode })),
        related: other && [{ object: other.node, path: other.internal.path, message: 'A node on the private network' }],
        brief: { fault: FAULT, cure: other ? SET_NODE_IP_BRIEFLY : 'Set --node-ip if needed' },
        commands: cureCommands(node),
      };
    }
  },
});
