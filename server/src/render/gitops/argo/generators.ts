// The sets of parameters that an ApplicationSet's generators give.
import { posix, relative, sep } from 'node:path';
import type { Value } from '../../../data';
import { globs } from '../../../libraries';
import type { Fact } from '../../../model/build';
import { fileUri } from '../../../model/uris';
import { childOf, traced, type Traced } from '../../../provenance/traced';
import { valueOf } from '../../../provenance/written';
import { documentsOf } from '../../sources';
import type { Surroundings } from '../declaration';
import { changed, entriesAt, isSet, itemsAt, mapOf, mergeMaps, textAt } from '../fields';
import type { MissingPath } from '../missing-path';
import { gitSourceOf } from './source-setting';
import { filledIn, openSet } from './templates';

export interface Generating extends Surroundings {
  declaredIn: string;
  isGoTemplate: boolean;
  /** Takes the patterns that match nothing. */
  facts: Fact[];
  /** Set once a generator has given more than `MOST_APPLICATIONS`. */
  isCutShort?: boolean;
}

export const MOST_APPLICATIONS = 500;
const OF_CLUSTERS = 'name nameNormalized server project';

export function parametersOf(generator: Traced, generating: Generating): Traced[] {
  const sets = allParametersOf(generator, generating);
  generating.isCutShort ||= sets.length > MOST_APPLICATIONS;
  return sets.slice(0, MOST_APPLICATIONS);
}

/** A generator that asks a cluster or a service gives one set, in which every parameter is unknown. */
function allParametersOf(generator: Traced, generating: Generating): Traced[] {
  const [list, git, matrix] = ['list', 'git', 'matrix'].map((key) => childOf(generator, key));
  if (childOf(generator, 'selector') || childOf(list, 'elementsYaml')) return [openSet(generator.from)];
  if (childOf(generator, 'clusters')) return [openSet(generator.from, OF_CLUSTERS)];
  if (list) return itemsAt(list, 'elements');
  if (git) return inRepository(git, generating) ?? [openSet(git.from)];
  const [first, second] = itemsAt(matrix, 'generators');
  if (!first || !second) return [openSet(generator.from)];
  return parametersOf(first, generating).flatMap((outer) =>
    parametersOf(filledIn(second, outer, generating.isGoTemplate), generating).map((inner) => mergeMaps(inner, outer)),
  );
}

function inRepository(git: Traced, generating: Generating): Traced[] | undefined {
  const { files, repositories, declaredIn, isGoTemplate } = generating;
  const wantsFolders = itemsAt(git, 'directories').length > 0;
  const patterns = itemsAt(git, wantsFolders ? 'directories' : 'files').filter((each) => textAt(each, 'path'));
  const matcher = (pattern: Traced): ((name: string) => boolean) =>
    globs()(textAt(pattern, 'path').replaceAll('**', wantsFolders ? '*' : '**'), {
      nobrace: true,
      bash: !wantsFolders,
    });
  const exclusions = patterns.filter((each) => isSet(each, 'exclude')).map(matcher);
  const found = new Map<string, Traced[]>();
  const unmatched: { pattern: Traced; missing?: MissingPath }[] = [];
  for (const pattern of patterns.filter((each) => !isSet(each, 'exclude'))) {
    const { from, content } = childOf(pattern, 'path')!;
    const { base, isGlob } = globs().scan(String(content));
    const source = gitSourceOf(git, 'revision');
    const located = repositories.locate(source, { from, content: isGlob ? base : posix.dirname(base) }, declaredIn);
    if ('unknown' in located) return undefined;
    // A pattern that a matrix fills in may well match nothing for some of its sets.
    const isJudged = valueOf(from) === content && !source.isPinned;
    if ('missing' in located) {
      if (isJudged) unmatched.push({ pattern: { from, content }, missing: located.missing });
      continue;
    }
    let hasMatch = false;
    const matches = matcher(pattern);
    const nameOf = (path: string): string => relative(located.root, path).replaceAll(sep, '/');
    const depth = wantsFolders ? String(content).split('/').length : Infinity;
    for (const { path, isFolder } of files.git.listing(
      located.path,
      (each) => nameOf(each).split('/').length < depth,
    )) {
      const name = nameOf(path);
      if (isFolder !== wantsFolders || !matches(name)) continue;
      hasMatch = true;
      if (exclusions.some((excludes) => excludes(name))) continue;
      const parameters = pathParameters(
        isFolder ? name : posix.dirname(name),
        isFolder ? undefined : posix.basename(name),
        isGoTemplate,
      );
      const prefix = textAt(git, 'pathParamPrefix');
      const own = changed(traced(from, prefix ? { [prefix]: parameters } : parameters), (node) => ({ ...node, from }));
      const [document] = isFolder
        ? []
        : documentsOf(files, fileUri(path)).map((object) => traced({ object, path: [] }));
      const contents = document && Array.isArray(document.content) ? document.content : [document];
      found.set(
        name,
        contents.map((each) => mergeMaps(each, own)),
      );
    }
    if (!hasMatch && isJudged) unmatched.push({ pattern: { from, content } });
  }
  for (const each of unmatched)
    generating.facts.push({ name: 'unmatchedPattern', data: { ...each, hasOtherMatches: found.size > 0 } });
  const values = mapOf(git.from, entriesAt(git, 'values'));
  return [...found.values()]
    .flat()
    .map((each) => mergeMaps(each, mapOf(git.from, [['values', filledIn(values, each, isGoTemplate)]])));
}

function pathParameters(path: string, filename: string | undefined, isGoTemplate: boolean): Value {
  const normalised = (name: string): string =>
    name
      .toLowerCase()
      .replace(/[^-a-z0-9.]/g, '-')
      .replace(/^[-.]+|[-.]+$/g, '');
  const [basename, segments] = [posix.basename(path), path.split('/')];
  const names = {
    basename,
    basenameNormalized: normalised(basename),
    ...(filename && { filename, filenameNormalized: normalised(filename) }),
  };
  if (isGoTemplate) return { path: { path, segments, ...names } };
  return Object.fromEntries([
    ['path', path],
    ...Object.entries(names).map(([key, value]) => [`path.${key}`, value]),
    ...segments.map((segment, index) => [`path[${index}]`, segment]),
  ]);
}
