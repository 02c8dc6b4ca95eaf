// Completion and navigation from a field in a template.
import { at, isMap, type Path, type Span, type Value } from '../../data';
import type { Files } from '../../model/files';
import type { Place } from '../../model/place';
import { DEFAULTS_FILE, uriIn } from '../../render/helm/chart';
import { analyse } from '../../render/helm/values/chart-reads';
import { chartsAbove, chartTreeAt } from '../../render/helm/values/chart-tree';
import { isWildcard } from '../../render/helm/values/reads';
import { placeOf } from '../../provenance/written';
import { documentsInString, documentsOf } from '../../render/sources';
import { lineEnd } from '../../syntax/text';
import type { PlacedCompletion } from '../completion';
import { keysAt } from './keys';
import type { ValuesSite } from '../../model/build';

/** Takes the place of the field at the cursor, so that following the chart shows what it is a field of. */
const PROBE = 'leadlineCursor';

interface ValuesKey {
  span: Span;
  name: string;
  isQuoted: boolean;
  /** The maps that it may be a key of, from the top of the values. */
  owners: (readonly string[])[];
}

function fieldAt(files: Files, chart: string, uri: string, offset: number): ValuesKey | undefined {
  const text = files.text(uri) ?? '';
  const open = text.lastIndexOf('{{', offset);
  const before = text.slice(open, offset);
  const [, lead, typed] = (open >= 0 && !before.includes('}}') && /(\.(?=\w*$)|")([\w./-]*)$/.exec(before)) || [];
  if (typed === undefined) return undefined;
  const isQuoted = lead === '"';
  const rest = text.slice(offset, lineEnd(text, offset));
  const span = { start: offset - typed.length, end: offset + rest.search(isQuoted ? /[^\w./-]|$/ : /\W|$/) };
  const isClosed = /^(?:(?!\{\{)[^])*?\}\}/.test(text.slice(offset));
  const probed = text.slice(0, span.start) + PROBE + (isClosed ? '' : ' }}') + text.slice(span.end);
  const { charts } = chartTreeAt({ ...files, text: (other) => (other === uri ? probed : files.text(other)) }, chart);
  const reads = analyse(charts).possible.flatMap((root) => root.all());
  const owners = reads.filter(({ children }) => children.has(PROBE)).map(({ path }) => path);
  return { span, name: text.slice(span.start, span.end), isQuoted, owners };
}

export function fieldCompletions(files: Files, chart: string, uri: string, offset: number): PlacedCompletion[] {
  const field = fieldAt(files, chart, uri, offset);
  if (!field) return [];
  const tree = chartTreeAt(files, chart);
  const keys = field.owners.flatMap((owner) =>
    keysAt(
      tree,
      owner.map((step) => (isWildcard(step) ? 0 : step)),
    ),
  );
  return (
    [...new Map(keys.toReversed().map((found) => [found.key, found])).values()]
      .reverse()
      // What is being typed is itself read by a template. A key that is no identifier needs `index`.
      .filter(
        ({ key, isOnlyRead }) => !(isOnlyRead && key === field.name) && (field.isQuoted || /^[a-z_]\w*$/i.test(key)),
      )
      .map(({ key, detail, documentation }) => ({
        label: key,
        text: key,
        detail,
        documentation,
        span: field.span,
        sort: 'key',
      }))
  );
}

/** The entries that set the field at an offset: those of the sites, and then the charts' defaults. */
export function settersOf(files: Files, chart: string, uri: string, offset: number, sites: ValuesSite[]): Place[] {
  const field = fieldAt(files, chart, uri, offset);
  if (!field) return [];
  const tree = chartTreeAt(files, chart);
  const paths = field.owners.flatMap((owner): Path[] => {
    const above = chartsAbove(tree, owner);
    const own = [...above.at(-1)!.path, field.name];
    return own[0] === 'global' ? above.map(({ chart }) => [...chart.keys, ...own]) : [[...owner, field.name]];
  });
  const isDefaults = (site: ValuesSite): boolean => site.uri === uriIn(site.chart, DEFAULTS_FILE);
  return paths.flatMap((fullPath) => [
    ...sites
      .filter((site) => site.chart === chart && !isDefaults(site))
      .flatMap((site) => entriesIn(files, site.uri, [...site.prefix, ...fullPath], site.strings)),
    ...chartsAbove(tree, fullPath).flatMap(({ chart: { folder }, path }) =>
      folder && path.length > 0 ? entriesIn(files, uriIn(folder, DEFAULTS_FILE), path) : [],
    ),
  ]);
}

function entriesIn(files: Files, uri: string, pattern: Path, strings: readonly Path[] = []): Place[] {
  return strings
    .reduce((objects, path) => objects.flatMap((object) => documentsInString(object, path)), documentsOf(files, uri))
    .flatMap((object) => pathsLike(object.data, pattern).map((path) => placeOf({ object, path }, true)));
}

function pathsLike(value: Value | undefined, [step, ...rest]: Path): Path[] {
  if (value === undefined || step === undefined) return value === undefined ? [] : [[]];
  const all = Array.isArray(value) ? [...value.keys()] : isMap(value) ? Object.keys(value) : [];
  return all
    .filter((key) => isWildcard(String(step)) || String(key) === String(step))
    .flatMap((key) => pathsLike(at(value, key), rest).map((below) => [key, ...below]));
}
