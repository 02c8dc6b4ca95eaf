// Follows pkg/apis/autoscaling/validation/validation.go: ValidateCrossVersionObjectReference, validateMetricSpec,
//   validateMetricTarget, validateMetricIdentifier.
import type { Field } from './field';
import { dnsLabel, pathSegment, type Format } from './formats';
import { containerResource } from './pod/resources';

const groupVersion: Format = (text) =>
  text.split('/').length > 2 ? `unexpected GroupVersion string: ${text}` : undefined;

/** What an autoscaler scales or measures. Says whether its `apiVersion` can be read. */
export function checkScaledReference(reference: Field): boolean {
  for (const part of [reference.get('kind'), reference.get('name')]) if (part.require()) part.must(pathSegment);
  return reference.version < 34 || reference.get('apiVersion').ifGiven(groupVersion);
}

const TARGET_TYPES = ['Utilization', 'Value', 'AverageValue'];

/** The server does not check that the type matches the field that is set. */
function checkTarget(target: Field): void {
  const type = target.get('type');
  if (type.isEmpty) type.required('must specify a metric target type', { supported: TARGET_TYPES });
  else if (!TARGET_TYPES.includes(type.text)) {
    type.invalid('must be either Utilization, Value, or AverageValue', { supported: TARGET_TYPES });
  }
  target.get('averageUtilization').or(1).atLeast(1, 'must be greater than 0');
  for (const amount of target.setAmong(['value', 'averageValue'])) {
    if (amount.milli <= 0n) amount.invalid('must be positive');
  }
}

/** @param ifBoth Left out where both may be set. */
function checkAmounts(target: Field, keys: readonly [string, string], ifNone: string, ifBoth?: string): void {
  const [first, second] = target.setAmong(keys);
  if (!first) target.get(keys[0]).required(ifNone);
  if (second && ifBoth) second.forbidden(ifBoth);
}

function checkMetricName(source: Field): void {
  const name = source.get('metric', 'name');
  if (name.require('must specify a metric name')) name.must(pathSegment);
}

function checkResourceSource(source: Field): void {
  source.get('name').require('must specify a resource name');
  checkAmounts(
    source.get('target'),
    ['averageUtilization', 'averageValue'],
    'must set either a target raw value or a target utilization',
    'may not set both a target raw value and a target utilization',
  );
}

/** By the metric's type. Its field has the same name, with a small first letter. */
const SOURCES: Record<string, (source: Field) => void> = {
  ContainerResource(source) {
    checkResourceSource(source);
    source.get('name').ifGiven(containerResource);
    if (source.get('container').require('must specify a container')) source.get('container').must(dnsLabel);
  },
  External(source) {
    checkMetricName(source);
    checkAmounts(
      source.get('target'),
      ['averageValue', 'value'],
      'must set either a target value for metric or a per-pod target',
      'may not set both a target value for metric and a per-pod target',
    );
  },
  Object(source) {
    checkScaledReference(source.get('describedObject'));
    checkMetricName(source);
    checkAmounts(source.get('target'), ['averageValue', 'value'], 'must set either a target value or averageValue');
  },
  Pods(source) {
    checkMetricName(source);
    const amount = source.get('target', 'averageValue');
    if (!amount.isSet) amount.required('must specify a positive target averageValue');
  },
  Resource: checkResourceSource,
};

export function checkMetric(metric: Field): void {
  const type = metric.get('type');
  if (!type.require('must specify a metric source type') || !type.oneOf(Object.keys(SOURCES))) return;
  for (const [name, checkSource] of Object.entries(SOURCES)) {
    const source = metric.get(name[0]!.toLowerCase() + name.slice(1));
    if (name !== type.text) {
      if (source.isSet) source.forbidden('must populate the given metric source only');
    } else if (source.isSet) {
      checkSource(source);
      checkTarget(source.get('target'));
    } else source.required('must populate information for the given metric source');
  }
}
