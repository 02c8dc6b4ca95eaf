import type { Build } from '../model/build';
import { chartsOf, fetchCharts, summaryOf, type Fetched } from '../render/helm/fetch';
import type { Workspace } from './workspace';

export type { Fetched };

export interface FetchOutcome {
  results: Fetched[];
  summary: string;
}

/** Downloads the charts that these builds take from repositories. */
export async function fetchChartsOf(
  { view, renders }: Workspace,
  builds: readonly Build[],
  signal: AbortSignal,
  onFetched: (fetched: Fetched) => void = () => {},
): Promise<FetchOutcome> {
  const results = await fetchCharts(chartsOf(builds, view.snapshot()), signal, onFetched);
  renders.outdate();
  return { results, summary: summaryOf(results) };
}
