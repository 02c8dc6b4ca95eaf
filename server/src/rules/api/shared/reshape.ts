// Fixes that give a value the type that its field wants.
import { at, isMap, type Path, type Value, type ValueMap } from '../../../data';
import type { Schema } from '../../../kubernetes/api/schema';
import { parseQuantity } from '../../../kubernetes/quantity';
import type { KubeObject } from '../../../model/object';
import type { Fix } from '../../../model/rule';
import { remove, renameKey, set } from '../../../syntax/edit';
import { MASKED_ACTION } from '../../../syntax/templates';
import { inCores, measureOf } from '../../units';
import { quote } from '../../../model/wording';
import { nodeAt, sourceOf, writtenAt } from '../../../model/as-typed';
import { emptyListFixes, emptyMapFix } from './empty-values';
import { isModeField, modeFixes } from './file-modes';
import { assignment, isPair, isVariable, pairsAt } from './pairs';
import { spellings } from './spelling';
import { fits } from './stray-keys';
import { blockScalarFixes, wholeTextFixes } from './text-fixes';
import { ownWords } from '../../../model/message';

const isScalar = (value: Value): boolean => typeof value !== 'object';
const change = (id: string, title: string, path: Path, value: Value, safe = false): Fix[] => [
  { id, title, safe, edits: [set(path, value)] },
];

/** @param holder The schema of what holds the field. */
export function reshape(object: KubeObject, path: Path, schema: Schema, holder: Schema): Fix[] {
  const value = at(object.data, ...path) ?? null;
  if (schema.type === 'array') return toList(object, path, value, schema.items ?? {});
  if (isMap(value) && isNeedlessMatchLabels(path)) return plainLabels(path, value);
  if (!isScalar(value) && schema.type === 'string' && !schema.format) return toText(object, path, value, holder);
  if (Array.isArray(value)) return fromList(path, value, schema);
  if (schema.type === 'object') return toMap(path, value, schema);
  if (isMap(value)) return [];
  const otherField = toOtherPortField(object, path, holder);
  if (otherField.length > 0) return otherField;
  const text = writtenAt(object, path)!;
  if (schema.format === 'bytes') return toBase64(object, path, text);
  if (schema.format === 'quantity') return toQuantity(path, text);
  if (schema.type === 'string') return typeof value === 'string' ? [] : inQuotes(object, path, text, true);
  return typeof value === 'string' ? unquote(path, value, schema) : [];
}

function inQuotes(object: KubeObject, path: Path, text: string, safe: boolean): Fix[] {
  const whole = holdsLabels(path) ? [] : wholeTextFixes(object, path);
  return [...whole, ...change('quote', 'Put it in quotes', path, text, safe)];
}

const holdsLabels = (path: Path): boolean => /^((node)?selector|(match)?labels)$/i.test(String(path.at(-2)));

/** A Service's selector and a nodeSelector are plain labels. */
export function isNeedlessMatchLabels(path: Path): boolean {
  return path.at(-1) === 'matchLabels' && holdsLabels(path);
}

function plainLabels(path: Path, labels: ValueMap): Fix[] {
  const moves = Object.entries(labels).map(([key, value]) => set(path.with(-1, key), value));
  return [{ id: 'unnest', title: 'Write the labels without matchLabels', edits: [...moves, remove(path)] }];
}

/** Brackets in a password or in JSON are part of the text. Around a name or a label they are more likely a slip. */
function toText(object: KubeObject, path: Path, value: Value, holder: Schema): Fix[] {
  const isFreeText = holder.additionalProperties ? !holdsLabels(path) : path.at(-1) === 'value';
  const [only, ...others] = Array.isArray(value) ? value : [];
  const isOneString = typeof only === 'string' && others.length === 0;
  const node = nodeAt(object, path);
  const isFlow = (node?.type === 'list' || node?.type === 'map') && node.flow;
  const unwrapped = isOneString ? change('unwrap', 'Take it out of the list', path, only) : [];
  const text = isFlow ? sourceOf(object, node).replaceAll('\r\n', '\n') : undefined;
  if (text === undefined) {
    const asText = [...wholeTextFixes(object, path), ...(isFreeText ? blockScalarFixes(object, path) : [])];
    return [...unwrapped, ...asText];
  }
  if (text.search(MASKED_ACTION) >= 0) return unwrapped;
  const quoted = inQuotes(object, path, text, isFreeText && !text.includes('\n'));
  return isFreeText || holder.items ? [...quoted, ...unwrapped] : [...unwrapped, ...quoted];
}

