// The folders, files and links of a commit.
import { join, sep } from 'node:path';
import { once } from '../../libraries';
import { LOCAL_DISK } from '../local-disk';
import { Blobs } from './blobs';
import { findCommit } from './commit';
import { gitOutput, runGit } from './run-git';

export interface TreeFolder {
  type: 'folder';
  children(): ReadonlyMap<string, TreeEntry>;
}

/** All but `hash` and `isExecutable` throw if the repository lacks the contents. A link's contents are its target. */
export interface TreeFile {
  type: 'file' | 'link';
  hash: string;
  isExecutable: boolean;
  size(): number;
  read(): Buffer;
  beginning(bytes: number): Buffer;
}

/** `local` is a `.git`, which is no part of a commit and so is the one on the disk. */
export type TreeEntry = TreeFolder | TreeFile | { type: 'local' };

const MODES = { folder: '040000', submodule: '160000', link: '120000', executable: '100755' };

/** Git refuses to check out such a name, and a copy of it could land outside its folder. */
const isRefused = (name: string): boolean => /^(\.{0,2}|\.git)$/i.test(name) || name.includes(sep);

const lacking = (what: string, top: string, commit: string): Error =>
  new Error(
    `This partial clone lacks ${what} of commit ${commit.slice(0, 12)}, and Leadline downloads nothing. Run "git diff --stat ${commit.slice(0, 12)}" in ${top} to download what differs, or clone without --filter.`,
  );

/** Unlike other commands, this one neither fetches what a partial clone lacks nor fails at it. */
function missingObjects(top: string, commit: string): Set<string> {
  const listed = gitOutput(top, ['rev-list', '--objects', '--no-object-names', '--no-walk', '--missing=print', commit]);
  return new Set(listed.toString().match(/(?<=^\?)\w+/gm));
}

/** @param top The real path of the repository. */
export function treeOf(top: string, commit: string): TreeFolder {
  const missing = missingObjects(top, commit);
  const args = ['ls-tree', '-r', '-t', '-z', commit];
  if (missing.size > 0 && runGit(top, args).failure !== undefined) throw lacking('the folders', top, commit);
  const rows = Array.from(
    gitOutput(top, args)
      .toString()
      .matchAll(/(\d+) (\w+) (\w+)\t([^\0]+)\0/g),
    ([, mode, type, hash, path]) => ({ mode: mode!, type: type!, hash: hash!, path: path! }),
  );
  const present = rows.filter(({ type, hash }) => type === 'blob' && !missing.has(hash)).map(({ hash }) => hash);
  const blobs = new Blobs(top, [...new Set(present)]);

  function fileOf(mode: string, hash: string, path: string): TreeFile {
    const had = (): string => {
      if (blobs.sizeOf(hash) === undefined) throw lacking(path, top, commit);
      return hash;
    };
    return {
      type: mode === MODES.link ? 'link' : 'file',
      hash,
      isExecutable: mode === MODES.executable,
      size: () => blobs.sizeOf(had())!,
      read: () => blobs.read(had()),
      beginning: (bytes) => blobs.beginning(had(), bytes),
    };
  }

  const root = new Map<string, TreeEntry>([['.git', { type: 'local' }]]);
  const folders = new Map([['', root]]);
  for (const { mode, hash, path } of rows) {
    const slash = path.lastIndexOf('/');
    const [siblings, name] = [folders.get(path.slice(0, Math.max(0, slash))), path.slice(slash + 1)];
    if (!siblings || isRefused(name)) continue;
    if (mode === MODES.folder) {
      const children = new Map<string, TreeEntry>();
      folders.set(path, children);
      siblings.set(name, { type: 'folder', children: () => children });
    } else siblings.set(name, mode === MODES.submodule ? submodule(join(top, path), hash) : fileOf(mode, hash, path));
  }
  return { type: 'folder', children: () => root };
}

/** One that is not checked out, or that lacks the commit, is an empty folder, as it is after a clone. */
function submodule(top: string, commit: string): TreeFolder {
  const isAtHand = (): boolean =>
    LOCAL_DISK.realPath(top) === top && LOCAL_DISK.answersTo(join(top, '.git')) && Boolean(findCommit(top, commit));
  return { type: 'folder', children: once(() => (isAtHand() ? treeOf(top, commit).children() : new Map())) };
}
