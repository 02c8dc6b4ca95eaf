// Reads the kinds and versions that a CRD defines.
import { at, isMap, listAt, mapAt, stringAt, type ValueMap } from '../../../data';
import type { Definition } from '../schema';
import { CustomSchema } from './custom-schema';

export const CRD = 'CustomResourceDefinition';

export interface CustomDefinition extends Definition {
  schema: CustomSchema;
  /** The server then takes no `status` from a manifest. */
  hasStatusSubresource: boolean;
  scale?: ValueMap;
}

/** The served versions of a CRD. It needs no schemas. */
export function servedBy(crd: ValueMap): { apiVersion: string; kind: string; version: ValueMap }[] {
  const [group, kind] = [stringAt(crd, 'spec', 'group'), stringAt(crd, 'spec', 'names', 'kind')];
  if (!group || !kind) return [];
  return listAt(crd, 'spec', 'versions')
    .filter(isMap)
    .filter(({ name, served }) => typeof name === 'string' && served !== false)
    .map((version) => ({ apiVersion: `${group}/${version.name}`, kind, version }));
}

/** A stub, which says nothing of the fields, defines nothing. */
export function definitionsIn(crd: ValueMap): CustomDefinition[] {
  return servedBy(crd).flatMap(({ apiVersion, kind, version }) => {
    const written = mapAt(version, 'schema', 'openAPIV3Schema');
    if (!written?.properties && written?.['x-kubernetes-preserve-unknown-fields'] !== true) return [];
    return {
      apiVersion,
      kind,
      plural: stringAt(crd, 'spec', 'names', 'plural') ?? '',
      namespaced: at(crd, 'spec', 'scope') !== 'Cluster',
      schema: new CustomSchema(written, { isResource: true }),
      hasStatusSubresource: isMap(at(version, 'subresources', 'status')),
      scale: mapAt(version, 'subresources', 'scale'),
    };
  });
}
