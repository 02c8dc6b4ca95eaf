// Plays `kubectl drain A B…` through, to find the budgets that run out because replacements never become ready.
// kubectl cordons all the nodes, then takes them in the order given, and evicts the pods of one all at once
// (RunDrain in kubectl/pkg/cmd/drain/drain.go). Which of those goes first is chance, so several orders are played.
import { at } from '../../data';
import { addTo, requestsOf } from '../resources';
import { autoscalerOf } from '../scheduling/autoscalers';
import { cordoned, loadOf, type Node } from '../scheduling/fleet';
import { Layout } from '../scheduling/layout';
import { acceptance, refusalOf } from '../scheduling/refusal';
import { workloadKey, type Census } from './census';
import { evict, type Budget } from './eviction';
import { podsOn } from './losses';
import { isReplaced, nodeNameOf, replacementOf, type Move } from './moves';
import { refusalOfReplacement } from './readmission';
import { isServing, type RunningPod } from './running-pod';

export interface Stall {
  budget: Budget;
  /** The budget runs out however the drain goes. */
  isCertain: boolean;
  /** This pod is one that it then holds, however the drain goes. */
  isAlwaysHeld: boolean;
  /** The evicted pods that use the budget up. */
  lost: RunningPod[];
}

interface Variation {
  /** Puts the pods of one node in the order of their evictions. */
  arrange(pods: RunningPod[]): RunningPod[];
  /** Which of the nodes that will do the scheduler takes, counted from the emptiest. */
  choice: number;
  addsNodes?: boolean;
}

interface Played {
  held: Set<RunningPod>;
  lost: Set<RunningPod>;
  /** Every pod had so many nodes to choose from that another order would end the same. */
  hadRoom: boolean;
}

const MOST_ROTATIONS = 8;
const AMPLE_NODES = 8;

/** The budget that a pod's eviction draws on. */
export const spentBy = (pod: RunningPod, census: Census): Budget | undefined =>
  isReplaced(pod) ? evict(pod, census.budgetsOver(pod) ?? []).spends : undefined;

/** The pods that the eviction API would let go now, and that the drain may still wait on for ever. */
export function stallsOf(
  census: Census,
  names: readonly string[],
  moves: ReadonlyMap<RunningPod, Move>,
): Map<RunningPod, Stall> {
  const drain = new Drain(census, names, moves);
  if (!drain.waitsForReplacements()) return new Map();
  const first = drain.play({ arrange: (pods) => pods, choice: 0 });
  const isSettled = first.hadRoom && first.lost.size === 0;
  const plays = isSettled ? [first] : [first, ...drain.variations(first).map((each) => drain.play(each))];

  const under = (budget: Budget, pods: Set<RunningPod>): RunningPod[] =>
    [...pods].filter((pod) => drain.spends.get(pod) === budget);
  const stalls = new Map<RunningPod, Stall>();
  for (const { held, lost } of plays)
    for (const pod of [...held].filter((each) => !stalls.has(each))) {
      const budget = drain.spends.get(pod)!;
      stalls.set(pod, {
        budget,
        isCertain: plays.every((play) => under(budget, play.held).length > 0),
        isAlwaysHeld: plays.every((play) => play.held.has(pod)),
        lost: under(budget, lost),
      });
    }
  return stalls;
}

class Drain {
  readonly spends: Map<RunningPod, Budget | undefined>;
  /** For each node, the pods that the eviction API would let go now. */
  private readonly leaving: RunningPod[][];
  /** Workloads of which it cannot be told whether they fit. They are taken to. */
  private readonly untold: Set<string>;

  constructor(
    private readonly census: Census,
    private readonly names: readonly string[],
    moves: ReadonlyMap<RunningPod, Move>,
  ) {
    this.leaving = names.map((name) =>
      podsOn(census, new Set([name])).filter(
        (pod) => isReplaced(pod) && !evict(pod, census.budgetsOver(pod) ?? []).refusal,
      ),
    );
    this.spends = new Map(this.leaving.flat().map((pod) => [pod, spentBy(pod, census)]));
    this.untold = new Set([...moves].flatMap(([pod, { fits }]) => (fits === null ? workloadKey(pod) : [])));
  }

