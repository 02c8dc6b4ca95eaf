import { at, listAt, type Path, type Value } from '../../data';
import type { PlacedCompletion } from '../completion';
import { allowedValues, defaultOf, factKey, fieldOf, shownValue, usualValues } from './fields';
import { placeEntries, placeInline, placeLines, spell } from './placing';
import { schemaAt, type Site } from './site';
import { isCollection } from './skeleton';

export interface Choice {
  value: Value;
  detail?: string;
}

/** The scalar that the caret would write. At a list of scalars, that is one more item. */
export function valuePath(site: Site): Path | undefined {
  const { role, path, bracket } = site.caret;
  const schema = schemaAt(site, path);
  if (role === 'key' || (role === 'open' && bracket)) return undefined;
  if (schema?.items && !isCollection(schema.items)) return [...path, listAt(site.data, ...path).length];
  if (schema && isCollection(schema)) return undefined;
  const isFree = role === 'value' || (schema !== undefined && (at(site.data, ...path) ?? null) === null);
  return isFree ? path : undefined;
}

export function placeChoice(site: Site, path: Path, { value, detail }: Choice): PlacedCompletion {
  const [label, text] = [shownValue(value), spell(site, value)];
  const { caret } = site;
  if (path.length === caret.path.length) return { label, detail, ...placeInline(site, text, label) };
  if (caret.role === 'open') return { label, detail, ...placeEntries(site, [`- ${text}`], label) };
  return { label, detail, ...placeLines(site, caret.span, [`[${text}]`], 0), filterText: label };
}

function refusedRestartPolicies(kind: string): string[] {
  if (/^(Cron)?Job$/.test(kind)) return ['Always'];
  return /^(Deployment|(Stateful|Daemon|Replica)Set|ReplicationController)$/.test(kind) ? ['Never', 'OnFailure'] : [];
}

export function schemaChoices(site: Site, path: Path): Choice[] {
  const field = fieldOf(site, path);
  const schema = schemaAt(site, path);
  if (!field || !schema) return [];
  const fallback = defaultOf(field);
  const listed = [...allowedValues(field), ...usualValues(field)];
  const known = schema.type === 'boolean' ? [true, false] : listed;
  const values = known.length === 0 && fallback !== undefined && !field.schema.items ? [fallback] : known;

  const taken = typeof path.at(-1) === 'number' ? listAt(site.data, ...path.slice(0, -1)) : [];
  const refused = factKey(field) === 'PodSpec.restartPolicy' ? refusedRestartPolicies(site.definition?.kind ?? '') : [];
  return values
    .filter((value) => value !== null && ![...taken, ...refused].includes(String(value)))
    .map((value) => ({ value, detail: value === fallback ? 'default' : undefined }));
}
