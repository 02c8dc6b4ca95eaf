// The definitions that stand in where neither the workspace nor the cluster has a kind's CRD.
import type { KindName, PublishedDefinition } from '../../kubernetes/api/custom/published';
import type { DefinitionContext } from '../../model/rule';
import { customDefinition, customKindsBeside } from './custom';
import { groupOf, isOwnApi, mayBeCustom } from './own-apis';

/** The best first. None if a CRD in sight defines the kind, or serves it only in other versions. */
export function publishedDefinitions(
  apiVersion: string,
  kind: string,
  context: DefinitionContext,
): readonly PublishedDefinition[] {
  if (isOwnApi(apiVersion) || !mayBeCustom(apiVersion) || customDefinition(apiVersion, kind, context)) return [];
  const found = context.scope.published().definitions({ apiVersion, kind });
  if (found.length === 0) return found;
  const isNamesake = (known: KindName): boolean => known.kind.toLowerCase() === kind.toLowerCase();
  const served = customKindsBeside(apiVersion, context).filter(isNamesake);
  if (served.length > 0)
    return served.some((each) => each.apiVersion === apiVersion && each.kind === kind) ? found : [];
  // A catalogue's file names are in lower case, so it answers to any spelling.
  return shippedKindsBeside(apiVersion, context).some((known) => isNamesake(known) && known.kind !== kind) ? [] : found;
}

/** The shipped kinds in the group of this API version. */
export function shippedKindsBeside(apiVersion: string, { scope }: DefinitionContext): KindName[] {
  const prefix = `${groupOf(apiVersion)}/`;
  return scope
    .published()
    .shippedKinds()
    .filter((known) => known.apiVersion.startsWith(prefix));
}
