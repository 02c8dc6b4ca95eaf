// What a finding is about, in words that stay the same when lines move.
import type { SourceFile } from '../files/source-file';
import { mayBeSecret } from '../model/as-typed';
import { parseDocument } from '../syntax/document';
import { splitDocuments, type Piece } from '../syntax/split';
import type { Node } from '../syntax/tree';

export interface Subject {
  object: string;
  field: string;
}

const NONE: Subject = { object: '', field: '' };
const PLAIN_KEY = /^[\w./-]+$/;

/** Goes by the text alone, so it also serves values files and kustomizations, which hold no objects. */
export function subjectsIn(file: SourceFile): (offset: number) => Subject {
  const pieces = splitDocuments(file.text);
  // One List can hold a thousand findings.
  const parsed = new Map<Piece, ReturnType<typeof parseDocument>>();
  return (offset) => {
    const piece = pieces.findLast((each) => each.offset <= offset);
    if (!piece) return NONE;
    if (!parsed.has(piece)) parsed.set(piece, parseDocument(piece.text));
    const { root, problems } = parsed.get(piece)!;
    // In a broken document a value may have been taken for a key.
    if (!root || problems.length > 0) return NONE;
    const steps = stepsTo(root, offset - piece.offset);
    // Each item of a List is an object of its own.
    const isItem = steps[0]?.label === '.items' && steps[1] !== undefined;
    const object = nameOf(isItem ? steps[1]!.node : root);
    // Below a Secret's own fields, a slip can make a key of a value.
    const inside = steps.slice(isItem ? 2 : 0).slice(0, mayBeSecret(piece) ? 1 : undefined);
    const field = inside.map(({ label }) => label).join('');
    return { object, field: field.replace(/^\./, '') };
  };
}

function stepsTo(node: Node, offset: number): { label: string; node: Node }[] {
  if (node.type === 'map') {
    const entry = node.entries.findLast(({ key }) => key.start <= offset);
    if (!entry || !PLAIN_KEY.test(entry.name)) return [];
    return [{ label: `.${entry.name}`, node: entry.value }, ...stepsTo(entry.value, offset)];
  }
  const item = node.type === 'list' && node.items.findLast(({ start }, at) => (node.dashes[at] ?? start) <= offset);
  // An item goes by its name, because its number changes when another is put before it.
  return item ? [{ label: `[${textAt(item, 'name')}]`, node: item }, ...stepsTo(item, offset)] : [];
}

function nameOf(node: Node): string {
  const parts = [['kind'], ['metadata', 'namespace'], ['metadata', 'name']].map((path) => textAt(node, ...path));
  return parts.filter(Boolean).join('/');
}

/** Empty unless it is a name, which leaves out what a template fills in. */
function textAt(node: Node | undefined, ...[key, ...rest]: string[]): string {
  if (key !== undefined)
    return textAt(node?.type === 'map' ? node.entries.findLast(({ name }) => name === key)?.value : undefined, ...rest);
  const text = node?.type === 'scalar' ? String(node.value ?? '') : '';
  return /^[\w.:-]+$/.test(text) ? text : '';
}
