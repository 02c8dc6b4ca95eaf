// An object in the declared build of a build, in which each value knows where it was written.
import { isMap, type Path, type Value } from '../data';
import { below, valueOf, type Written } from './written';

export interface Traced {
  content: null | boolean | number | string | Traced[] | Map<string, Traced>;
  from: Written;
  /** The patches that were merged into it. */
  merged?: Written[];
  /** What took each of its missing fields away. */
  removed?: Map<string | number, Written>;
  /** Of a string of YAML that a template has put together: the fields in it. */
  inString?: Traced;
}

export function traced(from: Written, value: Value = valueOf(from) ?? null): Traced {
  if (Array.isArray(value)) return { from, content: value.map((item, index) => traced(below(from, index), item)) };
  if (!isMap(value)) return { from, content: value };
  return {
    from,
    content: new Map(Object.entries(value).map(([key, child]) => [key, traced(below(from, key), child)])),
  };
}

export function plain(node: Traced | undefined): Value | undefined {
  const content = node?.content;
  if (Array.isArray(content)) return content.map((item) => plain(item)!);
  return content instanceof Map
    ? Object.fromEntries([...content].map(([key, child]) => [key, plain(child)!]))
    : content;
}

export function copyOf(node: Traced): Traced {
  const { content, from } = node;
  if (Array.isArray(content)) return { from, content: content.map(copyOf) };
  if (content instanceof Map)
    return { from, content: new Map([...content].map(([key, child]) => [key, copyOf(child)])) };
  return { from, content };
}

export function childOf(node: Traced | undefined, ...path: Path): Traced | undefined {
  for (const step of path) {
    const content = node?.content;
    if (Array.isArray(content)) node = content[Number(step)];
    else node = content instanceof Map ? content.get(String(step)) : undefined;
  }
  return node;
}

export function remove(parent: Traced, step: string | number, by: Written): void {
  if (Array.isArray(parent.content)) {
    parent.content.splice(Number(step), 1);
    (parent.merged ??= []).push(by);
  } else if (parent.content instanceof Map && parent.content.delete(String(step))) {
    (parent.removed ??= new Map()).set(step, by);
  }
}

/** Sets a field, and makes the maps on the way to it. */
export function put(node: Traced, [step, ...rest]: Path, value: Traced): void {
  if (step === undefined) return;
  node.content ??= new Map();
  const child = rest.length === 0 ? value : (childOf(node, step) ?? { from: value.from, content: null });
  if (node.content instanceof Map) node.content.set(String(step), child);
  else if (Array.isArray(node.content) && Number(step) <= node.content.length) node.content[Number(step)] = child;
  put(child, rest, value);
}
