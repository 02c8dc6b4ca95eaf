import { at, type Path, type Value } from '../../data';
import { SCHEMA_VERSIONS } from '../../kubernetes/api/built-in';
import { formatPath } from '../../kubernetes/api/refusal';
import { existsIn, type Schema } from '../../kubernetes/api/schema';
import { formatVersion } from '../../kubernetes/version';
import type { KubeObject } from '../../model/object';
import { defineRule, type DefinitionContext, type ObjectContext, type Fix, type Report } from '../../model/rule';
import { remove, renameKey, set } from '../../syntax/edit';
import { quote } from '../../model/wording';
import { nodeAt, sourceOf } from '../../model/as-typed';
import { definitionFor, typeOf } from '../../predictions/api/definitions';
import { extentOf } from '../../predictions/api/extent';
import { mayBeNewerField } from './shared/newer-fields';
import { isEmptyStray, MOST_EXPLAINED, refusalsOf } from './shared/refusals';
import { keyAsName, regrouping, type Diagnosis } from './shared/regrouping';
import { longerOrShorter, spellings } from './shared/spelling';
import { fits, homesOf, schemaAt } from './shared/stray-keys';
import { DROPPED_BY_APPLY, serverSays, targetOf } from './shared/wording';

const MOST_MOVES = 3;

export default defineRule({
  id: 'api/unknown-field',
  severity: 'error',
  summary: 'An object has a field that its kind does not have.',
  explanation: `
kubectl asks for strict validation, so the API server refuses a key that is misspelt, stands at the wrong level, or belongs
to another version of Kubernetes. Tools that do not validate drop the key, and its setting is silently lost. A key with no
value is a warning, because client-side \`kubectl apply\` drops it first.

A key that resembles no known field may come from a later Kubernetes than Leadline knows. It is a warning if no target
version is set, and an info if the target is such a version.`,
  kinds: '*',
  reads: 'definition',
  checksPartial: true,
  isGeneral: true,
  *check(object, context) {
    for (const [index, refusal] of refusalsOf(object, context, 'unknown-field').entries()) {
      const { path } = refusal;
      const root = index < MOST_EXPLAINED ? definitionFor(...typeOf(object), context)?.schema : undefined;
      if (root && mayBeNewerField(object, path, context)) {
        yield perhapsNewer(path, context);
        continue;
      }
      const { message, meant, fixes } = root ? diagnose(object, root, path, context) : { message: noSuchField(path) };
      const isDropped = isEmptyStray(object, refusal);
      yield {
        path,
        key: true,
        meant,
        severity: isDropped ? 'warning' : undefined,
        message: [message, serverSays(object, refusal), ...(isDropped ? [DROPPED_BY_APPLY] : [])].join(' '),
        fixes,
      };
    }
  },
});

/** With no version set it still fails a check, since most such keys are mistakes. Naming the version settles it. */
function perhapsNewer(path: Path, { version, versionAssumed }: ObjectContext): Report {
  const fact = `There is no field ${quote(path.at(-1))} here up to Kubernetes ${formatVersion(SCHEMA_VERSIONS.newest)}, the newest that Leadline knows.`;
  const advice = versionAssumed
    ? 'If it comes from a later version, set kubernetesVersion to that version. Otherwise correct it.'
    : `Whether ${formatVersion(version)} has it cannot be told from here. Ask the cluster with kubectl explain.`;
  return { path, key: true, severity: versionAssumed ? 'warning' : 'info', message: `${fact} ${advice}` };
}

function noSuchField(path: Path): string {
  return `There is no field ${quote(path.at(-1))} here.`;
}

