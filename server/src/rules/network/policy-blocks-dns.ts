import { at, hasUnknown, listAt, mapAt, type Value } from '../../data';
import { LIVE_WORKLOADS } from '../../kubernetes/cluster/resources';
import { podSpecPath } from '../../kubernetes/kinds';
import { DNS_PORT, isolatesEgress, mayOpenDnsPort, mayReachDns, NAME_LABEL } from '../../kubernetes/network/policies';
import { defineMessages } from '../../model/message';
import { describe, type KubeObject } from '../../model/object';
import { defineRule } from '../../model/rule';
import type { Index } from '../../model/scope';
import { insert, set } from '../../syntax/edit';
import { isBeside, isFinal } from '../../graph/deployed';
import { hasForeignRules, policiesOver, selectedBy } from './shared/policies';

const EGRESS = ['spec', 'egress'];
const DNS_RULE: Value = {
  to: [{ namespaceSelector: { matchLabels: { [NAME_LABEL]: 'kube-system' } } }],
  ports: ['UDP', 'TCP'].map((protocol) => ({ protocol, port: DNS_PORT })),
};

/** The usual cure, by namespace. It spares a look at each workload. */
const openToAll: Index = {
  kinds: ['NetworkPolicy'],
  keys: (policy) =>
    Object.keys(mapAt(policy.data, 'spec', 'podSelector') ?? {}).length === 0 &&
    isolatesEgress(policy.data) &&
    mayAllowDns(policy)
      ? [policy.namespace ?? '']
      : [],
};

const say = defineMessages({
  blocksDns:
    "No policy lets the pods of {workload} reach the cluster's DNS on UDP port 53, so they cannot resolve any name.{hint}",
});

export default defineRule({
  id: 'network/policy-blocks-dns',
  severity: 'warning',
  summary: "A NetworkPolicy limits its pods' egress, and no policy lets them reach the cluster's DNS.",
  explanation: `
Once a policy selects a pod for egress, all that no policy allows is dropped, lookups too. The pod then cannot find even
the Services that it may call. Lookups need UDP port 53 in \`kube-system\`: a port with no \`protocol\` is TCP, and a
\`podSelector\` with no \`namespaceSelector\` means the policy's own namespace.

Policies add up, so any in the workspace that allows DNS prevents the finding, as does a Cilium, Calico or admin policy for
egress. A policy that allows no egress at all may mean it, and gets an info unless its pods name a Service.`,
  kinds: ['NetworkPolicy'],
  reads: 'scope',
  live: LIVE_WORKLOADS,
  *check(policy, { scope }) {
    const { data, namespace } = policy;
    if (!isolatesEgress(data) || !isFinal(policy) || mayAllowDns(policy) || hasForeignRules(policy, 'egress', scope))
      return;
    const rules = listAt(data, ...EGRESS);
    if (scope.find(openToAll, namespace ?? '').length > 0) return;
    const victim = selectedBy(policy, at(data, 'spec', 'podSelector'), namespace, scope).workloads.find((workload) => {
      if (!usesClusterDns(workload)) return false;
      const policies = policiesOver(workload, policy, scope).filter((other) => isolatesEgress(other.data));
      if (policies.some(mayAllowDns)) return false;
      // Of several policies, the first that allows something is where DNS was forgotten.
      const own = policies.filter((other) => isBeside(other, policy) && !other.partial);
      return (own.find((other) => listAt(other.data, ...EGRESS).length > 0) ?? own[0]) === policy;
    });
    if (!victim) return;
    const isTcpOnly = rules.some(
      (rule) => listAt(rule, 'ports').length > 0 && mayOpenDnsPort(rule, 'TCP') && mayReachDns(rule, namespace),
    );
    const callsOut =
      rules.length > 0 ||
      /\.svc\b|:\/\/[a-z]/.test(JSON.stringify(at(victim.data, ...podSpecPath(victim.kind), 'containers')));
    yield {
      path: rules.length > 0 ? EGRESS : ['spec', 'policyTypes'],
      key: true,
      severity: callsOut ? 'warning' : 'info',
      ...say.blocksDns({
        workload: describe(victim),
        hint: isTcpOnly ? ' This one allows only TCP, which is the default protocol.' : '',
      }),
      related: [{ object: victim, path: ['metadata', 'name'], message: 'Its pods are selected' }],
      fixes: [
        {
          id: 'allow-dns',
          title: 'Allow DNS to kube-system',
          edits: [rules.length > 0 ? insert([...EGRESS, rules.length], DNS_RULE) : set(EGRESS, [DNS_RULE])],
        },
      ],
    };
  },
});

function mayAllowDns({ data, namespace }: KubeObject): boolean {
  return (
    hasUnknown(at(data, ...EGRESS)) ||
    listAt(data, ...EGRESS).some((rule) => mayOpenDnsPort(rule, 'UDP') && mayReachDns(rule, namespace))
  );
}

/** Policies do not apply on the host network. */
function usesClusterDns({ kind, data }: KubeObject): boolean {
  const spec = at(data, ...podSpecPath(kind));
  return at(spec, 'hostNetwork') !== true && !['None', 'Default'].includes(String(at(spec, 'dnsPolicy')));
}
