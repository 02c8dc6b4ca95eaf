// Data as CEL sees it: the schema decides what is an int, a double, a time or bytes.
// Follows staging/src/k8s.io/apiserver/pkg/cel/common/valuesunstructured.go: UnstructuredToVal.
import type { CelInput } from '@bufbuild/cel';
import { isMap, type Value } from '../../../data';
import { compile } from './cel-program';
import type { CustomSchema } from './custom-schema';

const CONVERSIONS: Record<string, string | undefined> = {
  duration: 'duration(self)',
  'date-time': 'timestamp(self)',
  date: "timestamp(self + 'T00:00:00Z')",
};

const converted = new WeakMap<object, CelInput>();

/** @param isSorted Puts sets and keyed lists in one order. */
export function celValue(value: Value, schema: CustomSchema | undefined, isSorted: boolean): CelInput {
  if (typeof value === 'number') return schema?.type !== 'number' && Number.isInteger(value) ? BigInt(value) : value;
  if (typeof value === 'string') return formatted(value, schema?.format);
  if (typeof value !== 'object' || value === null) return value;
  if (isSorted) return collection(value, schema, true);
  if (!converted.has(value)) converted.set(value, collection(value, schema, false));
  return converted.get(value)!;
}

function formatted(text: string, format: string | undefined): CelInput {
  if (format === 'byte') return new Uint8Array(Buffer.from(text, 'base64'));
  const conversion = format && Object.hasOwn(CONVERSIONS, format) && CONVERSIONS[format];
  if (!conversion) return text;
  return (compile(conversion, false)?.run({ self: text }, { left: Infinity }).value as CelInput) ?? unreadable;
}

/** Only the server can convert it, as with a duration in days. The library fails on it, so a rule that reads it is skipped. */
const unreadable = new Date(NaN) as unknown as CelInput;

function collection(value: Value & object, schema: CustomSchema | undefined, isSorted: boolean): CelInput {
  if (!isMap(value)) {
    const isUnordered = isSorted && (schema?.listType === 'set' || schema?.listType === 'map');
    const items = isUnordered
      ? value.toSorted((a, b) => (schema.identityOf(a) < schema.identityOf(b) ? -1 : 1))
      : value;
    return items.map((item) => celValue(item, schema?.items, isSorted));
  }
  // A field that is null counts as absent, but an entry of a map does not.
  const keys = Object.keys(value).filter((key) => value[key] !== null || !schema?.declared()[key]);
  return new Map(keys.map((key) => [key, celValue(value[key]!, schema?.field(key), isSorted)]));
}
