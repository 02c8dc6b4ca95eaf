import type { Workspace } from './workspace';
import type { Build } from '../model/build';

/** The files to report on for the sake of these builds, whether or not they were named. */
export function reachedBy({ renders }: Workspace, builds: readonly Build[]): string[] {
  return builds.flatMap(({ id, entry }) => [entry, ...(renders.latest(id)?.placesShown() ?? [])]);
}
