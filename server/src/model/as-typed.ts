import { at, type Path, type Span } from '../data';
import { parseDocument } from '../syntax/document';
import { commentOut, remove, type Edit } from '../syntax/edit';
import { lineEnd } from '../syntax/text';
import { descend, resolve, type Node } from '../syntax/tree';
import type { KubeObject } from './object';

/** The node of a field in `object.document.text`. It parses the document, so ask only once there is a finding. */
export function nodeAt({ document, path: base }: KubeObject, path: Path): Node | undefined {
  const root = document && parseDocument(document.text).root;
  const slot = root && descend(root, [...base, ...path]);
  return slot?.missing.length === 0 ? slot.node : undefined;
}

export function sourceOf({ document }: KubeObject, { start, end }: Span): string {
  return document?.text.slice(start, end) ?? '';
}

/** A scalar as the string that its author typed: `010`, `1.10` and `yes`, where the data has 8, 1.1 and true. */
export function writtenAt(object: KubeObject, path: Path): string | undefined {
  const value = at(object.data, ...path);
  if (value === undefined || (typeof value === 'object' && value !== null)) return undefined;
  const node = typeof value === 'string' ? undefined : nodeAt(object, path);
  const scalar = node && resolve(node);
  return scalar?.type === 'scalar' && scalar.style === 'plain' ? sourceOf(object, scalar) : String(value ?? '');
}

/** Removes a list item. If its line ends in a comment, the line is commented out, so that the comment stays. */
export function dropItem(object: KubeObject, path: Path): Edit {
  const [list, item] = [nodeAt(object, path.slice(0, -1)), nodeAt(object, path)];
  if (!item || list?.type !== 'list' || list.flow) return remove(path);
  const rest = sourceOf(object, { start: item.end, end: lineEnd(object.document!.text, item.end) });
  return rest.includes('#') ? commentOut(path) : remove(path);
}

/** Told from the text, which need not parse. */
export function mayBeSecret({ text }: { text: string }): boolean {
  return /\bkind["']?\s*[:=]?\s*["']?Secret(List)?\b/i.test(text) && /\b(stringD|d)ata\b/.test(text);
}
