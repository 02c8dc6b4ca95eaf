// Each chart with each of its sets of values.
import { at } from '../../data';
import { isSearchedFor } from '../../formats/all';
import { once } from '../../libraries';
import { buildWith, type Build, type Member } from '../../model/build';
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
import { configuredReleases } from './configured';
import { remoteDependencies } from './dependencies';
import { helmIgnore, IGNORE_FILE } from './helmignore';
import { DEFAULT_RELEASE, type Release } from './release-view';
import { renderRelease } from './render';
import { chartTaking, isNamedAsValues, valuesFilesOf } from './values-files';

export function findReleases(input: SurveyInput): Build[] {
  const { files, entries, settings, helmValues, openOrNamed } = input;
  const configured = configuredReleases(files, settings, entries);
  const inUse = new Set([...configured.flatMap(({ values }) => values), ...helmValues].map(fileUri));
  const isFree = (uri: string): boolean => !inUse.has(uri) && !settings.isIgnored(uri);
  const folders = entries.map(folderOf);
  const inHand = openOrNamed.filter(isFree).map((uri) => ({ uri, folder: chartTaking(files, uri, folders) }));
  const allValues = new Set([...inUse, ...inHand.flatMap(({ uri, folder }) => (folder ? uri : []))]);
  const isSubchart = (uri: string): boolean => folders.some((folder) => isInside(uri, `${folder}/charts`));
  return entries.flatMap((entry) => {
    const folder = folderOf(entry);
    const own = configured.filter((release) => release.entry === entry);
    if (own.length === 0 && isSubchart(entry)) return [];
    if (at(dataOf(files, entry), 'type') === 'library') return [];
    const chart = chartFiles(files, folder);
    const deploy = (release: Release, title?: string): Build => buildOf(release, title, chart, allValues, input);
    const found = valuesFilesOf(files, folder, folders).filter(isFree);
    for (const uri of found) allValues.add(uri);
    const unasked = helmValues.length + own.length === 0 ? found : [];
    const asked = inHand.flatMap((each) => (each.folder === folder ? each.uri : []));
    const guessed = [...new Set([...unasked, ...asked])].map((uri) =>
      buildWith(deploy({ entry, values: [pathOf(uri)], isGuessed: true }), {
        onlyFor: unasked.includes(uri) ? undefined : [uri],
        unconfigured: { chart: pathOf(folder), values: [pathOf(uri)] },
        otherValues: found.filter((other) => other !== uri),
      }),
    );
    const told = helmValues.length > 0 || own.length === 0 ? [{ entry, values: helmValues }] : own;
    return [...withTitles(told).map(([release, title]) => deploy(release, title)), ...guessed];
  });
}

/** Each release once. A title tells the parameters by their keys, since their values may be secret. */
function withTitles(releases: readonly Release[]): [Release, string | undefined][] {
  const distinct = new Map(releases.map((each) => [JSON.stringify([each.values, each.parameters ?? {}]), each]));
  const counts = new Map<string, number>();
  return [...distinct.values()].map((release) => {
    const keys = Object.keys(release.parameters ?? {}).map((key) => `--set ${key}`);
    const alike = JSON.stringify([release.values, keys]);
    const count = counts.set(alike, (counts.get(alike) ?? 0) + 1).get(alike)!;
    return [release, keys.length > 0 ? keys.join(' ') + (count > 1 ? ` (${count})` : '') : undefined];
  });
}

/** @param allValues The values files of every release. Each is read by its own releases alone, even inside the chart. */
function buildOf(
  release: Release,
  title: string | undefined,
  own: ReturnType<typeof chartFiles>,
  allValues: ReadonlySet<string>,
  { files, labelOf }: SurveyInput,
): Build {
  const { entry, values, configuredIn, parameters, position } = release;
  const folder = folderOf(entry);
  const given = [...values.map(labelOf), ...(title ? [title] : [])];
  const suffix = given.length > 0 ? ` with ${given.join(', ')}` : '';
  const lacksValues = values.some((path) => !files.exists(fileUri(path)));
  const named = values.map(fileUri);
  if ((lacksValues || title) && configuredIn) named.push(configuredIn);
  let sources: string[] | undefined;
  return {
    id: outputUri(entry, nameOf(folder) + suffix),
    entry,
    label: labelOf(pathOf(folder)) + suffix,
    title,
    deployedBy: [],
    isComplete: true,
    delivery: { release: DEFAULT_RELEASE },
    get sources() {
      return (sources ??= [...own.sources(), ...named]);
    },
    reads: (uri) =>
      named.includes(uri) || (own.reads(uri) && (!allValues.has(uri) || uri === uriIn(folder, DEFAULTS_FILE))),
    within: [...named, ...own.within],
    ownValues: values.map(fileUri),
    valuesSites: () =>
      [uriIn(folder, DEFAULTS_FILE), ...values.map(fileUri)].map((uri) => ({ uri, chart: folder, prefix: [] })),
    charts: (now) => remoteDependencies(now, folder),
    recipe: JSON.stringify([values, lacksValues, parameters, parameters && position]),
    members: (files) => membersOf(files, folder),
    render: (request) =>
      renderRelease(
        request.valuesBeneath ? { ...release, values: [pathOf(request.valuesBeneath), ...values] } : release,
        request,
      ),
  };
}

/** What a chart reads by itself. */
export function chartFiles(files: Files, folder: string): { sources(): string[] } & Pick<Build, 'reads' | 'within'> {
  const named = [CHART_FILE, DEFAULTS_FILE].map((name) => uriIn(folder, name));
  const folders = [folder, ...dependenciesOf(files, folder).flatMap((each) => localFolderOf(each, folder) ?? [])];
  const isIgnored = new Map(folders.map((each) => [each, helmIgnore(files, each)]));
  const isPartOf = (uri: string, chart: string): boolean =>
    isInside(uri, chart) &&
    !isNamedAsValues(uri, chart) &&
    (!isIgnored.get(chart)!(uri) || nameOf(uri) === IGNORE_FILE);
  return {
    // Helpers and notes can hold a fault, and no search for files finds them.
    sources: once(() => [...named, ...templateFilesOf(files, folder).filter((uri) => !isSearchedFor(pathOf(uri)))]),
    reads: (uri) => named.includes(uri) || folders.some((chart) => isPartOf(uri, chart)),
    within: folders,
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
