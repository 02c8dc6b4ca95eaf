// The parameters that a git generator finds in this repository.
import { posix, relative, sep } from 'node:path';
import type { Value } from '../../../data';
import { globs } from '../../../libraries';
import { fileUri } from '../../../model/uris';
import { childOf, traced, type Traced } from '../../../provenance/traced';
import { valueOf } from '../../../provenance/written';
import { documentsOf } from '../../sources';
import { fileOf } from '../deployed';
import { changed, entriesAt, isSet, itemsAt, mapOf, textAt } from '../fields';
import type { MissingPath } from '../missing-path';
import { withValues, type Generating } from './generating';
import { normalized } from './go-functions';
import { setRefusal } from './refusals';
import { gitSourceOf } from './source-setting';
import { asStrings } from './templates';

/** Undefined if it reads another repository. */
export function gitParameters(git: Traced, generating: Generating): Traced[] | undefined {
  const { files, repositories, isGoTemplate } = generating;
  const declaredIn = fileOf(generating.declaration);
  const wantsFolders = itemsAt(git, 'directories').length > 0;
  const patterns = itemsAt(git, wantsFolders ? 'directories' : 'files').filter((each) => textAt(each, 'path'));
  if (patterns.length === 0) generating.facts.push(setRefusal('noPattern', git));
  const matcher = (pattern: Traced): ((name: string) => boolean) =>
    // Files are found by `git ls-files`, to which a `*` also stands for slashes, and two are no more than one.
    globs()(textAt(pattern, 'path').replace(/\*+/g, '*'), {
      nobrace: true,
      bash: !wantsFolders,
      dot: !wantsFolders,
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
      const contents = isFolder ? [own] : setsInFile(path, { from, content }, generating);
      found.set(
        name,
        contents.map((each) => mapOf(from, [...entriesAt(isGoTemplate ? each : asStrings(each)), ...entriesAt(own)])),
      );
    }
    if (!hasMatch && isJudged) unmatched.push({ pattern: { from, content } });
  }
  for (const each of unmatched)
    generating.facts.push({ name: 'unmatchedPattern', data: { ...each, hasOtherMatches: found.size > 0 } });
  return [...found.values()].flat().map((each) => withValues(each, git, generating));
}

/** A file holds one map, or a list of them. */
function setsInFile(path: string, pattern: Traced, { files, facts }: Generating): Traced[] {
  const [object] = documentsOf(files, fileUri(path));
  const root = object && traced({ object, path: [] });
  if (!root || root.content === null) return [mapOf(pattern.from)];
  const sets = Array.isArray(root.content) ? root.content : [root];
  if (sets.every(({ content }) => content instanceof Map)) return sets;
  facts.push(setRefusal('badFile', pattern, path.split(sep).at(-1)));
  return [];
}

function pathParameters(path: string, filename: string | undefined, isGoTemplate: boolean): Value {
  const [basename, segments] = [posix.basename(path), path.split('/')];
  const names = {
    basename,
    basenameNormalized: normalized(basename),
    ...(filename && { filename, filenameNormalized: normalized(filename) }),
  };
  if (isGoTemplate) return { path: { path, segments, ...names } };
  return Object.fromEntries([
    ['path', path],
    ...Object.entries(names).map(([key, value]) => [`path.${key}`, value]),
    ...segments.map((segment, index) => [`path[${index}]`, segment]),
  ]);
}
