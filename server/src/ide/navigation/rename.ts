import { planFix } from '../../findings/places';
import { isDnsSubdomain } from '../../kubernetes/names';
import type { FileEdit } from '../../model/finding';
import type { Place } from '../../model/place';
import { mayShareNamespace } from '../../model/object';
import type { Fix } from '../../model/rule';
import { isFileUri } from '../../model/uris';
import { quote } from '../../model/wording';
import { set } from '../../syntax/edit';
import type { Piece } from '../../syntax/split';
import { applyEdits, LineIndex } from '../../syntax/text';
import type { IdeContext } from '../context';
import { isHashed, namesOf, type Named } from './links';
import { distinct, placeOf, type Mention, type WrittenField } from './mentions';
import { isChart } from './members';
import { NameIndex } from './name-index';
import { affixesIn, describeField, refuse, renamingFrom, type Renaming } from './renaming';

export { RenameRefused } from './renaming';

const RENAMED_KINDS = ['ConfigMap', 'Secret', 'ServiceAccount'];
const WHY_NOT: Record<string, string> = {
  PersistentVolumeClaim: 'Renaming a claim makes a new, empty one and orphans its data.',
  PersistentVolume: 'Renaming a volume makes a new one and leaves its claim on the old one.',
  Service: "A Service's name is also used in URLs and settings, which Leadline cannot find.",
};

function renamingAt(index: NameIndex, uri: string, offset: number): Renaming {
  const links = index.linksAt(uri, offset);
  const { kind } = links[0]?.mention ?? refuse('There is no name of a ConfigMap, Secret or ServiceAccount here.');
  if (!RENAMED_KINDS.includes(kind))
    refuse(WHY_NOT[kind] ?? 'Leadline renames only ConfigMaps, Secrets and ServiceAccounts.');
  if (!uri.startsWith('file:') && !uri.startsWith('untitled:')) refuse('This document is read-only.');
  return renamingFrom(index, links);
}

/** The mention at the cursor and the name that it was declared with, if every mention can be renamed. */
export function renameable(workspace: IdeContext, uri: string, offset: number): { place: Place; name: string } {
  const { links, name } = renamingAt(new NameIndex(workspace), uri, offset);
  return { place: placeOf(links[0]!.mention), name };
}

export function rename(workspace: IdeContext, uri: string, offset: number, newName: string): FileEdit[] {
  const index = new NameIndex(workspace);
  const renaming = renamingAt(index, uri, offset);
  const { kind, name, links, named } = renaming;
  if (newName === name) return [];
  if (!isDnsSubdomain(newName))
    refuse(`${quote(newName)} is not a valid name. Use lower-case letters, digits, "-" and ".".`);
  for (const target of named) {
    const taken = rivalOf(index, target, newName);
    if (taken) refuse(`${kind} ${quote(taken.name)} already exists, at ${describeField(index, taken)}.`);
    const captured = capturedBy(index, target, newName);
    if (captured) refuse(`${quote(captured.name)} already means something else, at ${describeField(index, captured)}.`);
  }

  // One plan for all, so that mentions which share an anchor are written once.
  const mentions = sharingPieces(distinct(links.map(({ mention }) => mention)));
  const editOf = (mention: Mention): Fix['edits'][number] => ({
    ...set(mention.path, (affixesIn(mention, name) ?? ['', '']).join(newName)),
    object: mention.object,
  });
  const plan = (some: Mention[]): FileEdit[] | undefined =>
    planFix(some[0]!.object, { id: 'rename', title: '', edits: some.map(editOf) })?.edits;
  const edits = plan(mentions);
  if (edits) {
    refuseOtherTargets(index, renaming, edits);
    return edits;
  }
  const awkward = mentions.find((mention) => !plan([mention])) ?? mentions[0]!;
  return refuse(`The name at ${describeField(index, awkward)} is written in a way that cannot be edited cleanly.`);
}

function newNamesOf(target: Named, newName: string): string[] {
  return namesOf(target).map((old) => old.replace(target.definition.name, newName));
}

/** The definition of an object that already has a name which the target would get. */
function rivalOf(index: NameIndex, target: Named, newName: string): Mention | undefined {
  const { definition, build } = target;
  const names = newNamesOf(target, newName);
  const beside = build ? index.of(build).named : [];
  const plain = index
    .plainlyNamed(definition.kind, names.at(-1)!)
    .filter((other) => index.sees(definition.object.origin.uri, other.definition.object.origin.uri));
  return [...beside, ...plain].find(
    (other) =>
      other !== target &&
      other.definition.kind === definition.kind &&
      mayShareNamespace(other.definition.namespace, definition.namespace) &&
      namesOf(other).some((name) => names.includes(name)),
  )?.definition;
}

/** A reference to something outside, which kustomize would start to rewrite. */
function capturedBy(index: NameIndex, target: Named, newName: string): Mention | undefined {
  const { definition, build, member } = target;
  if (!build || !member) return undefined;
  const rewritten = newNamesOf(target, newName).slice(0, isHashed(member) ? undefined : -1);
  return index
    .of(build)
    .links.find(
      ({ mention, targets }) =>
        targets.length === 0 &&
        mention.kind === definition.kind &&
        rewritten.includes(mention.name) &&
        mayShareNamespace(mention.namespace, definition.namespace),
    )?.mention;
}

/** Tries the edits: a pattern, or a target that had no match, may come to select other objects. */
function refuseOtherTargets(index: NameIndex, { named }: Renaming, edits: readonly FileEdit[]): void {
  const uris = new Set(edits.map(({ uri }) => uri).filter(isFileUri));
  const edited = (uri: string): string =>
    applyEdits(
      index.files.text(uri)!,
      edits.filter((edit) => edit.uri === uri),
    );
  const files = index.workspace.view.snapshot(new Map([...uris].map((uri) => [uri, edited(uri)])));
  const spelling = ({ object, path }: WrittenField): string => `${object.origin.uri} ${path.join(' ')}`;
  const missingFrom = (aims: WrittenField[], others: WrittenField[]): WrittenField | undefined =>
    aims.find((aim) => !others.some((other) => spelling(other) === spelling(aim)));
  for (const build of new Set(named.flatMap(({ build }) => build ?? []))) {
    if (isChart(build)) continue;
    const after = build.members(files);
    for (const [rank, { member }] of index.of(build).named.entries()) {
      const aims = after[rank]?.aims ?? [];
      const [lost, gained] = [missingFrom(member.aims, aims), missingFrom(aims, member.aims)];
      if (lost) refuse(`The target at ${describeField(index, lost)} would no longer match.`);
      if (!gained) continue;
      const lines = new LineIndex(files.text(gained.object.origin.uri)!);
      refuse(`The target at ${describeField(index, gained, lines)} would match the new name.`);
    }
  }
}

/** Builds read a file separately, and edits to one document must share its piece to be planned together. */
function sharingPieces(mentions: Mention[]): Mention[] {
  const pieces = new Map<string, Piece>();
  return mentions.map((mention) => {
    const { object } = mention;
    const key = `${object.origin.uri} ${object.piece.offset}`;
    if (!pieces.has(key)) pieces.set(key, object.piece);
    return { ...mention, object: { ...object, piece: pieces.get(key)! } };
  });
}
