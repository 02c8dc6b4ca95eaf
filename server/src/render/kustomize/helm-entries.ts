// Where a kustomization asks for a Helm chart.
import { itemsOf, setting, settingsAt, textOf, type Written } from '../../provenance/written';
import type { Files } from '../../model/files';
import { documentsNamed } from './accumulation';

export interface HelmEntry {
  /** The kustomization's, from which its paths lead. */
  folder: string;
  /** The item of the kustomization's list. */
  listing: Written;
  /** The map with the chart's name and values: the item itself, or a generator's document. */
  settings: Written;
  form: 'helmCharts' | 'generator' | 'deprecated';
  chartHome: string;
}

export const isHelmGenerator = (plugin: Written): boolean =>
  textOf(plugin, 'apiVersion') === 'builtin' && textOf(plugin, 'kind') === 'HelmChartInflationGenerator';

export function helmEntriesIn(files: Files, kustomization: Written, folder: string): HelmEntry[] {
  const entry = (form: HelmEntry['form'], listing: Written, settings: Written, home = settings): HelmEntry => ({
    folder,
    listing,
    settings,
    form,
    chartHome: textOf(home, 'chartHome') || 'charts',
  });
  const globals = setting(kustomization, 'helmGlobals');
  return [
    ...settingsAt(kustomization, 'helmCharts.*').map((item) => entry('helmCharts', item, item, globals)),
    ...settingsAt(kustomization, 'helmChartInflationGenerator.*').map((item) => entry('deprecated', item, item)),
    ...itemsOf(kustomization, 'generators').flatMap((item) => {
      const documents = documentsNamed({ files, folder }, item);
      return documents.every(isHelmGenerator) ? documents.map((document) => entry('generator', item, document)) : [];
    }),
  ];
}
