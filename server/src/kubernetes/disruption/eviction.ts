import { at, listAt, mapAt, stringAt, type Value } from '../../data';
import { desiredHealthy, needsScale, UNSCALABLE_KINDS } from './budgets';
import { isServing, type RunningPod } from './running-pod';
import { matchesSelector } from '../selectors';

export interface Budget {
  name: string;
  namespace: string;
  spec: Value;
  allowed: number;
  healthy: number;
  desired: number;
  /** How many pods it would have if all were well. */
  expected: number;
  pending: number;
  /** All its pods have a controller with a scale. */
  isScalable: boolean;
  /** It needs a scale that it cannot get, and so allows nothing. */
  cannotCount: boolean;
  /** The disruption controller has seen its latest spec. */
  isCurrent: boolean;
}

export type EvictionRefusal = 'several-budgets' | 'exhausted' | 'unready' | 'not-processed';

/** The API answers from a budget's status. A dump that has none gets it worked out from its pods. */
export function readBudget(data: Value, pods: readonly RunningPod[]): Budget {
  const spec = mapAt(data, 'spec') ?? {};
  const identity = {
    name: stringAt(data, 'metadata', 'name') ?? '',
    namespace: stringAt(data, 'metadata', 'namespace') ?? 'default',
    spec,
  };
  const selected = pods.filter((pod) => covers(identity, pod));
  const active = selected.filter(({ finished, terminating }) => !finished && !terminating);
  const hasScale = ({ controller }: RunningPod): boolean => !UNSCALABLE_KINDS.has(controller?.kind ?? 'Pod');
  // The disruption controller passes over pods with no controller, and fails on a controller with no scale.
  const owned = selected.filter(({ controller }) => controller);
  const hasFailed = listAt(data, 'status', 'conditions').some((entry) => at(entry, 'reason') === 'SyncFailed');
  const cannotCount = needsScale(spec) && (hasFailed || owned.length === 0 || !owned.every(hasScale));
  const known = {
    ...identity,
    expected: active.length,
    pending: active.filter(({ phase }) => phase === 'Pending').length,
    isScalable: selected.every(hasScale),
    cannotCount,
  };

  const status = (field: string): number => Number(at(data, 'status', field) ?? 0);
  if (at(data, 'status', 'disruptionsAllowed') !== undefined) {
    return {
      ...known,
      ...(needsScale(spec) && { expected: status('expectedPods') }),
      allowed: status('disruptionsAllowed'),
      healthy: status('currentHealthy'),
      desired: status('desiredHealthy'),
      isCurrent: hasFailed || status('observedGeneration') >= Number(at(data, 'metadata', 'generation') ?? 0),
    };
  }
  const healthy = selected.filter(isServing).length;
  const desired = desiredHealthy(spec, selected.length) ?? selected.length;
  return { ...known, allowed: cannotCount ? 0 : Math.max(0, healthy - desired), healthy, desired, isCurrent: true };
}

/** The eviction API asks no budget about such a pod. */
export function ignoresBudgets({ finished, terminating, phase }: RunningPod): boolean {
  return finished || terminating || phase === 'Pending';
}

export function covers({ namespace, spec }: Pick<Budget, 'namespace' | 'spec'>, pod: RunningPod): boolean {
  return pod.namespace === namespace && matchesSelector(at(spec, 'selector'), pod.labels);
}

/** The eviction API's answer for one pod. `spends` is the budget that a granted eviction draws on. */
export function evict(pod: RunningPod, covering: readonly Budget[]): { refusal?: EvictionRefusal; spends?: Budget } {
  const [budget] = covering;
  if (!budget || ignoresBudgets(pod)) return {};
  if (covering.length > 1) return { refusal: 'several-budgets' };
  const isMet = budget.desired > 0 && budget.healthy >= budget.desired;
  if (!pod.ready && (isMet || at(budget.spec, 'unhealthyPodEvictionPolicy') === 'AlwaysAllow')) return {};
  if (!budget.isCurrent) return { refusal: 'not-processed' };
  if (budget.allowed > 0) return { spends: budget };
  return { refusal: pod.ready ? 'exhausted' : 'unready' };
}
