// Where an object departs from a published definition. The cluster may have another release, so none of it is certain.
import { at, mapAt, samePath, startsWithPath, type Path } from '../../../data';
import type { PublishedDefinition } from '../../../kubernetes/api/custom/published';
import { validateCustom } from '../../../kubernetes/api/custom/validate';
import { formatPath, type Refusal } from '../../../kubernetes/api/refusal';
import { perCheck } from '../../../model/caching';
import { defineMessages, joined, type Message } from '../../../model/message';
import type { KubeObject } from '../../../model/object';
import type { DefinitionContext, Fix, Report } from '../../../model/rule';
import { quote } from '../../../model/wording';
import { isNearMiss } from '../../../near-miss';
import { typeOf } from '../../../predictions/api/type-of';
import { extentOf } from '../../../predictions/api/extent';
import { publishedDefinitions } from '../../../predictions/api/published';
import { remove, renameKey, set } from '../../../syntax/edit';
import { refusedNames } from './custom-names';
import { holdsForPart, MOST_EXPLAINED } from './refusals';
import { fits, homesOf, schemaAt, type Home } from './stray-keys';
import { valueFixes } from './value-fixes';
import { fieldName, serverWords } from './wording';
import { unlessPassed, validating } from '../../../predictions/api/validation';

/** So many maps have or gain these that finding one a level away says nothing. */
const COMMON_KEYS = new Set([
  'name',
  'namespace',
  'kind',
  'apiVersion',
  'enabled',
  'metadata',
  'labels',
  'annotations',
]);

const say = defineMessages({
  unlisted: 'The definition of {kind} {source} has no field {key} here.',
  perhapsMisspelt: 'Did you mean {meant}?',
  perhapsMisplaced: 'It may belong in {place}.',
  ownNamespace: 'This reference can only name an object in its own namespace.',
  required: '{field} is missing, and the definition of {kind} {source} requires it.',
  disallowed: 'The definition of {kind} {source} does not allow this: {fault}.',
  goesBy: 'That is according to the definition of {kind} {source}.',
  otherRelease: 'If your release differs, list its CRD under "crds" in .leadline.yaml.',
});

export interface Mismatch extends Refusal {
  definition: PublishedDefinition;
}

const allMismatches = perCheck((object, context: DefinitionContext): Mismatch[] => {
  const [definition, ...others] = publishedDefinitions(...typeOf(object), context);
  if (!definition || extentOf(object) === 'none') return [];
  const options = validating(object, context);
  // One of the others may be of a later release.
  const isKnownToOther = ({ reason, path }: Refusal): boolean =>
    reason === 'unknown-field' &&
    others.some(({ schema }) => schemaAt(schema, path.slice(0, -1))?.properties?.[String(path.at(-1))]);
  const definedBy = definition.isShipped ? 'shipped' : undefined;
  return unlessPassed(object, context, options, definedBy, () => validateCustom(object.data, definition, options))
    .filter(({ path }) => path[0] !== 'status')
    .filter((refusal) => (!options.partial || holdsForPart(object, refusal)) && !isKnownToOther(refusal))
    .map((refusal) => ({ ...refusal, definition }));
});

export function mismatchesOf(object: KubeObject, context: DefinitionContext, reason: Refusal['reason']): Mismatch[] {
  return allMismatches(object, context).filter((mismatch) => mismatch.reason === reason);
}

const namesOf = ({ definition: { kind, source } }: Mismatch): { kind: string; source: string } => ({ kind, source });

export const goesBy = (mismatch: Mismatch): Message => say.goesBy(namesOf(mismatch));

export const unsafe = (fixes: Fix[] = []): Fix[] => fixes.map((fix) => ({ ...fix, safe: false }));

/** A warning for a key that can be told for a slip. Any other may be a newer field. */
export function* unlistedFields(object: KubeObject, context: DefinitionContext): Generator<Report> {
  for (const [index, mismatch] of mismatchesOf(object, context, 'unknown-field').entries()) {
    const { path } = mismatch;
    const fact = say.unlisted({ ...namesOf(mismatch), key: quote(path.at(-1)) });
    const slip =
      index < MOST_EXPLAINED
        ? (misspelling(object, mismatch) ??
          misplacement(object, mismatch) ??
          localReference(mismatch) ??
          standIn(object, mismatch))
        : undefined;
    const severity = slip ? 'warning' : 'info';
    yield { ...slip, path, key: true, severity, ...joined(fact, slip ?? say.otherRelease()) };
  }
}

function misspelling({ data }: KubeObject, { path, definition }: Mismatch): Report | undefined {
  const [parent, key, value] = [path.slice(0, -1), String(path.at(-1)), at(data, ...path)];
  const fields = schemaAt(definition.schema, parent)?.properties ?? {};
  // APIs grow in this way: `credentialNames` came beside `credentialName`.
  const isPlural = (name: string): boolean => key === `${name}s` && Array.isArray(value) && !fits(value, fields[name]);
  const unset = Object.keys(fields).filter((name) => at(data, ...parent, name) === undefined);
  const near = unset.filter((name) => isNearMiss(key, name) && !isPlural(name));
  const names = near.length > 0 ? near : unset.filter((name) => isShortFor(key, name) && fits(value, fields[name]));
  if (names.length === 0) return undefined;
  const fixes = names.map((name) => ({
    id: `rename:${name}`,
    title: `Rename to ${name}`,
    // No release has two fields that differ only in case.
    safe: name.toLowerCase() === key.toLowerCase(),
    edits: [renameKey(path, name)],
  }));
  return { ...say.perhapsMisspelt({ meant: names.join(' or ') }), meant: [...parent, names[0]!], fixes };
}

