import { CONFIGURATION_FILE, isRuleLevel, readConfiguration } from '../config/configuration-file';
import { EVERYWHERE, SettingsStore, type EditorSettings } from '../config/settings';
import { isMap } from '../data';
import type { Files, Git } from '../model/files';
import { folderOf, isFileUri, isInside, nameOf, pathOf } from '../model/uris';
import { LIMITS } from '../syntax/limits';
import { Boundary } from './boundary';
import { gitOn } from './git';
import { LOCAL_DISK } from './local-disk';
import { TOO_LARGE } from './read-file';
import { isSameContent, type FileContent } from './source-file';
import { misspeltPaths } from './spelling';
import type { Storage } from './storage';
import { SortedUris } from './sorted-uris';
import { memoised } from '../model/caching';
import type { Cache } from '../cache/cache';

export interface Buffer {
  text: string;
  languageId?: string;
}

/** All that is known of one file. */
export interface FileState {
  disk?: FileContent;
  buffer?: Buffer;
  /** Someone has named it, or run a command on it, so it is read whatever it holds. */
  isAskedFor?: boolean;
  /** It has left the disk while its buffer is open, so it no longer bears on other files. */
  isDeleted?: boolean;
}

export type FileEvent = { type: 'disk' | 'buffer'; uri: string } | { type: 'settings' };

/** The one view of the files, by canonical URI: open buffers over the disk, and the settings that they give. */
export class FileView {
  readonly settings = new SettingsStore();
  readonly boundary: Boundary;
  readonly git: Git;
  /** Grows whenever a file joins or leaves `uris`. */
  generation = 0;
  private rootUris: readonly string[] = [];
  private readonly states = new Map<string, FileState>();
  private sorted?: SortedUris;
  private readonly open = new Set<string>();
  private readonly editorSettings = new Map<string, EditorSettings>();
  private readonly listeners: ((event: FileEvent) => void)[] = [];

  constructor(
    readonly disk: Storage = LOCAL_DISK,
    readonly cache?: Cache,
  ) {
    this.boundary = new Boundary(disk);
    this.git = gitOn(disk);
  }

  get roots(): readonly string[] {
    return this.rootUris;
  }

  set roots(uris: readonly string[]) {
    const isChange = this.rootUris.length > 0;
    this.rootUris = uris;
    this.boundary.setFolders(uris.filter(isFileUri).map(pathOf));
    for (const uri of this.open) if (isFileUri(uri)) this.boundary.admitWithProject(pathOf(uri));
    // What a build may read has changed.
    if (isChange) this.emit({ type: 'settings' });
  }

  get uris(): string[] {
    return [...this.states.keys()];
  }

  /** Those of `uris` that are among these files, or in these folders. */
  urisWithin(places: readonly string[]): string[] {
    const inside = (folder: string): string[] => (this.sorted ??= new SortedUris(this.states.keys())).inside(folder);
    return [...new Set(places.flatMap((uri) => (this.states.has(uri) ? uri : inside(uri))))];
  }

  /** The files that are open or named. */
  get openOrNamedUris(): string[] {
    return [...this.open];
  }

  isOpenOrNamed(uri: string): boolean {
    return this.open.has(uri);
  }

  listen(listener: (event: FileEvent) => void): void {
    this.listeners.push(listener);
  }

  state(uri: string): FileState {
    return this.states.get(uri) ?? {};
  }

  content(uri: string): FileContent | undefined {
    const { disk, buffer } = this.state(uri);
    if (!buffer) return disk;
    const { text } = buffer;
    return { text, encoding: disk?.encoding, refusal: text.length > LIMITS.fileBytes ? TOO_LARGE : undefined };
  }

  isUnsaved(uri: string): boolean {
    const { disk, buffer, isDeleted } = this.state(uri);
    return buffer !== undefined && !isDeleted && isFileUri(uri) && buffer.text !== disk?.text;
  }

