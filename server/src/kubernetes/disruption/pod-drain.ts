// What `kubectl drain --ignore-daemonsets` does with one pod.
import { at, listAt, stringAt } from '../../data';
import type { Remark } from './drain-advice';
import { evict, ignoresBudgets, type Budget } from './eviction';
import { explainRefusal } from './refusals';
import { isLeftByDrain, type RunningPod } from './running-pod';
import type { Stall } from './stalls';

/** The worst comes first. */
export const DRAIN_RESULTS = ['blocked', 'flag', 'unknown', 'in-turns', 'evicted', 'left'] as const;
export type DrainResult = (typeof DRAIN_RESULTS)[number];

export interface PlacedPod {
  pod: RunningPod;
  /** Those that cover it. Undefined if its namespace's budgets could not be read. */
  budgets?: Budget[];
  stall?: Stall;
}

export interface PodDrain extends PlacedPod {
  result: DrainResult;
  isKnown: boolean;
  cause?: 'budget' | 'shared-budget' | 'flag';
  remarks: Remark[];
}

/** `spenders` has the pods of all the drained nodes, under the budget that their eviction draws on. */
export function drainPod(placed: PlacedPod, spenders: ReadonlyMap<Budget | undefined, RunningPod[]>): PodDrain {
  const { pod, budgets = [], stall } = placed;
  if (isLeftByDrain(pod)) return { ...placed, result: 'left', isKnown: true, remarks: [] };
  const { refusal, spends } = evict(pod, budgets);
  const flags = neededFlags(pod);
  const turns = stall ? explainStall(stall) : spends && waitForTurn(spends, spenders.get(spends)!);
  const isUnknown = !placed.budgets && !ignoresBudgets(pod);
  const applies = {
    blocked: refusal ?? stall?.isCertain,
    flag: flags.length > 0,
    unknown: isUnknown || stall,
    'in-turns': turns,
    evicted: true,
    left: false,
  };
  const doubt =
    isUnknown && flags.length > 0
      ? [{ id: 'unread-budgets', fact: 'A budget may block it too: the budgets could not be read.', advice: [] }]
      : [];
  const result = DRAIN_RESULTS.find((each) => applies[each])!;
  return {
    ...placed,
    result,
    isKnown: flags.length > 0 || (stall ? stall.isAlwaysHeld : !isUnknown),
    cause: refusal ? 'budget' : result === 'flag' ? 'flag' : turns && 'shared-budget',
    remarks: [...(refusal ? [explainRefusal(refusal, budgets)] : []), ...flags, ...doubt, ...(turns ? [turns] : [])],
  };
}

function waitForTurn({ name, allowed }: Budget, sharers: readonly RunningPod[]): Remark | undefined {
  if (sharers.length <= allowed) return undefined;
  const nodes = new Set(sharers.map(({ node }) => node));
  const fact = `${sharers.length} pods on ${nodes.size > 1 ? 'these nodes' : 'this node'} share the budget ${name}, which allows ${allowed} at a time.`;
  return { id: `in-turns:${name}`, fact, advice: nodes.size < sharers.length ? ['spread'] : [] };
}

function explainStall({ budget: { name, allowed }, isCertain, lost }: Stall): Remark {
  const whose = [...new Set(lost.map(({ workload }) => workload.name))].join(', ');
  const evicted = lost.length === 1 ? `an evicted pod of ${whose} gets` : `${lost.length} evicted pods of ${whose} get`;
  const cause = `The budget ${name} allows ${allowed} at a time`;
  const fact = isCertain
    ? `${cause}, and ${evicted} no ready replacement, so the drain never finishes.`
    : `${cause}. If ${evicted} no ready replacement before the others have gone, the drain waits for it.`;
  return { id: `stall:${name}:${isCertain}:${lost.length}:${whose}`, fact, advice: ['free-budget'] };
}

function neededFlags({ finished, controller, spec }: RunningPod): Remark[] {
  if (finished) return [];
  const scratch = listAt(spec, 'volumes').filter((volume) => at(volume, 'emptyDir') !== undefined);
  const names = scratch.map((volume) => stringAt(volume, 'name')).join(', ');
  const remarks: Remark[] = [];
  if (!controller) remarks.push({ id: 'no-controller', fact: 'No controller recreates it.', advice: ['force'] });
  if (scratch.length > 0)
    remarks.push({ id: `empty-dir:${names}`, fact: `The data in emptyDir ${names} is lost.`, advice: ['delete-data'] });
  return remarks;
}
