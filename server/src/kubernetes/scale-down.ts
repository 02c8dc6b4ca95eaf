// What keeps cluster-autoscaler (with default flags) or Karpenter from removing a node.
import { at, listAt, stringAt, type Value } from '../data';
import type { Budget } from './eviction';
import type { RunningPod } from './running-pod';

export const SAFE_TO_EVICT = 'cluster-autoscaler.kubernetes.io/safe-to-evict';
export const SAFE_VOLUMES = `${SAFE_TO_EVICT}-local-volumes`;
export const DO_NOT_DISRUPT = 'karpenter.sh/do-not-disrupt';
const SCALE_DOWN_DISABLED = 'cluster-autoscaler.kubernetes.io/scale-down-disabled';

const REPLICATED = ['ReplicaSet', 'ReplicationController', 'Job', 'StatefulSet'];
const UNIT_MS: Record<string, number> = { s: 1000, m: 60_000, h: 3_600_000 };
const LIFT = `Annotate the pod with ${SAFE_TO_EVICT}: "true"`;

export interface ScaleDownBlock {
  autoscaler: 'cluster-autoscaler' | 'Karpenter' | 'cluster-autoscaler and Karpenter';
  subject: string;
  reason: string;
}

export function nodeBlocks(node: Value): ScaleDownBlock[] {
  const annotations = [
    ['cluster-autoscaler', SCALE_DOWN_DISABLED],
    ['Karpenter', DO_NOT_DISRUPT],
  ] as const;
  return annotations
    .filter(([, key]) => at(node, 'metadata', 'annotations', key) === 'true')
    .map(([autoscaler, key]) => ({
      autoscaler,
      subject: 'the node',
      reason: `It is annotated ${key}. Remove that to let it go.`,
    }));
}

export function podBlocks(
  pod: RunningPod,
  budgets: readonly Budget[],
  isHeldByBudget: boolean,
  now: number,
): ScaleDownBlock[] {
  if (pod.finished || pod.terminating) return [];
  const subject = `${pod.namespace}/${pod.name}`;
  const staysWithNode = pod.isMirror || pod.controller?.kind === 'DaemonSet';
  const blocks: ScaleDownBlock[] = [];
  if (isHeldByBudget) {
    blocks.push({
      autoscaler: 'cluster-autoscaler and Karpenter',
      subject,
      reason: 'Its budget refuses the eviction. Correct the budget.',
    });
  }
  for (const reason of staysWithNode ? [] : autoscalerReasons(pod, budgets, now))
    blocks.push({ autoscaler: 'cluster-autoscaler', subject, reason });
  if (isUndisruptable(pod, now)) {
    blocks.push({
      autoscaler: 'Karpenter',
      subject,
      reason: `It is annotated ${DO_NOT_DISRUPT}. Remove that, or wait for the pod to end.`,
    });
  }
  return blocks;
}

function* autoscalerReasons(pod: RunningPod, budgets: readonly Budget[], now: number): Generator<string> {
  const safe = pod.annotations[SAFE_TO_EVICT];
  if (safe === 'true') return;
  if (safe === 'false' || safe === 'on-completion') {
    yield `It is annotated ${SAFE_TO_EVICT}: "${safe}". Remove that, or keep such pods on nodes that do not scale.`;
    return;
  }
  if (!REPLICATED.includes(pod.controller?.kind ?? '')) {
    yield `${pod.controller ? `Its controller, a ${pod.controller.kind}, does not count as replicating it` : 'It has no controller'}. ${LIFT}.`;
  }
  const volumes = blockingVolumes(pod.spec, pod.annotations);
  if (volumes.length > 0)
    yield `It has local storage (${volumes.join(', ')}). ${LIFT}, or list the volumes in ${SAFE_VOLUMES}.`;
  if (pod.namespace === 'kube-system' && budgets.length === 0) {
    const age =
      now - pod.created < UNIT_MS.h!
        ? 'until the pod is an hour old, and for good before version 1.33'
        : 'before version 1.33';
    yield `It is in kube-system with no budget, which blocks ${age}. Give it a PodDisruptionBudget.`;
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

function isUndisruptable({ annotations, created }: RunningPod, now: number): boolean {
  const value = stringAt(annotations, DO_NOT_DISRUPT) ?? '';
  if (!/^(\d+[smh])+$/.test(value)) return value === 'true';
  return (
    now - created <
    [...value.matchAll(/(\d+)(\w)/g)].reduce((sum, [, count, unit]) => sum + Number(count) * UNIT_MS[unit!]!, 0)
  );
}
