import { basename, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { isDeepStrictEqual } from 'node:util';
import type { Value } from '../../data';
import type { CheckedFile } from '../../engine/checked-file';
import { Dependency } from '../../engine/dependencies';
import type { FileView } from '../../files/file-view';
import {
  catalogPath,
  describes,
  publishedDefinition,
  type KindName,
  type PublishedDefinition,
} from '../../kubernetes/api/custom/published';
import type { Publications } from '../../model/scope';
import { fileUri, isFileUri, isInside, pathOf } from '../../model/uris';
import { catalogsOf, type Catalogs } from './catalogs';
import { readFetched } from './fetched';
import { schemaCommentsIn, type SchemaComment } from './schema-comments';
import { parseSchema, readSchemaFile } from './schema-file';
import { ShippedDefinitions } from './shipped';

export interface PublishedOptions {
  /** The folders and URLs of the command line. */
  catalogs?: readonly string[];
  /** The folder that the build has written them to. */
  shippedDefinitions?: string;
}

const commentsOnFiles = (file: CheckedFile | undefined): SchemaComment[] =>
  schemaCommentsIn(file).filter(({ location }) => location.startsWith('file:///'));

/** The definitions that are no CRDs of the workspace or the cluster. Each is read when its kind is first met. */
export class PublishedDefinitions extends Dependency implements Publications {
  private readonly shipped: ShippedDefinitions;
  private readonly byKind = new Map<string, PublishedDefinition[]>();
  /** The URIs of the schema files that were looked for. */
  private readonly sought = new Set<string>();
  /** By the URI of the file that has them. Unset until a kind is looked up. */
  private comments?: Map<string, SchemaComment[]>;

  constructor(
    private readonly view: FileView,
    private readonly files: () => ReadonlyMap<string, CheckedFile>,
    private readonly options: PublishedOptions,
  ) {
    super();
    this.shipped = new ShippedDefinitions(options.shippedDefinitions);
  }

  get catalogs(): Catalogs {
    return catalogsOf(this.options.catalogs ?? [], this.view.settings);
  }

  /** The catalogues that lead outside the repository, and are not read. */
  get outside(): string[] {
    return this.catalogs.folders.filter((folder) => !this.mayRead(folder));
  }

  shippedKinds(): readonly KindName[] {
    return this.shipped.kinds();
  }

  definitions(name: KindName): readonly PublishedDefinition[] {
    const key = `${name.apiVersion} ${name.kind}`;
    let found = this.byKind.get(key);
    if (!found) {
      // A schema that a comment names may be for one chart's values, so it does not replace the kind's general one.
      found = catalogPath(name) ? [...this.inFolders(name), ...this.fetched(name), ...this.atHand(name)] : [];
      this.byKind.set(key, found);
    }
    return found;
  }

  inFolders(name: KindName): PublishedDefinition[] {
    return this.catalogs.folders.flatMap((folder) => {
      const path = join(folder, catalogPath(name)!);
      return this.mayRead(path) ? defined(name, `in the catalogue ${basename(folder)}`, this.read(path)) : [];
    });
  }

  /** The shipped one, and the files of the repository that comments name. */
  atHand(name: KindName): PublishedDefinition[] {
    this.comments ??= new Map([...this.files()].map(([uri, file]) => [uri, commentsOnFiles(file)]));
    const locations = [...this.comments.values()]
      .flat()
      .filter(({ apiVersion, kind }) => apiVersion === name.apiVersion && kind === name.kind)
      .map(({ location }) => location);
    const paths = [...new Set(locations)].sort().flatMap(pathsAt);
    const named = paths.flatMap((path) =>
      this.view.boundary.isOutside(path) ? [] : defined(name, `in ${basename(path)}`, this.read(path)),
    );
    return [this.shipped.definition(name) ?? [], named].flat();
  }

  /** A file or a folder has changed. */
  follow(uri: string): void {
    if (!this.comments) return;
    const [before, after] = [this.comments.get(uri) ?? [], commentsOnFiles(this.files().get(uri))];
    this.comments.set(uri, after);
    const isSought = [...this.sought].some((each) => each === uri || isInside(each, uri));
    if (isSought || !isDeepStrictEqual(before, after)) this.reload();
  }

  reload(): void {
    this.byKind.clear();
    this.sought.clear();
    this.comments = undefined;
    this.changed();
  }

  private fetched(name: KindName): PublishedDefinition[] {
    const { roots, disk } = this.view;
    return roots.filter(isFileUri).flatMap((root) => {
      const kept = readFetched(disk.realPath(pathOf(root)), name);
      return kept ? defined(name, `from ${kept.from}`, kept.schema) : [];
    });
  }

  /** Without git nothing tells where the project ends, and only definitions are taken from these files. */
  private mayRead(path: string): boolean {
    const { boundary, git, roots } = this.view;
    return !boundary.isOutside(path) || !roots.some((root) => isFileUri(root) && git.repositoryOf(pathOf(root)));
  }

  private read(path: string): Value | undefined {
    const uri = fileUri(path);
    this.sought.add(uri);
    const open = this.view.state(uri).buffer && this.view.content(uri);
    return open ? parseSchema(open.text) : readSchemaFile(this.view.disk, path);
  }
}

function defined(name: KindName, source: string, document: Value | undefined): PublishedDefinition[] {
  return describes(document, name) ? [publishedDefinition(name, { source, hasDefaults: true }, document!)] : [];
}

/** None for a URL that can be no path, such as one with an encoded slash. */
function pathsAt(location: string): string[] {
  try {
    const path = fileURLToPath(location);
    return path.includes('\0') ? [] : [path];
  } catch {
    return [];
  }
}
