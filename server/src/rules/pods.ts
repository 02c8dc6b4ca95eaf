import { mapAt, type Value, type ValueMap } from '../data';
import { POD_KINDS, podPath } from '../kubernetes/kinds';
import { matchesSelector } from '../kubernetes/selectors';
import { mayShareNamespace, type KubeObject } from './object';
import type { Index, Scope } from './scope';

export function podLabels({ kind, data }: KubeObject): ValueMap {
  return mapAt(data, ...podPath(kind), 'metadata', 'labels') ?? {};
}

/** One index key for each label. */
export function labelKeys(labels: ValueMap | undefined): string[] {
  return Object.entries(labels ?? {}).map(([key, value]) => `${key}=${String(value)}`);
}

const EVERY_POD = '';

export const podsByLabel: Index = { kinds: POD_KINDS, keys: (object) => [EVERY_POD, ...labelKeys(podLabels(object))] };

/** The pods and workloads whose pods a LabelSelector picks. */
export function selectedWorkloads(
  scope: Scope,
  selector: Value | undefined,
  namespace: string | undefined,
): KubeObject[] {
  const keys = labelKeys(mapAt(selector, 'matchLabels'));
  const candidates = scope.rarest(podsByLabel, keys.length > 0 || selector == null ? keys : [EVERY_POD]);
  return candidates.filter(
    (object) => mayShareNamespace(object.namespace, namespace) && matchesSelector(selector, podLabels(object)),
  );
}
