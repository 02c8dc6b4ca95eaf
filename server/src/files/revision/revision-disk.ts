import { basename, dirname, isAbsolute, join, parse, resolve, sep } from 'node:path';
import { chartCacheFolder } from '../../cache-folder';
import type { BinaryFile, FolderEntry } from '../../model/files';
import { isWithin } from '../../model/uris';
import { LIMITS } from '../../syntax/limits';
import { repositoryOf } from '../git';
import { LOCAL_DISK } from '../local-disk';
import { BEGINNING_BYTES, decode, TOO_LARGE } from '../read-file';
import type { FileContent } from '../source-file';
import { byName, type Storage } from '../storage';
import { requireCommit } from './commit';
import { treeOf, type TreeEntry } from './tree';

/** As on Linux. */
const MOST_LINKS = 40;
const LOCAL = { type: 'local' } as const;

/** What lies at a path that has no link on its way. */
interface Found {
  path: string;
  entry: TreeEntry;
}

/**
 * The disk as it would be if a repository had a revision checked out, and nothing else in its folder. The paths are the
 * same, and what lies outside the repository is the local disk's.
 */
export class RevisionDisk implements Storage {
  readonly commit: string;
  private readonly top: Found;
  /** Paths that lead into the revision, which cannot change. */
  private readonly known = new Map<string, Found>();
  /** In CI it often lies in the repository's folder. */
  private readonly chartCaches = [chartCacheFolder(), LOCAL_DISK.realPath(chartCacheFolder())];

  /** Throws if the folder is in no repository, or if that lacks the revision. */
  constructor(folder: string, revision: string) {
    const top = repositoryOf(LOCAL_DISK, LOCAL_DISK.realPath(resolve(folder)));
    if (top === undefined)
      throw new Error(`${folder} is not in a git repository. Use a clone of the project to read a revision.`);
    this.commit = requireCommit(top, revision);
    this.top = { path: top, entry: treeOf(top, this.commit) };
    this.known.set(top, this.top);
  }

  list(folder: string): FolderEntry[] {
    const found = this.find(folder);
    if (found?.entry.type === 'local') return LOCAL_DISK.list(found.path);
    if (found?.entry.type !== 'folder') return [];
    return Array.from(found.entry.children(), ([name, { type }]) => ({
      name,
      isDirectory: () => type === 'folder' || (type === 'local' && LOCAL_DISK.isFolder(join(found.path, name))),
      isSymbolicLink: () => type === 'link',
    })).sort(byName);
  }

  entriesOf(folder: string): FolderEntry[] {
    const found = this.find(folder);
    return found?.entry.type === 'local' ? LOCAL_DISK.entriesOf(found.path) : this.list(folder);
  }

  isFile(path: string): boolean {
    const found = this.find(path);
    return found?.entry.type === 'local' ? LOCAL_DISK.isFile(found.path) : found?.entry.type === 'file';
  }

  isFolder(path: string): boolean {
    const found = this.find(path);
    return found?.entry.type === 'local' ? LOCAL_DISK.isFolder(found.path) : found?.entry.type === 'folder';
  }

  answersTo(path: string): boolean {
    return this.find(path) !== undefined;
  }

  isInPlace(path: string): boolean {
    return this.chartCaches.some((folder) => isWithin(path, folder));
  }

  linkTarget(path: string): string | undefined {
    const folder = this.find(dirname(path));
    const found = folder && this.childOf(folder, basename(path));
    return found && targetOf(found);
  }

  realPath(path: string): string {
    return (
      this.find(path)?.path ?? (dirname(path) === path ? path : join(this.realPath(dirname(path)), basename(path)))
    );
  }

  binaryFile(path: string): BinaryFile | undefined {
    const found = this.find(path);
    if (found?.entry.type === 'local') return LOCAL_DISK.binaryFile(found.path);
    if (found?.entry.type !== 'file') return undefined;
    const { hash, isExecutable, size, read } = found.entry;
    return { size: size(), version: hash, isExecutable, read };
  }

  textFile(path: string): FileContent | undefined {
    const found = this.find(path);
    if (found?.entry.type === 'local') return LOCAL_DISK.textFile(found.path);
    if (found?.entry.type !== 'file') return undefined;
    const { size, read, beginning } = found.entry;
    return size() > LIMITS.fileBytes ? { ...decode(beginning(BEGINNING_BYTES)), refusal: TOO_LARGE } : decode(read());
  }

  /** Follows every link, also one that leads from the local disk into the repository or out of it. */
  private find(path: string, budget = { links: MOST_LINKS }): Found | undefined {
    if (this.known.has(path)) return this.known.get(path);
    if (dirname(path) === path || this.isInPlace(path)) return this.local(path);
    const folder = this.find(dirname(path), budget);
    const found = folder && this.step(folder, basename(path), budget);
    // A path with a link is not remembered, so that its links count each time.
    if (found?.path === path && found.entry.type !== 'local') this.known.set(path, found);
    return found;
  }

  private step(folder: Found, name: string, budget: { links: number }): Found | undefined {
    if (name === '' || name === '.' || name === '..')
      return this.isFolder(folder.path) ? this.find(join(folder.path, name), budget) : undefined;
    const child = this.childOf(folder, name);
    const target = child && targetOf(child);
    if (target === undefined) return child?.entry.type === 'local' ? this.local(child.path) : child;
    if (--budget.links < 0) return undefined;
    const { root } = parse(target);
    let found = isAbsolute(target) ? this.local(root) : folder;
    for (const each of target.slice(root.length).replaceAll(sep, '/').split('/'))
      found &&= this.step(found, each, budget);
    return found;
  }

  private childOf({ path, entry }: Found, name: string): Found | undefined {
    const child = entry.type === 'local' ? LOCAL : entry.type === 'folder' ? entry.children().get(name) : undefined;
    return child && { path: join(path, name), entry: child };
  }

  private local(path: string): Found | undefined {
    if (!LOCAL_DISK.answersTo(path)) return undefined;
    const real = LOCAL_DISK.realPath(path);
    return real === this.top.path ? this.top : { path: real, entry: LOCAL };
  }
}

function targetOf({ path, entry }: Found): string | undefined {
  if (entry.type === 'local') return LOCAL_DISK.linkTarget(path);
  return entry.type === 'link' ? entry.read().toString() : undefined;
}
