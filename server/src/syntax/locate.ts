import type { Path, Span } from '../data';
import { parseDocument } from './document';
import { isJson, splitDocuments, type Piece } from './split';
import { outerSpan } from './strings';
import { lineEnd } from './text';
import { descend, isBlockScalar, resolve, type Node, type ScalarNode, type Slot } from './tree';

/** A step into the string at `path` and, if that string holds YAML, into one of its documents. */
export interface Step {
  path: Path;
  document?: number;
}

export type Target = { span: Span } | { path: Path; key?: boolean };

export interface Location extends Span {
  /** An offset on the nearest line that a `#` comment can be put above. None in JSON. */
  commentable?: number;
}

export function enterString(text: string, step: Step): { node: ScalarNode; slot: Slot; piece: Piece } | undefined {
  const { root } = parseDocument(text);
  const slot = root && descend(root, step.path);
  const node = slot && slot.missing.length === 0 ? resolve(slot.node) : undefined;
  if (!slot || node?.type !== 'scalar' || typeof node.value !== 'string') return undefined;
  const piece =
    step.document === undefined ? { offset: 0, text: node.value } : splitDocuments(node.value)[step.document];
  return piece && { node, slot, piece };
}

/** Where a target stands in a document's text. A field that is not there gives its nearest parent. */
export function locate(text: string, steps: readonly Step[], target: Target): Location {
  const [step, ...rest] = steps;
  if (!step) return inDocument(text, 'span' in target ? target.span : spanOfPath(text, target.path, target.key));
  const entered = enterString(text, step);
  if (!entered) return locate(text, [], { path: step.path });

  const { node, slot, piece } = entered;
  const toOuter = ({ start, end }: Span): Span =>
    outerSpan(text, node, { start: start + piece.offset, end: end + piece.offset });
  const inner = locate(piece.text, rest, target);
  const location = inDocument(text, toOuter(inner));
  if (location.commentable === undefined) return location;
  const takesComments = node.style === 'literal' && step.document !== undefined && inner.commentable !== undefined;
  location.commentable = takesComments
    ? toOuter({ start: inner.commentable!, end: inner.commentable! }).start
    : (slot.entry?.key ?? node).start;
  return location;
}

function inDocument(text: string, { start, end }: Span): Location {
  return { start, end, commentable: isJson(text) ? undefined : start };
}

function spanOfPath(text: string, path: Path, wantsKey = false): Span {
  const { root } = parseDocument(text);
  if (!root) return { start: 0, end: lineEnd(text, 0) };
  const { node, entry, missing } = descend(root, path);
  const isOneLine = node.end > node.start && node.end <= lineEnd(text, node.start);
  const isInline = node.type === 'scalar' ? !isBlockScalar(node) : node.type === 'alias' || node.flow;
  if (entry && (wantsKey || missing.length > 0 || !isOneLine || !isInline)) return entry.key;
  return isOneLine ? node : headline(text, node);
}

/** What stands for a node that has no key and spans lines. */
function headline(text: string, node: Node): Span {
  if (node.start === node.end) return { start: Math.max(0, node.start - 1), end: node.end };
  const entries = node.type === 'map' ? node.entries : [];
  const entry = entries.find(({ name }) => name === 'kind') ?? entries[0];
  const start = entry?.key.start ?? node.start;
  return { start, end: Math.min(entry?.value.end ?? node.end, lineEnd(text, start)) };
}
