// Refusals of a chart's output that rest on what only its installer chooses: the release's name, and blank defaults.
import { at, isMap, samePath, type Path, type Value } from '../../data';
import type { FileObject } from '../../model/file-object';
import type { Report } from '../../model/rule';
import { blanksAmong, mayGetMore } from './blank-defaults';
import { templateName } from './documents';
import { isGiven } from './nil-values';
import type { OutlineLine } from './outline';
import { DEFAULT_RELEASE, type ReleaseView } from './release-view';

/** What is left of `{{ .name }}.example.com` or `nginx:{{ .tag }}`. */
const HOLE = /(?:^|[.:/@-])(?:[.:/@-]|$)/;

/** A sentence that says so. */
export function leftOpen(
  view: ReleaseView,
  outline: readonly OutlineLine[],
  { data, piece }: FileObject,
  { path = [], tags, longest, related = [] }: Report,
): string | undefined {
  const { name } = view.release;
  const value = at(data, ...path);
  if (name === undefined && related.some(({ object }) => mayBeNamed(view, object as FileObject, value)))
    return `That name depends on the release's name, which is ${DEFAULT_RELEASE} here.`;
  const isMalformed = tags?.includes('malformed');
  if (!isMalformed && !tags?.includes('refused')) return undefined;
  if (longest && name === undefined && typeof value === 'string') {
    const own = value.replaceAll(`${DEFAULT_RELEASE}-`, '');
    if (own.length <= longest) return `Its length depends on the release's name, which is ${DEFAULT_RELEASE} here.`;
  }
  if (!mayGetMore(view)) return undefined;
  const { chart } = view.find(templateName(piece.text));
  const reads = outline.filter((line) => samePath(line.path, path)).flatMap(({ from }) => from);
  const isUnset = (read: Path): boolean => view.entriesAt(chart, read).length === 0;
  const readsBlank = blanksAmong(view, chart, reads).length > 0 || (isMalformed && reads.some(isUnset));
  const isOwn = reads.some((read) => isGiven(view, chart, read)) && !readsBlank;
  const hasHole = readsBlank && typeof value === 'string' && HOLE.test(value);
  if (!hasHole && (isOwn || !isBlank(view, outline, value, path))) return undefined;
  return "The chart's defaults leave it blank, so each release must set it.";
}

/** A chart that wraps another has one release, whose name its author knows and writes out. */
function mayBeNamed(view: ReleaseView, { name, piece }: FileObject, written: Value | undefined): boolean {
  if (typeof written !== 'string' || written.includes(DEFAULT_RELEASE) || !name?.startsWith(DEFAULT_RELEASE))
    return false;
  const isOfSubchart = piece !== undefined && view.find(templateName(piece.text)).chart.parent !== undefined;
  return isOfSubchart && `-${written}`.endsWith(name.slice(DEFAULT_RELEASE.length));
}

function isBlank(view: ReleaseView, outline: readonly OutlineLine[], value: Value | undefined, path: Path): boolean {
  if (isMap(value)) {
    const entries = Object.entries(value);
    return entries.length > 0 && entries.every(([key, child]) => isBlank(view, outline, child, [...path, key]));
  }
  if (value !== null && value !== '') return false;
  // A loop over nothing writes no line.
  const opensLoop = ({ uri, offset }: OutlineLine): boolean =>
    /^.*:\s*\{\{-?\s*(range|with)\b/.test(view.files.text(uri)?.slice(offset) ?? '');
  return outline.some((line) => samePath(line.path, path) && (line.from.length > 0 || opensLoop(line)));
}
