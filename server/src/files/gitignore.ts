import { existsSync, lstatSync } from 'node:fs';
import { dirname, join, relative, sep } from 'node:path';
import ignore, { type Ignore } from 'ignore';
import { readFileContent } from './read-file';

interface Patterns {
  folder: string;
  matcher: Ignore;
}

/** A folder and those above it, as far as the top of its repository. */
export function foldersUpFrom(folder: string): string[] {
  const isTop = dirname(folder) === folder || existsSync(join(folder, '.git'));
  return isTop ? [folder] : [folder, ...foldersUpFrom(dirname(folder))];
}

/** The .gitignore files that hold in one folder, the nearest first. */
export class GitIgnore {
  private constructor(private readonly layers: readonly Patterns[]) {}

  /** Patterns from above that hide the root itself do not count: someone asked for that folder. */
  static forRoot(root: string): GitIgnore {
    const above = foldersUpFrom(root).slice(1);
    const isInRepository = above.length > 0 && existsSync(join(above.at(-1)!, '.git'));
    const layers = (isInRepository ? above : []).flatMap(readPatterns);
    return new GitIgnore(layers.filter((layer) => !new GitIgnore([layer]).hides(root, true)));
  }

  inside(folder: string): GitIgnore {
    return new GitIgnore([...readPatterns(folder), ...this.layers]);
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
export function readGitFile(folder: string, name: string): string {
  const path = join(folder, name);
  return (existsSync(path) && lstatSync(path).isFile() && readFileContent(path)?.text) || '';
}

function readPatterns(folder: string): Patterns[] {
  const text = readGitFile(folder, '.gitignore');
  return text ? [{ folder, matcher: ignore({ allowRelativePaths: true, ignorecase: false }).add(text) }] : [];
}

/** Also for a path that does not exist, or lies in an ignored folder. */
export function isIgnoredByGit(path: string): boolean {
  const [top, ...below] = foldersUpFrom(dirname(path)).reverse();
  let gitIgnore = GitIgnore.forRoot(top!).inside(top!);
  for (const folder of below) {
    if (gitIgnore.hides(folder, true)) return true;
    gitIgnore = gitIgnore.inside(folder);
  }
  return gitIgnore.hides(path, false) || gitIgnore.hides(path, true);
}
