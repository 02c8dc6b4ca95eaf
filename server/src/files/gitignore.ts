import { dirname, join, relative, sep } from 'node:path';
import ignore, { type Ignore } from 'ignore';
import type { Disk } from '../model/files';
import { isPlainFile, type Storage } from './storage';

interface Patterns {
  folder: string;
  matcher: Ignore;
}

/** A folder and those above it, as far as the top of its repository. */
export function foldersUpFrom(disk: Disk, folder: string): string[] {
  const isTop = dirname(folder) === folder || disk.answersTo(join(folder, '.git'));
  return isTop ? [folder] : [folder, ...foldersUpFrom(disk, dirname(folder))];
}

/** The .gitignore files that hold in one folder, the nearest first. */
export class GitIgnore {
  private constructor(
    private readonly disk: Storage,
    private readonly layers: readonly Patterns[],
  ) {}

  /** Patterns from above that hide the root itself do not count: someone asked for that folder. */
  static forRoot(disk: Storage, root: string): GitIgnore {
    const above = foldersUpFrom(disk, root).slice(1);
    const isInRepository = above.length > 0 && disk.answersTo(join(above.at(-1)!, '.git'));
    const layers = (isInRepository ? above : []).flatMap((folder) => readPatterns(disk, folder));
    return new GitIgnore(
      disk,
      layers.filter((layer) => !new GitIgnore(disk, [layer]).hides(root, true)),
    );
  }

  inside(folder: string): GitIgnore {
    return new GitIgnore(this.disk, [...readPatterns(this.disk, folder), ...this.layers]);
  }

  hides(path: string, isFolder: boolean): boolean {
    for (const { folder, matcher } of this.layers) {
      const { ignored, unignored } = matcher.test(relative(folder, path).replaceAll(sep, '/') + (isFolder ? '/' : ''));
      if (ignored || unignored) return ignored;
    }
    return false;
  }
}

/** Git does not follow a link at .gitignore or .gitmodules, and one may leave the repository. */
export function readGitFile(disk: Storage, folder: string, name: string): string {
  const path = join(folder, name);
  return (isPlainFile(disk, path) && disk.textFile(path)?.text) || '';
}

function readPatterns(disk: Storage, folder: string): Patterns[] {
  const text = readGitFile(disk, folder, '.gitignore');
  return text ? [{ folder, matcher: ignore({ allowRelativePaths: true, ignorecase: false }).add(text) }] : [];
}

/** Also for a path that does not exist, or lies in an ignored folder. */
export function isIgnoredByGit(disk: Storage, path: string): boolean {
  const [top, ...below] = foldersUpFrom(disk, dirname(path)).reverse();
  let gitIgnore = GitIgnore.forRoot(disk, top!).inside(top!);
  for (const folder of below) {
    if (gitIgnore.hides(folder, true)) return true;
    gitIgnore = gitIgnore.inside(folder);
  }
  return gitIgnore.hides(path, false) || gitIgnore.hides(path, true);
}
