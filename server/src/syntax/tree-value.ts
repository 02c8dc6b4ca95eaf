import type { Path, Span, Value, ValueMap } from '../data';
import { LimitExceeded, LIMITS } from './limits';
import { UNKNOWN, type Gap } from './templates';
import { isMerge, mergedMaps, type MapNode, type Node } from './tree';

/** A key written again in one map. The last value replaces the earlier ones. */
export interface DuplicateKey {
  path: Path;
  earlier: Span;
  later: Span;
  lostValue: Value;
}

/** Turns a tree into the data that kubectl would send. */
export class ValueReader {
  readonly duplicates: DuplicateKey[] = [];
  private readonly path: (string | number)[] = [];
  private aliasDepth = 0;
  private expanded = 0;

  /** @param gaps In a template, the lines that held only actions. What they decide reads as unknown. */
  constructor(private readonly gaps: readonly Gap[] = []) {}

  read(node: Node): Value {
    if (this.aliasDepth > 0) this.countExpansion();
    if (this.gaps.length > 0 && this.mayContinueAction(node)) return UNKNOWN;
    switch (node.type) {
      case 'scalar':
        return node.value === null && this.gaps.length > 0 ? UNKNOWN : node.value;
      case 'alias':
        return this.expand(node.target);
      case 'list':
        if (this.gaps.some(({ start }) => start > node.start && start < node.end) && node.items.every(isScalar))
          return UNKNOWN;
        return node.items.map((item, index) => this.child(index, item));
      case 'map':
        return this.map(node);
    }
  }

  /** An action may have opened a map or an item of its own, which this text completes. */
  private mayContinueAction({ start }: Span): boolean {
    return this.gaps.some((gap) => gap.start < start && start < gap.reach);
  }

  private countExpansion(): void {
    if (++this.expanded > LIMITS.aliasExpansion) {
      throw new LimitExceeded(`its aliases expand to more than ${LIMITS.aliasExpansion.toLocaleString('en')} values`);
    }
    if (this.path.length + this.aliasDepth > LIMITS.nesting) {
      throw new LimitExceeded(`its aliases nest more than ${LIMITS.nesting} deep`);
    }
  }

  private expand(node: Node): Value {
    this.aliasDepth++;
    const value = this.read(node);
    this.aliasDepth--;
    return value;
  }

  private child(step: string | number, node: Node): Value {
    this.path.push(step);
    const value = this.read(node);
    this.path.pop();
    return value;
  }

  private map(node: MapNode): ValueMap {
    const map: ValueMap = {};
    const { entries } = node;
    let written: Map<string, Span> | undefined;
    for (let index = 0; index < entries.length; index++) {
      const entry = entries[index]!;
      const { name } = entry;
      if (isMerge(entry)) {
        for (const merged of mergedMaps(entry).reverse()) Object.assign(map, this.expand(merged));
        continue;
      }
      // Assigning this key would replace the map's prototype, and no Kubernetes field has the name.
      if (name === '__proto__') continue;
      if (this.gaps.length > 0 && this.mayContinueAction(entry.key)) continue;
      let value = this.child(name, entry.value);
      // Few maps repeat a key, so only those keep track of where each was written.
      if (!written && Object.hasOwn(map, name))
        written = new Map(entries.slice(0, index).flatMap((each) => (isMerge(each) ? [] : [[each.name, each.key]])));
      const earlier = written?.get(name);
      if (earlier && this.gaps.length > 0) value = UNKNOWN;
      else if (earlier && this.aliasDepth === 0) {
        this.duplicates.push({
          path: [...this.path, name],
          earlier: { start: earlier.start, end: earlier.end },
          later: { start: entry.key.start, end: entry.key.end },
          lostValue: map[name] ?? null,
        });
      }
      written?.set(name, entry.key);
      map[name] = value;
    }
    return map;
  }
}

function isScalar(node: Node): boolean {
  return node.type === 'scalar';
}
