// The deployments that a run was not given, but that a fix to its files could harm.
import { basename, dirname } from 'node:path';
import { Workspace } from '../analysis/workspace';
import { isTooWide } from '../files/boundary';
import { load, walk } from '../files/disk';
import { repositoryOf } from '../files/git';
import type { Deployment } from '../model/deployment';
import { fileUri, isInside, pathOf } from '../model/uris';
import { commonFolder, type Inputs } from './inputs';

export function findNeighbours(workspace: Workspace, inputs: Inputs): readonly Deployment[] {
  const folder = projectFolder(workspace);
  if (folder === undefined || inputs.includes(fileUri(folder))) return [];
  // A workspace of their own, so that they change nothing in what the run reports.
  const project = new Workspace({ onRuleError: workspace.engine.host.checking.onRuleError });
  project.setRoots([fileUri(folder)]);
  project.loadSurroundings(folder);
  for (const path of walk(project.view, folder))
    if (project.deployments.isEntryName(basename(path))) load(project.view, path);
  project.loadDeclarations(folder);
  project.survey();
  return project.deployments.all;
}

/** The repository. Without one, the folder of all that the deployments read, or the working folder if that holds it. */
function projectFolder({ view, deployments }: Workspace): string | undefined {
  const root = pathOf(view.roots[0]!);
  const repository = repositoryOf(root);
  if (repository !== undefined) return repository;
  if (deployments.all.length === 0) return undefined;
  const sources = deployments.all.flatMap((deployment) => deployment.sources).map(pathOf);
  const common = sources
    .filter((path) => !view.boundary.isOutside(path))
    .map(dirname)
    .reduce(commonFolder, root);
  const folder = isInside(fileUri(common), fileUri(process.cwd())) ? process.cwd() : common;
  return isTooWide(folder) ? undefined : folder;
}
