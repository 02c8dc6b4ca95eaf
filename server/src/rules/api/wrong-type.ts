import { at, type Path, type Value } from '../../data';
import type { Schema } from '../../kubernetes/api/schema';
import { defineRule } from '../../model/rule';
import { quote } from '../../model/wording';
import { definitionFor } from '../../predictions/api/definitions';
import { typeOf } from '../../predictions/api/type-of';
import { refusalsOf } from './shared/refusals';
import { isNeedlessMatchLabels, isPortChoice, reshape } from './shared/reshape';
import { schemaAt } from './shared/stray-keys';
import { factsOf, fieldName, serverSays } from './shared/wording';
import { defineMessages, joined, ownWords, type Message } from '../../model/message';
import { goesBy, mismatchesOf, unsafe } from './shared/mismatches';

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

for (const noun of Object.values(NOUNS)) ownWords(noun!);
// The API server's words about a Secret's data.
ownWords('illegal base64 data at input byte');

const say = defineMessages({
  portChoice: "A backend's port holds either number, as in number: 80, or name, as in name: http.",
  needlessMatchLabels: 'Labels are written directly here, with no matchLabels.',
  wrongType: '{field} has the wrong type.',
  wrongForm: '{field} must be {wanted}.',
  notAQuantity: '{field} must be {wanted}, not {value}.',
  readAsOther: '{field} must be {wanted}, but YAML reads this as {found}.',
});

export default defineRule({
  id: 'api/wrong-type',
  severity: 'error',
  summary: 'A field holds a value of the wrong type.',
  explanation: `
The API server converts nothing. YAML reads \`8080\`, \`1.10\` and \`yes\` as numbers and booleans, so a label or an
environment value needs quotes, and a port must have none. A list needs its dashes even for one item. Quantities, times and
the base64 text in a Secret's \`data\` must parse. With a definition that comes with Leadline or from a catalogue, it is a
warning.`,
  kinds: '*',
  reads: 'definition',
  checksPartial: true,
  isGeneral: true,
  *check(object, context) {
    for (const mismatch of mismatchesOf(object, context, 'wrong-type')) {
      const { path, key, definition } = mismatch;
      const [schema, holder] = [
        schemaAt(definition.schema, path),
        schemaAt(definition.schema, path.slice(0, -1)) ?? {},
      ];
      yield {
        path,
        key,
        severity: 'warning',
        tags: ['malformed'],
        ...joined(describeFault(path, at(object.data, ...path), schema ?? {}, holder), goesBy(mismatch)),
        wantsString: schema?.type === 'string' && !schema.format,
        fixes: unsafe(schema && reshape(object, path, schema, holder)),
      };
    }
    for (const refusal of refusalsOf(object, context, 'wrong-type')) {
      const { path } = refusal;
      const root = definitionFor(...typeOf(object), context)?.schema;
      const [schema, holder] = [schemaAt(root, path), schemaAt(root, path.slice(0, -1)) ?? {}];
      yield {
        ...factsOf(refusal),
        ...joined(describeFault(path, at(object.data, ...path), schema ?? {}, holder), serverSays(object, refusal)),
        wantsString: schema?.type === 'string' && !schema.format,
        fixes: schema && reshape(object, path, schema, holder),
      };
    }
  },
});

function describeFault(path: Path, value: Value | undefined, schema: Schema, holder: Schema): Message {
  const { type, format } = schema;
  if (isPortChoice(schema) || (isPortChoice(holder) && typeof value === 'number' && type === 'string'))
    return say.portChoice();
  if (type === 'string' && isNeedlessMatchLabels(path)) return say.needlessMatchLabels();
  const found = Array.isArray(value) ? 'array' : typeof value;
  const isNumeric = found === 'number' && (type === 'integer' || format === 'int-or-string');
  const wanted = (format === 'int32' && !isNumeric ? undefined : NOUNS[format ?? '']) ?? NOUNS[type ?? ''];
  const field = fieldName(path);
  if (wanted === undefined) return say.wrongType({ field });
  if (format === 'quantity' && found === 'string') return say.notAQuantity({ field, wanted, value: quote(value) });
  const isRightSort = value == null || found === type || isNumeric;
  if (isRightSort) return say.wrongForm({ field, wanted });
  return say.readAsOther({ field, wanted, found: found === 'boolean' ? 'a boolean' : NOUNS[found]! });
}
