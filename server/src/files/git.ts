// What git's own files say. It runs no program, so a check needs no git.
import { dirname, join, resolve } from 'node:path';
import { parse } from 'ini';
import type { Disk, Git } from '../model/files';
import { isWithin } from '../model/uris';
import { foldersUpFrom, isIgnoredByGit, readGitFile } from './gitignore';
import { listing } from './listing';
import type { Storage } from './storage';

/** The top of the git repository, worktree or submodule that a folder lies in. */
export function repositoryOf(disk: Disk, folder: string): string | undefined {
  const top = foldersUpFrom(disk, folder).at(-1)!;
  return disk.answersTo(join(top, '.git')) ? top : undefined;
}

/** The values of a key in all the sections of one type, such as each `[remote "NAME"]`. */
function valuesIn(configuration: string, type: string, key: string): string[] {
  // A dot in a section's name nests it.
  const within = (section: object): string[] =>
    Object.entries(section).flatMap(([name, value]) => {
      if (typeof value === 'object' && value !== null && !Array.isArray(value)) return within(value);
      return name.toLowerCase() === key ? [value].flat().map(String) : [];
    });
  // Git allows an indented heading, and ini does not.
  const sections = parse(configuration.replace(/^[ \t]+/gm, ''), { bracketedArray: false });
  return Object.entries(sections).flatMap(([heading, section]) =>
    heading.split(' ')[0]!.toLowerCase() === type ? within(section) : [],
  );
}

/** The paths of those that a folder lists, checked out or not. */
export function submodulesOf(disk: Storage, folder: string): string[] {
  return valuesIn(readGitFile(disk, folder, '.gitmodules'), 'submodule', 'path').map((path) => resolve(folder, path));
}

function isInAbsentSubmodule(disk: Storage, path: string): boolean {
  return foldersUpFrom(disk, dirname(path))
    .flatMap((folder) => submodulesOf(disk, folder))
    .some((module) => isWithin(path, module) && !disk.answersTo(join(module, '.git')));
}

export function gitOn(disk: Storage): Git {
  return {
    repositoryOf: (folder) => repositoryOf(disk, folder),
    foldersUpFrom: (folder) => foldersUpFrom(disk, folder),
    remotesOf: (top) => valuesIn(disk.textFile(join(top, '.git', 'config'))?.text ?? '', 'remote', 'url'),
    isIgnored: (path) => isIgnoredByGit(disk, path),
    isInAbsentSubmodule: (path) => isInAbsentSubmodule(disk, path),
    listing: (folder, enters) => listing(disk, folder, enters),
  };
}
