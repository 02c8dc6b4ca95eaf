// The builds that are rendered only while one of their files is open or named.
import type { Workspace } from '../analysis/workspace';
import { folderOf, nameOf } from '../model/uris';
import { CHART_FILE } from '../render/helm/chart';
import { chartTaking } from '../render/helm/values-files';

/** Of these files, the values files that no configuration lists, and the overlays that others build on. */
function startingBuilds({ view, deployments }: Workspace, uris: readonly string[]): string[] {
  const files = view.snapshot();
  const charts = view.uris.filter((uri) => nameOf(uri) === CHART_FILE).map(folderOf);
  // A base that builds on nothing may leave blanks for its overlays.
  const overlays = deployments.all
    .filter(({ onlyFor }) => onlyFor)
    .filter(({ entry, sources }) => sources.some((uri) => uri !== entry && deployments.isEntryName(nameOf(uri))))
    .map(({ entry }) => entry);
  return uris.filter((uri) => !view.isInHand(uri) && (overlays.includes(uri) || chartTaking(files, uri, charts)));
}

/** Does some work as if those files had been named too. It is skipped if there are none. */
export async function withOnDemand(
  workspace: Workspace,
  uris: readonly string[],
  work: () => Promise<void>,
): Promise<void> {
  const starting = startingBuilds(workspace, uris);
  if (starting.length === 0) return;
  for (const uri of starting) workspace.view.setAskedFor(uri, true);
  await work();
  for (const uri of starting) workspace.view.setAskedFor(uri, false);
}
