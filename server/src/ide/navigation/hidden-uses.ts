// Places that may name an object but that a rename does not rewrite, so that it could not be complete.
import { at, isMap, isUnknown, samePath, stringAt, type Path, type Value } from '../../data';
import { ignoredFiles } from '../../files/ignored';
import type { Build } from '../../model/build';
import type { FileObject } from '../../model/file-object';
import { FLAWED_DOCUMENT, mayShareNamespace } from '../../model/object';
import { folderOf, isFileUri, isInside, nameOf } from '../../model/uris';
import { documentsInString, documentsOf, linesOf, objectsOf } from '../../render/sources';
import { holdsAsValue, isHandedOn, isSettingsDocument, stepsOf } from './free-text';
import { namesOf, type Link } from './links';
import { keyOf, mentionsIn, type Mention, type WrittenField } from './mentions';
import { isBuiltOn } from './members';
import type { NameIndex } from './name-index';

const HINTS: Record<string, RegExp> = {
  ConfigMap: /config.?map|resourceNames/i,
  Secret: /secret|resourceNames/i,
  ServiceAccount: /service.?account/i,
};
const NEVER_A_NAME = /(^| )((labels|podLabels|matchLabels|selector) |(image( repository| name)?|namespace)$)/;
/** In a kustomization. */
const FILES_AND_LABELS = /^(files|envs|env|path|pairs|commonLabels)$/;
const SELECTS_BY_NAME = /\b(target|source|select|reject \d+|objref) name$/;

/** One name that a rename takes away. */
export interface OldName {
  kind: string;
  name: string;
  /** All that the rename rewrites. */
  links: readonly Link[];
}

function* stringsIn(value: Value | undefined, path: Path = []): Generator<{ path: Path; text: string }> {
  if (typeof value === 'string') yield { path, text: value };
  else if (Array.isArray(value)) for (const [index, item] of value.entries()) yield* stringsIn(item, [...path, index]);
  else if (isMap(value)) for (const [key, item] of Object.entries(value)) yield* stringsIn(item, [...path, key]);
}

export function findHiddenUse(index: NameIndex, old: OldName): WrittenField | undefined {
  const search = new Search(index, old);
  return search.inTemplates() ?? search.inOtherRoots() ?? search.inCheckedFiles() ?? search.inIgnoredFiles();
}

class Search {
  private readonly involved: Set<Build>;
  private readonly sources: string[];
  private readonly namespaces: (string | undefined)[];

  constructor(
    private readonly index: NameIndex,
    private readonly old: OldName,
  ) {
    // An overlay that deletes the object has no link to it, but still reads its file.
    const uris = old.links.map(({ mention }) => mention.object.origin.uri);
    this.involved = new Set(uris.flatMap((uri) => index.workspace.builds.reading(uri)));
    this.sources = [...this.involved].flatMap((build) => build.sources);
    this.namespaces = [...new Set(old.links.map(({ mention }) => mention.namespace))];
  }

  /** A computed reference beside a mention could come out as this name. */
  inTemplates(): Mention | undefined {
    const folders = new Set(this.old.links.map(({ mention }) => mention.object.origin.folder));
    return [...this.index.workspace.files.values()]
      .filter(({ reading }) => folders.has(reading.origin.folder))
      .flatMap(({ objects }) => objects.flatMap(mentionsIn))
      .find(({ kind, name, isDefinition }) => kind === this.old.kind && !isDefinition && isUnknown(name));
  }

  /** Another workspace folder may be another project, so its files are not rewritten on a guess. */
  inOtherRoots(): Mention | undefined {
    const { index, old } = this;
    const isApart = ({ object: { origin } }: Mention): boolean =>
      index.workspace.view.rootOf(origin.uri) !== undefined &&
      !old.links.some(({ mention }) => index.sees(origin.uri, mention.object.origin.uri));
    return index
      .unanswered(old.kind, old.name)
      .filter(({ build }) => !build || !isBuiltOn(build))
      .filter((link) => this.isAlike(link.mention) && index.targetsOf(link).length === 0)
      .map(({ mention }) => mention)
      .find(isApart);
  }

