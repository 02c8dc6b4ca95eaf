// Which files on disk belong to the workspace.
import { basename, dirname, join, relative, sep } from 'node:path';
import { CONFIGURATION_FILE } from '../config/configuration-file';
import { isSearchedFor } from '../formats/all';
import type { FolderEntry } from '../model/files';
import { foldersUpFrom, GitIgnore } from './gitignore';
import { misspeltPaths } from './spelling';
import { fileUri } from '../model/uris';
import type { FileView } from './file-view';
import { isPlainFile } from './storage';

export const SKIPPED_FOLDERS = new Set(['.git', 'node_modules']);

/** A file or folder that a search does not take. `ignored` is by the `ignore` setting. */
export interface PassedOver {
  reason: 'git-ignored' | 'ignored' | 'linked-folder' | 'outside';
  path: string;
}

export function load(view: FileView, path: string): void {
  view.setDisk(fileUri(path), misspeltPaths(view.boundary)(path) ? undefined : view.read(path));
}

export function loadUnlessIgnored(view: FileView, path: string): void {
  const uri = fileUri(path);
  if (!view.settings.isIgnored(uri)) view.setDisk(uri, view.read(path));
}

/** For a file that `walk` has just given, and so has found to be in the repository. */
export function loadWalked(view: FileView, path: string): void {
  const uri = fileUri(path);
  if (!view.settings.isIgnored(uri)) view.setDisk(uri, view.disk.textFile(path));
}

/** For each set of names, loads the nearest file in or above a folder that has one of them. */
export function loadSurroundings(view: FileView, folder: string, nameSets: readonly (readonly string[])[]): void {
  const folders = foldersUpFrom(view.disk, folder);
  for (const names of nameSets) {
    for (const path of folders.flatMap((above) => names.map((name) => join(above, name)))) {
      // Without git it may lie above the project, and is then the user's own.
      if (basename(path) === CONFIGURATION_FILE && isPlainFile(view.disk, path)) view.boundary.admit(path);
      load(view, path);
      if (view.state(fileUri(path)).disk) break;
    }
  }
}

/**
 * The files to check under a folder. Like git, it does not enter linked folders, so links cannot loop.
 * Each .leadline.yaml is loaded on the way, because it may ignore what lies below it.
 */
export function* walk(
  view: FileView,
  folder: string,
  onPassedOver: (passedOver: PassedOver) => void = () => {},
  above = GitIgnore.forRoot(view.disk, folder),
): Generator<string> {
  const entries = listFolder(view, folder);
  const has = (wanted: string): boolean => entries.some(({ name }) => name === wanted);
  if (has(CONFIGURATION_FILE)) load(view, join(folder, CONFIGURATION_FILE));
  const gitIgnore = has('.gitignore') ? above.inside(folder) : above;
  for (const entry of entries) {
    const path = join(folder, entry.name);
    const isLink = entry.isSymbolicLink();
    const isFolder = isLink ? view.disk.isFolder(path) : entry.isDirectory();
    if (isFolder ? SKIPPED_FOLDERS.has(entry.name) : !isSearchedFor(path)) continue;
    if (gitIgnore.hides(path, isFolder)) onPassedOver({ reason: 'git-ignored', path });
    else if (isFolder && view.settings.isIgnored(`${fileUri(path)}/`)) onPassedOver({ reason: 'ignored', path });
    else if (isLink && view.boundary.isOutside(path)) onPassedOver({ reason: 'outside', path });
    else if (!isFolder) yield path;
    else if (isLink) onPassedOver({ reason: 'linked-folder', path });
    else yield* walk(view, path, onPassedOver, gitIgnore);
  }
}

/** Whether walking the root would reach this file. */
export function isReached(view: FileView, root: string, path: string): boolean {
  let folder = root;
  let gitIgnore = GitIgnore.forRoot(view.disk, root).inside(root);
  for (const name of relative(root, dirname(path)).split(sep).filter(Boolean)) {
    folder = join(folder, name);
    if (!isEntered(folder, gitIgnore)) return false;
    gitIgnore = gitIgnore.inside(folder);
  }
  return basename(path) === CONFIGURATION_FILE || !gitIgnore.hides(path, false);
}

function isEntered(folder: string, gitIgnore: GitIgnore): boolean {
  return !SKIPPED_FOLDERS.has(basename(folder)) && !gitIgnore.hides(folder, true);
}

function listFolder(view: FileView, folder: string): FolderEntry[] {
  try {
    return view.disk.list(folder);
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === undefined) throw error;
    if (code !== 'ENOENT' && code !== 'ENOTDIR') {
      view.setDisk(fileUri(folder), { text: '', refusal: `it is a folder that cannot be read (${code})` });
    }
    return [];
  }
}
