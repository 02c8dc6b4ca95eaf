// What Go's strict JSON decoder refuses in a built-in kind. Null always passes: it means the zero value.
// Follows staging/src/k8s.io/apimachinery/pkg/runtime/serializer/json/json.go: Serializer.Decode, Serializer.unmarshal.
// Follows staging/src/k8s.io/apimachinery/pkg/util/intstr/intstr.go: IntOrString.UnmarshalJSON.
// Follows staging/src/k8s.io/apimachinery/pkg/api/resource/quantity.go: Quantity.UnmarshalJSON.
import { isMap, type Value, type ValueMap } from '../../data';
import { parseQuantity } from '../quantity';
import type { Version } from '../version';
import { base64Fault, timeFault } from './encodings';
import { formatPath, type Refusal } from './refusal';
import { existsIn, type Schema } from './schema';

export interface Decoding {
  version: Version;
  /** Any later version may be the real one. */
  versionAssumed: boolean;
  isUnknown(value: Value | undefined): boolean;
}

const BYTE: Schema = { type: 'integer', format: 'uint8' };

function isInteger(value: Value, format: string | undefined): boolean {
  if (typeof value !== 'number' || !Number.isInteger(value)) return false;
  if (format === 'uint8') return value >= 0 && value < 256;
  // The largest int64 reads as 2^63 here.
  return format === 'int64' ? Math.abs(value) <= 2 ** 63 : value >= -(2 ** 31) && value < 2 ** 31;
}

function hasType(value: Value, { type, format }: Schema): boolean {
  if (format === 'int-or-string') return typeof value === 'string' || isInteger(value, 'int32');
  if (type === 'integer') return isInteger(value, format);
  if (Array.isArray(value)) return type === undefined || type === 'array' || format === 'bytes';
  return type === undefined || typeof value === type;
}

/** Undefined where Go has a name of its own that the schemas do not give, as for an enum. */
function goType({ type, format, name, items, additionalProperties, enum: choices }: Schema): string | undefined {
  const inner = items ?? additionalProperties;
  if (inner) return goType(inner) && `${items ? '[]' : 'map[string]'}${goType(inner)}`;
  if (name) return name.split('.').slice(-2).join('.');
  if (format === 'bytes') return '[]uint8';
  if (format === 'int-or-string') return 'int32';
  if (type === 'integer') return format;
  if (type === 'number') return 'float64';
  return type === 'boolean' ? 'bool' : type === 'string' && !choices ? type : undefined;
}

/** Go names the innermost struct, and the fields on the way there without indexes or map keys. */
function mismatch(value: Value, path: Refusal['path'], root: Schema, here: Schema): string {
  const fields: string[] = [];
  let [schema, struct]: (Schema | undefined)[] = [root, root];
  for (const step of path) {
    const field: Schema | undefined = schema?.properties?.[step];
    if (field) {
      struct = schema;
      fields.push(String(step));
    }
    schema = field ?? schema?.items ?? schema?.additionalProperties;
  }
  const type = goType(here);
  const json = Array.isArray(value) ? 'array' : typeof value === 'boolean' ? 'bool' : typeof value;
  const literal = json === 'number' && type?.startsWith('int') ? ` ${value}` : '';
  const field = [struct?.name?.split('.').at(-1), ...fields].join('.');
  return `cannot unmarshal ${json}${literal} into Go struct field ${field}${type ? ` of type ${type}` : ''}`;
}

function contentFault(value: Value, format: string): string | undefined {
  if (format === 'quantity') {
    const quantity = parseQuantity(value);
    return 'refusal' in quantity ? quantity.refusal : undefined;
  }
  if (typeof value !== 'string') return undefined;
  if (format === 'bytes') return base64Fault(value);
  return format.endsWith('time') ? timeFault(value, format === 'micro-time') : undefined;
}

/** The text before a string's first variable already rules out what is wanted, whatever is filled in. */
function isDoomed(text: string, { type, format }: Schema): boolean {
  const [, start] = /^([^${}<%@]+)\$(?!\((_+|template)\))/.exec(text) ?? [];
  if (start === undefined) return false;
  return format === 'bytes' ? /[^\w+/=\s]/.test(start) : type === 'array' || type === 'object';
}

export function decode(data: Value, schema: Schema, { version, versionAssumed, isUnknown }: Decoding): Refusal[] {
  const refusals: Refusal[] = [];
  const path: (string | number)[] = [];
  const exists = (field: Schema): boolean => existsIn(field, version) || (versionAssumed && field.until === undefined);

  function visit(value: Value, here: Schema): void {
    if (value === null) return;
    const message = hasType(value, here)
      ? here.format && contentFault(value, here.format)
      : mismatch(value, path, schema, here);
    if (message !== undefined) {
      // A template may write the dashes of a list along with its keys.
      const isFilledIn =
        (isUnknown(value) && !isDoomed(String(value), here)) || (isMap(value) && Object.keys(value).some(isUnknown));
      if (!isFilledIn) refusals.push({ reason: 'wrong-type', path: path.slice(), message });
    } else if (here.type === 'object') visitMap(value as ValueMap, here);
    else if (here.type !== undefined && Array.isArray(value)) visitList(value, here.items ?? BYTE);
  }

  function visitList(list: Value[], item: Schema): void {
    for (let index = 0; index < list.length; index++) {
      path.push(index);
      visit(list[index]!, item);
      path.pop();
    }
  }

  function visitMap(map: ValueMap, { properties, additionalProperties }: Schema): void {
    for (const key in map) {
      const field = properties?.[key] ?? additionalProperties;
      path.push(key);
      if (field && exists(field)) visit(map[key]!, field);
      else if (!isUnknown(key)) {
        const message = `unknown field "${formatPath(path)}"`;
        refusals.push({ reason: 'unknown-field', path: path.slice(), key: true, message });
      }
      path.pop();
    }
  }

  visit(data, schema);
  return refusals;
}
