import type { Path } from '../../data';
import type { Node } from './fleet';
import type { Layout } from './layout';
import type { Pod } from './pod';

export interface Objection {
  /** The scheduler's words. */
  reason: string;
  /** In the pod's spec: the field that asks for what the node lacks. */
  path: Path;
  /** What the node has instead, in a few words. */
  detail: string;
  /** The value that the pod selects, and the one that the node has. */
  label?: { wanted: string; found: string };
}

export type NodeTest = (node: Node) => Objection | Objection[] | undefined;

/** One constraint. */
export interface Filter {
  title: string;
  /** Undefined if the pod has no such constraint. The test holds until the layout changes. */
  prepare(pod: Pod, layout: Layout): NodeTest | undefined;
}

export const labelDetail = ({ labels }: Node, key: string): string =>
  labels[key] === undefined ? `no label ${key}` : `${key}=${String(labels[key])}`;
