// How well data fits the fields of its kind, to rank the repairs of a slip. Values are not judged here.
import { isMap, isUnknown, stringAt, type Path, type Value, type ValueMap } from '../../data';
import { PROXY_SCHEMA, type Schema as ProxySchema } from '../proxy/schema';
import { builtInDefinition, typeSchema } from './built-in';
import type { Schema } from './schema';

const ANY: Schema = {};
const MAP_KEY = /^(?!-[A-Za-z])[\w./-]+$/;

const struct = (fields: Record<string, Schema>, others?: Schema): Schema => ({
  type: 'object',
  properties: Object.assign(Object.create(null), fields),
  additionalProperties: others,
});

function proxySchema(schema: ProxySchema): Schema {
  const LEAVES: Record<string, string | undefined> = {
    string: 'string',
    strings: 'string[]',
    gates: 'boolean{}',
    any: 'any',
  };
  const fields = Object.entries(schema).map(([key, type]) => [
    key,
    typeof type === 'object' ? proxySchema(type) : typeSchema(LEAVES[type] ?? 'int-or-string'),
  ]);
  return struct(Object.fromEntries(fields));
}

const PROXY = proxySchema(PROXY_SCHEMA);
const OTHER_KIND = struct({ metadata: typeSchema('meta.v1.ObjectMeta'), spec: struct({}, ANY) }, ANY);

function schemaOfKind(kind: string, data: Value): Schema {
  if (kind === 'KubeProxyConfiguration') return PROXY;
  return builtInDefinition(stringAt(data, 'apiVersion') ?? '', kind)?.schema ?? OTHER_KIND;
}

/** How well data fits the structure of its kind. */
export interface Fit {
  /** Unknown keys, each with the fields that could stand there, and values of the wrong shape. */
  misfits: { path: Path; key: boolean; fields?: Schema['properties'] }[];
  /** List items that lack a required field. */
  incomplete: Path[];
  /** Numbers and booleans where a string belongs. */
  mistyped: Path[];
  /** How many keys are fields of the kind. */
  knownKeys: number;
}

/** Such as a patch's `$patch: replace`, which is a whole item. */
const hasDirective = (item: ValueMap): boolean => Object.keys(item).some((key) => key.startsWith('$'));

/** A `value` is nothing without its `name`, even where the schema does not require one. */
const lacksField = (item: ValueMap, { required, properties }: Schema): boolean =>
  required?.some((key) => !(key in item)) ?? ('value' in item && !('name' in item) && properties?.name !== undefined);

/** @param base Where the object stands in its document. */
export function measureFit(kind: string, data: Value, base: Path, fit: Fit): void {
  const path = [...base];
  const misfit = (key: boolean, fields?: Schema['properties']): void =>
    void fit.misfits.push({ path: [...path], key, fields });

  function visitChild(
    step: string | number,
    value: Value,
    schema: Schema | undefined,
    fields?: Schema['properties'],
  ): void {
    path.push(step);
    if (schema !== undefined) visit(value, schema);
    else if (!isUnknown(step) && !String(step).startsWith('$')) misfit(true, fields);
    path.pop();
  }

  function visit(value: Value, schema: Schema): void {
    const { type, format } = schema;
    if (value === null || (type === undefined && format === undefined)) return;
    const isScalar = type !== 'array' && type !== 'object';
    if (type === 'string' && typeof value !== 'string' && typeof value !== 'object') fit.mistyped.push([...path]);
    if (typeof value !== 'object') return isScalar || isUnknown(value) ? undefined : misfit(false);
    if (type === 'array') {
      if (!Array.isArray(value)) return misfit(false);
      return value.forEach((item, index) => visitChild(index, item, schema.items));
    }
    if (isScalar || !isMap(value)) return misfit(false);
    const { properties, additionalProperties } = schema;
    if (typeof path.at(-1) === 'number' && lacksField(value, schema) && !hasDirective(value))
      fit.incomplete.push([...path]);
    for (const key in value) {
      const field = properties?.[key];
      if (field !== undefined) fit.knownKeys++;
      visitChild(
        key,
        value[key]!,
        field ?? (properties || MAP_KEY.test(key) ? additionalProperties : undefined),
        properties,
      );
    }
  }

  visit(data, schemaOfKind(kind, data));
}

const fieldNames = new Map<Schema, Set<string>>();

/** The names of a kind's fields, at every depth. */
export function fieldNamesOf(kind: string, data: Value): ReadonlySet<string> {
  const root = schemaOfKind(kind, data);
  if (!fieldNames.has(root)) {
    const maps = new Set<Schema['properties']>();
    const collect = (schema: Schema | undefined): void => {
      if (schema?.items) collect(schema.items);
      if (!schema?.properties || maps.has(schema.properties)) return;
      maps.add(schema.properties);
      Object.values(schema.properties).forEach(collect);
    };
    collect(root);
    fieldNames.set(root, new Set([...maps].flatMap((fields) => Object.keys(fields!))));
  }
  return fieldNames.get(root)!;
}
