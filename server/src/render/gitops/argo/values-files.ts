// Where an entry of `valueFiles` leads.
import { dirname, join, relative, sep } from 'node:path';
import { isUnknown } from '../../../data';
import { globs } from '../../../libraries';
import type { RemoteChart } from '../../../model/build';
import type { Files } from '../../../model/files';
import { fileUri } from '../../../model/uris';
import type { Traced } from '../../../provenance/traced';
import { textAt } from '../fields';
import type { MissingPath } from '../missing-path';
import type { Located } from '../repository';
import { gitSourceOf, type Setting } from './source-setting';

export interface LocalChart {
  folder: string;
  root: string;
}

const refOf = (entry: Traced): string | undefined => /^\$([\w-]+)\//.exec(textAt(entry))?.[1];

/** Of an entry that starts with `$name`, where no source has that `ref`. No setting excuses it. */
export function unknownRef(entry: Traced, source: Traced, { sources, hasSources }: Setting): MissingPath | undefined {
  const ref = refOf(entry);
  const refs = sources.flatMap((each) => textAt(each, 'ref') || []);
  if (!hasSources || ref === undefined || refs.includes(ref) || refs.some(isUnknown)) return undefined;
  return { cause: 'unknownRef', field: entry, ref, source, sources };
}

export function locateValues(
  entry: Traced,
  source: Traced,
  chart: LocalChart | RemoteChart,
  { files, repositories, sources, hasSources, declaredIn }: Setting,
): { paths: string[] } | Exclude<Located, { path: string }> {
  const ref = refOf(entry);
  const name = textAt(entry).slice(ref === undefined ? 0 : ref.length + 2);
  const unknown: Located = { unknown: 'Leadline cannot see it' };
  if (name.includes('://') || isUnknown(name) || ref?.startsWith('ARGOCD_')) return unknown;
  const isGlob = /[*?[]/.test(name);
  if (ref !== undefined && hasSources) {
    const named = sources.find((each) => textAt(each, 'ref') === ref);
    const fixed = isGlob ? globs().scan(name).base : name;
    const located = named ? repositories.locate(gitSourceOf(named), { ...entry, content: fixed }, declaredIn) : unknown;
    if ('unknown' in located && located.outside) return { paths: [located.outside] };
    return 'path' in located ? { paths: isGlob ? matching(files, located.root, name) : [located.path] } : located;
  }
  if (!('folder' in chart))
    return ref === undefined ? unknown : { missing: { cause: 'soleSource', field: entry, ref } };
  // With one source `$name` is an unset variable, which leaves a path from the top of the repository.
  const base = name.startsWith('/') || ref !== undefined ? chart.root : chart.folder;
  const start = join(base, isGlob ? globs().scan(name).base : name);
  // The chart's render refuses it.
  if (files.isOutside(fileUri(start))) return { paths: [start] };
  if (isGlob) return { paths: matching(files, base, name) };
  if (files.exists(fileUri(join(base, name)))) return { paths: [join(base, name)] };
  return gitSourceOf(source).isPinned
    ? unknown
    : repositories.absent(join(base, name), base, { ...entry, content: name });
}

function matching(files: Files, base: string, pattern: string): string[] {
  const { base: fixed, glob } = globs().scan(pattern);
  const [folder, matches] = [join(base, fixed), globs()(glob)];
  return [...files.git.listing(folder, (path) => glob.includes('**') || dirname(path) === folder)]
    .filter(({ path, isFolder }) => !isFolder && matches(relative(folder, path).replaceAll(sep, '/')))
    .map(({ path }) => path);
}
