import type { Identity } from '../../model/identity';
import type { Resource } from '../kustomize/resource';
import type { Traced } from '../../provenance/traced';
import type { Written } from '../../provenance/written';

/** An object as it reaches the cluster, worked out with no tool. */
export interface Deployed {
  identity: Identity;
  /** Its resource, before any patch. */
  written: Written;
  fields(): Traced;
  /** The files that decide what it becomes, besides those in which its fields are written. */
  inputs?: readonly string[];
  /** The patches that are written in its own shape. */
  patches?: readonly Written[];
  isGenerated?: boolean;
}

export const kindOf = ({ identity }: Pick<Deployed, 'identity'>): string => `${identity.kind}.${identity.group}`;

export const fileOf = ({ written }: Pick<Deployed, 'written'>): string => written.object.origin.uri;

export const asDeployed = (resource: Resource): Deployed => ({
  identity: resource.identity,
  written: { object: resource.declaration.object, path: resource.declaration.base },
  fields: () => resource.fields,
  patches: resource.changes.flatMap(({ object, base, mount }) => (mount.length === 0 ? { object, path: base } : [])),
  isGenerated: resource.isGenerated,
});

export function withNamespace(object: Deployed, namespace: string | undefined): Deployed {
  return namespace && !object.identity.namespace ? { ...object, identity: { ...object.identity, namespace } } : object;
}
