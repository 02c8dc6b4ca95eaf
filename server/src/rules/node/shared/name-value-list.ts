// Rewrites a map as a list of names and values by adding text around what is written, so comments stay where they are.
import { mapAt, type Path, type Span } from '../../../data';
import { replaceText, set, type Edit } from '../../../syntax/edit';
import { isJson } from '../../../syntax/split';
import { columnOf, lineBreakOf, type TextEdit } from '../../../syntax/text';
import { isMerge, resolve, type Entry } from '../../../syntax/tree';
import type { KubeObject } from '../../../model/object';
import { nodeAt } from '../../../model/as-typed';

const put = (offset: number, text: string, replaced = 0): TextEdit => ({ start: offset, end: offset + replaced, text });

/** Undefined if some value is not plainly a string. */
export function asNameValueList(object: KubeObject, path: Path): Edit[] | undefined {
  const map = nodeAt(object, path);
  const count = Object.keys(mapAt(object.data, ...path) ?? {}).length;
  if (count === 0) return [set(path, [])];
  // Offsets in a render say nothing of its source.
  if (object.origin.type !== 'file' || map?.type !== 'map' || map.entries.length !== count) return undefined;
  const { text } = object.document!;
  const edits = map.flow ? [put(map.start, '[', 1)] : [];
  for (const entry of map.entries) {
    const colon = text.indexOf(':', entry.key.end);
    if (isMerge(entry) || colon < 0 || text.slice(entry.key.end, colon).trim() !== '') return undefined;
    const value = { start: colon + 1, end: Math.max(colon + 1, entry.value.end) };
    const quoting = quoted(text, entry, value);
    if (!quoting) return undefined;
    edits.push(...(map.flow ? flowItem : blockItem)(text, entry, value, quoting));
  }
  if (map.flow) edits.push(put(map.end - 1, ']', 1));
  const inOrder = edits.toSorted((a, b) => a.start - b.start);
  return inOrder.reverse().map((edit) => replaceText(edit, edit.text));
}

/** What makes a value a string. `afterColon` runs to the value's end. */
function quoted(text: string, { value: node }: Entry, afterColon: Span): TextEdit[] | undefined {
  const scalar = resolve(node);
  if (scalar.type !== 'scalar') return undefined;
  if (typeof scalar.value === 'string') return [];
  if (node.type === 'alias' || /^\s*[&!]/.test(text.slice(afterColon.start, afterColon.end))) return undefined;
  if (node.start === node.end) return [put(afterColon.start, ' ""')];
  if (scalar.value === null) return [put(node.start, '""', node.end - node.start)];
  return [put(node.start, '"'), put(node.end, '"')];
}

function flowItem(text: string, { key }: Entry, afterColon: Span, quoting: TextEdit[]): TextEdit[] {
  const [name, value] = isJson(text) ? ['"name"', '"value"'] : ['name', 'value'];
  const gap = /\s/.test(text[afterColon.start]!) ? '' : ' ';
  return [
    put(key.start, `{${name}: `),
    put(key.end, `, ${value}:${gap}`, afterColon.start - key.end),
    ...quoting,
    put(afterColon.end, '}'),
  ];
}

function blockItem(text: string, { key }: Entry, afterColon: Span, quoting: TextEdit[]): TextEdit[] {
  const newLine = lineBreakOf(text) + ' '.repeat(columnOf(text, key.start) + 2);
  const laterLines = [...text.slice(afterColon.start, afterColon.end).matchAll(/\n(?= )/g)];
  return [
    put(key.start, '- name: '),
    put(key.end, `${newLine}value:`, afterColon.start - key.end),
    ...laterLines.map(({ index }) => put(afterColon.start + index + 1, '  ')),
    ...quoting,
  ];
}
