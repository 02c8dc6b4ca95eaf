// The dependencies that a chart's `charts/` lacks, and where else they may be.
import { join } from 'node:path';
import { at, isMap, listAt, stringAt } from '../../data';
import type { Failure, RemoteChart } from '../../model/build';
import type { Files } from '../../model/files';
import { fileUri, nameOf, pathOf } from '../../model/uris';
import { itemsOf, placeOf, setting, textOf } from '../../provenance/written';
import { denialOf } from '../remote/denials';
import { documentsOf } from '../sources';
import { findArchive } from './cache';
import {
  CHART_FILE,
  childrenOf,
  dataOf,
  dependenciesOf,
  LISTS_OF_DEPENDENCIES,
  localFolderOf,
  subchartsOf,
  uriIn,
  type Dependency,
} from './chart';

export interface Supplies {
  /** Paths in `charts/`, each with the archive or folder to put there. */
  mounts: [path: string, source: string][];
  /** The URIs of the folders among those. */
  folders: string[];
  /** The URIs of the archives among those that are its own dependencies. */
  fetched: string[];
  missing: Dependency[];
  /** Those that its dependencies in the files lack in their turn, each under the keys on the way to it. */
  missingBelow: Dependency[];
  /** The chart's own files, rewritten so that helm does not ask for those. */
  texts: [uri: string, text: string][];
}

function absentFrom(files: Files, folder: string): Dependency[] {
  const wanted = dependenciesOf(files, folder);
  if (wanted.length === 0) return [];
  const unpacked = subchartsOf(files, folder).map((each) => stringAt(dataOf(files, uriIn(each, CHART_FILE)), 'name'));
  const packed = childrenOf(files, `${folder}/charts`).map(
    (uri) => /^(.+?)(-v?\d+\.\d.*)?\.tgz$/.exec(nameOf(uri))?.[1],
  );
  return wanted.filter(({ name }) => !unpacked.includes(name) && !packed.includes(name));
}

function asRemote(files: Files, folder: string, { name, repository, version }: Dependency): RemoteChart | undefined {
  if (!repository || repository.startsWith('file://')) return undefined;
  const locked = ['Chart.lock', 'requirements.lock']
    .flatMap((file) => listAt(dataOf(files, uriIn(folder, file)), 'dependencies'))
    .find((entry) => at(entry, 'name') === name && at(entry, 'repository') === repository);
  return {
    name,
    repository,
    version: /^v?\d+\.\d+\.\d+\S*$/.test(version) ? version : (stringAt(locked, 'version') ?? version),
  };
}

/** For the first of a chart's missing dependencies that its repository does not have. */
export function deniedDependency(files: Files, folder: string, missing: readonly Dependency[]): Failure | undefined {
  for (const dependency of missing) {
    const remote = asRemote(files, folder, dependency);
    const denial = remote && denialOf(remote);
    if (!denial) continue;
    const item = LISTS_OF_DEPENDENCIES.flatMap((file) => documentsOf(files, uriIn(folder, file)))
      .flatMap((object) => itemsOf({ object, path: [] }, 'dependencies'))
      .find((each) => textOf(each, 'name') === dependency.name);
    if (item) return { failure: denial.failure, place: placeOf(setting(item, denial.lacks)) };
  }
  return undefined;
}

const DEEPEST = 4;

/** Those of its dependencies in the files too. */
export function remoteDependencies(files: Files, folder: string, depth = 0): RemoteChart[] {
  const inside = (chart: string): RemoteChart[] => (depth < DEEPEST ? remoteDependencies(files, chart, depth + 1) : []);
  const own = absentFrom(files, folder).flatMap((dependency) => {
    const local = localFolderOf(dependency, folder);
    return local ? inside(local) : (asRemote(files, folder, dependency) ?? []);
  });
  return [...own, ...subchartsOf(files, folder).flatMap(inside)];
}

/** Helm lets a subchart lack its own dependencies, and renders it without them. */
const below = (parent: Dependency, dependency: Dependency): Dependency => ({
  ...dependency,
  key: `${parent.key}.${dependency.key}`,
  conditions: dependency.conditions.map((path) => `${parent.key}.${path}`),
  parent,
});

export async function suppliesFor(files: Files, folder: string, target = pathOf(folder), depth = 0): Promise<Supplies> {
  const supplies: Supplies = { mounts: [], folders: [], fetched: [], missing: [], missingBelow: [], texts: [] };
  const absent = absentFrom(files, folder);
  for (const [index, dependency] of absent.entries()) {
    // Under two aliases it is still one chart.
    const isTwin = ({ name, version }: Dependency): boolean =>
      name === dependency.name && version === dependency.version;
    if (absent.slice(0, index).some(isTwin) && !supplies.missing.some(isTwin)) continue;
    const [local, remote] = [localFolderOf(dependency, folder), asRemote(files, folder, dependency)];
    const path = join(target, 'charts', dependency.name.replace(/[^\w.-]/g, '_'));
    const archive = remote && (await findArchive(remote, pathOf(folder)));
    const inner =
      local && files.exists(uriIn(local, CHART_FILE)) && depth < DEEPEST
        ? await suppliesFor(files, local, path, depth + 1)
        : undefined;
    if (archive) {
      supplies.mounts.push([`${path}-${index}.tgz`, archive]);
      supplies.fetched.push(fileUri(archive));
    } else if (local && inner) {
      supplies.missingBelow.push(...[...inner.missing, ...inner.missingBelow].map((each) => below(dependency, each)));
      supplies.mounts.push([path, pathOf(local)], ...inner.mounts);
      supplies.folders.push(local, ...inner.folders);
    } else supplies.missing.push(dependency);
  }
  for (const subchart of depth < DEEPEST ? subchartsOf(files, folder) : []) {
    const name = stringAt(dataOf(files, uriIn(subchart, CHART_FILE)), 'name') ?? '';
    const listed = dependenciesOf(files, folder).find((each) => each.name === name);
    const inner = await suppliesFor(files, subchart, join(target, 'charts', nameOf(subchart)), depth + 1);
    const parent = listed ?? { name, key: name, repository: '', version: '', conditions: [] };
    supplies.mounts.push(...inner.mounts);
    supplies.folders.push(...inner.folders);
    supplies.missingBelow.push(...[...inner.missing, ...inner.missingBelow].map((each) => below(parent, each)));
  }
  for (const uri of supplies.missing.length > 0 ? LISTS_OF_DEPENDENCIES.map((file) => uriIn(folder, file)) : []) {
    const data = dataOf(files, uri);
    const dependencies = listAt(data, 'dependencies').filter(
      (each) => !supplies.missing.some(({ name }) => name === at(each, 'name')),
    );
    if (isMap(data))
      supplies.texts.push([
        uri,
        JSON.stringify({
          ...data,
          version: data.version && String(data.version),
          appVersion: data.appVersion && String(data.appVersion),
          dependencies,
        }),
      ]);
  }
  return supplies;
}