  waitsForReplacements(): boolean {
    const budgets = [...this.spends.values()];
    return [...new Set(budgets)].some(
      (budget) => budget && budgets.filter((other) => other === budget).length > budget.allowed,
    );
  }

  variations({ lost }: Played): Variation[] {
    const count = Math.min(MOST_ROTATIONS, Math.max(2, ...this.leaving.map(({ length }) => length)));
    const rotations = Array.from({ length: count }, (_, step) => (pods: RunningPod[]) => {
      const start = Math.floor((step * pods.length) / count);
      return [...pods.slice(start), ...pods.slice(0, start)];
    });
    const lostLast = (pods: RunningPod[]): RunningPod[] =>
      pods.toSorted((a, b) => Number(lost.has(a)) - Number(lost.has(b)));
    const orders = [lostLast, ...rotations].flatMap((arrange) => [
      arrange,
      (pods: RunningPod[]) => arrange(pods).toReversed(),
    ]);
    return [
      ...orders.flatMap((arrange, index) => [0, index + 1].map((choice) => ({ arrange, choice }))),
      ...(autoscalerOf(this.census.fleet) ? [{ arrange: lostLast, choice: 0, addsNodes: true }] : []),
    ];
  }

  /** A node that stalls is given up, as it is under --timeout, and the next is drained. */
  play({ arrange, choice, addsNodes }: Variation): Played {
    const { census, names } = this;
    const { fleet, version } = census;
    const nodes = fleet.nodes.map((node) => (names.includes(node.name) ? cordoned(node) : node));
    const layout = new Layout(fleet, version, new Set(), nodes);
    const played: Played = { held: new Set(), lost: new Set(), hadRoom: true };
    const spent = new Map<Budget, number>();

    const comesBack = (old: RunningPod): boolean => {
      if (!old.controller || refusalOfReplacement(old, census) || awaitsLowerOrdinal(old, played.lost, census))
        return false;
      if (nodeNameOf(old, census) !== undefined || this.untold.has(workloadKey(old))) return true;
      const pod = replacementOf(old, census);
      const accepts = acceptance(pod, layout);
      const open: Node[] = [];
      for (const node of nodes) if (accepts(node) && open.push(node) === AMPLE_NODES) break;
      played.hadRoom &&= open.length === AMPLE_NODES;
      if (open.length === 0) return addsNodes === true && !refusalOf(pod, layout)?.isPinned;
      const load = (node: Node): number => loadOf(node, addTo(new Map(layout.usedOn(node)), requestsOf(pod.spec)));
      layout.add(pod, open.sort((a, b) => load(a) - load(b))[choice % open.length]!);
      return true;
    };

    for (const pod of this.leaving.flatMap(arrange)) {
      const budget = this.spends.get(pod);
      if (budget && (spent.get(budget) ?? 0) >= budget.allowed) {
        played.held.add(pod);
        continue;
      }
      layout.remove(pod);
      if (comesBack(pod)) continue;
      played.lost.add(pod);
      if (budget) spent.set(budget, (spent.get(budget) ?? 0) + 1);
    }
    return played;
  }
}

const ordinalOf = ({ name }: RunningPod): number => Number(name.slice(name.lastIndexOf('-') + 1));

/** Under OrderedReady a pod is made only once all before it are ready (processReplica in stateful_set_control.go). */
function awaitsLowerOrdinal(pod: RunningPod, lost: ReadonlySet<RunningPod>, census: Census): boolean {
  const set = pod.workload.kind === 'StatefulSet' && census.object('StatefulSet', pod.workload.name, pod.namespace);
  if (!set || at(set, 'spec', 'podManagementPolicy') === 'Parallel') return false;
  return census
    .fellowsOf(pod)
    .some((other) => ordinalOf(other) < ordinalOf(pod) && (lost.has(other) || !isServing(other)));
}
