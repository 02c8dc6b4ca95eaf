import { join, resolve } from 'node:path';
import type { Store } from '../engine/store';
import type { FileView } from '../files/file-view';
import { SourceFile } from '../files/source-file';
import manifests from '../formats/readers/manifests';
import type { Disk } from '../model/files';
import { fileUri, folderOf, isFileUri, isInside, pathOf } from '../model/uris';

const DEEPEST = 20;

function filesAt(disk: Disk, path: string, depth = 0): string[] {
  if (disk.isFile(path)) return [path];
  return disk.entriesOf(path).flatMap((entry) => {
    const inner = join(path, entry.name);
    if (!entry.isDirectory()) return /\.(ya?ml|json)$/i.test(entry.name) ? [inner] : [];
    return depth < DEEPEST && !/^(\.git|node_modules)$/.test(entry.name) ? filesAt(disk, inner, depth + 1) : [];
  });
}

/** The CRDs at the paths that `crds` names in .leadline.yaml. They count even if ignored, and are not checked. */
export class NamedDefinitions {
  private readonly files = new Map<string, SourceFile>();
  private roots: string[] = [];
  /** The paths among them that lead outside the repository, and are not read. */
  outside: string[] = [];

  constructor(
    private readonly view: FileView,
    private readonly store: Store,
  ) {}

  reload(): void {
    const named = this.view.settings
      .configurations()
      .filter(([folder]) => isFileUri(folder))
      .flatMap(([folder, { crds }]) => crds.map((path) => this.filesNamed(pathOf(folder), path)));
    this.roots = named.map(({ root }) => fileUri(root));
    this.outside = named.flatMap(({ outside }) => outside);
    const present = new Set(named.flatMap(({ inside }) => inside).map(fileUri));
    for (const uri of new Set([...this.files.keys(), ...present])) this.read(uri, present.has(uri));
  }

  /** A file or a folder has changed. */
  follow(uri: string): void {
    if (this.files.has(uri) && !this.view.boundary.isOutside(pathOf(uri))) this.read(uri, true);
    else if (this.roots.some((root) => uri === root || isInside(uri, root) || isInside(root, uri))) this.reload();
  }

  /** Without git nothing tells where the project ends, and only definitions are taken from these files. */
  private filesNamed(folder: string, path: string): { root: string; inside: string[]; outside: string[] } {
    const [root, hasGit] = [resolve(folder, path), this.view.git.repositoryOf(folder) !== undefined];
    const isOutside = (each: string): boolean => hasGit && this.view.boundary.isOutside(each);
    const found = isOutside(root) ? [root] : filesAt(this.view.disk, root);
    return { root, inside: found.filter((each) => !isOutside(each)), outside: found.filter(isOutside) };
  }

  private read(uri: string, isNamed: boolean): void {
    const origin = { type: 'file', uri, folder: folderOf(uri) } as const;
    const file = this.files.get(uri) ?? new SourceFile({ origin, format: manifests, partial: false });
    const isOpen = this.view.state(uri).buffer !== undefined;
    const content = isNamed ? (isOpen ? this.view.content(uri) : this.view.disk.textFile(pathOf(uri))) : undefined;
    const before = file.definitions;
    file.update(content ?? { text: '' });
    this.store.replace(before, file.definitions);
    if (content) this.files.set(uri, file);
    else this.files.delete(uri);
  }
}
