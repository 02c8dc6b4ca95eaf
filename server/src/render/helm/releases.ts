// Each chart with each of its sets of values.
import { dirname, resolve } from 'node:path';
import { CONFIGURATION_FILE } from '../../config/configuration-file';
import { at } from '../../data';
import { isSearchedFor } from '../../formats/all';
import type { Build, Member } from '../../model/build';
import type { Files } from '../../model/files';
import { fileUri, folderOf, isInside, nameOf, pathOf } from '../../model/uris';
import { outputUri } from '../output-uri';
import type { SurveyInput } from '../renderer';
import { membersAsWritten } from '../sources';
import {
  CHART_FILE,
  dataOf,
  DEFAULTS_FILE,
  dependenciesOf,
  givesObjects,
  localFolderOf,
  templateFilesOf,
  uriIn,
} from './chart';
import { remoteDependencies } from './dependencies';
import { helmIgnore, IGNORE_FILE } from './helmignore';
import { DEFAULT_RELEASE, type Release } from './release-view';
import { renderRelease } from './render';
import { chartTaking, isNamedAsValues } from './values-files';

export function findReleases(input: SurveyInput): Build[] {
  const { files, entries, settings, helmValues, openOrNamed } = input;
  const configured = settings.configurations().flatMap(([folder, { helm }]) =>
    helm.map(({ chart, values }) => ({
      entry: fileUri(resolve(pathOf(folder), chart, CHART_FILE)),
      values: values.map((file) => resolve(pathOf(folder), file)),
      configuredIn: uriIn(folder, CONFIGURATION_FILE),
    })),
  );
  const inUse = new Set([...configured.flatMap(({ values }) => values), ...helmValues].map(fileUri));
  const folders = entries.map(folderOf);
  const unconfigured = openOrNamed
    .filter((uri) => !inUse.has(uri) && !settings.isIgnored(uri))
    .map((uri) => ({ uri, folder: chartTaking(files, uri, folders) }))
    .filter(({ folder }) => folder);
  const allValues = new Set([...inUse, ...unconfigured.map(({ uri }) => uri)]);
  const isSubchart = (uri: string): boolean => folders.some((folder) => isInside(uri, `${folder}/charts`));
  return entries.flatMap((entry) => {
    const own = configured.filter((release) => release.entry === entry);
    if (own.length === 0 && isSubchart(entry)) return [];
    if (at(dataOf(files, entry), 'type') === 'library') return [];
    const deploy = (release: Release): Build => buildOf(release, allValues, input);
    const tried = unconfigured
      .filter(({ folder }) => folder === folderOf(entry))
      .map(({ uri }) => ({
        ...deploy({ entry, values: [pathOf(uri)], isGuessed: true }),
        onlyFor: [uri],
        unconfigured: { chart: dirname(pathOf(entry)), values: [pathOf(uri)] },
      }));
    return [
      ...(helmValues.length > 0 || own.length === 0 ? [{ entry, values: helmValues }] : own).map(deploy),
      ...tried,
    ];
  });
}

/** @param allValues The values files of every release. Each is read by its own releases alone, even inside the chart. */
function buildOf(release: Release, allValues: ReadonlySet<string>, { files, labelOf }: SurveyInput): Build {
  const { entry, values, configuredIn } = release;
  const folder = folderOf(entry);
  const suffix = values.length > 0 ? ` with ${values.map(labelOf).join(', ')}` : '';
  const lacksValues = values.some((path) => !files.exists(fileUri(path)));
  const named = values.map(fileUri);
  if (lacksValues && configuredIn) named.push(configuredIn);
  const own = chartFiles(files, folder);
  let sources: string[] | undefined;
  return {
    id: outputUri(entry, nameOf(folder) + suffix),
    entry,
    label: labelOf(pathOf(folder)) + suffix,
    deployedBy: [],
    isComplete: true,
    delivery: { release: DEFAULT_RELEASE },
    get sources() {
      return (sources ??= [...own.sources(), ...named]);
    },
    reads: (uri) =>
      named.includes(uri) || (own.reads(uri) && (!allValues.has(uri) || uri === uriIn(folder, DEFAULTS_FILE))),
    ownValues: values.map(fileUri),
    valuesSites: () =>
      [uriIn(folder, DEFAULTS_FILE), ...values.map(fileUri)].map((uri) => ({ uri, chart: folder, prefix: [] })),
    charts: (now) => remoteDependencies(now, folder),
    recipe: JSON.stringify([values, lacksValues]),
    members: (files) => membersOf(files, folder),
    render: (request) => renderRelease(release, request),
  };
}

/** What a chart reads by itself. */
export function chartFiles(files: Files, folder: string): { sources(): string[]; reads(uri: string): boolean } {
  const named = [CHART_FILE, DEFAULTS_FILE].map((name) => uriIn(folder, name));
  const folders = [folder, ...dependenciesOf(files, folder).flatMap((each) => localFolderOf(each, folder) ?? [])];
  const isIgnored = new Map(folders.map((each) => [each, helmIgnore(files, each)]));
  const isPartOf = (uri: string, chart: string): boolean =>
    isInside(uri, chart) &&
    !isNamedAsValues(uri, chart) &&
    (!isIgnored.get(chart)!(uri) || nameOf(uri) === IGNORE_FILE);
  return {
    // Helpers and notes can hold a fault, and no search for files finds them.
    sources: () => [...named, ...templateFilesOf(files, folder).filter((uri) => !isSearchedFor(pathOf(uri)))],
    reads: (uri) => named.includes(uri) || folders.some((chart) => isPartOf(uri, chart)),
  };
}

/** An action is read as a placeholder, or stays as it is inside quotes. */
const isComputed = (text = ''): boolean => text.includes('$(') || text.includes('{{');

export function membersOf(files: Files, folder: string): Member[] {
  return membersAsWritten(files, templateFilesOf(files, folder).filter(givesObjects))
    .filter(({ identity }) => !isComputed(identity.name) && !isComputed(identity.kind))
    .map((member) => {
      if (!isComputed(member.identity.namespace)) return member;
      // A computed namespace is most often the release's, like none at all.
      const identity = { ...member.identity, namespace: undefined };
      return { ...member, identity, earlier: [identity] };
    });
}
