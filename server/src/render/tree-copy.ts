import { copyFile, cp, lstat, mkdir, readdir, stat, symlink, writeFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { realPath } from '../files/boundary';
import { SKIPPED_FOLDERS } from '../files/disk';

const MOST_FILES = 20_000;
const MOST_MIB = 256;
const IS_WINDOWS = process.platform === 'win32';

const orNothing = (): undefined => undefined;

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

  /** The source may be an archive in helm's own cache. */
  async mount(path: string, source: string): Promise<void> {
    await this.copy(source);
    await cp(this.pathTo(await this.reach(source)), this.pathTo(await this.reach(path)), { recursive: true });
  }

  private async copy(path: string): Promise<void> {
    const stats = await stat(path).catch(orNothing);
    if (!stats) return;
    const real = await this.reach(path);
    if (this.added.has(real)) return;
    this.added.add(real);
    this.bytes += stats.size;
    if (this.added.size > MOST_FILES || this.bytes > MOST_MIB * 2 ** 20)
      throw new Error(`it reads more than ${MOST_FILES.toLocaleString('en')} files or ${MOST_MIB} MiB`);
    if (stats.isFile()) await copyFile(real, this.pathTo(real)).catch(unlessUnreadable);
    else if (stats.isDirectory()) {
      await mkdir(this.pathTo(real), { recursive: true });
      for (const name of await readdir(real).catch(() => []))
        if (!SKIPPED_FOLDERS.has(name)) await this.add(join(real, name));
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
    if (!(await lstat(path).catch(orNothing))?.isSymbolicLink()) return path;
    const stats = await stat(path).catch(orNothing);
    // Windows lets only administrators link to a file.
    if (!stats || (IS_WINDOWS && stats.isFile())) return path;
    const target = realPath(path);
    await this.reach(target);
    await symlink(this.pathTo(target), this.pathTo(path), 'junction');
    this.realPaths.set(path, target);
    return target;
  }
}

function unlessUnreadable(error: NodeJS.ErrnoException): void {
  if (error.code !== 'EACCES' && error.code !== 'ENOENT') throw error;
}
