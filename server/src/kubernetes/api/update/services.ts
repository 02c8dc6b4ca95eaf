// Follows pkg/apis/core/validation/validation.go: ValidateServiceUpdate, validateUpgradeDowngradeClusterIPs,
//   validateUpgradeDowngradeIPFamilies, validateLoadBalancerClassField.
// Follows pkg/registry/core/service/strategy.go: dropTypeDependentFields.
// Follows pkg/registry/core/service/storage/storage.go: patchAllocatedValues, normalizeClusterIPs.
import { at, isMap, listAt, mapAt, type ValueMap } from '../../../data';
import type { Change, UpdateChecks } from './change';

const ONCE_SET = 'may not change once set';

function checkAddresses(change: Change): void {
  // The server keeps an address or a family that the update leaves out.
  const keepIfGiven = (...path: (string | number)[]): void => {
    if (change.next(path) !== undefined) change.keepOnceSet(path, ONCE_SET);
  };
  keepIfGiven('spec', 'clusterIP');
  const [isHeadless, type] = [change.old('spec.clusterIP') === 'None', change.next('spec.type')];
  if (isHeadless && change.next('spec.clusterIP') === undefined && (type === 'NodePort' || type === 'LoadBalancer'))
    change.refuse('spec.type', `clusterIP may not be set to 'None' for ${type} services`);
  if (isHeadless || change.refused.length > 0) return;
  for (const index of [0, 1]) for (const key of ['clusterIPs', 'ipFamilies']) keepIfGiven('spec', key, index);
  if (change.next('spec.ipFamilyPolicy') === 'SingleStack') return;
  for (const [key, noun] of [
    ['clusterIPs', 'clusterIP'],
    ['ipFamilies', 'ipFamily'],
  ] as const) {
    if (listAt(change.old(['spec', key])).length === 2 && listAt(change.next(['spec', key])).length === 1)
      change.refuse('spec.ipFamilyPolicy', `must be set to 'SingleStack' when releasing the secondary ${noun}`);
  }
}

export const SERVICE_UPDATES: UpdateChecks = {
  check(change) {
    const types = [change.old('spec.type'), change.next('spec.type')];
    if (!types.includes('ExternalName')) checkAddresses(change);
    if (types.some((type) => type !== 'LoadBalancer')) return;
    change.keep('spec.loadBalancerClass', ONCE_SET);
    if (change.next('spec.externalTrafficPolicy') === 'Local' && change.next('spec.healthCheckNodePort'))
      change.keepOnceSet('spec.healthCheckNodePort');
  },
  cure: 'It must be recreated. Its pods stay, but traffic stops until it is back, and its addresses may change.',
};

const FILLED_IN = [
  ...['allocateLoadBalancerNodePorts', 'externalTrafficPolicy', 'healthCheckNodePort', 'internalTrafficPolicy'],
  ...['clusterIPs', 'ipFamilies', 'ipFamilyPolicy', 'loadBalancerClass', 'sessionAffinityConfig'],
];

/** A merged Service without the live fields that the server drops or adjusts when its type has no use for them. */
export function withoutStaleServiceFields(merged: ValueMap, file: ValueMap, live: ValueMap): ValueMap {
  const spec = { ...mapAt(merged, 'spec') };
  for (const key of [...FILLED_IN, ...(spec.type === 'ExternalName' ? ['clusterIP'] : [])])
    if (at(file, 'spec', key) == null) delete spec[key];
  if (spec.type !== 'NodePort' && spec.type !== 'LoadBalancer') {
    const allocated = listAt(live, 'spec', 'ports').map((port) => at(port, 'nodePort'));
    spec.ports = listAt(spec, 'ports').map((port) =>
      isMap(port) && allocated.includes(port.nodePort) ? { ...port, nodePort: null } : port,
    );
  }
  return { ...merged, spec };
}
