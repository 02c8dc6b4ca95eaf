// Where the repository ends. A check reads and writes nothing beyond, apart from its cache and what the user names.
import { existsSync, realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { chartCacheFolder } from '../cache-folder';
import { CONFIGURATION_FILE } from '../config/configuration-file';
import { fileUri, isWithin, pathOf } from '../model/uris';
import { foldersUpFrom } from './gitignore';
import { repositoryOf, submodulesOf } from './git';

/** A folder with one of these is an overlay or a chart. */
const ENTRY_FILES = ['kustomization.yaml', 'kustomization.yml', 'Kustomization', 'Chart.yaml'];

/** Where a path leads through all its links. The part of it that does not exist is kept. */
export function realPath(path: string): string {
  try {
    return pathOf(fileUri(realpathSync.native(path)));
  } catch {
    return dirname(path) === path ? path : join(realPath(dirname(path)), basename(path));
  }
}

/** The home folder and those above it hold a person's keys, so none is taken for a project unless it is named. */
export const isTooWide = (folder: string): boolean =>
  dirname(folder) === folder || isWithin(realPath(homedir()), realPath(folder));

interface Project {
  /** Its real path. */
  top: string;
  hasGit: boolean;
}

/** A submodule belongs to the repository that lists it. Without git, a .leadline.yaml marks the top. */
function projectOf(folder: string): Project {
  const repository = repositoryOf(folder) ?? repositoryOf(realPath(folder));
  if (repository === undefined) {
    const marked = foldersUpFrom(folder).find((each) => existsSync(join(each, CONFIGURATION_FILE)));
    return { top: realPath(marked === undefined || isTooWide(marked) ? folder : marked), hasGit: false };
  }
  const outer = repositoryOf(dirname(repository));
  const isSubmodule = outer !== undefined && submodulesOf(outer).some((each) => fileUri(each) === fileUri(repository));
  return isSubmodule && outer !== repository ? projectOf(outer) : { top: realPath(repository), hasGit: true };
}

/** Without git nothing tells where the bases of an overlay end, so any overlay or chart that is in no repository counts. */
function isInLooseBuild(path: string): boolean {
  const isBuild = (folder: string): boolean => ENTRY_FILES.some((name) => existsSync(join(folder, name)));
  return repositoryOf(path) === undefined && foldersUpFrom(path).some((each) => isBuild(each) && !isTooWide(each));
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
  private readonly named = new Set([fileUri(realPath(chartCacheFolder()))]);
  private lacksGit = false;

  /** Takes in the projects of these folders, in place of those before. */
  setFolders(folders: readonly string[]): void {
    for (const set of [this.folders, this.given, this.tops]) set.clear();
    this.lacksGit = false;
    for (const folder of folders) this.enter(folder);
  }

  /** The user has named this file or folder, so it may be read wherever it leads. */
  admit(path: string): void {
    this.named.add(fileUri(realPath(path)));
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
    const real = realPath(path);
    return !liesIn(real, this.tops) && !liesIn(real, this.named) && !(this.lacksGit && isInLooseBuild(real));
  }

  /** Never through a link that leaves the repository, even one that the user has named. */
  mayWrite(path: string): boolean {
    const [real, folder] = [realPath(path), dirname(path)];
    if (liesIn(real, this.tops)) return true;
    const isLink = fileUri(real) !== fileUri(join(realPath(folder), basename(path)));
    return !isLink && this.named.has(fileUri(real)) && repositoryOf(folder) === undefined;
  }

  private enter(folder: string): void {
    const { top, hasGit } = projectOf(folder);
    this.folders.add(fileUri(folder));
    for (const uri of lineOf(folder)) this.given.add(uri);
    this.tops.add(fileUri(top));
    this.lacksGit ||= !hasGit;
  }
}
