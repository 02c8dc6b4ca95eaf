import { stringAt } from '../../data';
import { defineMessages } from '../../model/message';
import { defineRule } from '../../model/rule';
import { listed } from '../../model/wording';

const CURE =
  "Keep three nameservers in the node's resolv.conf, or give the kubelet a file of its own through resolvConf. If the pod has a dnsConfig, its nameservers count too.";

const say = defineMessages({
  omitted: `The kubelet found more than three nameservers for a pod, and kept only {kept}. The others are never asked. ${CURE}`,
});

export default defineRule({
  id: 'dns/nameservers-omitted',
  severity: 'warning',
  summary: 'A pasted event or kubelet log says that a pod was given more than three nameservers.',
  explanation: `
The kubelet joins the nameservers that a pod inherits with those of its \`dnsConfig\`, keeps the first three, and warns:
\`Nameserver limits were exceeded\`. The pod runs, and never asks the others. ${CURE}`,
  kinds: ['Event'],
  reads: 'object',
  *check({ data, printed }) {
    if (!printed || stringAt(data, 'reason') !== 'DNSConfigForming') return;
    const applied = stringAt(data, 'message')?.split('line is: ')[1]?.split(' ');
    yield {
      path: ['message'],
      ...say.omitted({ kept: applied ? listed(applied) : 'the first three' }),
    };
  },
});
