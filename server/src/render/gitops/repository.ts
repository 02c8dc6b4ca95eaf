// Whether a source is the repository that the files are in, and where a path in it leads.
import { basename, dirname, join, posix, resolve } from 'node:path';
import { isUnknown } from '../../data';
import type { RemoteRepository } from '../../model/build';
import type { Files } from '../../model/files';
import { fileUri, pathOf } from '../../model/uris';
import { quote } from '../../model/wording';
import type { Traced } from '../../provenance/traced';
import { UNFETCHED } from '../helm/cache';
import { skipForOutside } from '../outside';
import { repositoryAt } from '../remote/address';
import { fetchedPathOf } from '../remote/cache';
import { denialOf } from '../remote/denials';
import type { MissingPath } from './missing-path';

export interface GitSource {
  url?: string;
  /** The controller's own source, which is this repository unless its URL says otherwise. */
  isHome?: boolean;
  /** It follows a tag, a commit or another branch, whose files may differ from these. */
  isPinned?: boolean;
  /** The branch, tag, commit or range to fetch, if it is another repository. Unset if a fetch would not give its files. */
  ref?: string;
}

/** A path here, one that is missing, or the reason why it cannot be told, which may be that it leads to a path outside. */
export type Located = { path: string; root: string } | { missing: MissingPath } | Unlocated;

export interface Unlocated {
  unknown: string;
  outside?: string;
  /** Why its build fails, if the server of the other repository lacks the ref. */
  denial?: string;
}

export const isMainBranch = (revision: string): boolean =>
  /^(refs\/heads\/)?(|HEAD|main|master|trunk|develop)$/.test(revision);

/** The same for the https and ssh forms of an address. */
const spelling = (url: string): string =>
  url
    .toLowerCase()
    .replace(/^\w+:\/\/|\.git\/?$|\/$/g, '')
    .replace(/^[^/]*@/, '')
    .replace(/:\d+\/|:/, '/');

/** The folder that a repository was cloned from is no address. */
const isAddress = (url: string): boolean => /^(?!file:)[^/\\]{2,}:/.test(url);

interface Surroundings {
  /** Those from which a path may lead, the likeliest first. */
  folders: string[];
  /** Of the git repository. */
  top?: string;
  remotes: string[];
}

export class Repositories {
  private readonly tops = new Map<string, Surroundings>();
  private readonly others = new Map<string, Map<string, RemoteRepository>>();

  constructor(private readonly files: Files) {}

  /** @param field The path in the repository. It is looked for from the folders above the file that declares it. */
  locate(source: GitSource, field: Traced, declaredIn: string, within = ''): Located {
    const path = posix.join(within, String(field.content ?? ''));
    if (isUnknown(path)) return { unknown: 'its path holds a variable whose value is not in these files' };
    if (/\w\\\w/.test(String(field.content))) return { missing: { cause: 'backslash', field } };
    const { folders, top, remotes } = this.around(dirname(pathOf(declaredIn)));
    const url = source.url && !isUnknown(source.url) ? spelling(source.url) : undefined;
    const isSure = url !== undefined && remotes.length > 0 ? remotes.includes(url) : source.isHome === true;
    // A fork or a mirror keeps the name.
    const isOther = url !== undefined && remotes.length > 0 && !remotes.some((own) => basename(own) === basename(url));
    const isTop = resolve('/', path) === resolve('/');
    const other = (): Located =>
      (isSure || source.isHome ? undefined : this.inOther(source, path, declaredIn)) ?? {
        unknown: 'its source may be another repository',
      };
    if (!isSure && ((isOther && !source.isHome) || isTop)) return other();
    if (isTop && folders.length > 1 && top === undefined) return other();

    const root = this.rootOf(path, declaredIn);
    if (root !== undefined) return this.outside(join(root, path), field) ?? { path: join(root, path), root };
    const [first = '', second] = path.replace(/^\.?\//, '').split('/');
    const likely = folders.find((folder) => second && this.files.disk.answersTo(join(folder, first)));
    const home = likely ?? (isSure ? top : undefined);
    if (home === undefined || source.isPinned || (!isSure && !this.files.disk.answersTo(dirname(join(home, path)))))
      return other();
    return this.absent(join(home, path), join(home, within), field, isSure);
  }

  /** The other repositories in which the declarations of a file have been looked for. */
  othersOf(declaredIn: string): RemoteRepository[] {
    return [...(this.others.get(declaredIn)?.values() ?? [])];
  }

  /** The folder above a file from which a path leads somewhere. */
  rootOf(path: string, declaredIn: string): string | undefined {
    const { folders } = this.around(dirname(pathOf(declaredIn)));
    return folders.find((folder) => this.files.exists(fileUri(join(folder, path))));
  }

  /** @param base The folder from which the field's path leads. */
  absent(path: string, base: string, field: Traced, isSure = true): Exclude<Located, { path: string }> {
    const outside = this.outside(path, field);
    if (outside) return outside;
    if (this.files.git.isIgnored(path) || this.files.git.isInAbsentSubmodule(path))
      return { unknown: `${quote(field.content as string)} is not checked out` };
    return { missing: { cause: 'absent', field, base, isSure, files: this.files } };
  }

  /** Undefined if the source cannot be fetched. */
  private inOther({ url = '', ref }: GitSource, path: string, declaredIn: string): Located | undefined {
    const remote = ref === undefined ? undefined : repositoryAt(url, ref);
    if (!remote) return undefined;
    const known = this.others.get(declaredIn) ?? new Map<string, RemoteRepository>();
    this.others.set(declaredIn, known.set(`${url} ${ref}`, remote));
    const root = fetchedPathOf(remote);
    if (root === undefined)
      return {
        unknown: `its source may be another repository. That is ${UNFETCHED}`,
        denial: denialOf(remote)?.failure,
      };
    const found = join(root, join('/', path));
    if (this.files.exists(fileUri(found)) && !this.files.isOutside(fileUri(found))) return { path: found, root };
    return {
      unknown: 'its path is not in the fetched commit. Check the path, or run "leadline fetch" for a newer one',
    };
  }

  private outside(path: string, field: Traced): { unknown: string; outside: string } | undefined {
    if (!this.files.isOutside(fileUri(path))) return undefined;
    return { unknown: skipForOutside(String(field.content)).skipped, outside: path };
  }

  private around(folder: string): Surroundings {
    if (!this.tops.has(folder)) {
      const { git } = this.files;
      const [above, top] = [git.foldersUpFrom(folder), git.repositoryOf(folder)];
      const remotes = top === undefined ? [] : git.remotesOf(top).filter(isAddress).map(spelling);
      // With no repository, the nearest folder wins, and the system's own are no candidates.
      const folders = top === undefined ? above.slice(0, -1) : above.toReversed();
      this.tops.set(folder, { folders, top, remotes });
    }
    return this.tops.get(folder)!;
  }
}
