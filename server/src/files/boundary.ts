// Where the repository ends. A check reads and writes nothing beyond, apart from its cache and what the user names.
import { homedir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { chartCacheFolder } from '../cache-folder';
import { CONFIGURATION_FILE } from '../config/configuration-file';
import { fileUri, isWithin } from '../model/uris';
import { foldersUpFrom } from './gitignore';
import { repositoryOf, submodulesOf } from './git';
import { LOCAL_DISK } from './local-disk';
import type { Storage } from './storage';

/** A folder with one of these is an overlay or a chart. */
const ENTRY_FILES = ['kustomization.yaml', 'kustomization.yml', 'Kustomization', 'Chart.yaml'];

/** The home folder and those above it hold a person's keys, so none is taken for a project unless it is named. */
export const isTooWide = (folder: string): boolean =>
  dirname(folder) === folder || isWithin(LOCAL_DISK.realPath(homedir()), LOCAL_DISK.realPath(folder));

interface Project {
  /** Its real path. */
  top: string;
  hasGit: boolean;
}

/** A submodule belongs to the repository that lists it. Without git, a .leadline.yaml marks the top. */
export function projectOf(disk: Storage, folder: string): Project {
  const repository = repositoryOf(disk, folder) ?? repositoryOf(disk, disk.realPath(folder));
  if (repository === undefined) {
    const marked = foldersUpFrom(disk, folder).find((each) => disk.answersTo(join(each, CONFIGURATION_FILE)));
    return { top: disk.realPath(marked === undefined || isTooWide(marked) ? folder : marked), hasGit: false };
  }
  const outer = repositoryOf(disk, dirname(repository));
  const isSubmodule =
    outer !== undefined && submodulesOf(disk, outer).some((each) => fileUri(each) === fileUri(repository));
  return isSubmodule && outer !== repository
    ? projectOf(disk, outer)
    : { top: disk.realPath(repository), hasGit: true };
}

/** Without git nothing tells where the bases of an overlay end, so any overlay or chart that is in no repository counts. */
function isInLooseBuild(disk: Storage, path: string): boolean {
  const isBuild = (folder: string): boolean => ENTRY_FILES.some((name) => disk.answersTo(join(folder, name)));
  return (
    repositoryOf(disk, path) === undefined &&
    foldersUpFrom(disk, path).some((each) => isBuild(each) && !isTooWide(each))
  );
}

/** The URIs of a path and of the folders above it. */
function lineOf(path: string): string[] {
  return dirname(path) === path ? [fileUri(path)] : [fileUri(path), ...lineOf(dirname(path))];
}

/** Git's own folder is no part of the files, and its configuration may hold a token. */
function liesIn(real: string, tops: ReadonlySet<string>): boolean {
  if (tops.has(fileUri(real))) return true;
  return dirname(real) !== real && basename(real) !== '.git' && liesIn(dirname(real), tops);
}

export class Boundary {
  /** The URIs of the folders that the user works in. */
  private readonly folders = new Set<string>();
  /** The same, with those above them. */
  private readonly given = new Set<string>();
  /** The URIs of the real tops of their projects. */
  private readonly tops = new Set<string>();
  /** The URIs of the real paths of what else may be read. */
  private readonly named = new Set<string>();
  private lacksGit = false;

  constructor(readonly disk: Storage) {
    this.admit(chartCacheFolder());
  }

  /** Takes in the projects of these folders, in place of those before. */
  setFolders(folders: readonly string[]): void {
    for (const set of [this.folders, this.given, this.tops]) set.clear();
    this.lacksGit = false;
    for (const folder of folders) this.enter(folder);
  }

  /** The user has named this file or folder, so it may be read wherever it leads. */
  admit(path: string): void {
    this.named.add(fileUri(this.disk.realPath(path)));
  }

  /** The user has opened this file, or asked for its check. One from another project brings that project along. */
  admitWithProject(path: string): void {
    const folder = dirname(path);
    this.admit(path);
    if (!lineOf(folder).some((uri) => this.folders.has(uri)) && !isTooWide(folder)) this.enter(folder);
  }

  /** It is a folder that the user works in, or lies on the way to one. */
  isGiven(path: string): boolean {
    return this.given.has(fileUri(path));
  }

  /** Also for a path that does not exist. */
  isOutside(path: string): boolean {
    const real = this.disk.realPath(path);
    return !liesIn(real, this.tops) && !liesIn(real, this.named) && !(this.lacksGit && isInLooseBuild(this.disk, real));
  }

  /** Never through a link that leaves the repository, even one that the user has named. */
  mayWrite(path: string): boolean {
    const [real, folder] = [this.disk.realPath(path), dirname(path)];
    if (liesIn(real, this.tops)) return true;
    const isLink = fileUri(real) !== fileUri(join(this.disk.realPath(folder), basename(path)));
    return !isLink && this.named.has(fileUri(real)) && repositoryOf(this.disk, folder) === undefined;
  }

  private enter(folder: string): void {
    const { top, hasGit } = projectOf(this.disk, folder);
    this.folders.add(fileUri(folder));
    for (const uri of lineOf(folder)) this.given.add(uri);
    this.tops.add(fileUri(top));
    this.lacksGit ||= !hasGit;
  }
}
