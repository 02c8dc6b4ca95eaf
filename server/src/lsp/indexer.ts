import { EventEmitter } from 'node:events';
import { DidChangeWatchedFilesNotification, FileChangeType, type FileEvent } from 'vscode-languageserver/node';
import type { DiskChange } from '../analysis/disk-index';
import { canonical, isFileUri } from '../model/uris';
import type { Editor } from './editor';
import { TimeSlice } from './time-slice';

const MANY_FILES = 500;
const CHANGE_TYPES = {
  [FileChangeType.Created]: 'created',
  [FileChangeType.Changed]: 'changed',
  [FileChangeType.Deleted]: 'deleted',
} as const;

/** Keeps the workspace's view of the disk current, without holding up the editor. */
export class Indexer extends EventEmitter<{ idle: []; touched: [uri: string] }> {
  isBusy = true;
  /** Counts scans, so that one which has been overtaken stops. */
  private scans = 0;
  /** Changes that were too many to follow one by one. A scan does not see all that builds read, so it tells of them. */
  private readonly untold: FileEvent[][] = [];
  private rescan?: NodeJS.Timeout;

  constructor(private readonly editor: Editor) {
    super();
    const { analysis, documents } = editor;
    analysis.listen(({ type }) => type === 'settings' && this.scans > 0 && this.indexSoon());
    documents.on('opening', (uri) => isFileUri(uri) && analysis.disk.opening(uri, this.isBusy));
    documents.on('saved', (uri) => isFileUri(uri) && analysis.disk.reload(uri));
    documents.on('closed', (uri) => isFileUri(uri) && analysis.disk.closed(uri));
  }

  async whenIdle(): Promise<void> {
    if (this.isBusy) await new Promise<void>((resolve) => this.once('idle', resolve));
  }

  followDisk(onRootsChanged: () => Promise<void>): void {
    const { connection, capabilities, analysis } = this.editor;
    connection.onDidChangeWatchedFiles(({ changes }) => {
      if (changes.length > MANY_FILES) this.untold.push(changes);
      if (changes.length > MANY_FILES || analysis.disk.follow(this.announced(changes))) this.indexSoon();
    });
    // Every name is watched, because a folder that is moved or deleted comes as one event under its own.
    if (capabilities.workspace?.didChangeWatchedFiles?.dynamicRegistration) {
      void connection.client.register(DidChangeWatchedFilesNotification.type, { watchers: [{ globPattern: '**/*' }] });
    }
    if (!capabilities.workspace?.workspaceFolders) return;
    connection.workspace.onDidChangeWorkspaceFolders(async ({ added, removed }) => {
      const gone = removed.map(({ uri }) => canonical(uri));
      analysis.texts.setRoots([
        ...analysis.texts.roots.filter((root) => !gone.includes(root)),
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
    const { analysis, documents, connection } = this.editor;
    const slice = new TimeSlice();
    await slice.giveWay();
    for (const { uri } of changesIn(this.untold.splice(0).flat())) {
      this.emit('touched', uri);
      if (slice.isOver) await slice.giveWay();
    }
    const found: string[] = [];
    for (const path of analysis.disk.search()) {
      found.push(path);
      if (slice.isOver) await slice.giveWay();
      if (!isLatest()) return;
    }
    const files = analysis.disk.settle(found, documents.uris);
    const progress = files.length > MANY_FILES ? await connection.window.createWorkDoneProgress() : undefined;
    progress?.begin('Leadline: indexing', 0);
    for (const index of analysis.disk.loadAll(files, isLatest)) {
      if (index % MANY_FILES === 0)
        progress?.report(Math.floor((100 * index) / files.length), `${index}/${files.length} files`);
      if (slice.isOver) await slice.giveWay();
    }
    progress?.done();
  }

  /** Tells of each change just before it is followed. */
  private *announced(events: readonly FileEvent[]): Iterable<DiskChange> {
    for (const change of changesIn(events)) {
      this.emit('touched', change.uri);
      yield change;
    }
  }
}

function* changesIn(events: readonly FileEvent[]): Iterable<DiskChange> {
  for (const event of events) {
    const uri = canonical(event.uri);
    if (isFileUri(uri) && !uri.includes('/.git/')) yield { uri, type: CHANGE_TYPES[event.type] };
  }
}
