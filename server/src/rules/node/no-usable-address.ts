import { at, hasUnknown } from '../../data';
import { classifyIP, UNUSABLE_FOR_NODES } from '../../kubernetes/addresses';
import { nodeAddresses } from '../../kubernetes/nodes';
import { defineMessages } from '../../model/message';
import { defineRule } from '../../model/rule';
import { listed, quote } from '../../model/wording';
import { SET_NODE_IP_BRIEFLY } from './shared/cure';

const EFFECT =
  "so load balancers cannot use it, and kubectl logs and exec fail unless its host name resolves. Read the logs of its kubelet and of the cloud controller, or set the kubelet's --node-ip.";

const say = defineMessages({
  unreachable: `{node} reports only {addresses}, which no other machine can reach, ${EFFECT}`,
  noAddress: `{node} reports no InternalIP or ExternalIP, ${EFFECT}`,
});

export default defineRule({
  id: 'node/no-usable-address',
  severity: 'warning',
  summary: 'A node reports no InternalIP or ExternalIP that can be reached.',
  explanation: `
Load balancers cannot add the node, and \`kubectl logs\` fails unless its host name resolves. With an external cloud
provider the cloud controller fills the addresses in, so read its log and the kubelet's. Otherwise set \`--node-ip\`.
A node with only an ExternalIP is fine.`,
  kinds: ['Node'],
  reads: 'object',
  *check({ data, origin, printed, name = '' }) {
    const written = at(data, 'status', 'addresses');
    // A manifest that only labels a node has no status.
    if ((written == null && origin.type !== 'live' && !at(data, 'status', 'nodeInfo')) || hasUnknown(written)) return;
    const addresses = [...nodeAddresses(data, 'InternalIP'), ...nodeAddresses(data, 'ExternalIP')].map(
      ({ address }) => address,
    );
    if (addresses.some((address) => !UNUSABLE_FOR_NODES.includes(classifyIP(address)))) return;
    const node = printed && name ? `Node ${quote(name)}` : 'This node';
    yield {
      path: ['status', 'addresses'],
      ...(addresses.length > 0 ? say.unreachable({ node, addresses: listed(addresses) }) : say.noAddress({ node })),
      brief: { fault: 'No usable address', cure: SET_NODE_IP_BRIEFLY },
      commands: [
        { title: "Read the node's conditions and events", words: ['kubectl', 'describe', 'node', '--', name] },
      ],
    };
  },
});
