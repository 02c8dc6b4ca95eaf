import { at, type Path, type Value } from '../../data';
import type { Schema } from '../../kubernetes/api/schema';
import { defineRule } from '../../model/rule';
import { definitionFor, typeOf } from '../../predictions/api/definitions';
import { refusalsOf } from './shared/refusals';
import { isNeedlessMatchLabels, isPortChoice, reshape } from './shared/reshape';
import { schemaAt } from './shared/stray-keys';
import { fieldName, serverSays } from './shared/wording';

const NOUNS: Record<string, string | undefined> = {
  array: 'a list',
  boolean: 'true or false',
  bytes: 'base64 text',
  int32: 'a whole number of 32 bits',
  'int-or-string': 'a whole number or a string',
  integer: 'a whole number',
  'micro-time': 'a time such as 2025-01-31T12:00:00.000000Z',
  number: 'a number',
  object: 'a map',
  quantity: 'a quantity such as 500m or 2Gi',
  string: 'a string',
  time: 'a time such as 2025-01-31T12:00:00Z',
};

export default defineRule({
  id: 'api/wrong-type',
  severity: 'error',
  summary: 'A field holds a value of the wrong type.',
  explanation: `
The API server converts nothing. YAML reads \`8080\`, \`1.10\` and \`yes\` as numbers and booleans, so a label or an
environment value needs quotes, and a port must have none. A list needs its dashes even for one item. Quantities, times and
the base64 text in a Secret's \`data\` must parse.`,
  kinds: '*',
  reads: 'definition',
  checksPartial: true,
  isGeneral: true,
  *check(object, context) {
    for (const refusal of refusalsOf(object, context, 'wrong-type')) {
      const { path, key } = refusal;
      const root = definitionFor(...typeOf(object), context)?.schema;
      const [schema, holder] = [schemaAt(root, path), schemaAt(root, path.slice(0, -1)) ?? {}];
      yield {
        path,
        key,
        message: `${describeFault(path, at(object.data, ...path), schema ?? {}, holder)} ${serverSays(object, refusal)}`,
        wantsString: schema?.type === 'string' && !schema.format,
        fixes: schema && reshape(object, path, schema, holder),
      };
    }
  },
});

function describeFault(path: Path, value: Value | undefined, schema: Schema, holder: Schema): string {
  const { type, format } = schema;
  if (isPortChoice(schema) || (isPortChoice(holder) && typeof value === 'number' && type === 'string'))
    return "A backend's port holds either number, as in number: 80, or name, as in name: http.";
  if (type === 'string' && isNeedlessMatchLabels(path)) return 'Labels are written directly here, with no matchLabels.';
  const found = Array.isArray(value) ? 'array' : typeof value;
  const isNumeric = found === 'number' && (type === 'integer' || format === 'int-or-string');
  const wanted = (format === 'int32' && !isNumeric ? undefined : NOUNS[format ?? '']) ?? NOUNS[type ?? ''];
  if (wanted === undefined) return `${fieldName(path)} has the wrong type.`;
  const isRightSort = value == null || found === type || isNumeric || (format === 'quantity' && found === 'string');
  const instead = isRightSort ? '' : `, but YAML reads this as ${found === 'boolean' ? 'a boolean' : NOUNS[found]}`;
  return `${fieldName(path)} must be ${wanted}${instead}.`;
}
