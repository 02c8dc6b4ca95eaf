// What a HelmRelease or an Application makes, as far as its render tells.
import { stringAt } from '../data';
import { POD_KINDS } from '../kubernetes/kinds';
import { mayShareNamespace, type KubeObject } from '../model/object';
import type { Index, Scope } from '../model/scope';

export const RELEASE_KINDS = ['HelmRelease.helm.toolkit.fluxcd.io', 'Application.argoproj.io'];

const byDeclaration: Index = {
  kinds: [...POD_KINDS, 'Service', 'ConfigMap'],
  keys: ({ origin: { delivery } }) =>
    delivery?.declaredBy ? [`${delivery.declaredBy.kind} ${delivery.declaredBy.name}`] : [],
};

export const releaseNameOf = ({ data, name = '' }: KubeObject): string => stringAt(data, 'spec', 'releaseName') ?? name;

/** One object of each render of a declaration. Those for other clusters than the asker's are left out. */
export function rendersOf(declaration: KubeObject, asker: KubeObject, scope: Scope): KubeObject[] {
  if (!RELEASE_KINDS.includes(declaration.kind)) return [];
  const cluster = asker.origin.delivery?.cluster;
  const made = scope
    .inWorkspace(byDeclaration, `${declaration.kind.split('.')[0]} ${declaration.name}`)
    .filter(({ origin: { delivery } }) => mayShareNamespace(delivery!.declaredBy!.namespace, declaration.namespace))
    .filter(({ origin: { delivery } }) => cluster === undefined || delivery!.cluster === cluster);
  return [...new Map(made.map((object) => [object.origin.folder, object])).values()];
}
