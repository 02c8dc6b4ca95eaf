// What the server does to a custom resource before it validates: it refuses unknown fields, and fills in defaults.
// Follows staging/src/k8s.io/apiextensions-apiserver/pkg/apiserver/schema/pruning/algorithm.go: PruneWithOptions.
// Follows staging/src/k8s.io/apiextensions-apiserver/pkg/apiserver/schema/defaulting/algorithm.go: Default.
// Follows staging/src/k8s.io/apiextensions-apiserver/pkg/apiserver/schema/defaulting/prunenulls.go:
//   PruneNonNullableNullsWithoutDefaults.
import { isMap, type Path, type Value, type ValueMap } from '../../../data';
import { decode } from '../decode';
import { formatPath, type Refusal } from '../refusal';
import type { Validating } from '../validation/root-field';
import { objectMeta, type CustomSchema } from './custom-schema';
import { hasType } from './keywords';
import { under } from './metadata';

/** @param isDropped Of a path whose types are never checked, so that the keys of a misplaced map are at fault. */
export function unknownFields(
  data: Value,
  schema: CustomSchema,
  options: Validating,
  isDropped: (path: Path) => boolean = () => false,
): Refusal[] {
  const refusals: Refusal[] = [];
  const header = { type: 'object', properties: { metadata: objectMeta() } } as const;

  function visit(value: Value, here: CustomSchema | undefined, path: Path): void {
    if (typeof value !== 'object' || value === null || (here && !hasType(value, here) && !isDropped(path))) return;
    if (Array.isArray(value)) {
      if (here?.items || !here?.keepsUnknown)
        value.forEach((item, index) => visit(item, here?.items, [...path, index]));
      return;
    }
    for (const key of Object.keys(value)) {
      const [child, field, inner] = [value[key]!, here?.field(key), [...path, key]];
      // In a patch these delete a field, or tell how to merge.
      if (options.isUnknown(key) || (options.partial && (child === null || key.startsWith('$')))) continue;
      if (here?.isResource && key === 'metadata') {
        refusals.push(...decode({ metadata: child }, header, options).map((refusal) => under(path, refusal)));
      } else if (field) visit(child, field, inner);
      else if (!here?.keepsUnknown && !(here?.isResource && (key === 'apiVersion' || key === 'kind'))) {
        const message = `unknown field "${formatPath(inner)}"`;
        refusals.push({ reason: 'unknown-field', path: inner, key: true, message });
      }
    }
  }

  visit(data, schema, []);
  return refusals;
}

/** A copy with the defaults, and without the nulls that the schema does not allow in a map. */
export function withDefaults(value: Value, schema: CustomSchema | undefined): Value {
  if (!schema) return value;
  if (value === null && !schema.isNullable && schema.default !== undefined) return withDefaults(schema.default, schema);
  if (Array.isArray(value)) return value.map((item) => withDefaults(item, schema.items));
  if (!isMap(value)) return value;
  const result: ValueMap = Object.create(null);
  for (const key of Object.keys(value)) {
    const field = schema.field(key);
    const child = withDefaults(value[key]!, field);
    if (child !== null || !field || field.isNullable) result[key] = child;
  }
  for (const [key, field] of Object.entries(schema.declared())) {
    if (!(key in result) && field!.default !== undefined) result[key] = withDefaults(field!.default, field);
  }
  return result;
}
