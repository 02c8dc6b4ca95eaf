// The defaults that a chart leaves blank for whoever installs it.
import { at, type Path } from '../../data';
import { fileUri } from '../../model/uris';
import type { Chart, ReleaseView } from './release-view';

/** Nothing says that these are all the values that the release gets. */
export function mayGetMore({ release }: ReleaseView): boolean {
  return release.values.length === 0 || release.isGuessed === true;
}

/** Those of these paths that a values.yaml leaves blank, and no file of the release sets. */
export function blanksAmong(view: ReleaseView, chart: Chart, paths: readonly Path[]): Path[] {
  const given = [...view.release.values.map(fileUri), view.release.configuredIn];
  return paths.flatMap((read) => {
    const [winner] = view.entriesAt(chart, read);
    if (!winner || given.includes(winner.object.origin.uri)) return [];
    const value = at(winner.object.data, ...winner.path);
    return value === null || value === '' ? [winner.fullPath] : [];
  });
}
