// The names of resources in quotas, limit ranges and nodes.
// Follows pkg/apis/core/validation/validation.go: validateResourceName, ValidateResourceQuotaResourceName,
//   validateLimitRangeResourceName, ValidateResourceQuantityValue.
// Follows pkg/apis/core/helper/helpers.go: IsNativeResource, IsExtendedResourceName, IsOvercommitAllowed.
import type { Field } from './field';
import { qualifiedName, type Format } from './formats';

const withBounds = (name: string): string[] => [name, `requests.${name}`, `limits.${name}`];

export const COMPUTE = ['cpu', 'memory'].flatMap(withBounds);
const COUNTED = [
  'pods',
  'resourcequotas',
  'services',
  'services.nodeports',
  'services.loadbalancers',
  'replicationcontrollers',
  'secrets',
  'configmaps',
  'persistentvolumeclaims',
];
export const QUOTA_RESOURCES = [...COMPUTE, ...withBounds('ephemeral-storage'), 'requests.storage', ...COUNTED];

export const isQuotaResource = (name: string): boolean =>
  QUOTA_RESOURCES.includes(name) || /^(requests\.)?hugepages-/.test(name);

const isNative = (name: string): boolean => !name.includes('/') || name.includes('kubernetes.io/');
const isExtended = (name: string): boolean =>
  !isNative(name) && !name.startsWith('requests.') && !qualifiedName(`requests.${name}`);

export const mayOvercommit = (name: string): boolean => isNative(name) && !name.startsWith('hugepages-');

export const anyResource: Format = (name) =>
  qualifiedName(name) ??
  (name.includes('/') || name === 'storage' || isQuotaResource(name)
    ? undefined
    : 'must be a standard resource type or fully qualified');

export const quotaResource: Format = (name) =>
  anyResource(name) ?? (name === 'storage' ? 'must be a standard resource for quota' : undefined);

export const limitedResource: Format = (name) => {
  const fault = anyResource(name);
  if (fault || /^(cpu|memory|ephemeral-storage|hugepages-.*)$/.test(name)) return fault;
  if (!name.includes('/')) return 'must be a standard resource for containers';
  return isNative(name) || isExtended(name) ? undefined : "doesn't follow extended resource name standard";
};

/** @param amount An entry of a map of resources. */
export function checkAmount(amount: Field): void {
  const isWhole = COUNTED.includes(amount.name) || isExtended(amount.name);
  if (amount.milli < 0n) amount.invalid('must be greater than or equal to 0');
  else if (isWhole && amount.milli % 1000n !== 0n) amount.invalid('must be an integer');
}
