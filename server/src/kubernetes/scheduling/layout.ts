import type { Value } from '../../data';
import { addTo, requestsOf, type Amounts } from '../resources';
import type { Version } from '../version';
import type { Fleet, Node } from './fleet';
import type { Pod } from './pod';

export interface Placed {
  pod: Pod;
  node: Node;
}

/** A fleet as it would be with some pods gone, some nodes cordoned and new pods placed. The fleet is left alone. */
export class Layout {
  readonly added: Placed[] = [];
  readonly gone = new Set<Pod>();
  private readonly used = new Map<string, Map<string, number>>();
  private readonly memos = new Map<unknown, Map<Pod, unknown>>();

  constructor(
    readonly fleet: Fleet,
    readonly version: Version,
    gone: Iterable<Pod> = [],
    readonly nodes: readonly Node[] = fleet.nodes,
  ) {
    for (const pod of gone) this.remove(pod);
  }

  /** Takes a running pod away. */
  remove(pod: Pod): void {
    this.gone.add(pod);
    this.memos.clear();
    const node = this.fleet.byName.get(pod.node ?? '');
    if (node?.pods.some((each) => each === pod)) this.count(pod, node, -1);
  }

  add(pod: Pod, node: Node): void {
    this.added.push({ pod, node });
    this.count(pod, node, 1);
  }

  /** Takes back all but the first `length` placements. */
  rewind(length: number): void {
    for (const { pod, node } of this.added.splice(length)) this.count(pod, node, -1);
  }

  usedOn(node: Node): Amounts {
    return this.used.get(node.name) ?? node.used;
  }

  podsOn(node: Node): Pod[] {
    const added = this.added.filter((placed) => placed.node === node).map(({ pod }) => pod);
    return [...node.pods.filter((pod) => !this.gone.has(pod)), ...added];
  }

  /** The running pods that stay, and that pass a test which implies the selector. */
  running(selector: Value | undefined, test: (pod: Pod) => boolean): Placed[] {
    return this.fleet.byLabels
      .candidatesFor(selector)
      .filter((pod) => !this.gone.has(pod) && test(pod))
      .map((pod) => ({ pod, node: this.fleet.byName.get(pod.node!)! }));
  }

  /** Keeps what does not depend on the placements. */
  once<T>(work: (pod: Pod, layout: Layout) => T, pod: Pod): T {
    const results = this.memos.get(work) ?? new Map<Pod, unknown>();
    this.memos.set(work, results);
    if (!results.has(pod)) results.set(pod, work(pod, this));
    return results.get(pod) as T;
  }

  private count(pod: Pod, node: Node, times: number): void {
    this.used.set(node.name, addTo(this.used.get(node.name) ?? new Map(node.used), requestsOf(pod.spec), times));
  }
}
