import { resolveName, type Source } from '../../graph/resolve';
import { isUnknown, samePath } from '../../data';
import type { CheckedFile } from '../../engine/checked-file';
import type { Build, Member } from '../../model/build';
import type { Files } from '../../model/files';
import { LineIndex } from '../../syntax/text';
import { focusAt } from '../focus';
import type { IdeContext } from '../context';
import { isHashed, linkBuild, namesOf, type Link, type Linked, type Named } from './links';
import { isBuiltOn, membersOf } from './members';
import { definitionsIn, keyOf, mentionsIn, placeOf, type Mention } from './mentions';

/** Members that are unchanged are linked once for each survey. */
const cache = new WeakMap<Build, { members: Member[]; linked: Linked }>();

function once<Value>(known: Map<string, Value>, key: string, find: () => Value): Value {
  if (!known.has(key)) known.set(key, find());
  return known.get(key)!;
}

/** What the names in the files stand for, for the length of one request. Builds are read as they are needed. */
export class NameIndex {
  readonly files: Files;
  private readonly linked = new Map<string, Linked>();
  private readonly byFile = new Map<string, Link[]>();
  private readonly byName = new Map<string, Named[]>();
  private readonly holders = new Map<string, CheckedFile[]>();

  constructor(readonly workspace: IdeContext) {
    this.files = workspace.view.snapshot();
  }

  of(build: Build): Linked {
    return once(this.linked, build.id, () => {
      const members = membersOf(this.workspace, build, this.files);
      const known = cache.get(build);
      const linked = known?.members === members ? known.linked : linkBuild(build, members);
      cache.set(build, { members, linked });
      return linked;
    });
  }

  isPlain(uri: string): boolean {
    return this.buildsOf(uri).length === 0;
  }

  /** Flux and Argo CD also read files that they do not apply: their own objects, and those that hold values. */
  private buildsOf(uri: string): Build[] {
    const applies = (build: Build): boolean =>
      this.of(build).links.some(({ mention }) => mention.object.origin.uri === uri);
    return this.workspace.builds.reading(uri).filter((build) => !build.links || applies(build));
  }

  /** The files whose text holds a name. */
  holding(name: string): CheckedFile[] {
    return once(this.holders, name, () => [...this.workspace.files.values()].filter(({ text }) => text.includes(name)));
  }

  /** Whether a file's names can stand for the objects of another: they share a scope. */
  sees(uri: string, other: string): boolean {
    const [scope, otherScope] = [uri, other].map((file) => this.workspace.files.get(file)?.scope);
    if (!scope || !otherScope) return false;
    return scope === otherScope || (uri.startsWith('untitled:') && scope.surroundings.outer.includes(otherScope.store));
  }

  /** The mentions in a file, once for each build that reads it. */
  linksIn(uri: string): Link[] {
    return once(this.byFile, uri, () => {
      const builds = this.buildsOf(uri);
      if (builds.length > 0)
        return builds.flatMap((build) =>
          this.of(build).links.filter(({ mention }) => mention.object.origin.uri === uri),
        );
      const objects = this.workspace.files.get(uri)?.objects ?? [];
      return objects.flatMap(mentionsIn).map((mention) => ({ mention, targets: [] }));
    });
  }

  linksAt(uri: string, offset: number): Link[] {
    const links = this.linksIn(uri).filter(({ mention }) => mention.name !== '' && !isUnknown(mention.name));
    const focus = focusAt(this.workspace, uri, offset);
    const key = focus && keyOf({ object: focus.object, path: focus.cursor.path });
    const focused = links.filter(({ mention }) => keyOf(mention) === key);
    if (focused.length > 0 || this.isPlain(uri)) return focused;
    // A JSON patch, or a kustomization that holds no object, has no focus.
    const located = links.filter(({ mention }) => {
      const { start, end } = placeOf(mention);
      return start <= offset && offset <= end;
    });
    if (located.length > 0 || !focus) return located;
    // A patch for a remote base belongs to no member.
    return mentionsIn(focus.object)
      .filter((mention) => keyOf(mention) === key && !isUnknown(mention.name))
      .map((mention) => ({ mention, targets: [] }));
  }

