import { startsWithPath, stringAt, type Path } from '../data';
import { objectsIn } from '../formats/kinds';
import { schemaUnder, type Schema } from '../kubernetes/api/schema';
import { parseDocument, type ParsedDocument } from '../syntax/document';
import type { Entry, ListNode, MapNode, Node } from '../syntax/tree';

export type SchemaOfKind = (apiVersion: string, kind: string) => Schema | undefined;

/** An entry of a map, or an item of a list. */
export interface Part {
  path: Path;
  /** Of its key, if it has one. */
  start: number;
  entry?: Entry;
  value: Node;
  parent: MapNode | ListNode;
  /** What its parent may hold, if that is known. */
  parentSchema?: Schema;
  /** The part whose value is its parent. */
  holder?: Part;
}

export interface Outline extends ParsedDocument {
  /** In reading order. */
  parts: Part[];
}

/** A key of a repaired text, and where it stood before. */
export interface FoundKey {
  part: Part;
  outline: Outline;
  was: number;
}

export function outlineOf(text: string, schemaOf: SchemaOfKind): Outline {
  const document = parseDocument(text);
  const objects = objectsIn(document.value);
  const parts: Part[] = [];
  const schemaAt = (path: Path, inherited: Schema | undefined): Schema | undefined => {
    const { data } =
      objects.find((object) => object.path.length === path.length && startsWithPath(path, object.path)) ?? {};
    return data ? schemaOf(stringAt(data, 'apiVersion') ?? '', stringAt(data, 'kind') ?? '') : inherited;
  };
  const visit = (parent: Node, above: Path, inherited?: Schema, holder?: Part): void => {
    if (parent.type !== 'map' && parent.type !== 'list') return;
    const parentSchema = schemaAt(above, inherited);
    const add = (step: string | number, value: Node, entry?: Entry): void => {
      const path = [...above, step];
      const part = { path, start: (entry?.key ?? value).start, entry, value, parent, parentSchema, holder };
      parts.push(part);
      visit(value, path, schemaUnder(parentSchema, step), part);
    };
    if (parent.type === 'map') for (const entry of parent.entries) add(entry.name, entry.value, entry);
    else parent.items.forEach((item, index) => add(index, item));
  };
  if (document.root) visit(document.root, []);
  return { ...document, parts };
}

/** A scalar or an alias, or a map or list with nothing in it. */
export function isLeaf(node: Node): boolean {
  return node.type === 'map' ? node.entries.length === 0 : node.type !== 'list' || node.items.length === 0;
}

export function isNull(node: Node): boolean {
  return node.type === 'scalar' && node.value === null;
}
