import type { Workspace } from '../analysis/workspace';
import type { Deployment } from '../model/deployment';

/** The files to report on for the sake of these builds, whether or not they were named. */
export function reachedBy({ renders }: Workspace, builds: readonly Deployment[]): string[] {
  return builds.flatMap(({ id, entry }) => [entry, ...(renders.latest(id)?.placesShown() ?? [])]);
}
