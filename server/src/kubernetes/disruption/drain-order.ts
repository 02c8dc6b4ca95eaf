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

/** What stops every order, or one. The pods of a workload often meet the same. */
type Obstacle = { workload: string } & (
  | { type: 'last-pod' | 'refused'; node: string }
  | { type: 'no-place' }
  | { type: 'spent'; budget: string }
  | { type: 'stall'; budget: string; isCertain: boolean }
);

function explain(obstacle: Obstacle): string {
  const { workload } = obstacle;
  switch (obstacle.type) {
    case 'last-pod':
      return `${workload} goes down: its last ready pod is on ${obstacle.node}.`;
    case 'no-place':
      return `${workload} goes down: its pods have nowhere to go.`;
    case 'refused':
      return `${workload} blocks the drain of ${obstacle.node}: the eviction API refuses it now.`;
    case 'spent':
      return `${workload} blocks the drain: its budget ${obstacle.budget} waits for pods that have nowhere to go.`;
    case 'stall':
      return `${workload} ${obstacle.isCertain ? 'blocks' : 'may block'} the drain: its budget ${obstacle.budget} waits for pods that do not come back.`;
  }
}

function noOrder(obstacles: readonly Obstacle[]): DrainOrder {
  const distinct = new Map(obstacles.map((obstacle) => [JSON.stringify(obstacle), obstacle]));
  return { nodes: null, reasons: [...distinct.values()].map(explain) };
}

export function drainOrder(census: Census, nodes: readonly string[], moves: ReadonlyMap<RunningPod, Move>): DrainOrder {
  const isLost = (pod: RunningPod): boolean =>
    isServing(pod) && (!isReplaced(pod) || !pod.controller || moves.get(pod)!.fits === false);
  const lostOn = (node: string): RunningPod[] => census.podsOn(node).filter(isLost);

  function obstacles(node: string, done: readonly string[]): Obstacle[] {
    const lost = new Set(done.flatMap(lostOn));
    const later = (pod: RunningPod): RunningPod => (lost.has(pod) ? { ...pod, ready: false } : pod);
    const downs = affectedBy(census, new Set([node]), later).flatMap(({ here: [pod], loss }): Obstacle | [] => {
      if (!loss) return [];
      const isAlone = census.fellowsOf(pod!).every((other) => other.node === node || !isServing(other));
      const workload = nameOf(pod!);
      return isAlone || lost.size === 0 ? { type: 'last-pod', workload, node } : { type: 'no-place', workload };
    });
    const spent = (pods: Iterable<RunningPod>, budget: Budget): number =>
      [...pods].filter((pod) => census.budgetsOver(pod)?.includes(budget)).length;
    const blocks = census
      .podsOn(node)
      .filter(isReplaced)
      .flatMap((pod): Obstacle | [] => {
        const { refusal, spends } = evict(pod, census.budgetsOver(pod) ?? []);
        if (refusal) return { type: 'refused', workload: nameOf(pod), node };
        const isShort = spends && spends.allowed - spent(lost, spends) < Math.max(1, spent(lostOn(node), spends));
        return isShort ? { type: 'spent', workload: nameOf(pod), budget: spends.name } : [];
      });
    return [...downs, ...blocks];
  }

  // No pod moves to a cordoned node, so what stops a node that goes first stops it in any order.
  const hopeless = nodes.flatMap((node) => obstacles(node, []));
  if (hopeless.length > 0) return noOrder(hopeless);

  const costOf = (node: string): number => lostOn(node).filter(isReplaced).length;
  const sorted = nodes.toSorted((a, b) => costOf(a) - costOf(b));
  const seen = new Set<string>();
  let deepest = { depth: -1, reasons: [] as Obstacle[] };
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
  if (!order) return noOrder(deepest.reasons);
  const stalls = [...stallsOf(census, order, moves)].map(([pod, { budget, isCertain }]): Obstacle => ({
    type: 'stall',
    workload: nameOf(pod),
    budget: budget.name,
    isCertain,
  }));
  if (stalls.length > 0) return noOrder(stalls);
  const whose = (fits: Move['fits']): string =>
    [...new Set([...moves].flatMap(([pod, move]) => (pod.controller && move.fits === fits ? nameOf(pod) : [])))].join(
      ', ',
    );
  const [stranded, doubtful] = [whose(false), whose(null)];
  const reasons = [
    stranded && `Some pods of ${stranded} get no running replacement, so do not wait for those.`,
    doubtful && `It assumes that there is a place for ${doubtful}.`,
  ];
  return { nodes: order, reasons: reasons.filter(Boolean) };
}
