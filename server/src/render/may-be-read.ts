// A survey builds every overlay in memory, which takes seconds in a large repository. Most files can be ruled out sooner.
import { basename, posix } from 'node:path';
import { CONFIGURATION_FILE } from '../config/configuration-file';
import { at, listAt, stringAt } from '../data';
import type { Files } from '../model/files';
import { folderOf, isInside, nameOf, pathOf } from '../model/uris';
import type { Builds } from './builds';
import { clusterFolderOf } from './gitops/roots';
import { CHART_FILE } from './helm/chart';
import { chartTaking } from './helm/values-files';
import { objectsOf } from './sources';

const TAKES_FOLDERS = /kind["']?: *["']?(Kustomization|Application|ArtifactGenerator)/;
/** As a JSON patch or a replacement names a declaration's path. */
const PATH_FIELD = /spec[/.](path\b|source\b|sources\b)/;

/**
 * False only if no build can read one of these files.
 * @param all The files of their project.
 */
export function mayBeRead(builds: Builds, files: Files, uris: readonly string[], all: readonly string[]): boolean {
  const textOf = (uri: string): string => files.text(uri) ?? '';
  const texts = all.filter((uri) => /\.(ya?ml|json)$/.test(uri));
  const declaring = texts.filter((uri) => builds.declares(uri, textOf(uri)) || builds.mayDeclare(uri, textOf(uri)));
  const entries = all.filter((uri) => builds.isEntryName(nameOf(uri)) || nameOf(uri) === CONFIGURATION_FILE);
  const charts = entries.filter((uri) => nameOf(uri) === CHART_FILE).map(folderOf);
  // A Component or a library chart is no build, but others use it by its folder.
  const packages = entries.filter((uri) => nameOf(uri) !== CONFIGURATION_FILE).map(folderOf);
  const naming = [...entries, ...declaring].map(textOf).join('\n');
  const homeOf = (uri: string): string => clusterFolderOf(uri) ?? folderOf(uri);
  const homes = new Set(declaring.map(homeOf));
  const folders = declaring.filter((uri) => TAKES_FOLDERS.test(textOf(uri))).flatMap((uri) => foldersTaken(files, uri));
  return (
    uris.some(
      (uri) =>
        naming.includes(basename(pathOf(uri))) ||
        packages.some((folder) => isInside(uri, folder)) ||
        homes.has(homeOf(uri)) ||
        folders.some((folder) => pathOf(uri).replaceAll('\\', '/').includes(folder)) ||
        chartTaking(files, uri, charts),
    ) ||
    (folders.length > 0 && texts.some((uri) => PATH_FIELD.test(textOf(uri))))
  );
}

/** Each between slashes, and as far as it is spelt out. A lone slash stands for any folder. */
function foldersTaken(files: Files, uri: string): string[] {
  return objectsOf(files, uri)
    .flatMap(({ data }) => {
      const [kind, spec] = [at(data, 'kind'), at(data, 'spec')];
      if (kind === 'ApplicationSet' || kind === 'ArtifactGenerator') return '';
      if (kind === 'Kustomization') return stringAt(spec, 'path') ?? (at(spec, 'sourceRef') ? '' : []);
      const sources =
        kind === 'Application'
          ? [at(spec, 'source'), at(spec, 'sourceHydrator', 'drySource'), ...listAt(spec, 'sources')]
          : [];
      return sources.flatMap((source) => {
        const patterns = listAt(source, 'helm', 'valueFiles').some((file) => /[*?[$]/.test(String(file).slice(1)));
        return patterns ? '' : (stringAt(source, 'path') ?? []);
      });
    })
    .map((path) => posix.join('/', path.replace(/[^/]*[$*{].*/, ''), '/'));
}
