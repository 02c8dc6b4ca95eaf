import { resolve } from 'node:path';
import { globs } from '../../libraries';
import type { FileUse } from '../../model/object';
import { fileUri, folderOf, nameOf, pathOf } from '../../model/uris';

/** What a test, a script or a generator takes some files for. */
export interface Naming {
  /** The URI of a folder that holds them all. */
  folder: string;
  /** Takes a path from that folder. */
  matches(path: string): boolean;
  use?: FileUse | 'manifest';
  /** Set if the files are there for this reader alone. */
  owner?: 'test' | 'scaffold';
  /** The reader fills in Chainsaw's expressions. */
  hasBindings?: boolean;
  /** The words that the reader replaces. */
  placeholders?: string[];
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

/** The same, and all that lies below them. */
export function allAt(folder: string, path: string): Pick<Naming, 'folder' | 'matches'> {
  const named = filesAt(folder, path.replace(/\/+$/, ''));
  const matches = (inner: string): boolean =>
    inner.split('/').some((_, index, steps) => named.matches(steps.slice(0, index + 1).join('/')));
  return { folder: named.folder, matches };
}
