// Which fields one rename must rewrite, and why it could not.
import { samePath } from '../../data';
import { isFileUri, nameOf, pathOf, relativePath } from '../../model/uris';
import { listed, quote } from '../../model/wording';
import { findHiddenUse } from './hidden-uses';
import { namesOf, type Link, type Named } from './links';
import { distinct, keyOf, placeOf, type Mention, type WrittenField } from './mentions';
import { isBuiltOn } from './members';
import type { NameIndex } from './name-index';

export class RenameRefused extends Error {}

export function refuse(reason: string): never {
  throw new RenameRefused(reason);
}

export interface Renaming {
  kind: string;
  /** As it is declared. A mention may have a prefix or a suffix around it. */
  name: string;
  links: Link[];
  named: Named[];
}

export function renamingFrom(index: NameIndex, start: Link[]): Renaming {
  const links = entangledWith(index, start);
  const named = [...new Set(links.flatMap((link) => index.targetsOf(link)))];
  const { mention } = start[0]!;
  const { kind } = mention;
  const name =
    named[0]?.definition.name ??
    refuse(`${kind} ${quote(mention.name)} is not defined in this workspace, so it would keep its name.`);
  const renaming = { kind, name, links, named };
  const subject = `${kind} ${quote(name)}`;

  refuseSeveralNamespaces(index, renaming);
  for (const link of links) {
    const obstacle = obstacleIn(index, renaming, link);
    if (obstacle) refuse(`${subject} is named at ${describeField(index, link.mention)}, ${obstacle}.`);
  }
  const changes = named.flatMap(({ member }) => member?.changes ?? []);
  const patch = changes.find(({ mount }) => samePath(mount, ['metadata', 'name']));
  if (patch)
    refuse(`${subject} gets another name at ${describeField(index, { object: patch.object, path: patch.base })}.`);
  for (const old of new Set(named.flatMap(namesOf))) {
    const hidden = findHiddenUse(index, { kind, name: old, links });
    if (hidden)
      refuse(
        `${subject} may also be named at ${describeField(index, hidden)}, which Leadline cannot rewrite with certainty.`,
      );
  }
  return renaming;
}

/** A field in a shared file names an object in each build, so all of those are renamed together. */
function entangledWith(index: NameIndex, start: Link[]): Link[] {
  const links = new Set(start);
  const [fields, definitions] = [new Set<string>(), new Set<string>()];
  const isNew = (seen: Set<string>, field: WrittenField): boolean => seen.size < seen.add(keyOf(field)).size;
  for (const link of links) {
    const { mention } = link;
    if (isNew(fields, mention)) {
      for (const other of index.linksIn(mention.object.origin.uri))
        if (other.mention.name === mention.name && keyOf(other.mention) === keyOf(mention)) links.add(other);
    }
    for (const { definition } of index.targetsOf(link))
      if (isNew(definitions, definition)) for (const other of index.linksTo(definition)) links.add(other);
  }
  return [...links];
}

function refuseSeveralNamespaces(index: NameIndex, { kind, name, links }: Renaming): void {
  const guessed = links.filter(({ targets, build }) => targets.length === 0 && !(build && isBuiltOn(build)));
  const vague = guessed.find(({ mention }) => mention.namespace === undefined);
  const namespaces = [...new Set(guessed.flatMap(({ mention }) => mention.namespace ?? []))];
  if (vague && namespaces.length > 1)
    refuse(
      `${kind} ${quote(name)} is in the namespaces ${listed(namespaces)}, and ${describeField(index, vague.mention)} has no namespace, so it could mean any of them.`,
    );
}

function obstacleIn(index: NameIndex, { kind, name }: Renaming, link: Link): string | undefined {
  const { mention, build } = link;
  const targets = index.targetsOf(link);
  const other = targets.find(({ definition }) => definition.kind !== kind || definition.name !== name)?.definition;
  if (other) return `which also names ${other.kind} ${quote(other.name)}`;
  if (!index.workspace.files.has(mention.object.origin.uri)) return 'in a file that Leadline is set to ignore';
  if (targets.length === 0)
    return build && !isBuiltOn(build) ? `which ${build.label} uses without defining it` : undefined;
  const rivals = distinct(targets.filter(({ member }) => member).map(({ definition }) => definition));
  if (link.targets.length === 0 && rivals.length > 1)
    return `which could mean the one at ${rivals
      .slice(0, 2)
      .map((rival) => describeField(index, rival))
      .join(' or ')}`;
  if (!affixesIn(mention, name)) return 'in a way that does not show which part is the name';
  return undefined;
}

/** What stands before and after the declared name in a mention. */
export function affixesIn(mention: Mention, name: string): [prefix: string, suffix: string] | undefined {
  const start = mention.name.indexOf(name);
  if (start < 0 || start !== mention.name.lastIndexOf(name)) return undefined;
  return [mention.name.slice(0, start), mention.name.slice(start + name.length)];
}

/** Its path from its workspace folder, which is named too if there are several, and its line. */
export function describeField(
  index: NameIndex,
  field: WrittenField,
  lines = index.linesOf(field.object.origin.uri),
): string {
  const { uri, start } = placeOf(field);
  const { view } = index.workspace;
  const root = view.rootOf(uri);
  const folder = root !== undefined && view.roots.length > 1 ? `${nameOf(root)}/` : '';
  const outside = isFileUri(uri) ? pathOf(uri) : uri;
  const path = root === undefined ? outside : folder + relativePath(uri, root);
  return `${path}:${lines.position(start).line + 1}`;
}
