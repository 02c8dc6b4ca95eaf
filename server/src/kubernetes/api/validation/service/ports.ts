// Follows pkg/apis/core/validation/validation.go: validateService, validateServicePort, validateEndpointPort.
import { checkPortNumber, checkPortNumberOrName, PROTOCOLS } from '../common';
import { mustBeUnique, type Field } from '../field';
import { dnsLabel, qualifiedName } from '../formats';

const ALLOCATED = 'provided port is already allocated';

const protocolOf = (port: Field): Field => port.get('protocol').orEmpty('TCP');

/** What the ports of a Service and of Endpoints share. */
export function checkNamedPorts(ports: Field[]): void {
  for (const port of ports) {
    if (ports.length > 1) port.get('name').require();
    port.get('name').ifGiven(dnsLabel);
    checkPortNumber(port.get('port'));
    protocolOf(port).oneOf(PROTOCOLS);
    if (port.get('appProtocol').isSet) port.get('appProtocol').must(qualifiedName);
  }
}

export function checkServicePorts(ports: Field[]): void {
  checkNamedPorts(ports);
  for (const port of ports) if (!port.get('targetPort').isEmpty) checkPortNumberOrName(port.get('targetPort'));
  if (ports.length < 2) return;
  const given = (key: string): Field[] => ports.map((port) => port.get(key)).filter(({ isEmpty }) => !isEmpty);
  const withProtocol = (number: Field): string => `${number.number}/${protocolOf(number.parent!).text}`;
  mustBeUnique(given('name'));
  mustBeUnique(given('port'), withProtocol);
  mustBeUnique(given('nodePort'), withProtocol);
}

/** The range of node ports is a setting of the cluster, so only what fits no range is refused. */
export function checkNodePorts(ports: Field[], healthCheck: Field): void {
  const owners = new Map<number, Field>();
  for (const port of ports) {
    const nodePort = port.get('nodePort');
    if (nodePort.isEmpty || !checkPortNumber(nodePort)) continue;
    const owner = owners.get(nodePort.number) ?? port;
    owners.set(nodePort.number, owner);
    // Two protocols may share a node port only if they share the port too. The same protocol is a duplicate.
    const isShared = owner.get('port').number !== port.get('port').number;
    if (isShared && protocolOf(owner).text !== protocolOf(port).text) nodePort.invalid(ALLOCATED);
  }
  if (!healthCheck.isEmpty && owners.has(healthCheck.number)) healthCheck.invalid(ALLOCATED);
}