/** An Ingress backend's port has one field for a number and another for a name. */
export const isPortChoice = ({ name }: Schema): boolean => name?.endsWith('.ServiceBackendPort') ?? false;

const portFor = (value: Value): [field: string, value: Value] =>
  /^\d+$/.test(String(value)) ? ['number', Number(value)] : ['name', value];

export function toOtherPortField({ data }: KubeObject, path: Path, holder: Schema): Fix[] {
  const written = at(data, ...path);
  if (!isPortChoice(holder) || (typeof written !== 'string' && typeof written !== 'number')) return [];
  const [field, value] = portFor(written);
  const other = [...path.slice(0, -1), field];
  if (at(data, ...other) !== undefined) return [];
  const edits = [renameKey(path, field), ...(value === written ? [] : [set(other, value)])];
  return [{ id: 'other-field', title: `Change to ${field}: ${String(value)}`, safe: field === 'number', edits }];
}

function unquote(path: Path, text: string, { type }: Schema): Fix[] {
  if (type === 'boolean')
    return /^(true|false)$/i.test(text) ? change('unquote', 'Remove the quotes', path, /^t/i.test(text), true) : [];
  if (isModeField(path)) return modeFixes(path, text);
  // Without its quotes, YAML would read this as octal.
  if (/^0\d{1,14}$/.test(text)) return change('convert', `Change to ${Number(text)}`, path, Number(text));
  const isNumber = type === 'number' ? String(Number(text)) === text : /^(0|-?[1-9]\d{0,14})$/.test(text);
  return isNumber ? change('unquote', 'Remove the quotes', path, Number(text), true) : [];
}

function toList(object: KubeObject, path: Path, value: Value, item: Schema): Fix[] {
  if (isMap(value) && Object.keys(value).length === 0) return emptyListFixes(object, path, item);
  if (isPair(item) && isMap(value) && !('name' in value)) {
    const names = Object.keys(value);
    const pairs = pairsAt(object, path, names);
    if (pairs)
      return [
        ...toRespeltPair(path, pairs),
        ...change('as-pairs', 'Write it as a list of names and values', path, pairs, names.every(isVariable)),
      ];
  }
  const assigned = isPair(item) && assignment(value);
  if (assigned) return change('as-pairs', 'Write it as a list with a name and a value', path, [assigned]);
  const only = item.type === 'string' && isScalar(value) ? writtenAt(object, path)! : value;
  if (!fits(only, item) || (item.type === 'object' && !isMap(only))) return [];
  if (typeof only !== 'string' || /^[^\s,;[\]]+$/.test(only))
    return change('wrap', 'Wrap it in a list', path, [only], true);
  const mistyped = itemsOfMistypedList(only);
  if (mistyped)
    return [
      ...change('as-list', 'Write it as a list', path, mistyped),
      ...change('wrap', 'Wrap it in a list', path, [only]),
    ];
  if (path.at(-1) === 'command' || path.at(-1) === 'args') return toWords(path, only.trim());
  const names = only.split(',').map((name) => name.trim());
  const isSeveral = names.length > 1 && names.every((name) => /^\S+$/.test(name));
  if (isSeveral) return change('split', 'Split it at the commas', path, names);
  const words = only.split(/[\s,;]+/).filter(Boolean);
  const split = words.length > 1 ? change('split', 'Split it into words', path, words) : [];
  return [...split, ...change('wrap', 'Wrap it in a list', path, [only])];
}

