import { existsSync, lstatSync, readdirSync, readFileSync, readlinkSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import type { BinaryFile, FolderEntry } from '../model/files';
import { fileUri, pathOf } from '../model/uris';
import { readFileContent } from './read-file';
import { byName, type Storage } from './storage';
import { observed } from './observed-disk';

const list = (folder: string): FolderEntry[] => readdirSync(folder, { withFileTypes: true });

function entriesOf(folder: string): FolderEntry[] {
  try {
    return list(folder).sort(byName);
  } catch {
    return [];
  }
}

function realPath(path: string): string {
  try {
    return pathOf(fileUri(realpathSync.native(path)));
  } catch {
    return dirname(path) === path ? path : join(realPath(dirname(path)), basename(path));
  }
}

function linkTarget(path: string): string | undefined {
  try {
    return lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink() ? readlinkSync(path) : undefined;
  } catch {
    return undefined;
  }
}

function binaryFile(path: string): BinaryFile | undefined {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats?.isFile()) return undefined;
  const { size, mtimeMs, ctimeMs, mode } = stats;
  return {
    size,
    version: `${size} ${mtimeMs} ${ctimeMs}`,
    isExecutable: (mode & 0o100) !== 0,
    read: () => readFileSync(path),
  };
}

export const LOCAL_DISK: Storage = observed({
  list,
  entriesOf,
  isFile: (path) => existsSync(path) && statSync(path).isFile(),
  isFolder: (path) => existsSync(path) && statSync(path).isDirectory(),
  answersTo: existsSync,
  isInPlace: () => true,
  linkTarget,
  realPath,
  binaryFile,
  textFile: readFileContent,
});
