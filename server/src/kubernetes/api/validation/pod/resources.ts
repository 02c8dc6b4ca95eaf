// Follows pkg/apis/core/validation/validation.go: validateResourceRequirements, validateContainerResourceName,
//   ValidateResourceQuantityValue.
import { sizeOf } from '../../../quantity';
import type { Field } from '../field';
import { qualifiedName, type Format } from '../formats';

export const isHugePages = (name: string): boolean => name.startsWith('hugepages-');
export const isCpuOrMemory = (name: string): boolean => name === 'cpu' || name === 'memory';
const isExtended = (name: string): boolean => name.includes('/') && !name.includes('kubernetes.io/');

export const containerResource: Format = (name) => {
  const fault = qualifiedName(name);
  if (fault) return fault;
  if (!name.includes('/')) {
    const isStandard = isCpuOrMemory(name) || isHugePages(name) || name === 'ephemeral-storage';
    return isStandard ? undefined : 'must be a standard resource for containers';
  }
  // A quota must be able to name it.
  const isMisnamed = isExtended(name) && (name.startsWith('requests.') || qualifiedName(`requests.${name}`));
  return isMisnamed ? "doesn't follow extended resource name standard" : undefined;
};

const checkName = (amount: Field): boolean => amount.key.must(containerResource);

export function checkContainerResources(resources: Field): void {
  checkHugePagesAlone(checkRequirements(resources, checkName));
}

export function checkOverhead(overhead: Field): void {
  for (const amount of overhead.entries) if (checkName(amount)) checkAmount(amount);
  checkHugePagesAlone(overhead.entries);
}

/** The amount of one resource, unless the list does not name it. A null amount is 0. */
export const amountIn = (list: Field, name: string): Field | undefined =>
  list.entries.find((entry) => entry.name === name);

/** Gives all the limits and requests. */
export function checkRequirements(resources: Field, checkResourceName: (amount: Field) => boolean): Field[] {
  const [limits, requests] = [resources.get('limits'), resources.get('requests')];
  const amounts = [...limits.entries, ...requests.entries];
  const sound = amounts.filter((amount) => checkResourceName(amount) && checkAmount(amount));

  for (const request of sound.filter(({ parent }) => parent === requests)) {
    const { name } = request;
    const limit = amounts.find((amount) => amount.parent === limits && amount.name === name);
    const isExact = isExtended(name) || isHugePages(name);
    if (!limit) {
      if (isExact) limits.get(name).required('Limit must be set for non overcommitable resources');
    } else if (sound.includes(limit) && (isExact ? request.milli !== limit.milli : request.milli > limit.milli)) {
      request.invalid(`must be ${isExact ? '' : 'less than or '}equal to ${name} limit of ${spell(limit)}`, {
        against: [limit],
      });
    }
  }
  return amounts;
}

export const spell = (amount: Field): string => amount.text || String(amount.number);

export function checkHugePagesAlone(amounts: readonly Field[]): void {
  if (amounts.some(({ name }) => isCpuOrMemory(name))) return;
  amounts.find(({ name }) => isHugePages(name))?.forbidden('HugePages require cpu or memory');
}

function checkAmount(amount: Field): boolean {
  const fault = faultOf(amount);
  if (fault) amount.invalid(fault);
  return !fault;
}

function faultOf(amount: Field): string | undefined {
  const { name, milli } = amount;
  if (milli < 0n) return 'must be greater than or equal to 0';
  if (isExtended(name) && milli % 1000n !== 0n) return 'must be an integer';
  if (!isHugePages(name)) return undefined;
  const page = sizeOf(name.slice('hugepages-'.length));
  const rounded = ((milli + 999n) / 1000n) * 1000n;
  const isWholePages = page !== undefined && page % 1000n === 0n && rounded % page === 0n;
  return isWholePages ? undefined : `${spell(amount)} is not positive integer multiple of ${name}`;
}
