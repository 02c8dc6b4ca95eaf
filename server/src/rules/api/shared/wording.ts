import { samePath, type Path } from '../../../data';
import { builtInDefinition, SCHEMA_VERSIONS } from '../../../kubernetes/api/built-in';
import { formatPath, type Refusal } from '../../../kubernetes/api/refusal';
import { validate } from '../../../kubernetes/api/validation/validate';
import { formatVersion, type Version } from '../../../kubernetes/version';
import type { KubeObject } from '../../../model/object';
import type { DefinitionContext, ObjectContext, Report } from '../../../model/rule';
import { MASKED_ACTION } from '../../../syntax/templates';
import { perCheck } from '../../../model/caching';
import { typeOf } from '../../../predictions/api/type-of';
import { defineMessages, type Message } from '../../../model/message';
import { validating } from '../../../predictions/api/validation';

/** The checks of values follow the server from this version on. */
const OLDEST_VALIDATED: Version = 29;

const say = defineMessages({
  refused: 'The API server refuses the {kind}: {refusal}.{advice}',
  droppedByApply: 'Only client-side kubectl apply avoids this error, by dropping a key with no value.',
  asOfNewest: 'That is as of Kubernetes {newest}, the newest that Leadline knows.',
  otherVersion: 'This applies to {target}, but not to {accepting}.',
});

export const DROPPED_BY_APPLY = say.droppedByApply();

export const asOfNewest = (): Message => say.asOfNewest({ newest: formatVersion(SCHEMA_VERSIONS.newest) });

/** The last key of a path, with the indexes after it: `args[0]`. */
export function fieldName(path: Path): string {
  const lastKey = path.findLastIndex((step) => typeof step === 'string');
  return formatPath(path.slice(Math.max(0, lastKey))).replace(MASKED_ACTION, '{{…}}') || 'The object';
}

/** As they can stand in a sentence of ours. */
export function serverWords({ message }: Refusal): string {
  return message.replace(MASKED_ACTION, '{{…}}').replace(/\.$/, '');
}

export function serverSays(object: KubeObject, refusal: Refusal): Message {
  const { advice } = refusal;
  return say.refused({ kind: typeOf(object)[1], refusal: serverWords(refusal), advice: advice ? ` ${advice}` : '' });
}

/** What a report takes over from the refusal that it quotes. */
export function factsOf({ path, key, reason, isIncomplete, supported, longest }: Refusal): Omit<Report, keyof Message> {
  const lacks = isIncomplete || reason === 'missing-field';
  return { path, key, supported, longest, tags: lacks ? ['refused', 'incomplete'] : ['refused'] };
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

/** Only if other versions accept the value. */
export function versionNote(object: KubeObject, context: DefinitionContext, { path }: Refusal): Message | undefined {
  const accepting = refusalsByVersion(object, context)
    .filter(([, refusals]) => !refusals.some((other) => samePath(other.path, path)))
    .map(([version]) => version);
  if (accepting.includes(context.version)) return undefined;
  const nearest = accepting.find((version) => version > context.version) ?? accepting.at(-1);
  if (nearest === undefined) return undefined;
  return say.otherVersion({ target: targetOf(context), accepting: formatVersion(nearest) });
}