  inCheckedFiles(): WrittenField | undefined {
    const { index, old } = this;
    const start = old.links[0]!.mention.object.origin.uri;
    const isInWorkspace = (uri: string): boolean =>
      index.sees(start, uri) || index.workspace.view.rootOf(uri) !== undefined;
    const checked = index.holding(old.name).map(({ reading }) => reading.origin.uri);
    const unchecked = this.sources.filter((uri) => !index.workspace.files.has(uri) && this.holdsName(uri));
    for (const uri of new Set([...checked.filter(isInWorkspace), ...unchecked])) {
      if (this.meansTwin(uri)) continue;
      const isBuilt = index.workspace.builds.reading(uri).some((build) => this.involved.has(build));
      const aims = index.workspace.builds
        .reading(uri)
        .flatMap((build) => index.of(build).named)
        .flatMap(({ member }) => member.aims);
      const known = new Set([...index.linksIn(uri).map(({ mention }) => mention), ...aims].map(keyOf));
      for (const object of this.objectsIn(uri)) {
        const use = this.inObject(object, known, isBuilt);
        if (use) return use;
      }
    }
    return undefined;
  }

  /** A folder that defines the name, and builds on nothing outside itself, means its own object. */
  inIgnoredFiles(): WrittenField | undefined {
    const { workspace, files } = this.index;
    const sources = new Set(this.sources);
    const ignored = ignoredFiles(workspace.view).filter((uri) => !sources.has(uri));
    const overlays = ignored
      .filter((uri) => workspace.builds.isEntryName(nameOf(uri)) && files.text(uri)?.includes('../'))
      .map(folderOf);
    const objects = ignored
      .filter((uri) => this.holdsName(uri) && !this.meansTwin(uri))
      .flatMap((uri) => this.objectsIn(uri));
    const mentions = objects.flatMap(mentionsIn);
    const twins = mentions
      .filter((mention) => mention.isDefinition && this.isAlike(mention))
      .filter(({ object }) => !overlays.some((folder) => isInside(object.origin.uri, folder)))
      .map(({ object }) => object.origin.folder);
    const known = new Set(mentions.filter((mention) => !this.isAlike(mention)).map(keyOf));
    for (const object of objects.filter(({ origin }) => !twins.includes(origin.folder))) {
      const use = this.inObject(object, known, true);
      if (use) return use;
    }
    return undefined;
  }

  private isAlike({ kind, name, namespace }: Mention): boolean {
    const { old, namespaces } = this;
    return kind === old.kind && name === old.name && namespaces.some((own) => mayShareNamespace(own, namespace));
  }

  private holdsName(uri: string): boolean {
    return this.index.files.text(uri)?.includes(this.old.name) ?? false;
  }

  /** Every build that reads the file has an object of this name, and none of those is renamed. */
  private meansTwin(uri: string): boolean {
    const { index, old } = this;
    const renamed = new Set(old.links.flatMap(({ targets }) => targets));
    const readers = index.workspace.builds
      .reading(uri)
      .map((build) =>
        index
          .of(build)
          .named.filter((named) => named.definition.kind === old.kind && namesOf(named).includes(old.name)),
      );
    if (readers.length === 0) return false;
    // A base with its own object settles it, though an overlay above may hold both twins.
    const isOwnTwin = (namesakes: (typeof readers)[number]): boolean =>
      namesakes.length > 0 && !namesakes.some((named) => renamed.has(named));
    const isOnlyRenamed = (namesakes: (typeof readers)[number]): boolean =>
      namesakes.length > 0 && namesakes.every((named) => renamed.has(named));
    return readers.some(isOwnTwin) && !readers.some(isOnlyRenamed);
  }

  private objectsIn(uri: string): FileObject[] {
    const { workspace, files } = this.index;
    const objects = workspace.files.get(uri)?.objects ?? objectsOf(files, uri);
    if (objects.length > 0 || !isFileUri(uri)) return objects;
    const documents = documentsOf(files, uri);
    // An env file reads as YAML too: as one string, without its line breaks.
    return documents.some(({ data }) => typeof data === 'string') ? linesOf(files, uri) : documents;
  }

