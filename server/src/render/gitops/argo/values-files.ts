// Where an entry of `valueFiles` leads.
import { dirname, join, relative, sep } from 'node:path';
import { isUnknown } from '../../../data';
import { globs } from '../../../libraries';
import type { RemoteChart } from '../../../model/build';
import type { Files } from '../../../model/files';
import { fileUri } from '../../../model/uris';
import type { Traced } from '../../../provenance/traced';
import type { Written } from '../../../provenance/written';
import { isSet, textAt } from '../fields';
import type { MissingPath } from '../missing-path';
import type { Located } from '../repository';
import { gitSourceOf, withEnvironment, type Setting } from './source-setting';

export interface LocalChart {
  folder: string;
  root: string;
}

const refOf = (entry: Traced): string | undefined => /^\$([\w-]+)\//.exec(textAt(entry))?.[1];
const isPattern = (entry: Traced): boolean => /[*?[]/.test(textAt(entry));

/** Each file counts once, and one that is spelt out keeps its own place, whichever pattern matches it too. */
export function locateAll(
  entries: readonly Traced[],
  source: Traced,
  chart: LocalChart | RemoteChart,
  setting: Setting,
): { found: { path: string; from: Written }[]; hasHidden: boolean } | { missing: MissingPath } {
  const all: { path: string; entry: Traced }[] = [];
  let hasHidden = false;
  for (const entry of entries) {
    const located = locateValues(entry, source, chart, setting);
    if ('unknown' in located) hasHidden = true;
    else if ('paths' in located) all.push(...located.paths.map((path) => ({ path, entry })));
    else if (located.missing.cause === 'unknownRef' || !isSet(source, 'helm', 'ignoreMissingValueFiles'))
      return located;
  }
  const placeOf = (path: string): (typeof all)[number] | undefined =>
    all.find((each) => each.path === path && !isPattern(each.entry)) ?? all.find((each) => each.path === path);
  const found = all
    .filter((each) => placeOf(each.path) === each)
    .map(({ path, entry }) => ({ path, from: entry.from }));
  return { found, hasHidden };
}

/** Of an entry that starts with `$name`, where no source has that `ref`. No setting excuses it. */
function unknownRef(entry: Traced, source: Traced, { sources, hasSources }: Setting): MissingPath | undefined {
  const ref = refOf(entry);
  const refs = sources.flatMap((each) => textAt(each, 'ref') || []);
  if (!hasSources || ref === undefined || refs.includes(ref) || refs.some(isUnknown)) return undefined;
  return { cause: 'unknownRef', field: entry, ref, source, sources };
}

export function locateValues(
  entry: Traced,
  source: Traced,
  chart: LocalChart | RemoteChart,
  setting: Setting,
): { paths: string[] } | Exclude<Located, { path: string }> {
  const { files, repositories, sources, hasSources, declaredIn } = setting;
  const missing = unknownRef(entry, source, setting);
  if (missing) return { missing };
  const isVariable = !hasSources && textAt(entry).startsWith('$ARGOCD_');
  const ref = isVariable ? undefined : refOf(entry);
  const rest = { ...entry, content: textAt(entry).slice(ref === undefined ? 0 : ref.length + 2) };
  const name = textAt(withEnvironment(rest, source, setting));
  const unknown: Located = { unknown: 'Leadline cannot see it' };
  if (name.includes('://') || isUnknown(name)) return unknown;
  const isGlob = isPattern(entry);
  const matches = (base: string): ReturnType<typeof locateValues> => {
    const paths = matching(files, base, name);
    if (paths.length > 0) return { paths };
    return gitSourceOf(source).isPinned
      ? unknown
      : repositories.absent(join(base, name), base, { ...entry, content: name });
  };
  if (ref !== undefined && hasSources) {
    const named = sources.find((each) => textAt(each, 'ref') === ref);
    const fixed = isGlob ? globs().scan(name).base : name;
    const located = named ? repositories.locate(gitSourceOf(named), { ...entry, content: fixed }, declaredIn) : unknown;
    if ('unknown' in located && located.outside) return { paths: [located.outside] };
    return 'path' in located ? (isGlob ? matches(located.root) : { paths: [located.path] }) : located;
  }
  if (!('folder' in chart))
    return ref === undefined ? unknown : { missing: { cause: 'soleSource', field: entry, ref } };
  // With one source `$name` is an unset variable, which leaves a path from the top of the repository.
  const base = name.startsWith('/') || ref !== undefined ? chart.root : chart.folder;
  const start = join(base, isGlob ? globs().scan(name).base : name);
  // The chart's render refuses it.
  if (files.isOutside(fileUri(start))) return { paths: [start] };
  if (isGlob) return matches(base);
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
