import type { Cache } from '../cache/cache';

/** The files at one moment, by URI: open buffers over the disk. What it has once given does not change. */
export interface Files {
  text(uri: string): string | undefined;
  /** As a file or as a folder. */
  exists(uri: string): boolean;
  /** It leads outside the repository. Such a file has no text, and no tool may be given it. */
  isOutside(uri: string): boolean;
  /** The texts that differ from the disk. */
  readonly unsaved: ReadonlyMap<string, string>;
  readonly disk: Disk;
  readonly git: Git;
  /** Unset if nothing is to be remembered. */
  readonly cache?: Cache;
}

export interface FolderEntry {
  name: string;
  /** A link to a folder is not one. */
  isDirectory(): boolean;
  isSymbolicLink(): boolean;
}

export interface BinaryFile {
  size: number;
  /** It changes when the file does. */
  version: string;
  isExecutable: boolean;
  read(): Buffer;
}

/**
 * What is saved, by path: on the disk as it is when asked, or in a revision. It knows no boundary: ask `isOutside` before
 * using what lies at a path.
 */
export interface Disk {
  /** Sorted by name. None if the folder cannot be read. */
  entriesOf(folder: string): FolderEntry[];
  /** Also through a link. */
  isFolder(path: string): boolean;
  /** Also through a link. */
  isFile(path: string): boolean;
  /** As it is written. Undefined if the path is no link. */
  linkTarget(path: string): string | undefined;
  /** A program finds the same at this path. Otherwise it must be given a copy. */
  isInPlace(path: string): boolean;
  /** Unlike `exists`, it takes any spelling on a disk that ignores case. */
  answersTo(path: string): boolean;
  /** Where a path leads through all its links. The part of it that does not exist is kept. */
  realPath(path: string): string;
  /** Undefined if it is no file. It throws if the file cannot be read. */
  binaryFile(path: string): BinaryFile | undefined;
}

/** What git's own files say, by path. */
export interface Git {
  /** The top of the repository, worktree or submodule that a folder lies in. */
  repositoryOf(folder: string): string | undefined;
  /** A folder and those above it, as far as the top of its repository. */
  foldersUpFrom(folder: string): string[];
  /** The URLs of a repository's remotes, as they are written. */
  remotesOf(top: string): string[];
  /** Also for a path that does not exist. */
  isIgnored(path: string): boolean;
  isInAbsentSubmodule(path: string): boolean;
  /** What git has under a folder, each folder before what it holds. Like git, it does not enter linked folders. */
  listing(folder: string, enters: (path: string) => boolean): Iterable<{ path: string; isFolder: boolean }>;
}
