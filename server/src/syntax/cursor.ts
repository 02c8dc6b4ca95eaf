import type { Path, Span } from '../data';
import { parseDocument } from './document';
import { lineEnd } from './text';
import type { Node } from './tree';

/** The field at an offset of a document. */
export interface FieldAtCursor {
  path: Path;
  onKey: boolean;
  /** The key or value there. It is empty where a value has yet to be typed. */
  span: Span;
  node: Node;
}

export function fieldAt(text: string, offset: number): FieldAtCursor | undefined {
  const { root } = parseDocument(text);
  const visit = (node: Node, path: Path): FieldAtCursor | undefined => {
    if (node.type === 'map') {
      const entry = node.entries.findLast(({ key }) => key.start <= offset);
      if (!entry) return undefined;
      const { name, key, value } = entry;
      return offset <= key.end
        ? { path: [...path, name], onKey: true, span: key, node: key }
        : visit(value, [...path, name]);
    }
    if (node.type === 'list') {
      const index = node.items.findLastIndex((item, position) => (node.dashes[position] ?? item.start) <= offset);
      return index < 0 ? undefined : visit(node.items[index]!, [...path, index]);
    }
    if (node.start === node.end) {
      return offset <= lineEnd(text, node.start)
        ? { path, onKey: false, span: { start: offset, end: offset }, node }
        : undefined;
    }
    const end = node.type === 'scalar' && node.style === 'literal' ? lineEnd(text, node.end) : node.end;
    return offset >= node.start && offset <= end ? { path, onKey: false, span: node, node } : undefined;
  };
  return root && visit(root, []);
}
