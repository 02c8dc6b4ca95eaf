import { at, hasUnknown } from '../../data';
import { LIVE_WORKLOADS } from '../../kubernetes/cluster/resources';
import { defineMessages } from '../../model/message';
import { describe } from '../../model/object';
import { defineRule } from '../../model/rule';
import { set } from '../../syntax/edit';
import { isFinal } from '../../graph/deployed';
import { looksWhole } from '../../predictions/pods';
import { backendsOf, podPorts, servicePorts, targetNumber } from '../ports';
import { listed, quote } from '../../model/wording';
import { isConfiguredFor, probesOf } from './shared/listening';

const SIDE_DOORS = ['metrics', 'prometheus', 'monitor', 'monitoring', 'webhook', 'webhooks', 'admin', 'debug'];

const say = defineMessages({
  otherProtocol:
    'This port is TCP, and {workload} declares port {port} as {protocol}, so that traffic does not reach it.',
  undeclared:
    '{lead} sends traffic to port {port} of the pods, and {workload} declares only {declared}. Unless it also listens there, connections are refused.',
});

export default defineRule({
  id: 'network/target-port',
  severity: 'warning',
  summary: 'A Service sends its traffic to a port number or protocol that its pods do not declare.',
  explanation: `
The Service has endpoints, and connections to them are refused. With no \`targetPort\`, it uses the number of \`port\`, and with
no \`protocol\`, TCP.

A program may listen on a port that is not declared. So this is reported only if the pods declare ports, no port of the
Service reaches any of them, and the number is nowhere in their probes, arguments, environment or ConfigMaps.`,
  kinds: ['Service'],
  reads: 'scope',
  live: LIVE_WORKLOADS,
  *check(service, { scope }) {
    // Clients of a headless Service connect to the pods themselves.
    const backends =
      isFinal(service) && at(service.data, 'spec', 'clusterIP') !== 'None' ? backendsOf(service, scope) : [];
    const declared = backends.flatMap(podPorts);
    const workload = backends.find((each) => podPorts(each).length > 0);
    if (
      !workload ||
      !backends.every(looksWhole) ||
      declared.some(({ number, protocol }) => typeof number !== 'number' || hasUnknown(protocol))
    )
      return;
    const ports = servicePorts(service);
    const reached = (target: (typeof ports)[number]['target']): typeof declared =>
      declared.filter(({ number, name }) => number === target || name === target);
    const related = [{ object: workload, path: podPorts(workload)[0]!.path, message: "The pod's ports" }];

    for (const { path, target, protocol } of ports) {
      const [same] = reached(target);
      const isCovered = ports.some(
        (other) => other.target === target && reached(target).some((each) => each.protocol === other.protocol),
      );
      // TCP is also what a container port is when nobody thought about it.
      if (same && !isCovered && protocol === 'TCP')
        yield {
          path: [...path, 'port'],
          ...say.otherProtocol({ workload: describe(workload), port: quote(target), protocol: String(same.protocol) }),
          related,
          fixes: [
            {
              id: 'set-protocol',
              title: `Set protocol to ${String(same.protocol)}`,
              edits: [set([...path, 'protocol'], same.protocol)],
            },
          ],
        };
    }

    const mayListen = (port: number): boolean =>
      backends.some((each) => probesOf(each).some(({ value }) => value === port) || isConfiguredFor(each, port, scope));
    if (ports.some(({ target }) => typeof target !== 'number' || reached(target).length > 0 || mayListen(target)))
      return;
    const [first] = ports;
    if (!first) return;
    const numbers = [...new Set(declared.map(({ number }) => number!))];
    const isWritten = at(service.data, ...first.path, 'targetPort') !== undefined;
    // Another Service may be for the declared ports, and this one for a side door.
    const isSideDoor = [service.name, first.name]
      .flatMap((name) => String(name).split('-'))
      .some((word) => SIDE_DOORS.includes(word));
    yield {
      path: [...first.path, isWritten ? 'targetPort' : 'port'],
      severity: isSideDoor ? 'info' : 'warning',
      ...say.undeclared({
        lead: isWritten ? 'This' : 'With no targetPort, this',
        port: quote(targetNumber(first.target, workload)),
        workload: describe(workload),
        declared: listed(numbers.map(quote)),
      }),
      related,
      fixes: numbers.slice(0, 3).map((number) => ({
        id: `use:${String(number)}`,
        title: `Set targetPort to ${quote(number)}`,
        edits: [set([...first.path, 'targetPort'], number)],
      })),
    };
  },
});
