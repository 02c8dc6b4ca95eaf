import { at, hasUnknown, listAt, mapAt, select, type Path, type Value } from '../../data';
import { LIVE_WORKLOADS } from '../../kubernetes/cluster/resources';
import { coversPort, NAME_LABEL } from '../../kubernetes/network/policies';
import { defineMessages } from '../../model/message';
import { describe, type KubeObject } from '../../model/object';
import { defineRule, type Report } from '../../model/rule';
import type { Scope } from '../../model/scope';
import { set } from '../../syntax/edit';
import { isFinal } from '../../graph/deployed';
import { servicePorts, servicesOver, targetNumber } from '../ports';
import { quote } from '../../model/wording';
import { policiesOver, selectedBy, type Selection } from './shared/policies';

const say = defineMessages({
  servicePort:
    "{port} is a port of {service}, which sends it to port {target} of {workload}. A policy sees the pod's port, so this does not let that traffic through.",
});

export default defineRule({
  id: 'network/policy-port',
  severity: 'warning',
  summary: "A NetworkPolicy allows a Service's port, and not the port of the pods behind it.",
  explanation: `
A policy sees a connection after the Service has translated it, so its \`ports\` are those of the pod. Where \`port\` and
\`targetPort\` differ, a rule for the first lets nothing through. The same goes for the name of a Service's port.`,
  kinds: ['NetworkPolicy'],
  reads: 'scope',
  live: LIVE_WORKLOADS,
  *check(policy, { scope }) {
    if (!isFinal(policy) || hasUnknown(policy.data.spec)) return;
    for (const direction of ['ingress', 'egress']) {
      for (const rule of select(policy.data, `spec.${direction}.*`)) {
        const ports = select(policy.data, 'ports.*.port', rule.path);
        const servers = ports.length > 0 ? serversOf(policy, direction, rule.value, scope) : [];
        for (const { path, value } of ports) {
          if (servers.some((each) => each.ports.has(value))) continue;
          const workloads = servers.flatMap((each) => each.workloads);
          const report = translated(policy, direction, path, workloads, scope);
          if (report) yield report;
        }
      }
    }
  },
});

/** The workloads that a rule's ports are on. None, if some of them may be out of sight. */
function serversOf(policy: KubeObject, direction: string, rule: Value, scope: Scope): Selection[] {
  if (direction === 'ingress')
    return [selectedBy(policy, at(policy.data, 'spec', 'podSelector'), policy.namespace, scope)];
  const peers = listAt(rule, 'to').map((peer) => {
    const namespaces = mapAt(peer, 'namespaceSelector');
    const named = at(namespaces, 'matchLabels', NAME_LABEL);
    if (at(peer, 'ipBlock') || (namespaces && typeof named !== 'string')) return undefined;
    return selectedBy(policy, at(peer, 'podSelector'), namespaces ? String(named) : policy.namespace, scope);
  });
  return peers.every((peer): peer is Selection => Boolean(peer?.workloads.length)) ? peers : [];
}

function translated(
  policy: KubeObject,
  direction: string,
  path: Path,
  servers: KubeObject[],
  scope: Scope,
): Report | undefined {
  const written = at(policy.data, ...path);
  for (const server of servers) {
    for (const service of servicesOver(server, scope)) {
      const port = servicePorts(service).find(({ number, name }) => number === written || name === written);
      const target = port && targetNumber(port.target, server);
      if (!port || typeof target !== 'number' || target === written) continue;
      const opens = (entry: Value): boolean =>
        coversPort(entry, target) || targetNumber(at(entry, 'port'), server) === target;
      const policies = direction === 'ingress' ? policiesOver(server, policy, scope) : [policy];
      // Another rule helps only if it is for the same peers, or for all.
      const peerKey = direction === 'ingress' ? 'from' : 'to';
      const peers = JSON.stringify(listAt(policy.data, ...path.slice(0, 3), peerKey));
      const isOpen = policies
        .flatMap(({ data }) => listAt(data, 'spec', direction))
        .some(
          (rule) =>
            ['[]', peers].includes(JSON.stringify(listAt(rule, peerKey))) &&
            (listAt(rule, 'ports').length === 0 || listAt(rule, 'ports').some(opens)),
        );
      if (isOpen) continue;
      return {
        path,
        ...say.servicePort({ port: quote(written), service: describe(service), target, workload: describe(server) }),
        related: [{ object: service, path: port.path, message: "The Service's port" }],
        fixes: [{ id: 'use-pod-port', title: `Change to ${target}`, edits: [set(path, target)] }],
      };
    }
  }
  return undefined;
}
