// Follows staging/src/k8s.io/apiextensions-apiserver/pkg/apiserver/schema/cel/validation.go: ValidFieldPath.
import { at, isMap, mapAt, type Value } from '../../../../data';

const STEP = /\.([^.[\]]+)|\['((?:[^'\\]|\\.)*)'\]/y;

/** Follows a path such as `.spec.labels['a.b']` through a schema. A string is the fault. */
export function followFieldPath(path: string, root: Value | undefined): { schema: Value | undefined } | string {
  let schema = root;
  for (let offset = 0; offset < path.length; offset = STEP.lastIndex) {
    STEP.lastIndex = offset;
    const [, plain, quoted] = STEP.exec(path) ?? [];
    const name = plain ?? quoted?.replace(/\\(['\\])/g, '$1');
    if (name === undefined) {
      return path.slice(offset) === '.'
        ? 'unexpected end of JSON path'
        : `expected [ or . but got: ${path.slice(offset)}`;
    }
    const properties = mapAt(schema, 'properties') ?? {};
    schema = Object.keys(properties).length > 0 ? at(properties, name) : at(schema, 'additionalProperties');
    if (!isMap(schema) && typeof schema !== 'boolean') return 'does not refer to a valid field';
  }
  return { schema };
}
