// What shows that a selector which finds nothing was meant for something in the files.
import { at, hasUnknown, type ValueMap } from '../../data';
import { POD_KINDS } from '../../kubernetes/kinds';
import { mayShareNamespace, type KubeObject } from '../../model/object';
import type { Scope } from '../../model/scope';
import { isNearMiss, nearMiss, NearNames } from '../../near-miss';
import { podLabels } from '../../predictions/pods';
import { selectedWorkloads } from '../../predictions/selected';
import { hasOperatorBeside, isBeside, workloadsBeside } from '../deployed';
import { missing, type Evidence } from '../edge';
import type { SelectorSearch } from './search';

export type SelectorSign =
  /** All labels agree but for `key`, which is `meantKey` on the pods. */
  | { type: 'near'; other: KubeObject; key: string; meantKey: string }
  /** All labels agree but for a prefix of the value of `key`. */
  | { type: 'prefix'; other: KubeObject; key: string }
  | { type: 'namespace' | 'peerNamespace' | 'labels'; other: KubeObject };

type SelectorEvidence = Evidence<SelectorSearch, SelectorSign>;

function workloadsIn(scope: Scope, folder: string): { unreadable: KubeObject[]; byValue: NearNames<KubeObject> } {
  const workloads = POD_KINDS.flatMap((kind) => scope.inFolder(kind, folder));
  return {
    unreadable: workloads.filter((workload) => hasUnknown(podLabels(workload))),
    byValue: new NearNames(workloads, (workload) => Object.values(podLabels(workload)).map(String)),
  };
}

/** A Service's selector misses a workload beside it by one label. */
export const near: SelectorEvidence = ({ from, wanted, targets, scope }) => {
  const { folder } = from.origin;
  if (from.kind !== 'Service' || from.partial || targets.length > 0) return undefined;
  if (POD_KINDS.some((kind) => scope.templates(kind, { folder }).length > 0)) return undefined;
  const { unreadable, byValue } = scope.derive(workloadsIn, folder);
  const isInReach = ({ namespace }: KubeObject): boolean => mayShareNamespace(namespace, from.namespace);
  if (unreadable.some(isInReach)) return undefined;
  const namesakes = workloadsBeside(from, scope, from.name ?? '');
  for (const workload of [...namesakes, ...byValue.near(...Object.values(wanted).map(String))].filter(isInReach)) {
    const sign = nearly(wanted, workload, workload.name === from.name);
    if (sign) return missing(sign);
  }
  return undefined;
};

function nearly(wanted: ValueMap, other: KubeObject, isNamesake: boolean): SelectorSign | undefined {
  const labels = podLabels(other);
  const [key, ...others] = Object.keys(wanted).filter((label) => labels[label] !== wanted[label]);
  if (key === undefined || others.length > 0) return undefined;
  const withValue = Object.keys(labels).filter((label) => labels[label] === wanted[key] && !(label in wanted));
  const meantKey = key in labels ? key : nearMiss(key, withValue);
  if (meantKey === undefined) return undefined;
  if (meantKey === key && !isNamesake && !isNearMiss(String(wanted[key]), String(labels[key]))) return undefined;
  return { type: 'near', other, key, meantKey };
}

export const inOtherNamespace: SelectorEvidence = ({ matching, standings }) => {
  const other = matching.find((each) => !each.partial && standings.some((standing) => isBeside(each, standing)));
  return other && missing({ type: 'namespace', other });
};

export const otherLabels: SelectorEvidence = (search) => {
  const { meant: other } = search;
  return other && Object.keys(search.lackedBy(other)).length > 0 ? missing({ type: 'labels', other }) : undefined;
};

/** The pods that a peer matches in another namespace, in any build. */
const peerOf = ({ matching }: SelectorSearch): KubeObject | undefined =>
  matching.find(({ partial, origin }) => !partial && origin.type !== 'live');

export const peerInOtherNamespace: SelectorEvidence = (search) => {
  const other = peerOf(search);
  return other && !hasOperatorBeside(search.from, search.scope) ? missing({ type: 'peerNamespace', other }) : undefined;
};

/** A chart puts its own name or the release's before a label's value, and the peer names the bare value. */
export const withoutPrefix: SelectorEvidence = (search) => {
  const { from, wanted, scope } = search;
  if (from.origin.delivery?.release === undefined || peerOf(search)) return undefined;
  const guarded = selectedWorkloads(scope, at(from.data, 'spec', 'podSelector') ?? {}, from.namespace).all;
  for (const other of workloadsBeside(from, scope)) {
    if (guarded.includes(other) || !mayShareNamespace(other.namespace, from.namespace)) continue;
    const [key, ...others] = Object.keys(search.lackedBy(other));
    if (key !== undefined && others.length === 0 && String(podLabels(other)[key]).endsWith(`-${String(wanted[key])}`))
      return missing({ type: 'prefix', other, key });
  }
  return undefined;
};