  /** @param isBuilt It may be built with the renamed object, so whatever selects by this name counts. */
  private inObject(object: FileObject, known: ReadonlySet<string>, isBuilt: boolean): WrittenField | undefined {
    const { kind, name } = this.old;
    if (object.kind === FLAWED_DOCUMENT) {
      const { problems, slips, text } = object.document!;
      return (problems[0] ?? slips?.[0]) && text.includes(name) ? { object, path: [] } : undefined;
    }
    const mentions = new Map(mentionsIn(object).map((mention) => [keyOf(mention), mention]));
    for (const { path, text } of stringsIn(object.data)) {
      const key = keyOf({ object, path });
      if (!text.split(/[^\w.-]+/).includes(name) || known.has(key)) continue;
      const mention = mentions.get(key);
      if (mention && isBuilt && this.isAlike(mention)) return mention;
      if (mention) continue;
      if (isInlinePatch(object, path) || isInlineValues(object, path)) {
        const use = documentsInString(object, path).flatMap((patch) => this.inObject(patch, known, isBuilt) ?? []);
        if (use[0]) return use[0];
        continue;
      }
      if (isNeverAName(object, path)) continue;
      const label = labelOf(object, path);
      const patched = isBuilt && path.join('.') === 'metadata.name' ? stringAt(object.data, 'kind') : undefined;
      const steps = isKustomization(object) && !object.host && path.includes('literals') ? [] : path;
      const wording = [...steps, label, patched, text.replaceAll(name, '')].join(' ');
      const isUnlabelled = text === name && (label === undefined || label.startsWith('-'));
      const isCustomField = object.kind.includes('.') && !isKustomization(object);
      const isSelector = isBuilt && SELECTS_BY_NAME.test(path.join(' '));
      if (HINTS[kind]!.test(wording) || (isUnlabelled && (isCustomField || isSelector))) return { object, path };
      const isFreeText = isCustomField
        ? !namesAnotherKind(object, path)
        : isValues(object) || (isHandedOn(object, path) && this.mayReach(object));
      if (isFreeText && holdsAsValue(object, path, name)) return { object, path };
    }
    return undefined;
  }

  /** A program in another namespace must be told of this one too. */
  private mayReach({ namespace, piece }: FileObject): boolean {
    return this.namespaces.some((own) => mayShareNamespace(own, namespace) || piece.text.includes(own!));
  }
}

/** What says what a value is: an env variable's name, a JSON patch's path, the flag before it, or a sibling kind. */
function labelOf({ data }: FileObject, path: Path): string | undefined {
  const [holder, last] = [at(data, ...path.slice(0, -1)), path.at(-1)];
  if (last === 'value') return stringAt(holder, 'name') ?? stringAt(holder, 'path');
  if (typeof last === 'number') return stringAt(holder, last - 1)?.match(/^-[\w.-]+$/)?.[0];
  return stringAt(holder, 'kind');
}

function isKustomization({ origin }: FileObject): boolean {
  return /^kustomization(\.ya?ml)?$/i.test(nameOf(origin.uri));
}

function isInlinePatch(object: FileObject, path: Path): boolean {
  return isKustomization(object) && !object.host && (path.at(-1) === 'patch' || path[0] === 'patchesStrategicMerge');
}

/** Argo CD's `helm.values`, unless a template keeps it from being read as YAML. */
function isInlineValues(object: FileObject, path: Path): boolean {
  return (
    samePath(path.slice(-2), ['helm', 'values']) &&
    documentsInString(object, path).every(({ data, document }) => isMap(data) && document!.problems.length === 0)
  );
}

/** A chart that is not here, or that someone installs by hand, may make a name of any of its values. */
function isValues(object: FileObject): boolean {
  const { host, origin } = object;
  if (host) return isInlineValues(host.object, host.path);
  return isSettingsDocument(object) && !isKustomization(object) && nameOf(origin.uri) !== 'Chart.yaml';
}

function namesAnotherKind({ data }: FileObject, path: Path): boolean {
  return path.at(-1) === 'name' && stringAt(data, ...path.slice(0, -1), 'kind') !== undefined;
}

function isNeverAName(object: FileObject, path: Path): boolean {
  const steps = stepsOf(object, path);
  return (
    NEVER_A_NAME.test(steps.join(' ')) || (isKustomization(object) && steps.some((step) => FILES_AND_LABELS.test(step)))
  );
}
