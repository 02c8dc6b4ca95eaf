// A Service that a rendered release was meant to make.
import { isUnknown } from '../../data';
import type { Reference } from '../../kubernetes/references';
import type { KubeObject } from '../../model/object';
import type { Scope } from '../../model/scope';
import { beside, holdsWords, releasesNear } from '../deployed';
import { nearMiss } from '../../near-miss';

export interface Released {
  /** The title of the release's declaration. */
  by: string;
  /** Its Services in the reference's namespace. */
  made: KubeObject[];
  meant?: KubeObject;
}

/** The release that the name is made from, or that makes a Service of nearly that name. */
export function releasedInstead(object: KubeObject, reference: Reference, scope: Scope): Released | undefined {
  const { kind, name, namespace } = reference;
  if (kind !== 'Service') return undefined;
  for (const member of releasesNear(object, [name], scope)) {
    const made = beside(member, kind, scope).filter((service) => service.namespace === namespace);
    const names = made.map((service) => service.name ?? '');
    const { declaredBy, release = declaredBy!.name } = member.origin.delivery!;
    const slip = nearMiss(name, names);
    if (made.length === 0 || names.some(isUnknown) || !(slip || holdsWords(name, release))) continue;
    const meant = made.length === 1 ? made[0] : made.find((service) => service.name === slip);
    return { by: `${declaredBy!.kind} ${declaredBy!.name}`, made, meant };
  }
  return undefined;
}
