// A kustomization's Helm chart. Leadline runs helm for it, because kustomize would download what it lacks.
// Follows api/internal/builtins/HelmChartInflationGenerator.go of kustomize.
import { join, resolve } from 'node:path';
import { isUnknown } from '../../data';
import type { Files } from '../../model/files';
import { fileUri, isWithin } from '../../model/uris';
import { quote } from '../../model/wording';
import { traced } from '../../provenance/traced';
import { itemsOf, placeOf, setting, textOf, valueOf, type Written } from '../../provenance/written';
import { settled, type Part } from '../gitops/declared-build';
import { chartPart } from '../gitops/parts/chart';
import { Values } from '../gitops/values';
import { CHART_FILE, DEFAULTS_FILE } from '../helm/chart';
import { skipForOutside } from '../outside';
import type { ChartFolders } from '../renderer';
import { documentsOf } from '../sources';
import type { HelmEntry } from './helm-entries';

const DEPRECATED_KEYS: Record<string, string> = {
  name: 'chartName',
  version: 'chartVersion',
  repo: 'chartRepoUrl',
  valuesFile: 'values',
  valuesInline: 'valuesLocal',
};

const chartFolders: ChartFolders = new Map();

/** @param inherited The namespace of the nearest kustomization that has one. */
export function chartPartOf(files: Files, entry: HelmEntry, inherited?: string): Part {
  const { folder, settings, form } = entry;
  const field = (key: string): Written => setting(settings, (form === 'deprecated' && DEPRECATED_KEYS[key]) || key);
  const [name = '', version = '', repository = ''] = ['name', 'version', 'repo'].map((key) => textOf(field(key)));
  const origin = field('name');
  if (!name) return settled({ failure: 'The chart has no name', place: placeOf(settings) });
  const local = join(resolve(folder, entry.chartHome), version && repository ? `${name}-${version}` : '', name);
  if (files.isOutside(fileUri(local))) return settled(skipForOutside(name, placeOf(origin)));
  const isHere = files.exists(fileUri(join(local, CHART_FILE)));
  if (!isHere && !repository) return absent(files, origin, local, 'is not in the chart home, and has no repo');

  const inline = field('valuesInline');
  const values = new Values(inline);
  const [main, additional] = [field('valuesFile'), itemsOf(field('additionalValuesFiles'))];
  const named = textOf(main) ? [main, ...additional] : additional;
  // Such a file comes with the chart's download, or from a URL.
  const isUnseen = (file: Written): boolean =>
    textOf(file).includes('://') || (!isHere && isWithin(resolve(folder, textOf(file)), local));
  const lacking = named.find((file) => !isUnseen(file) && !files.exists(fileUri(resolve(folder, textOf(file)))));
  if (lacking) return absent(files, lacking, resolve(folder, textOf(lacking)), 'does not exist');
  const addFile = (file: Written): void => {
    if (isUnseen(file)) values.hasHidden = true;
    else if (textOf(file)) values.addFile(files, fileUri(resolve(folder, textOf(file))), file);
  };

  const merge = Object.keys(valueOf(inline) ?? {}).length > 0 ? textOf(field('valuesMerge')) : '';
  if (merge === 'merge') values.add(traced(inline));
  if (merge !== 'replace') addFile(main);
  if (merge !== 'merge') values.add(traced(inline));
  // With no file of the user's, it is the chart's defaults that win.
  else if (!textOf(main) && isHere) values.addFile(files, fileUri(join(local, DEFAULTS_FILE)), origin);
  else if (!textOf(main)) values.hasHidden = true;
  additional.forEach(addFile);

  const [lastFile] = valueOf(inline) ? [] : values.files.slice(-1).flatMap((uri) => documentsOf(files, uri));
  return chartPart(
    { files, chartFolders },
    {
      chart: isHere ? local : { repository, name, version: version || '*' },
      origin,
      version: version ? field('version') : undefined,
      name: textOf(field('releaseName')),
      namespace: textOf(field('namespace')) || (form === 'generator' ? undefined : inherited),
      values,
      ownValues: lastFile ? { object: lastFile, path: [] } : inline,
      alsoInPlace: [],
      flags: flagsOf(field),
    },
  );
}

function flagsOf(field: (key: string) => Written): string[] {
  const kubeVersion = textOf(field('kubeVersion'));
  return [
    `--include-crds=${valueOf(field('includeCRDs')) === true}`,
    `--no-hooks=${valueOf(field('skipHooks')) === true}`,
    `--skip-tests=${valueOf(field('skipTests')) === true}`,
    ...(kubeVersion ? [`--kube-version=${kubeVersion}`] : []),
    ...itemsOf(field('apiVersions')).map((api) => `--api-versions=${textOf(api)}`),
  ];
}

function absent({ git }: Files, field: Written, path: string, fault: string): Part {
  const [name, place] = [quote(textOf(field)), placeOf(field)];
  const isExcused = isUnknown(textOf(field)) || git.isIgnored(path) || git.isInAbsentSubmodule(path);
  const part = settled(
    isExcused ? { skipped: `${name} is not checked out`, place } : { failure: `${name} ${fault}`, place },
  );
  return {
    ...part,
    within: [fileUri(path)],
    reads: (uri) => uri === fileUri(path) || uri.startsWith(`${fileUri(path)}/`),
  };
}
