// The releases that the `helm` entries of .leadline.yaml stand for.
import { relative, resolve, sep } from 'node:path';
import { CONFIGURATION_FILE, type HelmRelease } from '../../config/configuration-file';
import type { SettingsStore } from '../../config/settings';
import { globs } from '../../libraries';
import type { Files } from '../../model/files';
import { fileUri, folderOf, isInside, pathOf } from '../../model/uris';
import { CHART_FILE, uriIn } from './chart';
import type { Release } from './release-view';

/** @param charts The URI of every Chart.yaml. */
export function configuredReleases(files: Files, settings: SettingsStore, charts: readonly string[]): Release[] {
  return settings.configurations().flatMap(([folder, { helm }]) =>
    helm.flatMap((listed, position) =>
      releasesOf(files, pathOf(folder), listed, charts).map((release) => ({
        ...release,
        parameters: listed.parameters,
        configuredIn: uriIn(folder, CONFIGURATION_FILE),
        position,
      })),
    ),
  );
}

/** One for each chart that matches, and for each choice of one file from every pattern. */
function releasesOf(
  files: Files,
  folder: string,
  { chart, values }: HelmRelease,
  charts: readonly string[],
): Release[] {
  const isChart = matcherOf(files, folder, chart);
  const entries = isChart
    ? charts.filter((entry) => isChart(pathOf(folderOf(entry))))
    : [fileUri(resolve(folder, chart, CHART_FILE))];
  const choices = values.map((written) => pathsFor(files, folder, written));
  const homeOf = (path: string): string | undefined =>
    entries.filter((entry) => isInside(fileUri(path), folderOf(entry))).sort((a, b) => b.length - a.length)[0];
  return entries.flatMap((entry) =>
    choices
      .map(({ paths, isPattern }) => paths.filter((path) => !isPattern || (homeOf(path) ?? entry) === entry))
      .reduce<string[][]>((sets, paths) => sets.flatMap((set) => paths.map((path) => [...set, path])), [[]])
      .map((set) => ({ entry, values: [...new Set(set)] })),
  );
}

/** A pattern that matches nothing stands for itself, and is reported as a file that does not exist. */
function pathsFor(files: Files, folder: string, written: string): { paths: string[]; isPattern: boolean } {
  const matches = matcherOf(files, folder, written);
  const base = matches && resolve(folder, globs().scan(written).base);
  const depth = written.includes('**') ? Infinity : resolve(folder, written).split(sep).length;
  const found =
    base && !files.isOutside(fileUri(base))
      ? [...files.git.listing(base, (path) => path.split(sep).length < depth)]
      : [];
  const paths = found.flatMap(({ path, isFolder }) => (!isFolder && matches!(path) ? path : [])).sort();
  return paths.length > 0 ? { paths, isPattern: true } : { paths: [resolve(folder, written)], isPattern: false };
}

/** Undefined for a plain path, and for a file that has such signs in its name. */
function matcherOf(files: Files, folder: string, written: string): ((path: string) => boolean) | undefined {
  if (!/[*?[{]/.test(written) || files.exists(fileUri(resolve(folder, written)))) return undefined;
  const { base, glob } = globs().scan(written.replace(/\/+$/, ''));
  const matches = globs()(glob || written);
  return (path) => matches(relative(resolve(folder, base), path).replaceAll(sep, '/'));
}
