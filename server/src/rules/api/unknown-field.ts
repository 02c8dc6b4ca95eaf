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
import { definitionFor } from '../../predictions/api/definitions';
import { typeOf } from '../../predictions/api/type-of';
import { extentOf } from '../../predictions/api/extent';
import { fieldOfOtherRelease } from './shared/distant-definitions';
import { isPastSchemas, mayBeNewerField } from './shared/newer-fields';
import { isEmptyStray, MOST_EXPLAINED, refusalsOf } from './shared/refusals';
import { keyAsName, regrouping, type Diagnosis } from './shared/regrouping';
import { longerOrShorter, spellings } from './shared/spelling';
import { fits, homesOf, schemaAt } from './shared/stray-keys';
import { asOfNewest, DROPPED_BY_APPLY, factsOf, serverSays, targetOf } from './shared/wording';
import { defineMessages, joined, type Message } from '../../model/message';
import { unlistedFields } from './shared/mismatches';

const MOST_MOVES = 3;

const say = defineMessages({
  unknown: 'There is no field {key} here.',
  misspelt: 'There is no field {key} here. Did you mean {meant}?',
  misplaced: '{key} is not a field at this level. It {belongs} in {place}.',
  ofOtherVersions: '{key} exists {versions}, and not in {target}.',
  holdsAnchors: '{key} is sent too, even if it only holds anchors. Put each anchor on its first use.',
  notInNewest: 'There is no field {key} here up to Kubernetes {newest}, the newest that Leadline knows.',
  setVersion: 'If it comes from a later version, set kubernetesVersion to that version. Otherwise correct it.',
  askCluster: 'Leadline does not know whether {version} has it. Ask the cluster with kubectl explain.',
});

export default defineRule({
  id: 'api/unknown-field',
  severity: 'error',
  summary: 'An object has a field that its kind does not have.',
  explanation: `
kubectl asks for strict validation, so the API server refuses a key that is misspelled, is at the wrong level, or belongs
to another version of Kubernetes. Tools that do not validate drop the key, and its setting is silently lost. A key with no
value is a warning, because client-side \`kubectl apply\` drops it first.

A key that resembles no known field may come from a later Kubernetes than Leadline knows. It is a warning if no target
version is set, and an info if the target is such a version. For such a target, any other unknown key is a warning.

A definition that comes with Leadline or from a catalogue may be older than yours. A key that it lacks is a warning if it is
a near miss or belongs at another level, and otherwise an info.`,
  kinds: '*',
  reads: 'definition',
  checksPartial: true,
  isGeneral: true,
  *check(object, context) {
    yield* unlistedFields(object, context);
    for (const [index, refusal] of refusalsOf(object, context, 'unknown-field').entries()) {
      const { path } = refusal;
      const ofOtherRelease = fieldOfOtherRelease(object, path, context);
      if (ofOtherRelease) {
        yield ofOtherRelease;
        continue;
      }
      const root = index < MOST_EXPLAINED ? definitionFor(...typeOf(object), context)?.schema : undefined;
      if (root && mayBeNewerField(object, path, context)) {
        yield perhapsNewer(path, context);
        continue;
      }
      const diagnosis: Diagnosis = root ? diagnose(object, root, path, context) : noSuchField(path);
      if (isPastSchemas(object, context)) {
        yield likelySlip(path, diagnosis);
        continue;
      }
      const isDropped = isEmptyStray(object, refusal);
      yield {
        ...diagnosis,
        ...factsOf(refusal),
        key: true,
        severity: isDropped ? 'warning' : undefined,
        ...joined(diagnosis, serverSays(object, refusal), isDropped && DROPPED_BY_APPLY),
      };
    }
  },
});

/** With no version set it still fails a check, since most such keys are mistakes. Naming the version settles it. */
function perhapsNewer(path: Path, { version, versionAssumed }: ObjectContext): Report {
  const fact = say.notInNewest({ key: quote(path.at(-1)), newest: formatVersion(SCHEMA_VERSIONS.newest) });
  const advice = versionAssumed ? say.setVersion() : say.askCluster({ version: formatVersion(version) });
  return { path, key: true, severity: versionAssumed ? 'warning' : 'info', ...joined(fact, advice) };
}

/** The target may have gained such a field, so only a fix of its case is certain. */
function likelySlip(path: Path, diagnosis: Diagnosis): Report {
  const isOfCase = ({ id }: Fix): boolean => id.toLowerCase() === `rename:${path.at(-1)}`.toLowerCase();
  return {
    ...diagnosis,
    path,
    key: true,
    severity: 'warning',
    ...joined(diagnosis, asOfNewest()),
    fixes: diagnosis.fixes?.map((fix) => ({ ...fix, safe: fix.safe && isOfCase(fix) })),
  };
}

function noSuchField(path: Path): Message {
  return say.unknown({ key: quote(path.at(-1)) });
}

function diagnose(object: KubeObject, root: Schema, path: Path, context: DefinitionContext): Diagnosis {
  const key = String(path.at(-1));
  const removal = { id: 'remove', title: `Remove ${quote(key)}`, edits: [remove(path)] };
  const { since, until } = schemaAt(root, path) ?? {};
  if (since !== undefined || until !== undefined) {
    const range = [since && `from ${formatVersion(since)}`, until && `up to ${formatVersion(until)}`].filter(Boolean);
    return { ...say.ofOtherVersions({ key, versions: range.join(' '), target: targetOf(context) }), fixes: [removal] };
  }
  if (path.length === 1 && holdsAnchor(object, key)) return say.holdsAnchors({ key: quote(key) });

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
        id: `rename:${name}`,
        title: `Rename to ${name}`,
        safe:
          name.toLowerCase() === key.toLowerCase() || (isOnlyAnswer && spelt.length > 0 && fits(value, fields[name])),
        edits: [renameKey(path, name)],
      },
  );
  // A key that is further from its home, or all that its map has, may be meant for where it stands.
  const isSlip = isIndentation && Object.keys(at(object.data, ...parent)!).length > 1;
  const moves = homes.slice(0, MOST_MOVES).map((home) => ({
    id: `move:${formatPath(home.path)}`,
    title: `Move it to ${placeName(home.path)}`,
    // What a part leaves out may have other places for it.
    safe: isSlip && isOnlyAnswer && names.length === 0 && home.isWritten && extentOf(object) === 'whole',
    edits: [set(home.path, value), remove(path)],
  }));
  // A key that is spelt right for the next level is more likely misplaced than misspelt.
  const [home] = homes;
  if (home && (names.length === 0 || (home.isWritten && isSlip && !renames[0]!.safe))) {
    const said = say.misplaced({
      key,
      belongs: homes.length > 1 ? 'may belong' : 'belongs',
      place: placeName(home.path),
    });
    return { ...said, meant: home.path, fixes: [...moves, ...renames] };
  }
  if (names.length === 0) return { ...noSuchField(path), fixes: [removal] };
  const said = say.misspelt({ key: quote(key), meant: names.join(' or ') });
  return { ...said, meant: [...parent, names[0]!], fixes: [...renames, ...moves] };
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
  return {
    id: `invert:${field}`,
    title: `Change to ${field}: ${!value}`,
    edits: [set(path, !value), renameKey(path, field)],
  };
}
