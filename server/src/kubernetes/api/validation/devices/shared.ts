// What device classes, claims and slices have in common.
// Follows pkg/apis/resource/validation/validation.go: validateQualifiedName, validateCIdentifier, validateSelector,
//   validateCELSelector, validateOpaqueConfiguration.
import { isMap } from '../../../../data';
import { checkExpression } from '../expressions/check';
import { DYN, STRING, struct } from '../expressions/types';
import type { Field } from '../field';
import { dnsSubdomain, pattern, type Format } from '../formats';

export const MOST_ITEMS = 32;
const MOST_BYTES = 10 * 1024;

/** From this version taints, partitions, shared capacity and extended resources are on by default. */
export const WIDER_DEVICES = 36;

const DEVICE = struct(
  new Map([
    ['driver', STRING],
    ['attributes', DYN],
    ['capacity', DYN],
    ['allowMultipleAllocations', DYN],
  ]),
);

const cIdentifier = pattern(
  '[A-Za-z_][A-Za-z0-9_]*',
  "a valid C identifier must start with alphabetic character or '_', followed by a string of alphanumeric characters or '_'",
  ['my_name', 'MY_NAME', 'MyName'],
);

const atMost = (most: number, text: string): string | undefined =>
  text.length > most ? `may not be more than ${most} bytes` : undefined;

export const driverName: Format = (text) => atMost(63, text) ?? dnsSubdomain(text.toLowerCase());

/** An identifier, perhaps after `domain/`. The server lets a name with more slashes pass. */
export const attributeName: Format = (text) => {
  const [name = '', domain, extra] = text.split('/').reverse();
  if (extra !== undefined) return undefined;
  if (domain === '') return 'the domain must not be empty';
  if (name === '') return 'the name must not be empty';
  return (domain && driverName(domain)) ?? atMost(32, name) ?? cIdentifier(name);
};

/** The alpha versions have other shapes, and only their metadata is checked. */
export const unlessAlpha =
  (check: (spec: Field, isFlat: boolean) => void) =>
  (object: Field): void => {
    const { text } = object.get('apiVersion');
    if (!text.includes('alpha')) check(object.get('spec'), text.endsWith('v1beta1'));
  };

export function checkDeviceSelectors(selectors: Field): void {
  selectors.atMostItems(MOST_ITEMS);
  for (const selector of selectors.items) {
    const expression = selector.get('cel', 'expression');
    if (!selector.get('cel').isSet) selector.get('cel').required();
    else if (expression.atMostBytes(MOST_BYTES)) checkExpression(expression, new Map([['device', DEVICE]]), 'bool');
  }
}

export function checkDeviceConfigs(configs: Field): void {
  configs.atMostItems(MOST_ITEMS);
  for (const config of configs.items) {
    const opaque = config.get('opaque');
    if (!opaque.isSet) {
      opaque.required();
      continue;
    }
    const [driver, parameters] = [opaque.get('driver'), opaque.get('parameters')];
    if (driver.require()) driver.must(driverName);
    if (!parameters.isSet) parameters.required();
    else if (!isMap(parameters.value)) parameters.invalid('must be a valid JSON object');
    else if (Buffer.byteLength(JSON.stringify(parameters.value)) > MOST_BYTES) {
      parameters.refuse(`Too long: may not be more than ${MOST_BYTES} bytes`);
    }
  }
}
