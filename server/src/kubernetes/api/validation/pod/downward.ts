// What a pod may read about itself, in a variable or in a file.
// Follows pkg/apis/core/validation/validation.go: validateObjectFieldSelector, validateContainerResourceFieldSelector,
//   validateContainerResourceDivisor.
// Follows pkg/apis/core/pods/helpers.go: ConvertDownwardAPIFieldLabel.
import type { Field } from '../field';
import { qualifiedName } from '../formats';

const IDENTITY = ['metadata.name', 'metadata.namespace', 'metadata.uid'];
const MAPS = ['metadata.annotations', 'metadata.labels'];
export const FILE_FIELDS = [...MAPS, ...IDENTITY];
export const ENVIRONMENT_FIELDS = [
  ...IDENTITY,
  ...['spec.nodeName', 'spec.serviceAccountName', 'status.hostIP', 'status.hostIPs', 'status.podIP', 'status.podIPs'],
];
const KNOWN_FIELDS = [...MAPS, ...ENVIRONMENT_FIELDS, 'spec.restartPolicy', 'spec.schedulerName', 'status.phase'];

const RESOURCES = ['limits', 'requests'].flatMap((side) =>
  ['cpu', 'ephemeral-storage', 'memory'].map((name) => `${side}.${name}`),
);
const SIZE_DIVISORS = '1, 1k, 1M, 1G, 1T, 1P, 1E, 1Ki, 1Mi, 1Gi, 1Ti, 1Pi, 1Ei';
const POWERS = [0n, 1n, 2n, 3n, 4n, 5n, 6n];

export function checkFieldRef(reference: Field, supported: readonly string[]): void {
  const [version, path] = [reference.get('apiVersion').orEmpty('v1'), reference.get('fieldPath')];
  version.must((text) => (text === 'v1' ? undefined : `error converting fieldPath: unsupported pod version: ${text}`));
  if (!path.require()) return;
  if (!path.must(knownField) || path.text.endsWith("']")) return;
  // An old name of `spec.nodeName`.
  if (path.text !== 'spec.host' || !supported.includes('spec.nodeName')) path.oneOf(supported);
}

function knownField(text: string): string | undefined {
  const [, map, key = ''] = /^(.+?)\['(.*)'\]$/s.exec(text) ?? [];
  if (map === 'metadata.labels') return qualifiedName(key);
  if (map === 'metadata.annotations') return qualifiedName(key.toLowerCase());
  if (map) return `error converting fieldPath: field label does not support subscript: ${text}`;
  const isKnown = KNOWN_FIELDS.includes(text) || text === 'spec.host';
  return isKnown ? undefined : `error converting fieldPath: field label not supported: ${text}`;
}

export function checkResourceFieldRef(reference: Field): void {
  const [resource, divisor] = [reference.get('resource'), reference.get('divisor')];
  if (!resource.require()) return;
  const isHugePages = /^(limits|requests)\.hugepages-/.test(resource.text);
  if ((!isHugePages && !resource.oneOf(RESOURCES)) || divisor.milli === 0n) return;

  const name = isHugePages ? 'hugepages' : resource.text.replace(/^\w+\./, '');
  // The server compares spellings, so 1024 is not 1Ki and 1e3 is not 1k.
  const base = divisor.text.trim().endsWith('i') ? 1024n : 1000n;
  const allowed = name === 'cpu' ? [1n, 1000n] : POWERS.map((power) => 1000n * base ** power);
  if (allowed.includes(divisor.milli) && !/[eE][-+]?\d/.test(divisor.text)) return;
  const [values, subject] = [
    name === 'cpu' ? '1m and 1' : SIZE_DIVISORS,
    name.replace('ephemeral-', 'local ephemeral '),
  ];
  divisor.invalid(`only divisor's values ${values} are supported with the ${subject} resource`);
}
