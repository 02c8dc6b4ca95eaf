// The entries of a values file that nothing reads, and that were meant to have an effect.
import { isDeepStrictEqual } from 'node:util';
import { at, isMap, isUnknown, startsWithPath, type Path, type Value } from '../../../data';
import { perObject } from '../../../model/caching';
import type { FileObject } from '../../../model/file-object';
import type { BuildReport, Report } from '../../../model/rule';
import { folderOf, isInside } from '../../../model/uris';
import type { ReleaseValues } from '../../../render/helm/facts';
import type { ChartReads } from '../../../render/helm/values/chart-reads';
import { chartsAbove, defaultsAt, type ChartTree } from '../../../render/helm/values/chart-tree';
import { readsBelow, type Read } from '../../../render/helm/values/reads';
import { parseDocument } from '../../../syntax/document';
import { descend, type Node } from '../../../syntax/tree';
import { isBlank, Meanings, type Meaning } from './meant';
import { noDependencyReport, unreadReport, unsupportedReport } from './unread-report';

/** Helm hands these on to other charts. */
const SHARED_KEYS = new Set(['global', 'exports']);

/** Whoever writes one of these expects it on a pod, so it is no leftover or note. */
const POD_SETTINGS = new Set([
  'resources',
  'nodeSelector',
  'tolerations',
  'affinity',
  'topologySpreadConstraints',
  'priorityClassName',
  'securityContext',
  'podSecurityContext',
  'imagePullSecrets',
]);

const isPodSetting = (path: Path, value: Value): boolean => POD_SETTINGS.has(String(path.at(-1))) && !isBlank(value);

/** The chart's defaults have the key, and helm has failed on the other spelling. So the slip is in the template. */
const isTemplateSlip = (tree: ChartTree, failedOn: readonly Path[], { path = [], meant }: Report): boolean =>
  meant !== undefined && defaultsAt(tree, path).length > 0 && failedOn.some((read) => startsWithPath(read, meant));

export const unreadValues = perObject(
  ({ view: { release }, tree, given, reads, failedOn = [] }: ReleaseValues): BuildReport[] =>
    given
      // The defaults of a downloaded chart are not the user's to mend.
      .filter(({ origin }) => !release.controlled?.archive || !isInside(origin.uri, folderOf(release.entry)))
      .flatMap((object) => unreadIn(tree, reads, object).map((report) => ({ object, report })))
      .filter(({ report }) => !isTemplateSlip(tree, failedOn, report)),
);

function unreadIn(tree: ChartTree, reads: ChartReads, object: FileObject): Report[] {
  const { data, document } = object;
  if (!isMap(data) || document?.problems.length || document?.isTemplate) return [];
  const meanings = new Meanings(tree, reads);

  // A chart with no templates has no defaults of its own: all that it sets is meant for its subcharts.
  const isWrapper = tree.source.templates.length === 0;
  const isDefaultsOwn = (path: Path, meant: Path): boolean =>
    !isWrapper || isDeepStrictEqual(defaultsAt(tree, meant)[0], at(data, ...path));
  /** A file that sets both means two things by them, and so do defaults that have both. */
  const isSetToo = (path: Path, meant: Path): boolean =>
    covers(at(data, ...meant), at(data, ...path)!) ||
    (defaultsAt(tree, path).length > 0 && defaultsAt(tree, meant).length > 0 && isDefaultsOwn(path, meant));
  const isDeliberate = (path: Path, { slip, paths }: Meaning): boolean =>
    slip === 'wrapper'
      ? Object.keys(at(data, ...path)!).every((key) => isSetToo([...path, key], [...paths[0]!, key]))
      : isSetToo(path, paths[0]!) || (slip === 'dependency' && at(data, ...paths[0]!) !== undefined);
  const dependencies = [...new Set(tree.charts.flatMap(({ keys }) => (keys.length === 1 ? keys : [])))];
  /** A file that gives values to every dependency has the other keys for some other purpose. */
  const missesDependency = (path: Path): boolean =>
    isWrapper && path.length === 1 && !isBlank(at(data, ...path)!) && dependencies.some((key) => !(key in data));

  return [...unreadPaths(tree, reads.possible, data, [])].flatMap((path) => {
    const [meaning] = meanings.of(path, at(data, ...path)!);
    const isLost = meaning ? !isDeliberate(path, meaning) : isPodSetting(path, at(data, ...path)!);
    if (!(isLost || (!meaning && missesDependency(path))) || sharesText(object, path)) return [];
    if (!isLost) return [noDependencyReport(path, dependencies)];
    return [meaning ? unreadReport(data, path, meaning) : unsupportedReport(path)];
  });
}

function* unreadPaths(tree: ChartTree, reads: readonly Read[], value: Value, path: Path): Iterable<Path> {
  if (typeof value !== 'object' || value === null || reads.some(({ isWhole }) => isWhole)) return;
  const isTopOfChart = chartsAbove(tree, path).some((above) => above.path.length === 0);
  for (const [step, child] of Array.isArray(value) ? value.entries() : Object.entries(value)) {
    if (isUnknown(step) || (isTopOfChart && SHARED_KEYS.has(String(step)))) continue;
    const below = readsBelow(reads, step);
    if (below.length > 0) yield* unreadPaths(tree, below, child, [...path, step]);
    else if (typeof step === 'string') yield [...path, step];
  }
}

/** Whether moving a value there would add nothing. */
function covers(there: Value | undefined, value: Value): boolean {
  if (!isMap(there) || !isMap(value)) return there !== undefined;
  return Object.entries(value).every(([key, child]) => covers(at(there, key), child));
}

/** An anchor lends its text to other entries, where it may well be read. So does one that an alias or a merge brings. */
function sharesText({ piece }: FileObject, path: Path): boolean {
  const { root, hasAliases } = parseDocument(piece.text);
  const entry = root && hasAliases ? descend(root, path).entry : undefined;
  if (!entry) return false;
  return anchoredIn(root!).some(({ start, end }) => start <= entry.value.end && entry.key.start < end);
}

function anchoredIn(node: Node): Node[] {
  if (node.type === 'alias') return [node.target];
  if (node.type === 'scalar') return [];
  return (node.type === 'map' ? node.entries.map(({ value }) => value) : node.items).flatMap(anchoredIn);
}
