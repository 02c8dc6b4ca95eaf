import { basename, dirname } from 'node:path';
import { isReached, load, loadUnlessIgnored, walk } from '../files/disk';
import { isSearchedFor } from '../formats/all';
import { fileUri, isFileUri, isInside, pathOf } from '../model/uris';
import type { Workspace } from './workspace';

export interface DiskChange {
  uri: string;
  type: 'created' | 'changed' | 'deleted';
}

/** Which files of the disk are held, as they are found, opened, closed and changed. It takes only `file:` URIs. */
export class DiskIndex {
  constructor(private readonly workspace: Workspace) {}

  opening(uri: string, isScanning: boolean): void {
    const { workspace } = this;
    workspace.view.boundary.admitWithProject(pathOf(uri));
    if (isScanning || !workspace.view.state(uri).disk) workspace.loadSurroundings(dirname(pathOf(uri)));
    this.reload(uri);
  }

  closed(uri: string): void {
    if (this.belongs(uri) && isSearchedFor(pathOf(uri))) this.reload(uri);
    else this.workspace.view.setDisk(uri, undefined);
  }

  reload(uri: string): void {
    load(this.workspace.view, pathOf(uri));
    this.workspace.survey();
  }

  /** Returns whether the folders must be searched again. */
  follow(changes: Iterable<DiskChange>): boolean {
    let needsSearch = false;
    for (const change of changes) if (this.followOne(change)) needsSearch = true;
    this.workspace.survey();
    return needsSearch;
  }

  /** Yields the path of each file in the folders, so that the caller can pause. It loads only those that start builds. */
  *search(): Iterable<string> {
    const { workspace } = this;
    for (const root of workspace.view.roots.filter(isFileUri).map(pathOf)) {
      workspace.loadSurroundings(root);
      for (const path of walk(workspace.view, root)) {
        if (workspace.builds.isEntryName(basename(path))) loadUnlessIgnored(workspace.view, path);
        yield path;
      }
    }
  }

  /** Drops what a search did not find and nothing needs. Returns its paths in the order in which to load them. */
  settle(paths: readonly string[], openUris: readonly string[]): string[] {
    const { view } = this.workspace;
    const found = new Map(paths.map((path) => [fileUri(path), path]));
    for (const uri of this.diskUris()) {
      if (found.has(uri)) continue;
      if (!this.isStillNeeded(uri, openUris)) view.setDisk(uri, undefined);
      // A folder is here only for the note that it cannot be read.
      else if (!view.disk.isFolder(pathOf(uri))) load(view, pathOf(uri));
    }
    this.workspace.survey();
    // What lies beside an open document bears on it most.
    const openFolders = new Set(openUris.filter(isFileUri).map((uri) => dirname(pathOf(uri))));
    return [...found.values()].sort(
      (a, b) => Number(openFolders.has(dirname(b))) - Number(openFolders.has(dirname(a))),
    );
  }

  /** Yields the index of each path that it has loaded, so that the caller can pause. */
  *loadAll(paths: readonly string[], isWanted: () => boolean): Iterable<number> {
    for (const [index, path] of paths.entries()) {
      if (!isWanted()) break;
      loadUnlessIgnored(this.workspace.view, path);
      yield index;
    }
    this.workspace.survey();
  }

  private followOne({ uri, type }: DiskChange): boolean {
    const { view } = this.workspace;
    const path = pathOf(uri);
    if (basename(path) === '.gitignore') return true;
    if (view.state(uri).disk || view.state(uri).buffer || (isSearchedFor(path) && this.belongs(uri))) load(view, path);
    else if (type === 'deleted') {
      for (const inner of this.diskUris()) if (isInside(inner, uri)) load(view, pathOf(inner));
    } else if (type === 'created' && view.disk.isFolder(path)) return this.belongs(`${uri}/file`);
    return false;
  }

  /** For a file that the search did not find. */
  private isStillNeeded(uri: string, openUris: readonly string[]): boolean {
    const { view, builds } = this.workspace;
    const isSurrounding =
      view.rootOf(uri) === undefined &&
      [...view.roots, ...openUris].some((inner) => isInside(inner, uri.slice(0, uri.lastIndexOf('/'))));
    return isSurrounding || openUris.includes(uri) || builds.reading(uri).length > 0 || this.belongs(uri);
  }

  private belongs(uri: string): boolean {
    const root = this.workspace.view.rootOf(uri);
    return root !== undefined && isReached(this.workspace.view, pathOf(root), pathOf(uri));
  }

  private diskUris(): string[] {
    const { view } = this.workspace;
    return view.uris.filter((uri) => view.state(uri).disk);
  }
}
