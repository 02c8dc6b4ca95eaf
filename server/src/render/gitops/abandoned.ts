// Folders that declarations were moved to with their files, to take them out of a cluster.
import { basename, dirname, join } from 'node:path';
import { addToList } from '../../kubernetes/label-indexes';
import { fileUri, folderOf, isInside, pathOf } from '../../model/uris';
import { childOf } from '../../provenance/traced';
import { FLUX_KUSTOMIZATION } from './declaration';
import type { Followed } from './declared-build';
import { fileOf, kindOf } from './deployed';
import { textAt } from './fields';
import { Artifact } from './flux/artifact';
import { sourceNamed } from './flux/lookup';

/** Further down, a folder that nothing reaches stands among the applications, and may be a new one. */
const DEEPEST = 2;

const pathIn = ({ declaration: { fields } }: Followed): string =>
  textAt(fields, 'spec', 'path') || textAt(fields, 'spec', 'source', 'path');

const uriOf = ({ declaration }: Followed): string => fileOf(declaration);

const baseOf = (each: Followed): string | undefined => each.surroundings.repositories.rootOf(pathIn(each), uriOf(each));

const sourceKey = ({ declaration: { fields } }: Followed): string =>
  ['kind', 'name'].map((key) => textAt(fields, 'spec', 'sourceRef', key)).join(' ');

/** Their URIs. There are none unless some root deploys further declarations. */
export function abandonedFolders(all: readonly Followed[]): string[] {
  const isChild = (each: Followed): boolean => each.declaration.hasParent === true && pathIn(each) !== '';
  const starts = new Set(all.filter(isChild).map(({ start }) => start));
  const live = all.filter(({ start }) => starts.has(start));
  const strays = all.filter((each) => !starts.has(each.start) && pathIn(each));
  if (live.length === 0 || strays.length === 0) return [];

  const { files } = live[0]!.surroundings;
  const located = live.filter(pathIn).flatMap((each) => {
    const base = baseOf(each);
    return base === undefined ? [] : { base, folder: fileUri(join(base, pathIn(each), '.')) };
  });
  const bases = [...new Set(located.map(({ base }) => base))];
  const sources = new Set(live.map(sourceKey));
  const read = live.flatMap((each) => [uriOf(each), ...each.declaredBuild.parts.flatMap((part) => part.sources)]);
  const readFolders = [...new Set(read.map(folderOf))];
  const isUnread = (folder: string): boolean =>
    !readFolders.some((other) => other === folder || isInside(other, folder)) &&
    !located.some((each) => isInside(folder, each.folder));
  const isGone = (each: Followed): boolean =>
    !bases.some((base) => files.exists(fileUri(join(base, pathIn(each))))) &&
    (baseOf(each) !== undefined ||
      each.declaredBuild.parts.some(({ facts }) => facts?.some(({ name }) => name === 'missingPath')) ||
      (kindOf(each.declaration) === FLUX_KUSTOMIZATION && sources.has(sourceKey(each))));

  const byFolder = new Map<string, Followed[]>();
  for (const each of strays) {
    const top = files.git.repositoryOf(dirname(pathOf(uriOf(each))));
    if (top === undefined || !readFolders.some((folder) => isInside(`${folder}/`, fileUri(top)))) continue;
    const steps = folderOf(uriOf(each))
      .slice(fileUri(top).length)
      .split('/')
      .slice(1, DEEPEST + 1);
    const folder = steps.map((_, depth) => [fileUri(top), ...steps.slice(0, depth + 1)].join('/')).find(isUnread);
    if (folder) addToList(byFolder, folder, each);
  }
  return [...byFolder].flatMap(([folder, inside]) => {
    const gone = inside.filter(isGone);
    const isAbandoned =
      inside.filter((each) => gone.includes(each) || hasMoved(each, bases)).length > inside.length / 2 &&
      gone.some((each) => isBesideItsFiles(each) || isIgnored(each)) &&
      !gone.some((each) => isRootOf(each, inside, folder));
    return isAbandoned ? folder : [];
  });
}

function isBesideItsFiles(each: Followed): boolean {
  const [folder, name] = [dirname(pathOf(uriOf(each))), basename(pathIn(each))];
  return baseOf(each) !== undefined || each.surroundings.files.exists(fileUri(join(folder, name)));
}

/** The folder that its path ends in lies beside it, and the path leads somewhere else. */
function hasMoved(each: Followed, bases: readonly string[]): boolean {
  const beside = join(dirname(pathOf(uriOf(each))), basename(pathIn(each)));
  return (
    each.surroundings.files.exists(fileUri(beside)) && !bases.some((base) => join(base, pathIn(each), '.') === beside)
  );
}

/** Its own source leaves its file out. */
function isIgnored({ declaration, surroundings }: Followed): boolean {
  const [{ files }, path] = [surroundings, pathOf(fileOf(declaration))];
  if (kindOf(declaration) !== FLUX_KUSTOMIZATION) return false;
  const source = sourceNamed(childOf(declaration.fields, 'spec', 'sourceRef'), declaration, surroundings);
  return new Artifact(files, files.git.repositoryOf(dirname(path))!, source).exclusionOf(path) !== undefined;
}

/** It would deploy most of the folder, which is then a cluster whose paths are wrong. */
function isRootOf(root: Followed, others: readonly Followed[], folder: string): boolean {
  const name = `/${basename(pathIn(root))}/`;
  const isBelow = (each: Followed): boolean => uriOf(each).includes(name, folder.length);
  return !isBelow(root) && others.filter(isBelow).length >= others.length / 2;
}
