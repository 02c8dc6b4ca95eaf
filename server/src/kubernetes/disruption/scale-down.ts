// What keeps cluster-autoscaler (with default flags) or Karpenter from removing a node.
import { at, listAt, stringAt, type Value } from '../../data';
import { facts } from '../../ecosystem/all';
import { DAEMON_SET_POD, SAFE_TO_EVICT, SAFE_VOLUMES } from '../../ecosystem/products/cluster-autoscaler';
import { DO_NOT_DISRUPT, KARPENTER_TAINT } from '../../ecosystem/products/karpenter';
import { UNSCALABLE_KINDS } from './budgets';
import { ADVICE } from './drain-advice';
import { parseDuration } from '../durations';
import { evict, type Budget } from './eviction';
import type { RunningPod } from './running-pod';

const AUTOSCALERS = facts((product) => product.nodeAutoscaler);
const REPLICATED = ['ReplicaSet', 'ReplicationController', 'Job', 'StatefulSet'];
const HOUR_MS = 3_600_000;
const LIFT = `Annotate the pod with ${SAFE_TO_EVICT}: "true".`;
const UNANNOTATE = 'Remove the annotation when the node may go.';

export interface ScaleDownBlock {
  /** The name of one, or of two with `and` between. */
  autoscaler: string;
  subject: string;
  /** `obstacle` and `cure` together. */
  reason: string;
  /** The same for blocks whose obstacle is the same, as in `no-controller`. */
  id: string;
  obstacle: string;
  cure: string;
}

type Hold = [id: string, obstacle: string, cure: string];

function block(autoscaler: string, subject: string, [id, obstacle, cure]: Hold): ScaleDownBlock {
  return { autoscaler, subject, reason: `${obstacle} ${cure}`, id, obstacle, cure };
}

export function nodeBlocks(node: Value, subject = 'the node'): ScaleDownBlock[] {
  return AUTOSCALERS.filter(
    ({ keepsNode }) => keepsNode && at(node, 'metadata', 'annotations', keepsNode) === 'true',
  ).map(({ name, keepsNode }) => block(name, subject, ['node-annotation', `Annotated ${keepsNode}.`, UNANNOTATE]));
}

/** `budgets` are those that cover the pod, or undefined if they are not known. */
export function podBlocks(pod: RunningPod, budgets: readonly Budget[] | undefined, now: number): ScaleDownBlock[] {
  if (pod.finished || pod.terminating) return [];
  const subject = `${pod.namespace}/${pod.name}`;
  const staysWithNode =
    pod.isMirror || pod.controller?.kind === 'DaemonSet' || pod.annotations[DAEMON_SET_POD] === 'true';
  const holdsAutoscaler = !staysWithNode && budgetHoldsAutoscaler(pod, budgets ?? []);
  const holdsKarpenter = budgetHoldsKarpenter(pod, budgets ?? []);
  const blocks: ScaleDownBlock[] = [];
  if (holdsAutoscaler || holdsKarpenter) {
    const alone = holdsAutoscaler ? 'cluster-autoscaler' : 'Karpenter';
    const autoscaler = holdsAutoscaler && holdsKarpenter ? 'cluster-autoscaler and Karpenter' : alone;
    const cure = 'Keep each pod under one budget that allows a disruption.';
    blocks.push(block(autoscaler, subject, ['budget', 'Blocked by a budget.', cure]));
  }
  for (const hold of staysWithNode ? [] : autoscalerHolds(pod, budgets, now))
    blocks.push(block('cluster-autoscaler', subject, hold));
  if (isUndisruptable(pod, now))
    blocks.push(block('Karpenter', subject, ['do-not-disrupt', `Annotated ${DO_NOT_DISRUPT}.`, UNANNOTATE]));
  return blocks;
}

/** It wants a spare disruption even for an unready pod. safe-to-evict skips that check, but not the eviction API. */
function budgetHoldsAutoscaler(pod: RunningPod, budgets: readonly Budget[]): boolean {
  if (evict(pod, budgets).refusal) return true;
  return pod.annotations[SAFE_TO_EVICT] !== 'true' && budgets.some(({ allowed }) => allowed < 1);
}

/** It evicts every pod that does not tolerate its taint, and excuses an unready one only under AlwaysAllow. */
function budgetHoldsKarpenter(pod: RunningPod, budgets: readonly Budget[]): boolean {
  if (pod.isMirror || listAt(pod.spec, 'tolerations').some(toleratesKarpenter)) return false;
  const excuses = ({ spec }: Budget): boolean =>
    pod.isMarkedUnready && at(spec, 'unhealthyPodEvictionPolicy') === 'AlwaysAllow';
  return budgets.length > 1 || budgets.some((budget) => budget.allowed < 1 && !excuses(budget));
}

function toleratesKarpenter(toleration: Value): boolean {
  const field = (name: string): string => stringAt(toleration, name) ?? '';
  return (
    ['', 'NoSchedule'].includes(field('effect')) &&
    ['', KARPENTER_TAINT].includes(field('key')) &&
    (field('operator') === 'Exists' || field('value') === '')
  );
}

function* autoscalerHolds(pod: RunningPod, budgets: readonly Budget[] | undefined, now: number): Generator<Hold> {
  const safe = pod.annotations[SAFE_TO_EVICT];
  if (safe === 'true') return;
  if (safe === 'false' || safe === 'on-completion') {
    yield [`safe-to-evict:${safe}`, `Annotated ${SAFE_TO_EVICT}: "${safe}".`, UNANNOTATE];
    return;
  }
  if (!REPLICATED.includes(pod.controller?.kind ?? ''))
    yield pod.controller
      ? [`not-replicated:${pod.controller.kind}`, `A ${pod.controller.kind} does not count as replicating.`, LIFT]
      : ['no-controller', 'No controller.', LIFT];
  if (blockingVolumes(pod.spec, pod.annotations).length > 0)
    yield ['local-storage', 'Local storage.', `List the pod's emptyDir and hostPath volumes in ${SAFE_VOLUMES}.`];
  if (pod.namespace === 'kube-system' && budgets?.length === 0) {
    const isYoung = now - pod.created < HOUR_MS;
    const when = isYoung ? 'for an hour, or permanently before version 1.33' : 'before version 1.33';
    const cure = UNSCALABLE_KINDS.has(pod.controller?.kind ?? 'Pod') ? LIFT : ADVICE['add-budget'];
    yield [isYoung ? 'young-system-pod' : 'system-pod', `In kube-system with no budget (${when}).`, cure];
  }
}

/** The list of safe volumes is not trimmed, so a space after a comma spoils the next name. */
export function blockingVolumes(podSpec: Value | undefined, annotations: Value | undefined): string[] {
  const safe = stringAt(annotations, SAFE_VOLUMES)?.split(',') ?? [];
  return listAt(podSpec, 'volumes')
    .filter(
      (volume) =>
        at(volume, 'hostPath') ||
        (at(volume, 'emptyDir') !== undefined && at(volume, 'emptyDir', 'medium') !== 'Memory'),
    )
    .map((volume) => stringAt(volume, 'name') ?? '')
    .filter((name) => !safe.includes(name));
}

/** A duration counts from the pod's start, so it has not begun to run out for a pod that has not started. */
function isUndisruptable({ annotations, started }: RunningPod, now: number): boolean {
  const value = stringAt(annotations, DO_NOT_DISRUPT) ?? '';
  const seconds = parseDuration(value) ?? 0;
  return value === 'true' || (seconds > 0 && now - (started ?? now) < seconds * 1000);
}
