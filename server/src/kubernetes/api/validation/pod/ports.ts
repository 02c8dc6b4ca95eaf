// Follows pkg/apis/core/validation/validation.go: validateContainerPorts, AccumulateUniqueHostPorts,
//   validatePodHostNetworkDeps.
import { checkPortNumber, PROTOCOLS } from '../common';
import type { Field } from '../field';
import { portName } from '../formats';
import { each, isInit, refuseRepeats, repeated, type Pod } from './parts';

export function checkPorts(ports: Field): void {
  for (const port of ports.items) {
    if (port.get('containerPort').require()) checkPortNumber(port.get('containerPort'));
    if (!port.get('hostPort').isEmpty) checkPortNumber(port.get('hostPort'));
    port.get('protocol').orEmpty('TCP').oneOf(PROTOCOLS);
  }
  refuseRepeats(each(ports, 'name').filter((name) => name.ifGiven(portName)));
}

export function checkHostPorts({ spec, containers, isTemplate }: Pod): void {
  const onHostNetwork = spec.get('hostNetwork').isTrue;
  const portsOf = (container: Field): Field[] => container.get('ports').items;
  const together = spec.get('containers').items.flatMap(portsOf);

  // Init containers run one at a time, so each has the node's ports to itself.
  for (const ports of [together, ...containers.filter(isInit).map(portsOf)]) {
    const taken = ports.map((port) => {
      const takesContainerPort = onHostNetwork && !isTemplate && port.get('hostPort').isEmpty;
      return port.get(takesContainerPort ? 'containerPort' : 'hostPort');
    });
    for (const number of repeated(taken, socketOf))
      number.refuse(`Duplicate value: ${JSON.stringify(socketOf(number))}`);
  }

  for (const port of onHostNetwork ? together : []) {
    const [host, own] = [port.get('hostPort'), port.get('containerPort')];
    if (host.isEmpty || own.isEmpty || host.value === own.value) continue;
    host.invalid('must match `containerPort` when `hostNetwork` is true', {
      suggestions: [own.number],
      against: [own, spec.get('hostNetwork')],
    });
  }
}

function socketOf(number: Field): string {
  const port = number.parent!;
  return `${port.get('protocol').orEmpty('TCP').text}/${port.get('hostIP').text}/${number.number}`;
}