/** A list that lost a bracket, or stands in quotes. */
function itemsOfMistypedList(text: string): string[] | undefined {
  const inside = text.trim().replace(/^\[|\]$/g, '');
  if (inside === text.trim() || /[[\]]/.test(inside.replace(/"[^"]*"|'[^']*'/g, ''))) return undefined;
  const items = inside.match(/"[^"]*"|'[^']*'|[^\s,"']+/g);
  return items?.map((item) => item.replace(/^["']|["']$/g, ''));
}

/** A misspelt `name` beside `value` is one item without its dash, not two variables. */
function toRespeltPair(path: Path, entries: ValueMap[]): Fix[] {
  const name = entries.find((entry) => spellings(String(entry.name), ['name']).length > 0);
  const value = entries.find((entry) => entry.name === 'value');
  if (!name || !value || entries.length > 2) return [];
  return change('as-item', `Add the dash, and rename ${String(name.name)} to name`, path, [
    { name: name.value!, value: value.value! },
  ]);
}

/** No shell reads a container's command, so its words must be separate items. */
function toWords(path: Path, line: string): Fix[] {
  const QUOTED = /"([^"]*)"|'([^']*)'/g;
  const isScript = /[\n;|&<>*`\\"']|\$(?!\()/.test(line.replace(QUOTED, ''));
  if (isScript)
    return path.at(-1) === 'command'
      ? change('shell', 'Run it with sh -c', path, ['sh', '-c', line])
      : change('wrap', 'Wrap it in a list', path, [line]);
  const words = (line.match(/(?:"[^"]*"|'[^']*'|\S)+/g) ?? []).map((word) => word.replace(QUOTED, '$1$2'));
  const whole = path.at(-1) === 'args' ? change('wrap', 'Wrap it in a list', path, [line]) : [];
  return [...change('split', 'Split it into words', path, words), ...whole];
}

function fromList(path: Path, list: Value[], schema: Schema): Fix[] {
  if (list.length === 0) return schema.type === 'object' ? [emptyMapFix(path, schema)] : [];
  if (
    list.length === 1 &&
    fits(list[0], schema) &&
    !(schema.additionalProperties && at(list[0], 'value') !== undefined)
  )
    return change('unwrap', 'Take it out of the list', path, list[0]!, isMap(list[0]));
  if (schema.type !== 'object' || !list.every(isMap)) return [];
  const isPairs =
    schema.additionalProperties && list.every(({ name, value }) => typeof name === 'string' && value != null);
  const entries = list.flatMap((item) => (isPairs ? [[item.name, item.value]] : Object.entries(item)));
  const merged = Object.fromEntries(entries) as ValueMap;
  const losesNothing = Object.keys(merged).length === entries.length;
  return losesNothing && fits(merged, schema) ? change('as-map', 'Write it as a map', path, merged) : [];
}

/** A bare name or port, where a map with that one field is wanted. */
function toMap(path: Path, value: Value, schema: Schema): Fix[] {
  const assigned = isPair(schema) && assignment(value);
  if (assigned) return change('as-pair', 'Write it as a name and a value', path, assigned);
  if (isPortChoice(schema)) {
    const [field, port] = portFor(value);
    return change('as-field', `Write it as ${field}: ${String(port)}`, path, { [field]: port });
  }
  const { properties = {}, required = [] } = schema;
  const keys = Object.keys(properties);
  const [key, ...others] = (keys.length === 1 ? keys : required).filter((name) => fits(value, properties[name]));
  return key === undefined || others.length > 0 ? [] : change('as-field', `Write it as ${key}`, path, { [key]: value });
}

function toQuantity(path: Path, text: string): Fix[] {
  const [, number, unit = '', binary] = /^([\d.]+) ?([kmgtp])(i)?b?$/i.exec(text.trim()) ?? [];
  if (number === undefined) return [];
  const isWrittenAsMilli = unit === 'm' && !binary && !/b$/i.test(text.trim());
  const measure = measureOf(path);
  const isMilli = measure ? measure === 'cores' : isWrittenAsMilli;
  const meant = isMilli ? inCores(number, unit) : `${number}${unit.toUpperCase()}i`;
  return 'milli' in parseQuantity(meant) ? change('convert', `Change to ${quote(meant)}`, path, meant) : [];
}

/** The text may be plain, or base64 that was cut short, so neither fix is safe. No title shows it. */
function toBase64({ kind, data }: KubeObject, path: Path, text: string): Fix[] {
  const tidy = text.replace(/[\s=]/g, '');
  const decoded = Buffer.from(tidy, 'base64');
  // Plain text all but never decodes to printable text.
  if (/^[\w+/-]{6,}$/.test(tidy) && /^[\t\n\r -~]+$/.test(decoded.toString('latin1')))
    return change('pad', 'Write the base64 text on one line, with its padding', path, decoded.toString('base64'));
  const encode = change('encode', ownWords('Encode it as base64'), path, Buffer.from(text).toString('base64'));
  const plain = ['stringData', path[1]!];
  if (kind !== 'Secret' || path[0] !== 'data' || at(data, ...plain) !== undefined) return encode;
  const isOnlyEntry = Object.keys(data.data!).length === 1;
  return [
    {
      id: 'to-string-data',
      title: 'Move it to stringData',
      edits: [set(plain, text), remove(isOnlyEntry ? ['data'] : path)],
    },
    ...encode,
  ];
}
