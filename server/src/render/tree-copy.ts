import { cp, mkdir, symlink, writeFile } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import { SKIPPED_FOLDERS } from '../files/disk';
import type { BinaryFile, Disk } from '../model/files';

const MOST_FILES = 20_000;
const MOST_MIB = 256;
const IS_WINDOWS = process.platform === 'win32';

/**
 * Copies of files, each at its own absolute path below a root. A link stays a link, because kustomize resolves paths
 * from its target, but it points at the target's copy, so nothing leads out of the root.
 */
export class TreeCopy {
  private readonly realPaths = new Map<string, string>();
  private readonly added = new Set<string>();
  private bytes = 0;

  constructor(
    private readonly root: string,
    private readonly disk: Disk,
    private readonly isOutside: (path: string) => boolean,
  ) {}

  pathTo(path: string): string {
    return join(this.root, path.replace(/^(\w):/, '$1'));
  }

  restore(text: string): string {
    const [before = '', ...rest] = text.split(this.root);
    return before + rest.map((part) => (IS_WINDOWS ? part.replace(/^\\(\w)\\/, '$1:\\') : part)).join('');
  }

  /** It stands in for the file on disk, so it is added first. */
  async addText(path: string, text: string): Promise<void> {
    const real = await this.reach(path);
    this.added.add(real);
    await writeFile(this.pathTo(real), text);
  }

  /** A file, or a folder with all that it holds. What cannot be read is left for the renderer to miss. */
  async add(path: string): Promise<void> {
    if (!this.isOutside(path)) await this.copy(path);
  }

  /** The source is a folder among the files, or an archive in a cache, which no revision has. */
  async mount(path: string, source: string): Promise<void> {
    const isFolder = this.disk.isFolder(source);
    if (isFolder) await this.copy(source);
    const from = isFolder ? this.pathTo(await this.reach(source)) : source;
    await cp(from, this.pathTo(await this.reach(path)), { recursive: true, dereference: !isFolder });
  }

  private async copy(path: string): Promise<void> {
    const { disk } = this;
    const exists = disk.answersTo(path);
    const brokenLink = exists || IS_WINDOWS ? undefined : disk.linkTarget(path);
    // Emacs keeps such a link beside a file only until that is saved.
    if (!exists && (brokenLink === undefined || basename(path).startsWith('.#'))) return;
    const real = await this.reach(path);
    if (this.added.has(real)) return;
    this.added.add(real);
    // Helm fails at one, so it must in the copy too.
    if (brokenLink !== undefined) return symlink(this.pathTo(resolve(dirname(real), brokenLink)), this.pathTo(real));
    const file = disk.binaryFile(real);
    this.bytes += file?.size ?? 0;
    if (this.added.size > MOST_FILES || this.bytes > MOST_MIB * 2 ** 20)
      throw new Error(`it reads more than ${MOST_FILES.toLocaleString('en')} files or ${MOST_MIB} MiB`);
    if (file) await write(this.pathTo(real), file).catch(unlessUnreadable);
    else if (disk.isFolder(real)) {
      await mkdir(this.pathTo(real), { recursive: true });
      for (const { name } of disk.entriesOf(real)) if (!SKIPPED_FOLDERS.has(name)) await this.add(join(real, name));
    }
  }

  /** Makes the folders and links on the way to a path, and returns where it really is. */
  private async reach(path: string): Promise<string> {
    if (dirname(path) === path) return path;
    if (!this.realPaths.has(path)) {
      const folder = await this.reach(dirname(path));
      this.realPaths.set(path, await this.reachIn(folder, basename(path)));
    }
    return this.realPaths.get(path)!;
  }

  private async reachIn(folder: string, name: string): Promise<string> {
    const path = join(folder, name);
    if (this.realPaths.has(path)) return this.realPaths.get(path)!;
    await mkdir(this.pathTo(folder), { recursive: true });
    const { disk } = this;
    if (disk.linkTarget(path) === undefined) return path;
    // Windows lets only administrators link to a file.
    if (!disk.answersTo(path) || (IS_WINDOWS && disk.isFile(path))) return path;
    const target = disk.realPath(path);
    await this.reach(target);
    await symlink(this.pathTo(target), this.pathTo(path), 'junction');
    this.realPaths.set(path, target);
    return target;
  }
}

async function write(path: string, file: BinaryFile): Promise<void> {
  await writeFile(path, file.read(), { mode: file.isExecutable ? 0o755 : 0o644 });
}

function unlessUnreadable(error: NodeJS.ErrnoException): void {
  if (error.code !== 'EACCES' && error.code !== 'ENOENT') throw error;
}
