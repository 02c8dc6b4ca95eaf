import type { Path, Span, Value } from '../data';

export type ScalarStyle = 'plain' | 'single' | 'double' | 'literal' | 'folded';

export interface ScalarNode extends Span {
  type: 'scalar';
  style: ScalarStyle;
  value: Exclude<Value, object>;
}

export interface Entry {
  name: string;
  key: ScalarNode;
  value: Node;
}

export interface MapNode extends Span {
  type: 'map';
  flow: boolean;
  /** As written, so with repeated keys and `<<`. */
  entries: Entry[];
}

export interface ListNode extends Span {
  type: 'list';
  flow: boolean;
  items: Node[];
  /** Where each item's `-` stands. Empty in flow style. */
  dashes: number[];
}

export interface AliasNode extends Span {
  type: 'alias';
  target: Node;
}

export type Node = ScalarNode | MapNode | ListNode | AliasNode;

export interface SyntaxProblem {
  span: Span;
  message: string;
  /** Any YAML parser refuses it, not only Kubernetes'. */
  isInvalidYaml?: boolean;
}

export interface Tree {
  root: Node | undefined;
  problems: SyntaxProblem[];
  hasAliases: boolean;
}

export function resolve(node: Node): Exclude<Node, AliasNode> {
  return node.type === 'alias' ? resolve(node.target) : node;
}

export function isMerge(entry: Entry): boolean {
  return entry.name === '<<' && entry.key.style === 'plain';
}

export function isMergeable(node: Node): boolean {
  return (node.type === 'list' ? node.items : [node]).every((merged) => resolve(merged).type === 'map');
}

/** The maps that a `<<` brings in, the winning one first. */
export function mergedMaps(entry: Entry): MapNode[] {
  const source = resolve(entry.value);
  return (source.type === 'list' ? source.items.map(resolve) : [source]).filter((node) => node.type === 'map');
}

/** A node with what holds it. A merged entry is held by the map that it is written in. */
export interface Slot {
  node: Node;
  parent?: MapNode | ListNode;
  entry?: Entry;
}

/** kubectl applies keys and merges in document order, so the last one to set a name wins. */
function findEntry(map: MapNode, name: string): Slot | undefined {
  for (const entry of map.entries.toReversed()) {
    if (!isMerge(entry)) {
      if (entry.name === name) return { node: entry.value, parent: map, entry };
      continue;
    }
    for (const merged of mergedMaps(entry)) {
      const slot = findEntry(merged, name);
      if (slot) return slot;
    }
  }
  return undefined;
}

/** Follows a path as far as it exists. */
export function descend(root: Node, path: Path): Slot & { missing: Path } {
  let slot: Slot = { node: root };
  for (const [depth, step] of path.entries()) {
    const parent = resolve(slot.node);
    let next: Slot | undefined;
    if (parent.type === 'map' && typeof step === 'string') next = findEntry(parent, step);
    else if (parent.type === 'list' && typeof step === 'number' && parent.items[step]) {
      next = { node: parent.items[step], parent };
    }
    if (!next) return { ...slot, missing: path.slice(depth) };
    slot = next;
  }
  return { ...slot, missing: [] };
}

export function isBlockScalar(node: Node): boolean {
  return node.type === 'scalar' && (node.style === 'literal' || node.style === 'folded');
}
