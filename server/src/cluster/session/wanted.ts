// What the files need of a cluster, so that nothing else is read.
import { listAt, stringAt, type ValueMap } from '../../data';
import type { ClusterLink, ObjectName } from '../../analysis/cluster-link';
import { builtInDefinition } from '../../kubernetes/api/built-in';
import {
  COMPARED,
  COMPARED_WHERE_SERVED,
  groupOf,
  kindDefinedBy,
  type NamedObjects,
  type WantedDefinitions,
} from '../../kubernetes/cluster/counterparts';

const CUSTOM_TYPE = /^[a-z0-9][-a-z0-9]*(\.[-a-z0-9]+)+\/[a-z][-a-z0-9]* [A-Za-z][-A-Za-z0-9]*$/;
/** A half-typed name or a placeholder is not asked for. */
const NAME = /^[\w.:@-]{1,253}$/;
const NAMESPACE = /^[a-z0-9-]{1,63}$/;

interface OfType {
  apiVersion: string;
  kind: string;
  objects: ObjectName[];
}

export function objectsByType(link: ClusterLink): OfType[] {
  const types = new Map<string, OfType>();
  for (const object of link.objects()) {
    const { apiVersion, kind } = object.type;
    if (!apiVersion || !kind) continue;
    const key = `${apiVersion} ${kind}`;
    if (!types.has(key)) types.set(key, { apiVersion, kind, objects: [] });
    types.get(key)!.objects.push(object);
  }
  return [...types.values()];
}

const sortedSet = (items: string[]): string[] => [...new Set(items)].sort();

export function wantedDefinitions(types: readonly OfType[]): WantedDefinitions {
  const custom = types.filter(
    ({ apiVersion, kind }) => CUSTOM_TYPE.test(`${apiVersion} ${kind}`) && !builtInDefinition(apiVersion, kind),
  );
  return { defining: sortedSet(custom.map(({ apiVersion, kind }) => `${kind}.${groupOf(apiVersion)}`)) };
}

/** @param definitions The cluster's CRDs. Without them it is a dump, where any kind can be looked up at no cost. */
export function wantedObjects(types: readonly OfType[], definitions?: readonly ValueMap[]): NamedObjects[] {
  return types.flatMap(({ apiVersion, kind, objects }) => {
    const compared = objects.filter((object) => object.isCompared && NAME.test(object.name ?? ''));
    const resource = comparedResource(apiVersion, kind, definitions);
    if (!resource || compared.length === 0) return [];
    const [only, ...others] = new Set(compared.map(({ namespace }) => namespace));
    const namespace = resource.namespaced && others.length === 0 && NAMESPACE.test(only ?? '') ? only : undefined;
    return {
      apiVersion,
      kind,
      plural: resource.plural,
      namespace,
      names: sortedSet(compared.map(({ name }) => name!)),
    };
  });
}

export function isListedForComparing({ apiVersion, plural }: Pick<NamedObjects, 'apiVersion' | 'plural'>): boolean {
  return [COMPARED, COMPARED_WHERE_SERVED].some((table) =>
    listAt(table as ValueMap, groupOf(apiVersion)).includes(plural),
  );
}

function comparedResource(
  apiVersion: string,
  kind: string,
  definitions: readonly ValueMap[] | undefined,
): { plural: string; namespaced: boolean } | undefined {
  const builtIn = builtInDefinition(apiVersion, kind);
  if (builtIn) return !definitions || isListedForComparing(builtIn) ? builtIn : undefined;
  if (!definitions) return { plural: kind, namespaced: false };
  const definition = definitions.find((each) => kindDefinedBy(each) === `${kind}.${groupOf(apiVersion)}`);
  const version = listAt(definition, 'spec', 'versions').find(
    (each) => `${groupOf(apiVersion)}/${stringAt(each, 'name')}` === apiVersion,
  );
  // Only such a rule can refuse an update of a custom resource that could be created.
  if (!version || !JSON.stringify(version).includes('oldSelf')) return undefined;
  return {
    plural: stringAt(definition, 'spec', 'names', 'plural') ?? '',
    namespaced: stringAt(definition, 'spec', 'scope') === 'Namespaced',
  };
}
