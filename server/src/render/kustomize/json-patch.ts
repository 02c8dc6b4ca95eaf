import { isDeepStrictEqual } from 'node:util';
import type { Path } from '../../data';
import { childOf, copyOf, plain, put, remove, traced, type Traced } from '../../provenance/traced';
import { below, textOf, valueOf, type Written } from '../../provenance/written';

export function stepsOf(pointer: string): Path {
  return pointer
    .split('/')
    .slice(1)
    .map((token) => (/^\d+$/.test(token) ? Number(token) : token.replaceAll('~1', '/').replaceAll('~0', '~')));
}

/** Applies one operation. Returns whether it can be applied. */
export function applyOperation(root: Traced, operation: Written): boolean {
  const path = stepsOf(textOf(operation, 'path'));
  const value = below(operation, 'value');
  const parent = childOf(root, ...path.slice(0, -1));
  if (parent && textOf(operation, 'op') !== 'test')
    (parent.merged ??= []).push(valueOf(value) === undefined ? operation : value);
  switch (textOf(operation, 'op')) {
    case 'add':
      return insert(root, path, traced(value));
    case 'remove':
      return take(root, path, operation) !== undefined;
    case 'replace': {
      // Unlike the standard, kustomize lets it add a key to a map.
      const canReplace = childOf(root, ...path) !== undefined || parent?.content instanceof Map;
      if (canReplace) put(root, path, traced(value));
      return canReplace;
    }
    case 'move':
      return insert(root, path, take(root, stepsOf(textOf(operation, 'from')), operation));
    case 'copy': {
      const original = childOf(root, ...stepsOf(textOf(operation, 'from')));
      return insert(root, path, original && copyOf(original));
    }
    case 'test':
      return isDeepStrictEqual(plain(childOf(root, ...path)) ?? null, valueOf(value) ?? null);
    default:
      return false;
  }
}

function insert(root: Traced, path: Path, value: Traced | undefined): boolean {
  const content = childOf(root, ...path.slice(0, -1))?.content;
  const step = path.at(-1);
  if (!value || step === undefined) return false;
  if (content instanceof Map) content.set(String(step), value);
  if (!Array.isArray(content)) return content instanceof Map;
  const index = step === '-' ? content.length : Number(step);
  if (index <= content.length) content.splice(index, 0, value);
  return content.includes(value);
}

function take(root: Traced, path: Path, operation: Written): Traced | undefined {
  const value = path.length > 0 ? childOf(root, ...path) : undefined;
  if (value) remove(childOf(root, ...path.slice(0, -1))!, path.at(-1)!, below(operation, 'path'));
  return value;
}
