// The name of a custom resource whose CRD is not in sight. No definition changes what a name may be.
import { samePath } from '../../../data';
import { metadataRefusals } from '../../../kubernetes/api/custom/metadata';
import type { Refusal } from '../../../kubernetes/api/refusal';
import type { KubeObject } from '../../../model/object';
import type { DefinitionContext } from '../../../model/rule';
import { facts } from '../../../ecosystem/all';
import { certainDefinition } from '../../../predictions/api/definitions';
import { typeOf } from '../../../predictions/api/type-of';
import { extentOf } from '../../../predictions/api/extent';
import { groupOf, isOwnApi, mayBeCustom } from '../../../predictions/api/own-apis';
import { publishedDefinitions } from '../../../predictions/api/published';
import { validating } from '../../../predictions/api/validation';

/** These groups have servers of their own, with other rules for names. */
const AGGREGATED_DOMAINS = facts((product) => product.builtInCopyDomains);

export function refusedNames(object: KubeObject, context: DefinitionContext): Refusal[] {
  const [apiVersion, kind] = typeOf(object);
  if (isOwnApi(apiVersion) || !mayBeCustom(apiVersion) || /^[a-z\d]([a-z\d-]{0,61}[a-z\d])?$/.test(object.name ?? 'a'))
    return [];
  if (extentOf(object) !== 'whole' || certainDefinition(apiVersion, kind, context)) return [];
  if (AGGREGATED_DOMAINS.some((domain) => groupOf(apiVersion).endsWith(domain))) return [];
  // Other tools' files have a kind and a name too, but no controller deploys those.
  if (!object.origin.delivery?.by && publishedDefinitions(apiVersion, kind, context).length === 0) return [];
  return metadataRefusals(object.data, false, validating(object, context)).filter(
    ({ path, reason }) => reason === 'invalid-value' && samePath(path, ['metadata', 'name']),
  );
}
