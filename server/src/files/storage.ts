import type { Disk, FolderEntry } from '../model/files';
import type { FileContent } from './source-file';

/** Where saved files are kept: on this machine's disk, or in a revision of a repository. */
export interface Storage extends Disk {
  /** Unlike `entriesOf`, it throws if the folder cannot be read. */
  list(folder: string): FolderEntry[];
  /** A file that is not there gives nothing. One that cannot be read, or is too large, gives a refusal. */
  textFile(path: string): FileContent | undefined;
}

export const byName = (a: FolderEntry, b: FolderEntry): number => (a.name < b.name ? -1 : 1);

/** A file, and not a link to one. */
export const isPlainFile = (disk: Disk, path: string): boolean =>
  disk.isFile(path) && disk.linkTarget(path) === undefined;