  /** What a link stands for: in its build, else in plain folders, else in other builds. */
  targetsOf({ mention, targets, build }: Link): Named[] {
    if (targets.length > 0 || (build && isBuiltOn(build))) return targets;
    const { uri } = mention.object.origin;
    const isSeen = ({ definition }: Named): boolean => this.sees(uri, definition.object.origin.uri);
    // Another build knows an object only by its name in the cluster. One that shares the file is an alternative.
    const isVisible = ({ name, member, build: owner }: Named): boolean =>
      !build || (name === mention.name && !isHashed(member!) && !owner!.reads(uri));
    const plainFolders: Source<Named> = (kind, name) => this.plainlyNamed(kind, name).filter(isSeen);
    const otherBuilds: Source<Named> = (kind, name) => this.membersNamed(kind, name).filter(isSeen).filter(isVisible);
    const plain = resolveName(mention, plainFolders);
    return plain.length > 0 ? plain : resolveName(mention, otherBuilds);
  }

  /** The definitions of a name in plain folders. */
  plainlyNamed(kind: string, name: string): Named[] {
    return once(this.byName, `plain ${kind} ${name}`, () =>
      this.holding(name)
        .filter(({ reading }) => this.isPlain(reading.origin.uri))
        .flatMap(({ objects }) => objects.flatMap(definitionsIn))
        .filter((definition) => definition.kind === kind && definition.name === name)
        .map((definition) => ({ name, namespace: definition.namespace, definition })),
    );
  }

  /** Every link that stands for the object of a definition, in any build. */
  linksTo(definition: Mention): Link[] {
    const key = keyOf(definition);
    const isIt = (named: Named): boolean =>
      named.definition.object.origin.uri === definition.object.origin.uri &&
      samePath(named.definition.path, definition.path) &&
      keyOf(named.definition) === key;
    const readers = this.workspace.builds.reading(definition.object.origin.uri).map((reader) => this.of(reader));
    const inside = readers.flatMap(({ links }) => links.filter(({ targets }) => targets.some(isIt)));
    const names = new Set([definition.name, ...readers.flatMap(({ named }) => named.filter(isIt).flatMap(namesOf))]);
    const outside = [...names]
      .flatMap((name) => this.unanswered(definition.kind, name))
      .filter((link) => this.targetsOf(link).some(isIt));
    return [...inside, ...outside];
  }

  /** The mentions of a name that no build of theirs answers. */
  unanswered(kind: string, name: string): Link[] {
    return once(this.byFile, `unanswered ${kind} ${name}`, () =>
      this.holding(name)
        .flatMap(({ reading }) => this.linksIn(reading.origin.uri))
        .filter(({ mention, targets }) => targets.length === 0 && mention.kind === kind && mention.name === name),
    );
  }

  linesOf(uri: string): LineIndex {
    return this.workspace.files.get(uri)?.lines ?? new LineIndex(this.files.text(uri) ?? '');
  }

  private membersNamed(kind: string, name: string): Named[] {
    return once(this.byName, `member ${kind} ${name}`, () => {
      // Prefixes and suffixes only add to a name, so a build can matter only if it declares a part of this one.
      const readers = [...this.workspace.files]
        .filter(([, { objects }]) =>
          objects.flatMap(definitionsIn).some((other) => other.kind === kind && name.includes(other.name)),
        )
        .flatMap(([uri]) => this.workspace.builds.reading(uri));
      return [...new Set(readers)]
        .filter((build) => !isBuiltOn(build))
        .flatMap((build) => this.of(build).named)
        .filter((named) => named.definition.kind === kind && namesOf(named).includes(name));
    });
  }
}
