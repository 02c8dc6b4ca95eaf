// The objects that find others by their labels.
import { at, mapAt, type Path } from '../../data';
import { POD_KINDS, POD_MONITOR, SERVICE_MONITOR } from '../../kubernetes/kinds';
import { hasLabels, matchesSelector } from '../../kubernetes/selectors';
import type { KubeObject } from '../../model/object';
import { podLabels } from '../../predictions/pods';

export function selectorPath({ kind }: KubeObject): Path {
  return ['spec', kind === 'NetworkPolicy' ? 'podSelector' : 'selector'];
}

export function selects(selecting: KubeObject, other: KubeObject): boolean {
  const { kind, data } = selecting;
  const selector = at(data, ...selectorPath(selecting));
  if (kind === SERVICE_MONITOR)
    return other.kind === 'Service' && matchesSelector(selector, mapAt(other.data, 'metadata', 'labels'));
  if (!POD_KINDS.includes(other.kind)) return false;
  if (['PodDisruptionBudget', 'NetworkPolicy', POD_MONITOR].includes(kind))
    return matchesSelector(selector, podLabels(other));
  const labels = kind === 'Service' ? (mapAt(selector) ?? {}) : {};
  return Object.keys(labels).length > 0 && hasLabels(podLabels(other), labels);
}
