// Follows pkg/apis/core/validation/validation.go: ValidateServiceCreate, validateService,
//   validateServiceExternalTrafficPolicy, ValidateEndpoints.
import { checkLabels, checkPortNumber } from '../common';
import type { Field } from '../field';
import { dns1035Label, dnsLabel, dnsSubdomain, qualifiedName } from '../formats';
import { defineKinds } from '../kind-checks';
import { checkClusterIps, clusterIpsOf } from '../service/cluster-ips';
import { endpointIp } from '../service/endpoint-ip';
import { checkNamedPorts, checkNodePorts, checkServicePorts } from '../service/ports';
import { cidrFor, ipFor } from '../strict-addresses';

const ONLY_BALANCERS = "may only be used when `type` is 'LoadBalancer'";
const RANGES_ANNOTATION = 'service.beta.kubernetes.io/load-balancer-source-ranges';
const HINTS_ANNOTATION = 'service.kubernetes.io/topology-aware-hints';
const POLICIES = ['Cluster', 'Local'];

const checkIp = (ip: Field): boolean => ip.must(ipFor(ip)) && ip.must(endpointIp);
const checkRange = (range: Field): boolean => range.must((text) => cidrFor(range)(text.trim()));

function checkRangeList(list: Field): void {
  const faults = (text: string): (string | undefined)[] => text.split(',').map((range) => cidrFor(list)(range.trim()));
  list.must((text) => (text.trim() === '' ? undefined : faults(text).find(Boolean)));
}

function checkAffinity(spec: Field): void {
  const affinity = spec.get('sessionAffinity').orEmpty('None');
  const timeout = spec.get('sessionAffinityConfig', 'clientIP', 'timeoutSeconds');
  if (affinity.oneOf(['ClientIP', 'None']) && timeout.isSet && affinity.text === 'ClientIP') {
    timeout.between(1, 86400, 'must be greater than 0 and less than 86400');
  }
}

/** What holds whatever the type is. */
function checkValues(spec: Field): void {
  checkLabels(spec.get('selector'));
  for (const ip of spec.get('externalIPs').items) checkIp(ip);
  for (const range of spec.get('loadBalancerSourceRanges').items) checkRange(range);
  if (spec.get('loadBalancerClass').isSet) spec.get('loadBalancerClass').must(qualifiedName);
  spec.get('internalTrafficPolicy').or('Cluster').oneOf(POLICIES);
  spec.get('externalTrafficPolicy').orEmpty('Cluster').oneOf(POLICIES);
  const closer = spec.version >= 34 ? ['PreferSameZone', 'PreferSameNode'] : [];
  if (spec.version >= 31)
    spec
      .get('trafficDistribution')
      .or('PreferClose')
      .oneOf(['PreferClose', ...closer]);
  checkAffinity(spec);
  checkServicePorts(spec.get('ports').items);
}

function checkExternalName(spec: Field): void {
  const excluded = [spec.get('clusterIP'), spec.get('clusterIPs'), spec.get('ipFamilies')].filter(
    ({ isEmpty }) => !isEmpty,
  );
  for (const field of [...excluded, ...spec.setAmong(['ipFamilyPolicy'])])
    field.forbidden('may not be set for ExternalName services', { against: [spec.get('type')] });
  const name = spec.get('externalName');
  if (name.require()) name.must((text) => dnsSubdomain(text.replace(/\.$/, '')));
}

function checkProxied(spec: Field, type: string): void {
  checkClusterIps(spec);
  const [ports, [ip]] = [spec.get('ports'), clusterIpsOf(spec)];
  if (ip?.text !== 'None') ports.require();
  else if (type !== 'ClusterIP')
    ip.invalid(`may not be set to 'None' for ${type} services`, { against: [spec.get('type')] });
  if (type !== 'ClusterIP') return checkNodePorts(ports.items, spec.get('healthCheckNodePort'));
  for (const nodePort of ports.items.map((port) => port.get('nodePort'))) {
    if (!nodePort.isEmpty)
      nodePort.forbidden("may not be used when `type` is 'ClusterIP'", { against: [spec.get('type')] });
  }
}

function checkExternalTraffic(spec: Field, type: string): void {
  const [policy, healthCheck] = [spec.get('externalTrafficPolicy'), spec.get('healthCheckNodePort')];
  const isExternal = type === 'ClusterIP' ? !spec.get('externalIPs').isEmpty : type !== 'ExternalName';
  if (!isExternal && POLICIES.includes(policy.text))
    policy.invalid('may only be set for externally-accessible services', { against: [spec.get('type')] });
  if (healthCheck.isEmpty) return;
  if (type === 'LoadBalancer' && policy.text === 'Local') checkPortNumber(healthCheck);
  else
    healthCheck.invalid("may only be set when `type` is 'LoadBalancer' and `externalTrafficPolicy` is 'Local'", {
      against: [spec.get('type'), policy],
    });
}

function checkBalancerFields(spec: Field, annotation: Field, type: string): void {
  const ranges = spec.get('loadBalancerSourceRanges');
  if (type === 'LoadBalancer') {
    if (ranges.isEmpty && !spec.run.isUnsure) checkRangeList(annotation);
    return;
  }
  const used = [
    ranges.isEmpty ? annotation : ranges,
    ...spec.setAmong(['allocateLoadBalancerNodePorts', 'loadBalancerClass']),
  ];
  for (const field of used) if (field.isSet) field.forbidden(ONLY_BALANCERS, { against: [spec.get('type')] });
}

function checkService(service: Field): void {
  const [spec, annotations] = [service.get('spec'), service.get('metadata', 'annotations')];
  checkValues(spec);
  const [mode, hints] = [annotations.get('service.kubernetes.io/topology-mode'), annotations.get(HINTS_ANNOTATION)];
  if (mode.isSet && hints.isSet && mode.text !== hints.text) {
    mode.invalid(`must match annotations[${HINTS_ANNOTATION}] when both are specified`, { against: [hints] });
  }
  const type = spec.get('type').orEmpty('ClusterIP');
  if (!type.oneOf(['ClusterIP', 'ExternalName', 'LoadBalancer', 'NodePort'])) return;
  if (type.text === 'ExternalName') checkExternalName(spec);
  else checkProxied(spec, type.text);
  checkExternalTraffic(spec, type.text);
  checkBalancerFields(spec, annotations.get(RANGES_ANNOTATION), type.text);
}

function checkEndpoints(endpoints: Field): void {
  for (const subset of endpoints.get('subsets').items) {
    const addresses = [...subset.get('addresses').items, ...subset.get('notReadyAddresses').items];
    if (addresses.length === 0) subset.required('must specify `addresses` or `notReadyAddresses`');
    for (const address of addresses) {
      checkIp(address.get('ip'));
      address.get('hostname').ifGiven(dnsLabel);
      if (address.get('nodeName').isSet) address.get('nodeName').must(dnsSubdomain);
    }
    checkNamedPorts(subset.get('ports').items);
  }
}

export default defineKinds({
  Service: { nameIn: (version) => (version >= 36 ? dnsLabel : dns1035Label), check: checkService },
  Endpoints: { check: checkEndpoints },
});
