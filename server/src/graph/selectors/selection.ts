// What a selector was meant to find, when it finds nothing.
import { hasUnknown, mapAt, type Value, type ValueMap } from '../../data';
import { POD_KINDS } from '../../kubernetes/kinds';
import { matchesSelector } from '../../kubernetes/selectors';
import type { KubeObject } from '../../model/object';
import { LIVE_POD, type Derived, type Index, type Scope } from '../../model/scope';
import { withoutAlternatives } from '../deployed';
import { labelKeys, podLabels } from '../../predictions/pods';

export const ownLabels = ({ data }: KubeObject): ValueMap => mapAt(data, 'metadata', 'labels') ?? {};

/** A map among them, such as a stray `matchLabels`, is a fault of its own, and must not be copied to another object. */
export const arePlainLabels = (labels: ValueMap): boolean =>
  Object.values(labels).every((value) => value === null || typeof value !== 'object');

/** The things that one sort of selector picks from. */
export interface Selectable {
  kinds: readonly string[];
  labelsOf(object: KubeObject): ValueMap;
  byLabel: Index;
  /** By folder and by each value that is written on it as a name or a label. */
  byValue: Index;
  /** By folder, those whose labels cannot be told. */
  unreadable: Index;
  /** By the selector, as JSON. */
  picked: Derived<KubeObject[]>;
}

function selectable(kinds: readonly string[], labelsOf: Selectable['labelsOf']): Selectable {
  const valuesOn = (object: KubeObject): Value[] => [
    object.name ?? '',
    ...Object.values(labelsOf(object)),
    ...Object.values(ownLabels(object)),
  ];
  const among: Selectable = {
    kinds,
    labelsOf,
    picked: (scope, selector) => picked(among, JSON.parse(selector) as Value, scope),
    byLabel: { kinds, keys: (object) => labelKeys(labelsOf(object)) },
    unreadable: {
      kinds,
      keys: (object) => (object.partial || hasUnknown(labelsOf(object)) ? [object.origin.folder] : []),
    },
    byValue: {
      kinds,
      keys: (object) => [...new Set(valuesOn(object).map((value) => `${object.origin.folder} ${String(value)}`))],
    },
  };
  return among;
}

export const PODS = selectable(POD_KINDS, podLabels);
export const SERVICES = selectable(['Service'], ownLabels);

const livePods: Index = { kinds: [LIVE_POD], keys: (pod) => labelKeys(ownLabels(pod)) };

const shortest = (lists: (readonly KubeObject[])[]): readonly KubeObject[] =>
  lists.sort((a, b) => a.length - b.length)[0] ?? [];

function picked(among: Selectable, selector: Value, scope: Scope): KubeObject[] {
  const keys = labelKeys(mapAt(selector, 'matchLabels'));
  return [
    ...shortest(keys.map((key) => scope.inWorkspace(among.byLabel, key))),
    ...(among === PODS && scope.cluster() ? shortest(keys.map((key) => scope.inCluster(livePods, key))) : []),
  ].filter((other) =>
    matchesSelector(selector, other.origin.type === 'live' ? ownLabels(other) : among.labelsOf(other)),
  );
}

/** What a selector with `matchLabels` picks in any namespace: in the workspace and, of pods, in the cluster. */
export function selectedAnywhere(
  object: KubeObject,
  selector: Value,
  among: Selectable,
  scope: Scope,
): readonly KubeObject[] {
  const found = scope.derive(among.picked, JSON.stringify(selector));
  if (object.origin.type !== 'render') return found;
  // A render's sources are not as they are deployed, and it has what came of them.
  const isSource = (other: KubeObject): boolean =>
    other.partial &&
    scope.inWorkspace(among.byValue, `${object.origin.folder} ${other.name}`).some(({ name }) => name === other.name);
  return withoutAlternatives(object, found, scope).filter((other) => !isSource(other));
}

/** The objects beside this one that carry every value that it asks for, under whichever key. */
export function carryingValues(object: KubeObject, wanted: ValueMap, among: Selectable, scope: Scope): KubeObject[] {
  const keys = Object.values(wanted).map((value) => `${object.origin.folder} ${String(value)}`);
  return shortest(keys.map((key) => scope.inWorkspace(among.byValue, key))).filter((other) => {
    const has = among.byValue.keys(other);
    return keys.every((key) => has.includes(key));
  });
}

export const unmet = (wanted: ValueMap, labels: ValueMap): ValueMap =>
  Object.fromEntries(Object.entries(wanted).filter(([key, value]) => labels[key] !== value));
