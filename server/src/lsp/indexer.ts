import { EventEmitter } from 'node:events';
import { basename, dirname } from 'node:path';
import { DidChangeWatchedFilesNotification, FileChangeType, type FileEvent } from 'vscode-languageserver/node';
import { isSearchedFor } from '../formats/all';
import { isFolderAt, isReached, load, loadUnlessIgnored, walk } from '../files/disk';
import { canonical, fileUri, isFileUri, isInside, pathOf } from '../model/uris';
import type { Editor } from './editor';
import { TimeSlice } from './time-slice';

const MANY_FILES = 500;

const diskUris = ({ view }: Editor['workspace']): string[] => view.uris.filter((uri) => view.state(uri).disk);

/** Keeps the workspace's view of the disk current, without holding up the editor. */
export class Indexer extends EventEmitter<{ idle: []; touched: [uri: string] }> {
  isBusy = true;
  /** Counts scans, so that one which has been overtaken stops. */
  private scans = 0;
  private rescan?: NodeJS.Timeout;

  constructor(private readonly editor: Editor) {
    super();
    const { workspace, documents } = editor;
    workspace.listen(({ type }) => type === 'settings' && this.scans > 0 && this.indexSoon());
    documents.on('opening', (uri) => {
      if (!isFileUri(uri)) return;
      workspace.view.boundary.admitWithProject(pathOf(uri));
      if (this.isBusy || !workspace.view.state(uri).disk) workspace.loadSurroundings(dirname(pathOf(uri)));
      this.reload(uri);
    });
    documents.on('saved', (uri) => isFileUri(uri) && this.reload(uri));
    documents.on('closed', (uri) => {
      if (!isFileUri(uri)) return;
      if (this.belongs(uri) && isSearchedFor(pathOf(uri))) this.reload(uri);
      else workspace.view.setDisk(uri, undefined);
    });
  }

  async whenIdle(): Promise<void> {
    if (this.isBusy) await new Promise<void>((resolve) => this.once('idle', resolve));
  }

  followDisk(onRootsChanged: () => Promise<void>): void {
    const { connection, capabilities, workspace } = this.editor;
    connection.onDidChangeWatchedFiles(({ changes }) => {
      if (changes.length > MANY_FILES) return this.indexSoon();
      for (const change of changes) this.fileChanged(change);
      workspace.survey();
    });
    // Every name is watched, because a folder that is moved or deleted comes as one event under its own.
    if (capabilities.workspace?.didChangeWatchedFiles?.dynamicRegistration) {
      void connection.client.register(DidChangeWatchedFilesNotification.type, { watchers: [{ globPattern: '**/*' }] });
    }
    if (!capabilities.workspace?.workspaceFolders) return;
    connection.workspace.onDidChangeWorkspaceFolders(async ({ added, removed }) => {
      const gone = removed.map(({ uri }) => canonical(uri));
      workspace.setRoots([
        ...workspace.view.roots.filter((root) => !gone.includes(root)),
        ...added.map(({ uri }) => canonical(uri)),
      ]);
      await onRootsChanged();
      this.indexRoots();
    });
  }

  indexRoots(): void {
    const scan = ++this.scans;
    this.isBusy = true;
    this.scan(() => scan === this.scans)
      .catch((error) => this.editor.log(error, 'Indexing failed'))
      .finally(() => {
        if (scan !== this.scans) return;
        this.isBusy = false;
        this.emit('idle');
      });
  }

  private indexSoon(): void {
    clearTimeout(this.rescan);
    this.rescan = setTimeout(() => this.indexRoots(), 100);
  }

  private async scan(isLatest: () => boolean): Promise<void> {
    const { workspace, documents, connection } = this.editor;
    const slice = new TimeSlice();
    await slice.giveWay();
    const found = new Map<string, string>();
    for (const root of workspace.view.roots.filter(isFileUri).map(pathOf)) {
      workspace.loadSurroundings(root);
      for (const path of walk(workspace.view, root)) {
        found.set(fileUri(path), path);
        if (workspace.builds.isEntryName(basename(path))) loadUnlessIgnored(workspace.view, path);
        if (slice.isOver) await slice.giveWay();
        if (!isLatest()) return;
      }
    }
    for (const uri of diskUris(workspace)) {
      if (found.has(uri)) continue;
      if (!this.isStillNeeded(uri)) workspace.view.setDisk(uri, undefined);
      // A folder is here only for the note that it cannot be read.
      else if (!isFolderAt(pathOf(uri))) load(workspace.view, pathOf(uri));
    }
    workspace.survey();

    // What lies beside an open document bears on it most.
    const openFolders = new Set(documents.uris.filter(isFileUri).map((uri) => dirname(pathOf(uri))));
    const files = [...found].sort(
      ([, a], [, b]) => Number(openFolders.has(dirname(b))) - Number(openFolders.has(dirname(a))),
    );
    const progress = files.length > MANY_FILES ? await connection.window.createWorkDoneProgress() : undefined;
    progress?.begin('Leadline: indexing', 0);
    for (const [index, [, path]] of files.entries()) {
      if (!isLatest()) break;
      loadUnlessIgnored(workspace.view, path);
      if (index % MANY_FILES === 0)
        progress?.report(Math.floor((100 * index) / files.length), `${index}/${files.length} files`);
      if (slice.isOver) await slice.giveWay();
    }
    progress?.done();
    workspace.survey();
  }

  /** For a file that the scan did not find. */
  private isStillNeeded(uri: string): boolean {
    const { workspace, documents } = this.editor;
    const isSurrounding =
      workspace.view.rootOf(uri) === undefined &&
      [...workspace.view.roots, ...documents.uris].some((inner) => isInside(inner, uri.slice(0, uri.lastIndexOf('/'))));
    return (
      isSurrounding ||
      documents.version(uri) !== undefined ||
      workspace.builds.reading(uri).length > 0 ||
      this.belongs(uri)
    );
  }

  private belongs(uri: string): boolean {
    const root = this.editor.workspace.view.rootOf(uri);
    return root !== undefined && isReached(pathOf(root), pathOf(uri));
  }

  private reload(uri: string): void {
    load(this.editor.workspace.view, pathOf(uri));
    this.editor.workspace.survey();
  }

  private fileChanged({ uri: clientUri, type }: FileEvent): void {
    const { workspace } = this.editor;
    const uri = canonical(clientUri);
    if (!isFileUri(uri) || uri.includes('/.git/')) return;
    const path = pathOf(uri);
    this.emit('touched', uri);
    if (basename(path) === '.gitignore') this.indexSoon();
    else if (
      workspace.view.state(uri).disk ||
      workspace.view.state(uri).buffer ||
      (isSearchedFor(path) && this.belongs(uri))
    )
      load(workspace.view, path);
    else if (type === FileChangeType.Deleted) {
      for (const inner of diskUris(workspace)) if (isInside(inner, uri)) load(workspace.view, pathOf(inner));
    } else if (type === FileChangeType.Created && isFolderAt(path)) {
      if (this.belongs(`${uri}/file`)) this.indexSoon();
    }
  }
}
