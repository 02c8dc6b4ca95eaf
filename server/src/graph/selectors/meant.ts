import { stringAt, type ValueMap } from '../../data';
import type { KubeObject } from '../../model/object';
import type { Scope } from '../../model/scope';
import { isNearMiss } from '../../near-miss';
import { beside, isComplete, isOfRelease } from '../deployed';
import type { Selector } from './rows';
import { carryingValues, unmet } from './selection';

const FEW = 20;

/** What a selector that finds nothing may be for, among the objects beside its own. The likeliest come first. */
export function meantBy(object: KubeObject, { among, isPeer }: Selector, wanted: ValueMap, scope: Scope): KubeObject[] {
  const named = (name: string | undefined): KubeObject[] =>
    among.kinds.flatMap((kind) => beside(object, kind, scope, name));
  const stem =
    object.name?.replace(/-(svc|service|pdb|(service-?|pod-?)?monitor|metrics|headless|(network-?)?policy)$/, '') ?? '';
  const carrying = carryingValues(object, wanted, among, scope);
  const likely = isPeer
    ? carrying
    : [...named(object.name ?? ''), ...carrying, ...named(stem), ...named(`${stem}-deployment`)];
  const isLasting = ({ kind }: KubeObject): boolean => !kind.endsWith('Job');
  if (likely.some(isLasting) || among.kinds.some((kind) => beside(object, kind, scope).length > FEW))
    return likely.filter(isLasting);

  const all = named(undefined).filter(isLasting);
  const isSlip = (other: KubeObject): boolean =>
    Object.entries(unmet(wanted, among.labelsOf(other))).every(([key, value]) =>
      isNearMiss(String(value), String(among.labelsOf(other)[key] ?? '')),
    );
  const isOwn = isComplete(object) && Object.values(wanted).some((value) => isOfRelease(object, String(value)));
  // With a component of its own, it is for a part of the chart that is switched off.
  const isOnlyOne =
    all.length === 1 &&
    isOwn &&
    !Object.keys(unmet(wanted, among.labelsOf(all[0]!))).some((key) => key.endsWith('component'));
  return all.filter(
    (other) =>
      isOnlyOne ||
      isSlip(other) ||
      (object.kind === 'Service' &&
        other.kind === 'StatefulSet' &&
        stringAt(other.data, 'spec', 'serviceName') === object.name),
  );
}
