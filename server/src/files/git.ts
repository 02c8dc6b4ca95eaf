import { existsSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { isWithin } from '../model/uris';
import { foldersUpFrom, readGitFile } from './gitignore';
import { readFileContent } from './read-file';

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

export function isInAbsentSubmodule(path: string): boolean {
  return foldersUpFrom(dirname(path))
    .flatMap(submodulesOf)
    .some((module) => isWithin(path, module) && !existsSync(join(module, '.git')));
}

/** Only those of remotes: a submodule's URL is another repository's. */
export function remotesOf(top: string): string[] {
  return (readFileContent(join(top, '.git', 'config'))?.text ?? '')
    .split(/^\s*\[/m)
    .filter((section) => /^remote\b/i.test(section))
    .flatMap((section) => Array.from(section.matchAll(/^\s*url\s*=\s*(\S+)/gm), ([, url]) => url!));
}
