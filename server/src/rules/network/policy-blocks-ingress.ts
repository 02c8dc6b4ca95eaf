import { at, hasUnknown, listAt } from '../../data';
import { LIVE_WORKLOADS } from '../../kubernetes/cluster/resources';
import { podSpecPath, ROUTE_KINDS } from '../../kubernetes/kinds';
import { isolatesIngress } from '../../kubernetes/network/policies';
import { referencesIn } from '../../kubernetes/references';
import { defineMessages } from '../../model/message';
import { describe, mayShareNamespace, type KubeObject } from '../../model/object';
import { defineRule } from '../../model/rule';
import type { Index, Scope } from '../../model/scope';
import { set } from '../../syntax/edit';
import { hasOperatorBeside, isBeside, isFinal } from '../../graph/deployed';
import { servicePorts, servicesOver } from '../ports';
import { hasForeignRules, policiesOver, selectedBy } from './shared/policies';

const INGRESS = ['spec', 'ingress'];

const byBackend: Index = {
  kinds: ['Ingress', ...ROUTE_KINDS],
  keys: (object) => [...new Set(referencesIn(object).flatMap(({ kind, name }) => (kind === 'Service' ? name : [])))],
};

const say = defineMessages({
  blocksIngress:
    'This policy has no ingress rule, and no other lets anything into the pods of {workload}, so what {sender} sends them is dropped.',
});

export default defineRule({
  id: 'network/policy-blocks-ingress',
  severity: 'warning',
  summary: 'A NetworkPolicy lets nothing into pods that an Ingress, a route or a load balancer sends traffic to.',
  explanation: `
A policy that has the type \`Ingress\`, or lists no types, and has no \`ingress\` rule denies all incoming traffic to its pods. That
includes the ingress controller's, which then answers 502 or 504. A rule that allows everything is written \`ingress: [{}]\`.

Policies add up, so any in the workspace with a rule for these pods prevents the finding, as does a Cilium, Calico or admin policy.`,
  kinds: ['NetworkPolicy'],
  reads: 'scope',
  live: LIVE_WORKLOADS,
  *check(policy, { scope }) {
    const { data, namespace } = policy;
    if (!isolatesIngress(data) || mayAdmit(policy) || !isFinal(policy) || hasUnknown(data.spec)) return;
    if (hasForeignRules(policy, 'ingress', scope) || hasOperatorBeside(policy, scope)) return;
    const { workloads } = selectedBy(policy, at(data, 'spec', 'podSelector'), namespace, scope);
    for (const workload of workloads.filter((each) => isBeside(each, policy))) {
      if (at(workload.data, ...podSpecPath(workload.kind), 'hostNetwork') === true) continue;
      const entrance = entranceOf(workload, scope);
      if (!entrance) continue;
      const policies = policiesOver(workload, policy, scope).filter(
        (other) => other.partial || isolatesIngress(other.data),
      );
      if (policies.some(mayAdmit) || policies.find((other) => isBeside(other, policy)) !== policy) continue;
      const ports = servicePorts(entrance.service).map(({ target = null, protocol }) => ({ protocol, port: target }));
      const hasTypes = at(data, 'spec', 'policyTypes') !== undefined;
      yield {
        path: hasTypes ? ['spec', 'policyTypes'] : ['spec', 'podSelector'],
        key: true,
        ...say.blocksIngress({ workload: describe(workload), sender: describe(entrance.from) }),
        related: [{ object: entrance.from, path: ['metadata', 'name'], message: 'It sends traffic to these pods' }],
        fixes: [
          {
            id: 'allow-ports',
            title: `Allow the ports of ${describe(entrance.service)}`,
            edits: [set(INGRESS, [{ ports }])],
          },
        ],
      };
      return;
    }
  },
});

function mayAdmit({ data, partial }: KubeObject): boolean {
  return partial || hasUnknown(at(data, ...INGRESS)) || listAt(data, ...INGRESS).length > 0;
}

/** What brings traffic from outside the cluster to a workload, and through which Service. */
function entranceOf(workload: KubeObject, scope: Scope): { from: KubeObject; service: KubeObject } | undefined {
  for (const service of servicesOver(workload, scope).filter((each) => isBeside(each, workload))) {
    if (at(service.data, 'spec', 'type') === 'LoadBalancer') return { from: service, service };
    const from = scope
      .find(byBackend, service.name ?? '')
      .find((each) => isBeside(each, service) && mayShareNamespace(each.namespace, service.namespace));
    if (from) return { from, service };
  }
  return undefined;
}
