// The builds that a run was not given, but that may read its files.
import { basename, dirname } from 'node:path';
import { Workspace } from './workspace';
import { isTooWide } from '../files/boundary';
import { load, walk } from '../files/disk';
import { once } from '../libraries';
import type { Build } from '../model/build';
import { fileUri, folderOf, isInside, pathOf } from '../model/uris';
import { mayBeRead } from '../render/may-be-read';
import { commonFolder } from '../files/common-folder';

/** The paths on the command line. */
interface GivenPaths {
  readonly namedUris: readonly string[];
  readonly folderUris: readonly string[];
  includes(uri: string): boolean;
}

/** Loads what deploys these files from elsewhere in their project. Returns the way to the builds that it has not loaded. */
export function loadNeighbours(
  workspace: Workspace,
  inputs: GivenPaths,
  uris: readonly string[],
): () => readonly Build[] {
  const folder = projectFolder(workspace);
  if (folder === undefined || inputs.includes(fileUri(folder))) return () => [];
  const { builds } = workspace;
  if (builds.all.length === 0 && !uris.some((uri) => builds.declares(uri))) {
    // A workspace of their own, so that they change nothing in what is said of files that none of them reads.
    const project = new Workspace({
      onRuleError: workspace.engine.host.checking.onRuleError,
      disk: workspace.view.disk,
      cache: workspace.view.cache,
    });
    project.setRoots([fileUri(folder)]);
    project.loadSurroundings(folder);
    const paths = [...walk(project.view, folder)];
    const surveyed = once(() => {
      for (const uri of inputs.namedUris) project.view.setAskedFor(uri, true);
      loadBuilds(project, paths);
      return project.builds;
    });
    const isRead =
      mayBeRead(builds, project.view.snapshot(), uris, paths.map(fileUri)) && surveyed().wantedFor(uris).length > 0;
    if (!isRead) return () => surveyed().all;
  }
  loadBuilds(workspace, [...walk(workspace.view, folder)]);
  // To name an overlay's folder is to ask for it, though another builds on it.
  for (const { entry } of builds.all.filter((each) => builds.isInnerOverlay(each)))
    if (inputs.folderUris.includes(folderOf(entry))) workspace.view.setAskedFor(entry, true);
  return () => [];
}

function loadBuilds(workspace: Workspace, paths: readonly string[]): void {
  for (const path of paths) if (workspace.builds.isEntryName(basename(path))) load(workspace.view, path);
  workspace.loadDeclarations(paths);
  workspace.survey();
}

/** The repository. Without one, the folder of all that the builds read, or the working folder if that holds it. */
function projectFolder({ view, builds }: Workspace): string | undefined {
  const root = pathOf(view.roots[0]!);
  const repository = view.git.repositoryOf(root);
  if (repository !== undefined) return repository;
  if (builds.all.length === 0) return undefined;
  const sources = builds.all.flatMap((build) => build.sources).map(pathOf);
  const common = sources
    .filter((path) => !view.boundary.isOutside(path))
    .map(dirname)
    .reduce(commonFolder, root);
  const folder = isInside(fileUri(common), fileUri(process.cwd())) ? process.cwd() : common;
  return isTooWide(folder) ? undefined : folder;
}
