import { at, listAt, mapAt, select, type Path, type Value, type ValueMap } from '../data';
import { POD_KINDS, podPath, podSpecPath } from '../kubernetes/kinds';
import type { KubeObject } from '../model/object';
import type { Index } from '../model/scope';
import { perObject } from '../model/caching';

export function podLabels({ kind, data }: KubeObject): ValueMap {
  return mapAt(data, ...podPath(kind), 'metadata', 'labels') ?? {};
}

/** A patch that no kustomization in sight refers to is still told by what it leaves out. */
export function looksWhole({ kind, data, partial }: KubeObject): boolean {
  const containers = listAt(data, ...podSpecPath(kind), 'containers');
  const lacksSelector = at(data, 'apiVersion') === 'apps/v1' && at(data, 'spec', 'selector') === undefined;
  return !partial && !lacksSelector && containers.length > 0 && containers.every((container) => at(container, 'image'));
}

export const containersOf = perObject(({ kind, data }): readonly { path: Path; value: Value }[] => {
  const spec = podSpecPath(kind);
  return select(data, 'initContainers.*', spec).concat(select(data, 'containers.*', spec));
});

/** Whether a field is in a volume that a StatefulSet's claim template replaces, or that the kubelet skips as unmounted. */
export function isInIdleVolume(workload: KubeObject, path: Path): boolean {
  const { kind, data } = workload;
  const depth = podSpecPath(kind).length;
  if (!POD_KINDS.includes(kind) || path[depth] !== 'volumes') return false;
  const name = at(data, ...path.slice(0, depth + 2), 'name');
  const hasName = (item: Value): boolean => (at(item, 'name') ?? at(item, 'metadata', 'name')) === name;
  if (listAt(data, 'spec', 'volumeClaimTemplates').some(hasName)) return true;
  // The scheduler waits for a claim, mounted or not.
  return (
    path[depth + 2] !== 'persistentVolumeClaim' &&
    !containersOf(workload).some(({ value }) => listAt(value, 'volumeMounts').some(hasName))
  );
}

/** One index key for each label. */
export function labelKeys(labels: ValueMap | undefined): string[] {
  return Object.entries(labels ?? {}).map(([key, value]) => `${key}=${String(value)}`);
}

const MOST_LABELS = 3;
/** The subsets of more would be too many. */
const MOST_POD_LABELS = 24;

/** One index key for a selector. It holds several labels, because look-alike selectors share most of theirs. */
export function selectorKey(matchLabels: ValueMap | undefined): string {
  return labelKeys(matchLabels).sort().slice(0, MOST_LABELS).join();
}

/** The key of every selector that may match these labels, the empty one first. */
export function selectorKeysFor(labels: ValueMap): string[] {
  const subsets: string[][] = [[]];
  for (const label of labelKeys(labels).sort().slice(0, MOST_POD_LABELS))
    subsets.push(...subsets.filter(({ length }) => length < MOST_LABELS).map((subset) => [...subset, label]));
  return subsets.map((subset) => subset.join());
}

export const EVERY_POD = '';

export const podsByLabel: Index = { kinds: POD_KINDS, keys: (object) => [EVERY_POD, ...labelKeys(podLabels(object))] };
