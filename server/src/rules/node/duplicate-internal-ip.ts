import { isUnknown } from '../../data';
import { nodeAddresses } from '../../kubernetes/nodes';
import { defineMessages } from '../../model/message';
import { defineRule } from '../../model/rule';
import type { Index } from '../../model/scope';
import { listed } from '../../model/wording';
import { cureCommands, SET_NODE_IP, SET_NODE_IP_BRIEFLY } from './shared/cure';

const nodesByAddress: Index = {
  kinds: ['Node'],
  keys: ({ data, origin }) => nodeAddresses(data, 'InternalIP').map(({ address }) => `${origin.folder} ${address}`),
};

const say = defineMessages({
  shared: `InternalIP {address} is also that of {others}, so traffic for one node reaches another.{cause} ${SET_NODE_IP}`,
});

export default defineRule({
  id: 'node/duplicate-internal-ip',
  severity: 'warning',
  summary: 'Several nodes report the same InternalIP.',
  explanation: `
The API server and the network plugin then reach the wrong machine: \`kubectl logs\` and \`exec\` fail, and pods on
different nodes cannot talk. Under Vagrant and VirtualBox every machine has 10.0.2.15 on its default route. It also
happens when a Node outlives its machine and the address is used again; delete that Node.

${SET_NODE_IP}`,
  kinds: ['Node'],
  reads: 'scope',
  live: ['Node'],
  *check(node, { scope }) {
    // A description that was cut above its name may be of any of the others.
    if (node.name === undefined) return;
    for (const { address, path } of nodeAddresses(node.data, 'InternalIP')) {
      if (isUnknown(address)) continue;
      const others = scope
        .find(nodesByAddress, `${node.origin.folder} ${address}`)
        .filter(({ name }) => name !== node.name && name !== undefined);
      if (others.length === 0) continue;
      const cause = address === '10.0.2.15' ? " This is VirtualBox's NAT address, which every machine has." : '';
      yield {
        path,
        ...say.shared({ address, others: listed(others.map(({ name = '' }) => name)), cause }),
        related: others
          .slice(0, 3)
          .map((object) => ({ object, path: ['metadata', 'name'], message: 'A node with the same address' })),
        brief: { fault: 'InternalIP is shared', cure: SET_NODE_IP_BRIEFLY },
        commands: cureCommands(node),
      };
    }
  },
});
