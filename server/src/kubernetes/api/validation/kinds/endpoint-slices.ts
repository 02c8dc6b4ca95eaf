// Follows pkg/apis/discovery/validation/validation.go: ValidateEndpointSlice, validateEndpoints, validatePorts,
//   validateHints.
import { legacyIp, parseLegacyIp } from '../addresses';
import { PROTOCOLS } from '../common';
import { mustBeUnique, type Field } from '../field';
import { dnsLabel, dnsSubdomain, labelValue, qualifiedName, type Format } from '../formats';
import { defineKinds } from '../kind-checks';
import { endpointIp } from '../service/endpoint-ip';
import { strictIp } from '../strict-addresses';

const domainName: Format = (text) => {
  const name = text.replace(/\.$/, '');
  const labels = name.split('.');
  const tooFew = labels.length < 2 ? 'should be a domain with at least two segments separated by dots' : undefined;
  return dnsSubdomain(name) ?? tooFew ?? labels.map(dnsLabel).find(Boolean);
};

function checkAddress(address: Field, type: string): void {
  if (type === 'FQDN') address.must(domainName);
  if (type !== 'IPv4' && type !== 'IPv6') return;
  const ofType: Format = (text) =>
    parseLegacyIp(text)?.kind() === type.toLowerCase() ? undefined : `must be an ${type} address`;
  if (address.must(address.version >= 36 ? strictIp : legacyIp) && address.must(ofType)) address.must(endpointIp);
}

function checkHints(hints: Field, format: Format): void {
  hints.atMostItems(8);
  const names = hints.items.map((hint) => hint.get('name'));
  for (const name of names) name.must(format);
  mustBeUnique(names, ({ text }) => text);
}

function checkEndpoint(endpoint: Field, type: string): void {
  const addresses = endpoint.get('addresses');
  addresses.require('must contain at least 1 address');
  addresses.atMostItems(100);
  for (const address of addresses.items) checkAddress(address, type);
  if (endpoint.get('nodeName').isSet) endpoint.get('nodeName').must(dnsSubdomain);
  if (endpoint.get('hostname').isSet) endpoint.get('hostname').must(dnsLabel);
  checkHints(endpoint.get('hints', 'forZones'), labelValue);
  if (endpoint.version >= 34) checkHints(endpoint.get('hints', 'forNodes'), dnsSubdomain);
}

/** The server does not check the port's number. */
function checkPorts(ports: Field): void {
  for (const port of ports.items) {
    port.get('name').ifGiven(dnsLabel);
    port.get('protocol').or('TCP').oneOf(PROTOCOLS);
    if (port.get('appProtocol').isSet) port.get('appProtocol').must(qualifiedName);
  }
  const names = ports.items.map((port) => port.get('name'));
  mustBeUnique(names, ({ text }) => text);
}

function checkEndpointSlice(slice: Field): void {
  const [type, endpoints] = [slice.get('addressType'), slice.get('endpoints')];
  if (type.require()) type.oneOf(['FQDN', 'IPv4', 'IPv6']);
  endpoints.atMostItems(1000);
  for (const endpoint of endpoints.items) checkEndpoint(endpoint, type.text);
  checkPorts(slice.get('ports'));
}

export default defineKinds({ 'EndpointSlice.discovery.k8s.io': { check: checkEndpointSlice } });
