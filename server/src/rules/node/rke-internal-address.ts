import { select, stringAt, type Value } from '../../data';
import { RKE_CLUSTER } from '../../ecosystem/products/rke';
import { classifyIP } from '../../kubernetes/addresses';
import { defineMessages } from '../../model/message';
import { defineRule } from '../../model/rule';

const effectiveAddress = (node: Value): string =>
  stringAt(node, 'internal_address') || (stringAt(node, 'address') ?? '');

const say = defineMessages({
  amongPrivate:
    'With no internal_address of its own, this node registers the public {address} as its InternalIP, while another uses the private {otherAddress}. Its pods may lose DNS. Set internal_address to its private address.',
  allPublic:
    'With no internal_address of its own, this node registers the public {address} as its InternalIP. If the nodes share a private network, set internal_address to its private address.',
});

export default defineRule({
  id: 'node/rke-internal-address',
  severity: 'warning',
  summary: 'An RKE1 node has a public `address` and no `internal_address`.',
  explanation: `
RKE passes \`--node-ip\` only when \`internal_address\` differs from \`address\`. Without it the node registers the address
of its default route, and cluster traffic takes the public network. It is a warning when other nodes of the file have a
private address, and otherwise an info. Only you know the private address, so there is no fix.`,
  kinds: [RKE_CLUSTER],
  reads: 'object',
  *check(object) {
    const nodes = select(object.data, 'nodes.*');
    const other = nodes.find(({ value }) => classifyIP(effectiveAddress(value)) === 'private');
    for (const { path, value } of nodes) {
      const address = stringAt(value, 'address') ?? '';
      if (effectiveAddress(value) !== address || classifyIP(address) !== 'public') continue;
      yield {
        path: [...path, 'address'],
        severity: other ? 'warning' : 'info',
        ...(other
          ? say.amongPrivate({ address, otherAddress: effectiveAddress(other.value) })
          : say.allPublic({ address })),
        related: other && [{ object, path: other.path, message: 'A node on the private network' }],
      };
    }
  },
});
