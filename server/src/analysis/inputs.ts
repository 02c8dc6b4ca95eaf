import { basename, dirname, join, resolve } from 'node:path';
import { isTooWide } from '../files/boundary';
import { load, loadUnlessIgnored, loadWalked, walk, type PassedOver } from '../files/disk';
import { leftOutAmong, type LeftOut } from '../files/left-out';
import { LOCAL_DISK } from '../files/local-disk';
import { decode } from '../files/read-file';
import { once } from '../libraries';
import type { Build } from '../model/build';
import type { Disk, Git } from '../model/files';
import { fileUri, isInside, isWithin, STDIN_NAME } from '../model/uris';
import type { Workspace } from './workspace';
import { commonFolder } from '../files/common-folder';
import { loadNeighbours } from './neighbours';
import { notDeployedAmong, takeNamedFolders } from './not-deployed';
import type { Observer } from './observer';

/** The paths that a command was given. Together they are one scope. */
export class Inputs {
  /** Standard input and the files that were named one by one. */
  readonly namedUris: string[];
  readonly folderUris: string[];
  /** The builds of the project that read none of the paths, if they were not loaded with them. */
  neighbours = (): readonly Build[] => [];
  private readonly files: string[] = [];
  private readonly folders: string[] = [];
  private readonly stdin?: string;
  private readonly uris: Set<string>;
  private findLeftOut = (): LeftOut[] => [];

  /** @param readStdin Gives what the path `-` stands for. */
  constructor(
    paths: readonly string[],
    private readonly readStdin?: () => Promise<Buffer>,
    disk: Disk = LOCAL_DISK,
  ) {
    for (const path of paths) {
      if (path === '-') this.stdin = join(process.cwd(), STDIN_NAME);
      else (disk.isFolder(existing(path, disk)) ? this.folders : this.files).push(resolve(path));
    }
    this.folderUris = this.folders.map(fileUri);
    this.namedUris = [...new Set([...this.files, ...(this.stdin ? [this.stdin] : [])].map(fileUri))];
    this.uris = new Set([...this.namedUris, ...this.folderUris]);
  }

  includes(uri: string): boolean {
    return this.uris.has(uri) || this.folderUris.some((folder) => isInside(uri, folder));
  }

  /** What the search of the folders has passed over, and no build has read. Ask once the builds are rendered. */
  get leftOut(): LeftOut[] {
    return this.findLeftOut();
  }

  async load(workspace: Workspace, progress: Pick<Observer, 'show'>): Promise<void> {
    const homes = new Set([...this.folders, ...this.files.map(dirname), ...(this.stdin ? [process.cwd()] : [])]);
    const root = [...homes].reduce(commonFolder);
    workspace.setRoots([fileUri(root)]);
    const { view } = workspace;
    view.boundary.setFolders([...this.folders, ...projectFoldersFor(view.git, [...homes])]);
    for (const path of [...this.folders, ...this.files]) view.boundary.admit(path);
    for (const folder of homes) workspace.loadSurroundings(folder);

    for (const uri of this.namedUris) view.setAskedFor(uri, true);
    const passedOver: PassedOver[] = [];
    const found = this.folders.flatMap((folder) => [...walk(view, folder, (each) => passedOver.push(each))]);
    const paths = [...found, ...this.files];
    this.findLeftOut = once(() => {
      const ignored = paths.filter((path) => view.settings.isIgnored(fileUri(path)));
      const isChecked = (path: string): boolean =>
        [path, view.disk.realPath(path)].some((each) => workspace.files.has(fileUri(each)));
      const all: PassedOver[] = [
        ...passedOver,
        ...ignored.map((path) => ({ reason: 'ignored' as const, path })),
        ...[...workspace.namedDefinitions.outside, ...workspace.published.outside].map((path) => ({
          reason: 'outside' as const,
          path,
        })),
      ];
      return [...leftOutAmong(all, view.boundary, isChecked), ...notDeployedAmong(workspace, paths.map(fileUri))];
    });
    for (const path of paths) if (workspace.builds.isEntryName(basename(path))) load(view, path);
    workspace.survey();
    for (const [index, path] of paths.entries()) {
      (index < found.length ? loadWalked : loadUnlessIgnored)(view, path);
      progress.show('Reading files', index, paths.length);
    }
    workspace.survey();
    takeNamedFolders(workspace, this.folderUris);
    const { generation } = view;
    if (paths.length > 0) this.neighbours = loadNeighbours(workspace, this, paths.map(fileUri));
    // One of the neighbours may have commented a folder out.
    if (view.generation !== generation) takeNamedFolders(workspace, this.folderUris);
    if (this.stdin && this.readStdin) view.setBuffer(fileUri(this.stdin), decode(await this.readStdin()));
  }
}

/** The absolute path of a file or a folder. Throws if it is neither. */
export function existing(given: string, disk: Disk = LOCAL_DISK): string {
  const path = resolve(given);
  if (given === '' || !disk.answersTo(path)) throw new Error(`${given} does not exist.`);
  if (!disk.isFile(path) && !disk.isFolder(path))
    throw new Error(`${given} is not a file or a folder. Use - to read a pipe.`);
  return path;
}

/** Without git, a project reaches as far as the working folder, if that holds it. */
function projectFoldersFor(git: Git, homes: readonly string[]): string[] {
  const isHeld = homes.some((home) => isWithin(home, process.cwd()) && git.repositoryOf(home) === undefined);
  return [...homes, ...(isHeld ? [process.cwd()] : [])].filter((folder) => !isTooWide(folder));
}
