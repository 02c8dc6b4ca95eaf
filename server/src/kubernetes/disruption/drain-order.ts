// An order in which nodes can go one at a time: all are cordoned first, and each waits for the replacements before it.
import type { Census } from './census';
import { evict, type Budget } from './eviction';
import { affectedBy } from './losses';
import { isReplaced, type Move } from './moves';
import { isServing, type RunningPod } from './running-pod';
import { stallsOf } from './stalls';

export interface DrainOrder {
  /** Null if none keeps every service up. */
  nodes: string[] | null;
  /** Why there is none, or what the order takes on trust. */
  reasons: string[];
}

/** In drains of one node. */
const MOST_TRIED = 2000;

const nameOf = ({ namespace, workload }: RunningPod): string => `${namespace}/${workload.name}`;

export function drainOrder(census: Census, nodes: readonly string[], moves: ReadonlyMap<RunningPod, Move>): DrainOrder {
  const isLost = (pod: RunningPod): boolean =>
    isServing(pod) && (!isReplaced(pod) || !pod.controller || moves.get(pod)!.fits === false);
  const lostOn = (node: string): RunningPod[] => census.podsOn(node).filter(isLost);

  function obstacles(node: string, done: readonly string[]): string[] {
    const lost = new Set(done.flatMap(lostOn));
    const later = (pod: RunningPod): RunningPod => (lost.has(pod) ? { ...pod, ready: false } : pod);
    const downs = affectedBy(census, new Set([node]), later).flatMap(({ here: [pod], loss }) => {
      const isAlone = census.fellowsOf(pod!).every((other) => other.node === node || !isServing(other));
      const cause = isAlone || lost.size === 0 ? `its last ready pod is on ${node}` : 'its pods have nowhere to go';
      return loss ? `${nameOf(pod!)} goes down: ${cause}.` : [];
    });
    const spent = (pods: Iterable<RunningPod>, budget: Budget): number =>
      [...pods].filter((pod) => census.budgetsOver(pod)?.includes(budget)).length;
    const blocks = census
      .podsOn(node)
      .filter(isReplaced)
      .flatMap((pod) => {
        const { refusal, spends } = evict(pod, census.budgetsOver(pod) ?? []);
        if (refusal) return `${nameOf(pod)} blocks the drain of ${node}: the eviction API refuses it now.`;
        const isShort = spends && spends.allowed - spent(lost, spends) < Math.max(1, spent(lostOn(node), spends));
        return isShort
          ? `${nameOf(pod)} blocks the drain: its budget ${spends.name} waits for pods that have nowhere to go.`
          : [];
      });
    return [...new Set([...downs, ...blocks])];
  }

  // No pod moves to a cordoned node, so what stops a node that goes first stops it in any order.
  const hopeless = nodes.flatMap((node) => obstacles(node, []));
  if (hopeless.length > 0) return { nodes: null, reasons: [...new Set(hopeless)] };

  const costOf = (node: string): number => lostOn(node).filter(isReplaced).length;
  const sorted = nodes.toSorted((a, b) => costOf(a) - costOf(b));
  const seen = new Set<string>();
  let deepest = { depth: -1, reasons: [] as string[] };
  function complete(done: string[]): string[] | undefined {
    if (done.length === nodes.length) return done;
    for (const node of sorted.filter((each) => !done.includes(each))) {
      const state = [...done, node].sort().join();
      if (seen.has(state) || seen.size > MOST_TRIED) continue;
      const reasons = obstacles(node, done);
      if (reasons.length > 0) {
        if (done.length > deepest.depth) deepest = { depth: done.length, reasons };
        // Waiting only loses more, so this node cannot follow these.
        return undefined;
      }
      seen.add(state);
      const order = complete([...done, node]);
      if (order) return order;
    }
    return undefined;
  }

  const order = complete([]);
  if (!order) return { nodes: null, reasons: deepest.reasons };
  const stalls = [...stallsOf(census, order, moves)].map(
    ([pod, { budget, isCertain }]) =>
      `${nameOf(pod)} ${isCertain ? 'blocks' : 'may block'} the drain: its budget ${budget.name} waits for pods that do not come back.`,
  );
  if (stalls.length > 0) return { nodes: null, reasons: [...new Set(stalls)] };
  const whose = (fits: Move['fits']): string =>
    [...new Set([...moves].flatMap(([pod, move]) => (pod.controller && move.fits === fits ? nameOf(pod) : [])))].join(
      ', ',
    );
  const [stranded, doubtful] = [whose(false), whose(null)];
  const reasons = [
    stranded && `Some pods of ${stranded} get no running replacement, so do not wait for those.`,
    doubtful && `It takes on trust that there is a place for ${doubtful}.`,
  ];
  return { nodes: order, reasons: reasons.filter(Boolean) };
}
