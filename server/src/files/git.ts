import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { foldersUpFrom, readGitFile } from './gitignore';

/** The top of the git repository, worktree or submodule that a folder lies in. */
export function repositoryOf(folder: string): string | undefined {
  const top = foldersUpFrom(folder).at(-1)!;
  return existsSync(join(top, '.git')) ? top : undefined;
}

/** The paths of those that a folder lists, checked out or not. */
export function submodulesOf(folder: string): string[] {
  const text = readGitFile(folder, '.gitmodules');
  return Array.from(text.matchAll(/^[ \t]*path[ \t]*=(.*)/gm), ([, name]) => resolve(folder, name!.trim()));
}
