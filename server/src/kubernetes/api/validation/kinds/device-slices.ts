// Follows pkg/apis/resource/validation/validation.go: ValidateResourceSlice, validateResourcePool, validateDevice,
//   validateDeviceAttribute.
import { attributeName, driverName, MOST_ITEMS, unlessAlpha, WIDER_DEVICES } from '../devices/shared';
import { mustBeUnique, type Field } from '../field';
import { dnsLabel, dnsSubdomain, type Format } from '../formats';
import { defineKinds } from '../kind-checks';
import { checkNodeSelector } from '../node-selector';

const ONE_PLACE = 'exactly one of `nodeName`, `nodeSelector`, `allNodes`, `perDeviceNodeSelection` is required';
const VALUE_BYTES = 64;

const NUMBER = '(0|[1-9]\\d*)';
const PRERELEASE = `(${NUMBER}|\\d*[a-zA-Z-][\\da-zA-Z-]*)`;
const BUILD = '[\\da-zA-Z-]+';
const SEMVER = new RegExp(
  `^${NUMBER}(\\.${NUMBER}){2}(-${PRERELEASE}(\\.${PRERELEASE})*)?(\\+${BUILD}(\\.${BUILD})*)?$`,
);

const semanticVersion: Format = (text) =>
  SEMVER.test(text) ? undefined : 'must be a string compatible with semver.org spec 2.0.0';

const poolName: Format = (text) => text.split('/').map(dnsSubdomain).find(Boolean);

function checkPool(pool: Field): void {
  const name = pool.get('name');
  if (name.require() && name.atMostBytes(253)) name.must(poolName);
  pool.get('resourceSliceCount').atLeast(1, 'must be greater than zero');
  pool.get('generation').atLeast(0, 'must be greater than or equal to zero');
}

/** @param isFlat In v1beta1 `""` and `false` mean that the field is not set. */
function checkNodes(spec: Field, isFlat: boolean): void {
  const keys = ['nodeName', 'nodeSelector', 'allNodes'];
  if (spec.version >= WIDER_DEVICES) keys.push('perDeviceNodeSelection');
  const written = spec.setAmong(keys);
  const [first, second] = written.filter(({ value }) => value);
  const blanks = isFlat ? [] : written.filter(({ value }) => !value);
  for (const blank of blanks) {
    blank.invalid(`must be either unset or set to ${blank.name === 'nodeName' ? 'a non-empty string' : 'true'}`);
  }
  if (second) second.invalid(`${ONE_PLACE}, but multiple fields are set`);
  else if (!first && blanks.length === 0) spec.get('nodeName').required(ONE_PLACE);
  spec.get('nodeName').ifGiven(dnsSubdomain);
  if (!spec.get('nodeSelector').isSet) return;
  checkNodeSelector(spec.get('nodeSelector'));
  const terms = spec.get('nodeSelector', 'nodeSelectorTerms');
  if (terms.items.length > 1) terms.invalid('must have exactly one node selector term');
}

function checkAttribute(attribute: Field): void {
  const [first, second] = attribute.setAmong(['bool', 'int', 'string', 'version']);
  if (second) attribute.invalid('exactly one value must be specified');
  // The list forms, such as `ints`, may be switched on.
  else if (!first && !attribute.entries.some(({ isSet }) => isSet)) {
    attribute.required('exactly one value must be specified');
  }
  attribute.get('string').atMostBytes(VALUE_BYTES);
  const version = attribute.get('version');
  if (version.isSet && version.atMostBytes(VALUE_BYTES)) version.must(semanticVersion);
}

function checkDevice(device: Field): void {
  const attributes = device.get('attributes').entries;
  const named = [...attributes, ...device.get('capacity').entries];
  if (named.length > MOST_ITEMS) {
    device.invalid(`the total number of attributes and capacities must not exceed ${MOST_ITEMS}`);
  }
  for (const { key } of named) key.must(attributeName);
  attributes.forEach(checkAttribute);
}

function checkSlice(spec: Field, isFlat: boolean): void {
  const [driver, devices] = [spec.get('driver'), spec.get('devices')];
  if (driver.require()) driver.must(driverName);
  checkPool(spec.get('pool'));
  devices.atMostItems(128);
  mustBeUnique(devices.items.map((device) => device.get('name')).filter((name) => name.must(dnsLabel)));
  for (const device of devices.items) checkDevice(isFlat ? device.get('basic') : device);
  checkNodes(spec, isFlat);
}

export default defineKinds({ 'ResourceSlice.resource.k8s.io': { check: unlessAlpha(checkSlice) } });
