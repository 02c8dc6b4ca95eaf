// The parts of a snapshot that no buffer changes.
import { existsSync } from 'node:fs';
import type { Disk, Git } from '../model/files';
import { realPath } from './boundary';
import { entriesOf, isFolderAt } from './folders';
import { isInAbsentSubmodule, remotesOf, repositoryOf } from './git';
import { foldersUpFrom, isIgnoredByGit } from './gitignore';
import { listing } from './listing';
import { binaryFile } from './read-file';

export const disk: Disk = { entriesOf, isFolder: isFolderAt, answersTo: existsSync, realPath, binaryFile };

export const git: Git = {
  repositoryOf,
  foldersUpFrom,
  remotesOf,
  isIgnored: isIgnoredByGit,
  isInAbsentSubmodule,
  listing,
};
