// How a document is laid out, to tell the repair that a person would have typed from one that merely parses.
import { columnOf } from '../text';
import { isBlockScalar, type Node } from '../tree';

export interface Layout {
  /** Keys with nothing after them. */
  emptyValues: number;
  /** Maps and lists that are indented by another step than most. */
  unevenness: number;
}

export function layoutOf(text: string, root: Node): Layout {
  const steps = { map: new Map<number, number>(), list: new Map<number, number>() };
  let emptyValues = 0;
  const walk = (node: Node): void => {
    if (node.type === 'list' && !node.flow) node.items.forEach(walk);
    if (node.type !== 'map' || node.flow) return;
    for (const { key, value } of node.entries) {
      if (
        value.start === value.end ||
        (isBlockScalar(value) && !text.slice(value.start, value.end).trim().includes('\n'))
      )
        emptyValues++;
      const column = columnBelow(text, value);
      if (column === undefined) continue;
      const [counts, step] = [value.type === 'list' ? steps.list : steps.map, column - columnOf(text, key.start)];
      counts.set(step, (counts.get(step) ?? 0) + 1);
      walk(value);
    }
  };
  walk(root);
  const outliers = (counts: Map<number, number>): number =>
    [...counts.values()].reduce((sum, count) => sum + count, 0) - Math.max(0, ...counts.values());
  const deepLists = [...steps.list.keys()].filter((step) => step > 0 && !steps.map.has(step)).length;
  return {
    emptyValues,
    unevenness: outliers(steps.map) + outliers(steps.list) / 2 + deepLists + Number(columnOf(text, root.start) > 1),
  };
}

/** Where a value that starts below its key stands. */
function columnBelow(text: string, value: Node): number | undefined {
  if (isBlockScalar(value)) return /\n( *)\S/.exec(text.slice(value.start, value.end))?.[1]!.length;
  return (value.type === 'map' || value.type === 'list') && !value.flow ? columnOf(text, value.start) : undefined;
}