function diagnose(object: KubeObject, root: Schema, path: Path, context: DefinitionContext): Diagnosis {
  const key = String(path.at(-1));
  const removal = { title: `Remove ${quote(key)}`, edits: [remove(path)] };
  const { since, until } = schemaAt(root, path) ?? {};
  if (since !== undefined || until !== undefined) {
    const range = [since && `from ${formatVersion(since)}`, until && `up to ${formatVersion(until)}`].filter(Boolean);
    return { message: `${key} exists ${range.join(' ')}, and not in ${targetOf(context)}.`, fixes: [removal] };
  }
  if (path.length === 1 && holdsAnchor(object, key))
    return { message: `${quote(key)} is sent too, even if it only holds anchors. Put each anchor on its first use.` };

  const [parent, value] = [path.slice(0, -1), at(object.data, ...path)!];
  const holder = schemaAt(root, parent) ?? {};
  const asName = keyAsName(object, holder, path);
  if (asName) return asName;
  const fields = holder.properties ?? {};
  const isFree = (name: string): boolean =>
    existsIn(fields[name]!, context.version) && at(object.data, ...parent, name) === undefined;
  const spelt = spellings(key, Object.keys(fields)).filter(isFree);
  const homes = homesOf(object.data, root, path);
  const isIndentation = homes[0]?.distance === 1;
  const regrouped = spelt.length === 0 && !isIndentation ? regrouping(object.data, root, path) : undefined;
  if (regrouped) return regrouped;
  const akin = longerOrShorter(key, holder).filter((name) => isFree(name) && fits(value, fields[name]));
  const names = spelt.length > 0 ? spelt : akin;
  const isOnlyAnswer = names.length + homes.filter(({ isWritten }) => isWritten || names.length === 0).length === 1;
  const renames = names.map(
    (name) =>
      asOpposite(path, name, value) ?? {
        title: `Rename to ${name}`,
        safe:
          name.toLowerCase() === key.toLowerCase() || (isOnlyAnswer && spelt.length > 0 && fits(value, fields[name])),
        edits: [renameKey(path, name)],
      },
  );
  // A key that is further from its home, or all that its map has, may be meant for where it stands.
  const isSlip = isIndentation && Object.keys(at(object.data, ...parent)!).length > 1;
  const moves = homes.slice(0, MOST_MOVES).map((home) => ({
    title: `Move it to ${placeName(home.path)}`,
    // What a part leaves out may have other places for it.
    safe: isSlip && isOnlyAnswer && names.length === 0 && home.isWritten && extentOf(object) === 'whole',
    edits: [set(home.path, value), remove(path)],
  }));
  // A key that is spelt right for the next level is more likely misplaced than misspelt.
  const [home] = homes;
  if (home && (names.length === 0 || (home.isWritten && isSlip && !renames[0]!.safe))) {
    const message = `${key} is not a field at this level. It ${homes.length > 1 ? 'may belong' : 'belongs'} in ${placeName(home.path)}.`;
    return { message, meant: home.path, fixes: [...moves, ...renames] };
  }
  if (names.length === 0) return { message: noSuchField(path), fixes: [removal] };
  const message = `${noSuchField(path)} Did you mean ${names.join(' or ')}?`;
  return { message, meant: [...parent, names[0]!], fixes: [...renames, ...moves] };
}

function placeName(field: Path): string {
  return formatPath(field.slice(0, -1)) || 'the top level';
}

function holdsAnchor(object: KubeObject, key: string): boolean {
  const root = nodeAt(object, []);
  const entry = root?.type === 'map' ? root.entries.find(({ name }) => name === key) : undefined;
  const text = entry && sourceOf(object, { start: entry.key.end, end: entry.value.end });
  return !/^(spec|data|metadata)$/i.test(key) && /[:-]\s+&[\w-]+\s/.test(text ?? '');
}

/** `unprivileged: true` is `privileged: false`. */
function asOpposite(path: Path, field: string, value: Value | undefined): Fix | undefined {
  const [shorter, longer] = [String(path.at(-1)), field]
    .map((name) => name.toLowerCase())
    .sort((a, b) => a.length - b.length);
  if (typeof value !== 'boolean' || !['un', 'no', 'im', 'in'].some((not) => longer === not + shorter)) return undefined;
  return { title: `Change to ${field}: ${!value}`, edits: [set(path, !value), renameKey(path, field)] };
}
