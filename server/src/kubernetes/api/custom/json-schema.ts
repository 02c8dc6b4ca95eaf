// Reads a JSON Schema as the schema of a CRD. What a CRD cannot say, or Leadline cannot follow, lets anything pass.
import { at, isMap, listAt, mapAt, type Value, type ValueMap } from '../../../data';
import { once } from '../../../libraries';

const KEEPS_UNKNOWN = 'x-kubernetes-preserve-unknown-fields';
/** CEL rules and choices among branches are left out: they change most between the releases of an add-on. */
const KEPT = `description default enum format pattern nullable minimum maximum minLength maxLength minItems maxItems
  x-kubernetes-int-or-string x-kubernetes-embedded-resource x-kubernetes-list-type x-kubernetes-list-map-keys`.split(
  /\s+/,
);
const MOST_PARTS = 50;

function target(document: Value, reference: string): Value | undefined {
  if (!reference.startsWith('#')) return undefined;
  const steps = reference.split('/').slice(1);
  return steps.reduce<Value | undefined>(
    (value, step) => at(value, Array.isArray(value) ? Number(step) : step.replaceAll('~1', '/').replaceAll('~0', '~')),
    document,
  );
}

/** A schema with all that it takes in by `$ref` and `allOf`. `undefined` stands for a part that cannot be read. */
function partsOf(written: Value | undefined, document: Value): (ValueMap | undefined)[] {
  const parts = new Set([written]);
  for (const part of parts) {
    if (parts.size > MOST_PARTS) return [undefined];
    if (!isMap(part)) continue;
    if (typeof part.$ref === 'string') parts.add(target(document, part.$ref));
    for (const branch of listAt(part, 'allOf')) parts.add(branch);
  }
  return [...parts].map((part) => (isMap(part) ? part : undefined));
}

/** Whether it allows keys that `properties` does not list. */
function isOpen(part: ValueMap | undefined, listed: (key: string) => boolean): boolean {
  if (!part || part[KEEPS_UNKNOWN] === true || part.additionalProperties === true || part.patternProperties)
    return true;
  const branches = [...listAt(part, 'anyOf'), ...listAt(part, 'oneOf'), part.then, part.else].filter(isMap);
  return branches.some((branch) => branch.$ref || !Object.keys(mapAt(branch, 'properties') ?? {}).every(listed));
}

/** Types may refer to each other in a circle, so each level is converted only when it is read. */
function defineLazy(map: ValueMap, key: string, make: () => Value): void {
  Object.defineProperty(map, key, { enumerable: true, get: once(make) });
}

/** @param document What a `$ref` points into. */
export function asCrdSchema(written: Value | undefined, document: Value, above: readonly ValueMap[] = []): ValueMap {
  const all = partsOf(written, document);
  const parts = all.filter((part) => part !== undefined);
  const first = (keyword: string): Value | undefined => parts.find((part) => part[keyword] !== undefined)?.[keyword];
  const schema: ValueMap = {};
  for (const keyword of KEPT) if (first(keyword) !== undefined) schema[keyword] = first(keyword)!;

  if (first('const') !== undefined) schema.enum = [first('const')!];

  const types = [first('type')].flat().filter((type) => typeof type === 'string');
  const [type, otherType] = types.filter((each) => each !== 'null');
  if (types.includes('null')) schema.nullable = true;
  const fields = new Map(parts.toReversed().flatMap((part) => Object.entries(mapAt(part, 'properties') ?? {})));
  if (type && !otherType) schema.type = type;

  const inner = (child: Value | undefined) => (): Value => asCrdSchema(child, document, [...above, ...parts]);
  const [items, others] = [first('items'), first('additionalProperties')];
  if (type === 'array') defineLazy(schema, 'items', inner(items));
  else if (isMap(others)) defineLazy(schema, 'additionalProperties', inner(others));
  else if (fields.size === 0 || all.some((part) => isOpen(part, (key) => fields.has(key))))
    schema[KEEPS_UNKNOWN] = true;
  if (fields.size === 0) return schema;

  const properties: ValueMap = (schema.properties = Object.create(null));
  for (const [key, field] of fields) defineLazy(properties, key, inner(field));
  // Filling in the required fields or the defaults of a type that holds itself would never end.
  if (parts.some((part) => above.includes(part))) delete schema.default;
  else schema.required = [...new Set(parts.flatMap((part) => listAt(part, 'required')))];
  return schema;
}