/** As `idleTimeout` is for `connectionIdleTimeout`. A single word is in too many names. */
function isShortFor(key: string, name: string): boolean {
  const endsName = name.endsWith(key.charAt(0).toUpperCase() + key.slice(1));
  return /[a-z][A-Z]/.test(key) && (endsName || (name.startsWith(key) && /[A-Z]/.test(name.charAt(key.length))));
}

/** The Gateway API and its extensions leave the namespace out of a reference on purpose. */
function localReference({ path, definition }: Mismatch): Report | undefined {
  const fields = schemaAt(definition.schema, path.slice(0, -1))?.properties ?? {};
  const isReference = ['group', 'kind', 'name'].every((name) => name in fields);
  return isReference && path.at(-1) === 'namespace' ? say.ownNamespace() : undefined;
}

/** A string under an unknown key, in a map that lacks just one required field, which is a string too. */
function standIn({ data, partial }: KubeObject, { path, definition }: Mismatch): Report | undefined {
  const parent = path.slice(0, -1);
  const { properties = {}, required = [] } = schemaAt(definition.schema, parent) ?? {};
  const [meant, ...others] = required.filter((name) => at(data, ...parent, name) === undefined);
  if (partial || !meant || others.length > 0 || typeof at(data, ...path) !== 'string') return undefined;
  // A field with choices often has a default, which the definition may not tell.
  if (properties[meant]?.type !== 'string' || properties[meant].enum) return undefined;
  const fixes = [{ id: `rename:${meant}`, title: `Rename to ${meant}`, edits: [renameKey(path, meant)] }];
  return { ...say.perhapsMisspelt({ meant }), meant: [...parent, meant], fixes };
}

function misplacement({ data }: KubeObject, { path, definition }: Mismatch): Report | undefined {
  const [parent, key] = [path.slice(0, -1), String(path.at(-1))];
  const isLikely = ({ path: field, distance }: Home): boolean => {
    const holder = field.slice(0, -1);
    if (parent.length === 0 || samePath(parent, ['metadata'])) return distance <= 2;
    // A map beside this one, as `install` is beside `upgrade`, often gets a field first.
    const isInLine = startsWithPath(holder, parent) || startsWithPath(parent, holder);
    if (COMMON_KEYS.has(key)) return false;
    return isInLine ? distance <= 2 : isUnlikeSibling(holder);
  };
  // Maps that have no field in common would hardly come to share a whole structure.
  const isUnlikeSibling = (holder: Path): boolean => {
    const value = at(data, ...path);
    const inner = Object.keys(mapAt(Array.isArray(value) ? value[0] : value) ?? {});
    const fieldsAt = (place: Path): string[] => Object.keys(schemaAt(definition.schema, place)?.properties ?? {});
    const known = fieldsAt([...holder, key, ...(Array.isArray(value) ? [0] : [])]);
    return (
      samePath(holder.slice(0, -1), parent.slice(0, -1)) &&
      inner.length > 0 &&
      inner.every((name) => known.includes(name)) &&
      !fieldsAt(holder).some((name) => fieldsAt(parent).includes(name))
    );
  };
  const home = homesOf(data, definition.schema, path).find(isLikely);
  if (!home) return undefined;
  const place = formatPath(home.path.slice(0, -1)) || 'the top level';
  const edits = [set(home.path, at(data, ...path)!), remove(path)];
  const fixes = [{ id: `move:${formatPath(home.path)}`, title: `Move it to ${place}`, edits }];
  return { ...say.perhapsMisplaced({ place }), meant: home.path, fixes };
}

/** Infos, because a later release may make a field optional. Without the defaults, nothing can be told. */
export function* unsetFields(object: KubeObject, context: DefinitionContext): Generator<Report> {
  for (const mismatch of mismatchesOf(object, context, 'missing-field')) {
    const { path, definition } = mismatch;
    if (!definition.hasDefaults) continue;
    const fact = say.required({ ...namesOf(mismatch), field: fieldName(path) });
    yield { path, severity: 'info', tags: ['incomplete'], ...joined(fact, say.otherRelease()) };
  }
}

/** A warning for a text of the wrong form, or a choice that is misspelt. Later releases add choices and widen limits. */
export function* disallowedValues(object: KubeObject, context: DefinitionContext): Generator<Report> {
  for (const mismatch of mismatchesOf(object, context, 'invalid-value')) {
    const { path, key, supported } = mismatch;
    if (refusedNames(object, context).some((name) => samePath(name.path, path))) continue;
    const value = at(object.data, ...path);
    // Go takes an empty choice for one that is not made.
    if (supported && value === '') continue;
    const isSlip = supported
      ? supported.some((choice) => isNearMiss(String(value), String(choice)))
      : typeof value === 'string' || path[0] === 'metadata';
    const fault = serverWords(mismatch);
    yield {
      path,
      key,
      severity: isSlip ? 'warning' : 'info',
      tags: ['malformed'],
      ...joined(say.disallowed({ ...namesOf(mismatch), fault }), !isSlip && say.otherRelease()),
      fixes: isSlip ? unsafe(valueFixes(object, mismatch)) : [],
    };
  }
}
