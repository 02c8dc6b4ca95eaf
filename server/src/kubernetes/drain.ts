import { at, listAt, stringAt, type Value } from '../data';
import { needsScale, UNSCALABLE_KINDS } from './budgets';
import { covers, evict, readBudget, type Budget, type Refusal } from './eviction';
import { findOutages, type Outage } from './outages';
import { readPod, type RunningPod } from './running-pod';
import { nodeBlocks, podBlocks, type ScaleDownBlock } from './scale-down';

export type { Outage };

export interface PodOutcome {
  namespace: string;
  name: string;
  /** The pod's own answer, as if it were the first to be evicted. */
  outcome: 'evicted' | 'blocked' | 'left';
  reason: string;
  cause?: 'budget' | 'shared-budget' | 'flag';
}

export interface DrainPreview {
  pods: PodOutcome[];
  outages: Outage[];
  scaleDown: ScaleDownBlock[];
}

export interface DrainInput {
  node: Value;
  /** Of at least the namespaces that have a pod on the node. */
  pods: readonly Value[];
  services: readonly Value[];
  budgets: readonly Value[];
  now: number;
}

export function previewDrain(input: DrainInput): DrainPreview {
  const all = input.pods.map(readPod);
  const budgets = input.budgets.map((budget) => readBudget(budget, all));
  const onNode = all
    .filter(({ node }) => node === stringAt(input.node, 'metadata', 'name'))
    .sort((a, b) => (`${a.namespace}/${a.name}` < `${b.namespace}/${b.name}` ? -1 : 1))
    .map((pod) => {
      const covering = budgets.filter((budget) => covers(budget, pod));
      const leftBecause = whyLeft(pod);
      return { pod, covering, leftBecause, ...(leftBecause ? {} : evict(pod, covering)) };
    });

  const pods = onNode.map(({ pod, covering, leftBecause, refusal, spends }): PodOutcome => {
    const { namespace, name } = pod;
    if (leftBecause) return { namespace, name, outcome: 'left', reason: leftBecause };
    const flags = neededFlags(pod);
    const budget = spends ?? (refusal === 'exhausted' ? covering[0] : undefined);
    const sharers = onNode.filter(
      (other) => other.pod.ready && !other.leftBecause && budget && other.covering.includes(budget),
    ).length;
    const reasons = [
      refusal && explainRefusal(refusal, pod, covering),
      ...flags,
      sharers > 1 && explainSharing(budget!, sharers),
    ];
    const mustWait = spends !== undefined && sharers > spends.allowed;
    return {
      namespace,
      name,
      outcome: refusal || flags.length > 0 ? 'blocked' : 'evicted',
      reason: reasons.filter(Boolean).join(' ') || (pod.finished ? 'It has finished.' : 'Nothing holds it.'),
      cause: refusal ? 'budget' : flags.length > 0 ? 'flag' : mustWait ? 'shared-budget' : undefined,
    };
  });
  const going = new Set(onNode.filter(({ leftBecause }) => !leftBecause).map(({ pod }) => pod));
  const held = onNode.flatMap(({ pod, covering, refusal }) =>
    podBlocks(pod, covering, refusal !== undefined, input.now),
  );
  return { pods, outages: findOutages(going, all, input.services), scaleDown: [...nodeBlocks(input.node), ...held] };
}

function whyLeft({ isMirror, controller, finished }: RunningPod): string | undefined {
  if (isMirror) return 'It is a static pod, which drain skips.';
  return controller?.kind === 'DaemonSet' && !finished
    ? 'It belongs to a DaemonSet, which drain leaves with --ignore-daemonsets.'
    : undefined;
}

function neededFlags({ finished, controller, spec }: RunningPod): string[] {
  if (finished) return [];
  const scratch = listAt(spec, 'volumes').filter((volume) => at(volume, 'emptyDir') !== undefined);
  const names = scratch.map((volume) => stringAt(volume, 'name')).join(', ');
  return [
    ...(controller
      ? []
      : ['It has no controller, so drain needs --force and nothing recreates it. Run it under a Deployment or a Job.']),
    ...(scratch.length > 0
      ? [`Drain needs --delete-emptydir-data, and the data in ${names} is lost. Keep what matters in a claim.`]
      : []),
  ];
}

function explainRefusal(refusal: Refusal, pod: RunningPod, covering: Budget[]): string {
  const { name, healthy, desired, spec } = covering[0]!;
  if (refusal === 'several-budgets') {
    return `It has more than one PodDisruptionBudget (${covering.map((budget) => budget.name).join(', ')}), so eviction fails whatever they allow. Make their selectors disjoint.`;
  }
  if (refusal === 'not-processed')
    return `The budget ${name} has not been processed yet. Wait, or check kube-controller-manager.`;
  if (needsScale(spec) && UNSCALABLE_KINDS.has(pod.controller?.kind ?? 'Pod')) {
    return `The budget ${name} cannot count pods of this kind, so it allows no eviction. Use a whole number in minAvailable.`;
  }
  if (refusal === 'unready') {
    return `It is not ready, and the budget ${name} still protects it. Set unhealthyPodEvictionPolicy: AlwaysAllow on the budget.`;
  }
  const cure =
    healthy < desired ? 'Repair its unready pods, or loosen the budget.' : 'Add a replica, or use maxUnavailable: 1.';
  return `The budget ${name} allows no eviction now (${healthy} healthy, ${desired} wanted). ${cure}`;
}

function explainSharing({ name, allowed }: Budget, sharers: number): string {
  const waiting =
    allowed > 0 && sharers > allowed
      ? ' Drain waits for each replacement to be ready; spread the pods over nodes.'
      : '';
  return `${sharers} pods on this node share the budget ${name}, which allows ${allowed} at a time.${waiting}`;
}
