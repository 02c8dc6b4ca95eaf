// Reading and combining the fields of a declaration, each of which knows where it was written.
import { createHash } from 'node:crypto';
import type { Path } from '../../data';
import { childOf, plain, type Traced } from '../../provenance/traced';
import { below, type Written } from '../../provenance/written';

/** Stands for a value that cannot be told, in a form that no rule judges. */
export const UNKNOWN_VALUE = '${UNKNOWN}';

/** Empty unless it is a string or a number. */
export function textAt(node: Traced | undefined, ...path: Path): string {
  const content = childOf(node, ...path)?.content;
  return typeof content === 'string' || typeof content === 'number' ? String(content) : '';
}

export const isSet = (node: Traced | undefined, ...path: Path): boolean => childOf(node, ...path)?.content === true;

export function itemsAt(node: Traced | undefined, ...path: Path): Traced[] {
  const content = childOf(node, ...path)?.content;
  return Array.isArray(content) ? content : [];
}

export function entriesAt(node: Traced | undefined, ...path: Path): [string, Traced][] {
  const content = childOf(node, ...path)?.content;
  return content instanceof Map ? [...content] : [];
}

/** Where a field is written, or would be. */
export function writtenAt(node: Traced, [step, ...rest]: Path): Written {
  const child = step === undefined ? undefined : childOf(node, step);
  return child ? writtenAt(child, rest) : step === undefined ? node.from : below(node.from, step, ...rest);
}

export const mapOf = (from: Written, entries: [string, Traced | undefined][] = []): Traced => ({
  from,
  content: new Map(entries.filter((entry): entry is [string, Traced] => entry[1] !== undefined)),
});

/** As Helm merges values: maps key by key, and anything else whole. */
export function mergeMaps(under: Traced | undefined, over: Traced): Traced {
  if (!(under?.content instanceof Map && over.content instanceof Map)) return over;
  const content = new Map(under.content);
  for (const [key, child] of over.content) content.set(key, mergeMaps(content.get(key), child));
  return { from: over.from, content };
}

/** A copy with each node changed, children first. */
export function changed({ from, content }: Traced, change: (node: Traced) => Traced): Traced {
  if (Array.isArray(content)) return change({ from, content: content.map((item) => changed(item, change)) });
  if (!(content instanceof Map)) return change({ from, content });
  return change({ from, content: new Map([...content].map(([key, child]) => [key, changed(child, change)])) });
}

export function* nodesIn(node: Traced): Generator<Traced> {
  yield node;
  const { content } = node;
  if (typeof content === 'object' && content !== null) for (const child of content.values()) yield* nodesIn(child);
}

/** The files that have a say in it. */
export const filesIn = (node: Traced): string[] => [
  ...new Set(Array.from(nodesIn(node), ({ from }) => from.object.origin.uri)),
];

/** Short, and the same for equal data. */
export const digestOf = (node: Traced | undefined): string =>
  createHash('sha256')
    .update(JSON.stringify(plain(node) ?? null))
    .digest('base64');
