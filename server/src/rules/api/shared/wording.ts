import { samePath, type Path } from '../../../data';
import { builtInDefinition, SCHEMA_VERSIONS } from '../../../kubernetes/api/built-in';
import { formatPath, type Refusal } from '../../../kubernetes/api/refusal';
import { validate } from '../../../kubernetes/api/validation/validate';
import { formatVersion, type Version } from '../../../kubernetes/version';
import type { KubeObject } from '../../../model/object';
import type { DefinitionContext, ObjectContext } from '../../../model/rule';
import { MASKED_ACTION } from '../../../syntax/templates';
import { perCheck } from '../../../model/caching';
import { typeOf } from '../../../predictions/api/definitions';
import { validating } from './refusals';

/** The checks of values follow the server from this version on. */
const OLDEST_VALIDATED: Version = 29;

export const DROPPED_BY_APPLY = 'Only client-side kubectl apply gets past that, by dropping a key with no value.';

/** The last key of a path, with the indexes after it: `args[0]`. */
export function fieldName(path: Path): string {
  const lastKey = path.findLastIndex((step) => typeof step === 'string');
  return formatPath(path.slice(Math.max(0, lastKey))).replace(MASKED_ACTION, '{{…}}') || 'The object';
}

export function serverSays(object: KubeObject, { message, advice }: Refusal): string {
  const words = message.replace(MASKED_ACTION, '{{…}}').replace(/\.$/, '');
  return `The API server refuses the ${typeOf(object)[1]}: ${words}.${advice ? ` ${advice}` : ''}`;
}

export function targetOf({ version, versionAssumed }: ObjectContext): string {
  return `Kubernetes ${formatVersion(version)}${versionAssumed ? ' (assumed, as no version is set)' : ''}`;
}

const refusalsByVersion = perCheck((object, context: DefinitionContext): [Version, Refusal[]][] => {
  const definition = builtInDefinition(...typeOf(object));
  const options = validating(object, context);
  const found: [Version, Refusal[]][] = [];
  for (let version = OLDEST_VALIDATED; definition && version <= SCHEMA_VERSIONS.newest; version++)
    found.push([version, validate(object.data, definition, { ...options, version })]);
  return found;
});

/** A sentence, with a space before it, if other versions accept the value. */
export function versionNote(object: KubeObject, context: DefinitionContext, { path }: Refusal): string {
  const accepting = refusalsByVersion(object, context)
    .filter(([, refusals]) => !refusals.some((other) => samePath(other.path, path)))
    .map(([version]) => version);
  if (accepting.includes(context.version)) return '';
  const nearest = accepting.find((version) => version > context.version) ?? accepting.at(-1);
  return nearest === undefined ? '' : ` That holds for ${targetOf(context)}, and not for ${formatVersion(nearest)}.`;
}
