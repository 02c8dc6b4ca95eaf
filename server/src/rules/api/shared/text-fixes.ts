// Fixes for text in which YAML found a structure, an anchor or a tag.
import type { Path } from '../../../data';
import type { KubeObject } from '../../../model/object';
import type { Fix } from '../../../model/rule';
import { replaceText } from '../../../syntax/edit';
import { idlePropertiesBefore } from '../../../syntax/properties';
import { inQuotes } from '../../../syntax/slips/quotes';
import { columnOf } from '../../../syntax/text';
import { nodeAt } from '../../../model/as-typed';

/** For a value such as `&Xk2 1234`, and for an item such as `echo a: b`. */
export function wholeTextFixes(object: KubeObject, path: Path): Fix[] {
  const [node, text] = [nodeAt(object, path), object.document?.text];
  if (!node || text === undefined) return [];
  const isItemWithColon = typeof path.at(-1) === 'number' && node.type === 'map' && !node.flow;
  const start = idlePropertiesBefore(text, node) ?? (isItemWithColon ? node.start : undefined);
  if (start === undefined) return [];
  const written = text.slice(start, node.end).trimEnd();
  if (written.includes('\n')) return [];
  const edit = replaceText({ start, end: start + written.length }, inQuotes(written));
  return [{ id: 'quote-all', title: 'Put the whole text in quotes', edits: [edit] }];
}

/** For lines under a key that were meant as its text. */
export function blockScalarFixes(object: KubeObject, path: Path): Fix[] {
  const [holder, text] = [nodeAt(object, path.slice(0, -1)), object.document?.text];
  const entry = holder?.type === 'map' ? holder.entries.findLast(({ name }) => name === path.at(-1)) : undefined;
  if (!entry || text === undefined) return [];
  const { key, value } = entry;
  const colon = /^ *:(?= +#| *\r?\n)/.exec(text.slice(key.end, value.start))?.[0];
  const isBlock =
    (value.type === 'map' || value.type === 'list') && columnOf(text, value.start) > columnOf(text, key.start);
  if (!colon || !isBlock) return [];
  const end = key.end + colon.length;
  return [
    {
      id: 'block-scalar',
      title: 'Add "|", which makes the lines below its text',
      edits: [replaceText({ start: end, end }, ' |')],
    },
  ];
}
