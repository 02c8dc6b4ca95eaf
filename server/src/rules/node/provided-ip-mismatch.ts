import { isUnknown, stringAt } from '../../data';
import { classifyIP, parseIP } from '../../kubernetes/addresses';
import { nodeAddresses } from '../../kubernetes/nodes';
import { defineMessages } from '../../model/message';
import { defineRule } from '../../model/rule';
import { listed } from '../../model/wording';
import { cureCommands } from './shared/cure';

const PROVIDED = ['metadata', 'annotations', 'alpha.kubernetes.io/provided-node-ip'];

const say = defineMessages({
  notReported:
    'The kubelet was given --node-ip {missing}, but the node reports {reported}. The cloud controller accepts only an address that the cloud knows for this machine. Correct the flag and restart the kubelet.',
});

export default defineRule({
  id: 'node/provided-ip-mismatch',
  severity: 'warning',
  summary: "The kubelet's `--node-ip` is not among the addresses that the node reports.",
  explanation: `
With an external cloud provider, \`--node-ip\` is stored in the annotation \`${PROVIDED[2]}\` and the
cloud controller owns the list of addresses. It accepts only an address that the cloud reports for the machine. Correct
the flag, or tell the cloud controller about that network.`,
  kinds: ['Node'],
  reads: 'object',
  *check(node) {
    const reported = [...nodeAddresses(node.data, 'InternalIP'), ...nodeAddresses(node.data, 'ExternalIP')].map(
      ({ address }) => address,
    );
    const isReported = (text: string): boolean =>
      reported.some((address) => String(parseIP(address)) === String(parseIP(text)));
    const provided = (stringAt(node.data, ...PROVIDED) ?? '').split(',').map((text) => text.trim());
    const missing = provided.filter((text) => parseIP(text) && classifyIP(text) !== 'unspecified' && !isReported(text));
    if (missing.length === 0 || reported.length === 0 || reported.some(isUnknown)) return;
    yield {
      path: PROVIDED,
      ...say.notReported({ missing: listed(missing), reported: listed(reported) }),
      brief: { fault: 'Node IP is not reported', cure: 'Correct --node-ip' },
      commands: cureCommands(node),
    };
  },
});
