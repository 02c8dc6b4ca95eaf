import { mkdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { cp } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { SKIPPED_FOLDERS } from '../files/disk';
import type { BinaryFile, Disk } from '../model/files';

const MOST_FILES = 20_000;
const MOST_MIB = 256;
/** Waiting for each call costs several times its work, so the editor is let in only after this many files. */
const FILES_IN_A_TURN = 50;
const IS_WINDOWS = process.platform === 'win32';

/** A folder that takes one copy after another. */
export interface CopyRoot {
  path: string;
  /** What it holds, by the user's paths: each file with its text or its version. */
  files: Map<string, string>;
  folders: Set<string>;
  /** It has no link and no mount, so those two tell all that is in it. */
  isPlain: boolean;
}

/**
 * Copies of files, each at its own absolute path below a root. A link stays a link, because kustomize resolves paths
 * from its target, but it points at the target's copy, so nothing leads out of the root.
 */
export class TreeCopy {
  private readonly realPaths = new Map<string, string>();
  private readonly added = new Set<string>();
  private readonly written = new Set<string>();
  private bytes = 0;

  constructor(
    readonly root: CopyRoot,
    private readonly disk: Disk,
    private readonly isOutside: (path: string) => boolean,
  ) {}

  pathTo(path: string): string {
    return join(this.root.path, path.replace(/^(\w):/, '$1'));
  }

  restore(text: string): string {
    const [before = '', ...rest] = text.split(this.root.path);
    return before + rest.map((part) => (IS_WINDOWS ? part.replace(/^\\(\w)\\/, '$1:\\') : part)).join('');
  }

  /** It stands in for the file on disk, so it is added first. */
  addText(path: string, text: string): void {
    const real = this.reach(path);
    this.added.add(real);
    this.put(real, `text ${text}`, (to) => writeFileSync(to, text));
  }

  /** The files of an earlier copy. Its folders stay, and no tool minds an empty one. */
  removeOthers(): void {
    for (const path of this.root.files.keys()) if (!this.written.has(path)) this.remove(path);
  }

  /** A file, or a folder with all that it holds. */
  async add(path: string): Promise<void> {
    if (!this.isOutside(path)) await this.copy(path);
  }

  /** The source is a folder among the files, or an archive in a cache, which no revision has. */
  async mount(path: string, source: string): Promise<void> {
    this.root.isPlain = false;
    const isFolder = this.disk.isFolder(source);
    if (isFolder) await this.copy(source);
    const from = isFolder ? this.pathTo(this.reach(source)) : source;
    await cp(from, this.pathTo(this.reach(path)), { recursive: true, dereference: !isFolder });
  }

  private async copy(path: string): Promise<void> {
    const { disk } = this;
    const exists = disk.answersTo(path);
    const brokenLink = exists || IS_WINDOWS ? undefined : disk.linkTarget(path);
    // Emacs keeps such a link beside a file only until that is saved.
    if (!exists && (brokenLink === undefined || basename(path).startsWith('.#'))) return;
    const real = this.reach(path);
    if (this.added.has(real)) return;
    this.added.add(real);
    // Helm fails at one, so it must in the copy too.
    if (brokenLink !== undefined) return this.link(real, resolve(dirname(real), brokenLink));
    const file = disk.binaryFile(real);
    this.bytes += file?.size ?? 0;
    if (this.added.size > MOST_FILES || this.bytes > MOST_MIB * 2 ** 20)
      throw new Error(`it reads more than ${MOST_FILES.toLocaleString('en')} files or ${MOST_MIB} MiB`);
    if (this.added.size % FILES_IN_A_TURN === 0) await nextTurn();
    if (file) this.put(real, `saved ${file.version}`, (to) => write(to, file));
    else if (disk.isFolder(real)) {
      this.makeFolder(real);
      for (const { name } of disk.entriesOf(real)) if (!SKIPPED_FOLDERS.has(name)) await this.add(join(real, name));
    }
  }

  private makeFolder(path: string): void {
    if (!this.root.folders.has(path)) mkdirSync(this.pathTo(path), { recursive: true });
    this.root.folders.add(path);
  }

  private put(path: string, content: string, write: (to: string) => void): void {
    this.written.add(path);
    if (this.root.files.get(path) === content) return;
    this.remove(path);
    write(this.pathTo(path));
    this.root.files.set(path, content);
  }

  private remove(path: string): void {
    if (this.root.files.delete(path)) rmSync(this.pathTo(path), { force: true });
  }

  private link(path: string, target: string, type?: 'junction'): void {
    this.root.isPlain = false;
    symlinkSync(this.pathTo(target), this.pathTo(path), type);
  }

  /** Makes the folders and links on the way to a path, and returns where it really is. */
  private reach(path: string): string {
    if (dirname(path) === path) return path;
    if (!this.realPaths.has(path)) {
      const folder = this.reach(dirname(path));
      this.realPaths.set(path, this.reachIn(folder, basename(path)));
    }
    return this.realPaths.get(path)!;
  }

  private reachIn(folder: string, name: string): string {
    const path = join(folder, name);
    if (this.realPaths.has(path)) return this.realPaths.get(path)!;
    this.makeFolder(folder);
    const { disk } = this;
    if (disk.linkTarget(path) === undefined) return path;
    // Windows lets only administrators link to a file.
    if (!disk.answersTo(path) || (IS_WINDOWS && disk.isFile(path))) return path;
    const target = disk.realPath(path);
    this.reach(target);
    this.link(path, target, 'junction');
    this.realPaths.set(path, target);
    return target;
  }
}

function write(path: string, file: BinaryFile): void {
  try {
    writeFileSync(path, file.read(), { mode: file.isExecutable ? 0o755 : 0o644 });
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    // The tool must fail at it as it would in place, and not go on without it.
    if (code === 'EACCES') writeFileSync(path, '', { mode: 0 });
    else if (code !== 'ENOENT') throw error;
  }
}
