// A default must itself be a value that the schema accepts.
// Follows staging/src/k8s.io/apiextensions-apiserver/pkg/apiserver/schema/defaulting/validation.go: ValidateDefaults.
import { at, isMap, type Value } from '../../../../data';
import { CustomSchema } from '../../custom/custom-schema';
import { ruleRefusals } from '../../custom/rules';
import { ValueCheck } from '../../custom/values';
import type { Field, Run } from '../field';
import { EMBEDDED, PRESERVE_UNKNOWN } from './keywords';

const HEADER = ['apiVersion', 'kind', 'metadata'];

function checkKnownFields(value: Field, schema: Value | undefined, inherited = false): void {
  const keepsUnknown = inherited || at(schema, PRESERVE_UNKNOWN) === true;
  for (const item of value.items) checkKnownFields(item, at(schema, 'items'), keepsUnknown);
  if (at(schema, 'type') !== 'object') return;
  for (const entry of value.entries) {
    if (at(schema, EMBEDDED) === true && HEADER.includes(entry.name)) continue;
    const inner = at(schema, 'properties', entry.name) ?? at(schema, 'additionalProperties');
    if (isMap(inner)) checkKnownFields(entry, inner);
    else if (inner == null && !keepsUnknown) entry.key.invalid('must not have unknown fields');
  }
}

function holdsPlaceholder(value: Value | undefined, isUnknown: Run['isUnknown']): boolean {
  if (typeof value !== 'object' || value === null) return isUnknown(value);
  return Object.entries(value).some(([key, inner]) => key !== 'description' && holdsPlaceholder(inner, isUnknown));
}

/** @param inHeader The node is part of a resource's metadata, which is not pruned. */
export function checkDefault(node: Field, inHeader: boolean): void {
  const value = node.get('default');
  if (!value.isSet) return;
  const { refusals, version, isUnknown } = node.run;
  const before = refusals.length;
  if (!inHeader) checkKnownFields(value, node.value);
  const [written, schema] = [value.value!, new CustomSchema(node.value)];
  if (refusals.length > before || node.run.isUnsure || holdsPlaceholder(node.value, isUnknown)) return;
  // The server neither fills in the defaults inside a default, nor looks for repeats in it.
  const options = { version, versionAssumed: false, partial: false, isUnknown, allowsRepeats: true };
  refusals.push(...new ValueCheck(options).check(written, schema, value.path).refusals);
  if (refusals.length === before) refusals.push(...ruleRefusals(written, schema, options, { path: value.path }));
}