  /** The innermost workspace folder that holds a file. */
  rootOf(uri: string): string | undefined {
    return this.roots.filter((root) => isInside(uri, root)).sort((a, b) => b.length - a.length)[0];
  }

  /** What the disk has now. Outside the repository, nothing. */
  read(path: string): FileContent | undefined {
    return this.boundary.isOutside(path) ? undefined : this.disk.textFile(path);
  }

  setDisk(uri: string, disk: FileContent | undefined): void {
    if (!isSameContent(this.state(uri).disk, disk)) this.change(uri, 'disk', { disk, isDeleted: disk === undefined });
  }

  setBuffer(uri: string, buffer: Buffer | undefined): void {
    this.change(uri, 'buffer', { buffer });
  }

  setAskedFor(uri: string, isAskedFor: boolean): void {
    this.change(uri, 'buffer', { isAskedFor });
  }

  setEditorSettings(root: string, settings: EditorSettings): void {
    this.editorSettings.set(root, settings);
    if (this.settings.setEditor(root, settings)) this.emit({ type: 'settings' });
  }

  /** Such a level wins over whatever .leadline.yaml says. */
  isLevelSetInEditor(uri: string, rule: string): boolean {
    const { rules } =
      this.editorSettings.get(this.rootOf(uri) ?? EVERYWHERE) ?? this.editorSettings.get(EVERYWHERE) ?? {};
    return isMap(rules) && isRuleLevel(rules[rule]);
  }

  /**
   * The files as they are now, or as they would be with other texts. One that was never loaded is read when it is first
   * asked for.
   */
  snapshot(edited: ReadonlyMap<string, string> = new Map()): Files {
    const unsaved = new Map<string, string>();
    for (const uri of this.open) if (this.isUnsaved(uri)) unsaved.set(uri, this.state(uri).buffer!.text);
    for (const [uri, text] of edited) unsaved.set(uri, text);
    const texts = new Map<string, string | undefined>(unsaved);
    const isMisspelt = misspeltPaths(this.boundary);
    const isKnown = (uri: string): boolean => unsaved.has(uri) || Boolean(this.state(uri).disk);
    const isOnDisk = memoised((uri: string) => this.disk.answersTo(pathOf(uri)) && !isMisspelt(pathOf(uri)));
    const exists = (uri: string): boolean => isKnown(uri) || isOnDisk(uri);
    const text = (uri: string): string | undefined => {
      if (!texts.has(uri))
        texts.set(uri, (this.state(uri).disk ?? (exists(uri) ? this.read(pathOf(uri)) : undefined))?.text);
      return texts.get(uri);
    };
    const isOutside = memoised((uri: string) => !this.state(uri).disk && this.boundary.isOutside(pathOf(uri)));
    return { unsaved, text, exists, isOutside, disk: this.disk, git: this.git, cache: this.cache };
  }

  private change(uri: string, type: 'disk' | 'buffer', change: FileState): void {
    const state = { ...this.state(uri), ...change };
    const { size } = this.states;
    if (state.disk ?? state.buffer ?? state.isAskedFor) this.states.set(uri, state);
    else this.states.delete(uri);
    if (this.states.size !== size) {
      this.generation++;
      this.sorted = undefined;
    }
    if (type === 'buffer' && isFileUri(uri) && !this.open.has(uri)) this.boundary.admitWithProject(pathOf(uri));
    this.open[state.buffer || state.isAskedFor ? 'add' : 'delete'](uri);
    if (nameOf(uri) === CONFIGURATION_FILE) {
      const text = state.isDeleted ? undefined : this.content(uri)?.text;
      const configuration = text === undefined ? undefined : readConfiguration(text).configuration;
      if (this.settings.setFile(folderOf(uri), configuration)) this.emit({ type: 'settings' });
    }
    this.emit({ type, uri });
  }

  private emit(event: FileEvent): void {
    for (const listener of this.listeners) listener(event);
  }
}
