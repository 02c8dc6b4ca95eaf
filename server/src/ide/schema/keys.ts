import { at } from '../../data';
import { existsIn, schemaUnder, type Schema } from '../../kubernetes/api/schema';
import type { PlacedCompletion } from '../completion';
import { USUAL_KEYS, words } from './facts';
import { factKey, fieldOf, isRequired, typeName, type KnownField } from './fields';
import { placeEntries, placeInline, spell, type Placed } from './placing';
import { keysAt, schemaAt, type Site } from './site';
import { asItem, BLANK, entryLines, objectLines, requiredLines } from './skeleton';

const REQUIRED_FIELDS = 'required fields';
/** The server writes these, so they come last. */
const SERVERS_OWN =
  /^(status|creationTimestamp|deletion(GracePeriodSeconds|Timestamp)|generation|managedFields|resourceVersion|selfLink|uid)$/;

export function placeKey(site: Site, key: string, schema: Schema, startsItem = false): Placed {
  const { caret, text, json } = site;
  if (caret.role === 'key') return placeInline(site, spell(site, key), key);
  if (!caret.bracket) {
    const lines = entryLines(key, schema, []);
    return placeEntries(site, startsItem ? asItem(lines) : lines, key);
  }
  const blanks: Partial<Record<string, string>> = {
    object: `{${BLANK}}`,
    array: `[${BLANK}]`,
    string: json ? `"${BLANK}"` : BLANK,
  };
  const comma = /^\s*["'\w]/.test(text.slice(caret.span.end, caret.span.end + 200)) ? ',' : '';
  return placeInline(site, `${spell(site, key)}: ${blanks[schema.type ?? ''] ?? BLANK}${comma}`, key);
}

function requiredSnippet(site: Site, holder: Schema, written: string[], startsItem: boolean): PlacedCompletion[] {
  const { caret, isPatch } = site;
  if (isPatch || caret.role !== 'open' || caret.bracket) return [];
  const lines = caret.path.length === 0 ? objectLines(holder, written) : requiredLines(holder, written);
  // One line is the same as its key.
  if (lines.length < 2) return [];
  const detail = lines.flatMap((line) => /^[^\s:]+/.exec(line) ?? []).join(', ');
  const placed = placeEntries(site, startsItem ? asItem(lines) : lines, `${detail} ${REQUIRED_FIELDS}`);
  return [{ label: REQUIRED_FIELDS, sort: 'snippet', detail, ...placed }];
}

export function keyCompletions(site: Site): PlacedCompletion[] {
  const { caret, context, data } = site;
  const schema = schemaAt(site, caret.path);
  if (!schema || caret.role === 'value' || typeof at(data, ...caret.path) === 'string') return [];
  const startsItem = schema.type === 'array';
  const holder = startsItem ? schema.items : schema;
  if (!holder || (startsItem && (caret.role === 'key' || caret.bracket))) return [];

  const written = keysAt(site, caret.path).filter((key) => caret.role !== 'key' || key !== caret.word);
  const map = fieldOf(site, caret.path);
  const fields = [...Object.keys(holder.properties ?? {}), ...words(map && USUAL_KEYS[factKey(map)])]
    .map((key): KnownField => ({ holder, key, schema: schemaUnder(holder, key)! }))
    .filter(({ key, schema }) => !written.includes(key) && existsIn(schema, context.version));
  const rank = (field: KnownField): number => (isRequired(field) ? 0 : SERVERS_OWN.test(field.key) ? 2 : 1);
  const keys = fields
    .toSorted((a, b) => rank(a) - rank(b))
    .map((field): PlacedCompletion => ({
      label: field.key,
      sort: 'key',
      detail: typeName(field.schema) + (isRequired(field) ? ', required' : ''),
      documentation: field.schema.description,
      described: holder.name === undefined ? undefined : [holder.name, field.key],
      ...placeKey(site, field.key, field.schema, startsItem),
    }));
  const requiredCount = fields.filter(isRequired).length;
  return keys.toSpliced(requiredCount, 0, ...requiredSnippet(site, holder, written, startsItem));
}
