// The builds that are rendered only while one of their files is open or named.
import type { BuildState } from './coverage';
import type { Workspace } from './workspace';
import { folderOf, nameOf, pathOf } from '../model/uris';
import { CHART_FILE, uriIn } from '../render/helm/chart';
import { configuredReleases } from '../render/helm/configured';
import { chartTaking } from '../render/helm/values-files';
import { labelOf } from '../render/labels';
import { notDeployedAmong } from './not-deployed';
import { stableIdOf } from './stable-ids';

const UNLISTED =
  'no configuration lists the values file. Name it on the command line, or list it under helm in .leadline.yaml';

/** For a file, the folder of the chart that takes it as values once it is named. */
function chartsTaking({ view }: Workspace): (uri: string) => string | undefined {
  const files = view.snapshot();
  const charts = view.uris.filter((uri) => nameOf(uri) === CHART_FILE).map(folderOf);
  return (uri) => chartTaking(files, uri, charts);
}

/** Of these files, the values files that no configuration lists, the overlays that others build on, and those left out. */
function startingBuilds(workspace: Workspace, uris: readonly string[]): string[] {
  const { view, builds } = workspace;
  const chartOf = chartsTaking(workspace);
  // A base that builds on nothing may leave blanks for its overlays.
  const overlays = builds.all.filter((each) => builds.isInnerOverlay(each)).map(({ entry }) => entry);
  const leftOut = notDeployedAmong(workspace, uris).flatMap((each) => each.uris);
  return [...leftOut, ...uris.filter((uri) => !view.isOpenOrNamed(uri) && (overlays.includes(uri) || chartOf(uri)))];
}

/** The releases that naming these files would add to the run. */
export function unlistedReleases(workspace: Workspace, uris: readonly string[]): BuildState[] {
  const { view, builds, settings } = workspace;
  const chartOf = chartsTaking(workspace);
  const read = new Set(builds.all.flatMap(({ sources }) => sources));
  // --helm-values sets these aside on purpose.
  const charts = view.uris.filter((uri) => nameOf(uri) === CHART_FILE);
  const configured = configuredReleases(view.snapshot(), settings, charts).flatMap(({ values }) => values);
  return uris.flatMap((uri) => {
    const chart = read.has(uri) || configured.includes(pathOf(uri)) ? undefined : chartOf(uri);
    // A library or a subchart has no release of its own.
    if (!chart || !read.has(uriIn(chart, CHART_FILE)) || builds.useOf(uri)) return [];
    const label = `${labelOf(view, pathOf(chart))} with ${labelOf(view, pathOf(uri))}`;
    const id = stableIdOf(view, { entry: uriIn(chart, CHART_FILE), ownValues: [uri] });
    return { id, label, entry: uri, state: 'skipped', reason: UNLISTED, cause: 'unlisted' };
  });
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
