// Follows pkg/apis/networking/validation/validation.go: ValidateNetworkPolicySpec, ValidateNetworkPolicyPort,
//   ValidateNetworkPolicyPeer, ValidateIPBlock.
import { legacyCidr, parseLegacyCidr } from '../addresses';
import { checkLabelSelector, checkPortNumber, checkPortNumberOrName } from '../common';
import type { Field } from '../field';
import { defineKinds } from '../kind-checks';
import { strictCidr } from '../strict-addresses';

function checkPort(entry: Field): void {
  const [port, endPort] = [entry.get('port'), entry.get('endPort')];
  entry.get('protocol').or('TCP').oneOf(['TCP', 'UDP', 'SCTP']);
  if ((port.isSet && !checkPortNumberOrName(port)) || !endPort.isSet) return;
  if (!port.isSet) endPort.invalid('may not be specified when `port` is not specified');
  else if (typeof port.value === 'string')
    endPort.invalid('may not be specified when `port` is non-numeric', { against: [port] });
  else if (endPort.number < port.number)
    endPort.invalid('must be greater than or equal to `port`', { against: [port] });
  else checkPortNumber(endPort);
}

function isStrictSubset(part: string, whole: string): boolean {
  const [inner, outer] = [parseLegacyCidr(part), parseLegacyCidr(whole)];
  if (!inner || !outer || inner.address.kind() !== outer.address.kind()) return false;
  return inner.bits > outer.bits && inner.address.match(outer.address, outer.bits);
}

function checkIpBlock(block: Field): void {
  const format = block.version >= 36 ? strictCidr : legacyCidr;
  const cidr = block.get('cidr');
  if (!cidr.require() || !cidr.must(format)) return;
  for (const exception of block.get('except').items) {
    if (exception.must(format) && !isStrictSubset(exception.text, cidr.text)) {
      exception.invalid('must be a strict subset of `cidr`');
    }
  }
}

function checkPeer(peer: Field): void {
  const selectors = peer.setAmong(['podSelector', 'namespaceSelector']);
  for (const selector of selectors) checkLabelSelector(selector);
  const block = peer.get('ipBlock');
  if (!block.isSet) {
    if (selectors.length === 0) peer.required('must specify a peer');
  } else if (selectors.length === 0) checkIpBlock(block);
  else {
    const advice = 'Make the ipBlock a list item of its own.';
    block.forbidden('may not specify both ipBlock and another peer', { advice, against: selectors });
  }
}

function checkRules(rules: Field, peers: 'from' | 'to'): void {
  for (const rule of rules.items) {
    rule.get('ports').items.forEach(checkPort);
    rule.get(peers).items.forEach(checkPeer);
  }
}

function checkNetworkPolicy(policy: Field): void {
  const spec = policy.get('spec');
  checkLabelSelector(spec.get('podSelector'));
  const types = spec.get('policyTypes');
  if (types.items.length > 2) types.invalid('may not specify more than two policyTypes');
  else for (const type of types.items) type.oneOf(['Ingress', 'Egress']);
  checkRules(spec.get('ingress'), 'from');
  checkRules(spec.get('egress'), 'to');
}

export default defineKinds({ 'NetworkPolicy.networking.k8s.io': { check: checkNetworkPolicy } });
