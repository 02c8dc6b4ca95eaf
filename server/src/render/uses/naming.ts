import { resolve } from 'node:path';
import { globs } from '../../libraries';
import type { FileUse } from '../../model/object';
import { fileUri, folderOf, nameOf, pathOf } from '../../model/uris';

/** What a test or a script takes some files for. */
export interface Naming {
  /** The URI of a folder that holds them all. */
  folder: string;
  /** Takes a path from that folder. */
  matches(path: string): boolean;
  use: FileUse | 'manifest';
  /** It follows from where the file lies, so a test that names the file overrules it. */
  isImplied?: boolean;
  /** Of a manifest, the files that the same test has applied before it. */
  appliedBefore?(uri: string): string[];
}

export const uriFrom = (folder: string, path: string): string => fileUri(resolve(pathOf(folder), path));

/** The files that a path or a glob stands for, from a folder. */
export function filesAt(folder: string, path: string): Pick<Naming, 'folder' | 'matches'> {
  if (/[*?[]/.test(path)) {
    const { base, glob } = globs().scan(path);
    return { folder: uriFrom(folder, base), matches: globs()(glob || path) };
  }
  const uri = uriFrom(folder, path);
  return { folder: folderOf(uri), matches: (other) => other === nameOf(uri) };
}
