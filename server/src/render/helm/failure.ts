// Whether helm stopped for a fault in the files, and on which line.
import type { Files } from '../../model/files';
import type { Place } from '../../model/place';
import { fileUri, folderOf } from '../../model/uris';
import { parseDocument } from '../../syntax/document';
import { locate } from '../../syntax/locate';
import { splitDocuments } from '../../syntax/split';
import { mayBeTemplate } from '../../syntax/templates';
import { lineEnd, lineStart, nextLineStart } from '../../syntax/text';
import { blanksAmong, mayGetMore } from './blank-defaults';
import { CHART_FILE, subchartsOf, templateFilesOf, uriIn } from './chart';
import { templateName } from './documents';
import { givenCause, hasNoFields, isEmpty, needsQuotes } from './given-value';
import { entryNamedBy } from './named-entry';
import { entryReplacingMap, isGiven, isMistyped, valuesReadBy } from './nil-values';
import { lineWriting, type OutlineLine } from './outline';
import { keyOf } from './parameters';
import type { Chart, ReleaseView } from './release-view';
import { unclosedBlock } from './template-syntax';

export const NOT_YAML = /^Error: YAML parse error on (.+?): /m;
/** Helm 3 and helm 4 word a position in these ways. The innermost template comes last. */
const POSITION = /(?:error at \(|template: |^Error: |^)([^\s:()"][^\n:()"]*\/templates\/[^\n:"]+):(\d+)/gm;
const UNREADABLE = /cannot load (\S+\.(?:yaml|lock)): /;
const REFUSAL = /execution error at \(.+?\): (.*)/;
const NIL_VALUE = /\bnil\b|invalid value; expected|got interface \{\}|invalid type for comparison|zero Value/;
/** What `helm template` cannot know of the cluster and the release. */
const UNKNOWABLE = /\blookup\b|\.Capabilities\.|\.Release\.(?:Name|Is)/;
const LINES_OF_CONDITION = 3;

/**
 * Undefined if the files are not at fault.
 * @param output What helm wrote with `--debug`, if it is not YAML.
 */
export function placeOfFault(view: ReleaseView, stderr: string, output: string): Place | undefined {
  const notYaml = NOT_YAML.exec(stderr);
  if (notYaml) return inOutput(view, notYaml[1]!, stderr, output);
  const stop = stopOf(view, stderr);
  if (!stop) return inYamlFile(view, stderr);
  const certain = certainFault(view, stderr, stop);
  if (certain) return certain;
  const { places } = stop;
  if (isExcused(view, stderr, places)) return undefined;
  const given = givenAt(view, stderr, stop);
  if (given) return given;
  // What an unclosed action swallows is named first.
  const opened = /started at .+:(\d+)/.exec(stderr)?.[1];
  const place = places.at(-1) ?? placeOfLine(view.files, view.release.entry, 1);
  if (opened) return placeOfLine(view.files, place.uri, Number(opened));
  const unclosed = stderr.includes('): unexpected EOF') ? unclosedBlock(view.files.text(place.uri) ?? '') : undefined;
  return unclosed === undefined ? place : placeAt(view.files, place.uri, unclosed);
}

/** A values file that was tried by itself does not set what the template wants, so another file may. */
export function mayLackLayer(view: ReleaseView, stderr: string): boolean {
  const stop = view.release.isGuessed && wantsValue(stderr) ? stopOf(view, stderr) : undefined;
  if (!stop || certainFault(view, stderr, stop)) return false;
  const refusal = REFUSAL.exec(stderr)?.[1];
  const wanted = valuesReadBy(refusal === undefined ? stop.expression : conditionOf(view, refusal, stop));
  return wanted.length === 0 || !wanted.every((path) => isGiven(view, stop.chart, path));
}

/** Where in the templates helm stopped. */
interface Stop {
  /** That of the outermost template, whose values are in use. */
  chart: Chart;
  /** As helm names it. */
  template: string;
  /** The innermost last. */
  places: Place[];
  expression: string;
}

export function stopOf(view: ReleaseView, stderr: string): Stop | undefined {
  const positions = [...stderr.matchAll(POSITION)].map(([, name, line]) => ({
    ...view.find(name!),
    name: name!,
    line,
  }));
  if (!positions[0]) return undefined;
  return {
    chart: positions[0].chart,
    template: positions[0].name,
    places: positions.flatMap(({ uri, line }) => (uri ? [placeOfLine(view.files, uri, Number(line))] : [])),
    expression: expressionIn(stderr),
  };
}

const expressionIn = (stderr: string): string => [...stderr.matchAll(/ at <(.*?)>:/g)].at(-1)?.[1] ?? '';

const wantsValue = (stderr: string): boolean =>
  REFUSAL.test(stderr) || (!stderr.includes('parse error at') && NIL_VALUE.test(stderr));

/** A field that cannot be read, for a reason other than a value that nobody gave. */
function certainFault(view: ReleaseView, stderr: string, { chart, places, expression }: Stop): Place | undefined {
  if (!/nil pointer evaluating|can't evaluate field/.test(stderr)) return undefined;
  const entry = entryReplacingMap(view, chart, valuesReadBy(expression)[0] ?? []);
  if (entry) {
    const { piece, origin } = entry.object;
    return placeAt(view.files, origin.uri, piece.offset + locate(piece.text, [], { path: entry.path }).start);
  }
  const place = places.at(-1);
  return place && isMistyped(view, chart, expression, place) ? place : undefined;
}

function givenAt(view: ReleaseView, stderr: string, stop: Stop): Place | undefined {
  const refusal = REFUSAL.exec(stderr)?.[1];
  if (refusal !== undefined) {
    const reads = valuesReadBy(conditionOf(view, refusal, stop));
    return givenCause(view, stop.chart, reads, isEmpty) ?? entryNamedBy(view, stop.chart, refusal);
  }
  const [place] = stop.places;
  if (!place || !stderr.includes("can't evaluate field")) return undefined;
  const holders = view
    .outline(stop.template)
    .flat()
    .filter(({ uri, offset }) => uri === place.uri && place.start <= offset && offset < place.end)
    .flatMap(({ from }) => from.map((path) => path.slice(0, -1)));
  return givenCause(view, stop.chart, holders, hasNoFields);
}

/** The `required` action that refused, or the lines that lead to a `fail`. */
function conditionOf({ files, release }: ReleaseView, refusal: string, { places }: Stop): string {
  const quoting = templateFilesOf(files, folderOf(release.entry)).flatMap((uri) => {
    const start = (files.text(uri) ?? '').indexOf(`"${refusal}"`);
    return start < 0 ? [] : [{ uri, start }];
  });
  // Helm names the outermost template, which may only include the one that refuses.
  for (const { uri, start } of [...places, ...quoting]) {
    const text = files.text(uri)!;
    const lines = text.slice(0, lineEnd(text, start)).split('\n').slice(-LINES_OF_CONDITION);
    const own = lines.at(-1)!;
    const required = own.split('{{').filter((action) => /\brequired\b/.test(action));
    if (required.length > 0) return required.find((action) => action.includes(`"${refusal}"`)) ?? required.join();
    if (/\bfail\b/.test(own)) return lines.join('\n');
  }
  return '';
}

/** The chart wants a value that nobody has given it yet, or something that only a cluster has. */
function isExcused({ files, release }: ReleaseView, stderr: string, places: Place[]): boolean {
  const refusal = REFUSAL.exec(stderr)?.[1];
  if (!wantsValue(stderr)) return false;
  if (release.values.length === 0) return true;
  if (refusal === undefined) {
    return !expressionIn(stderr).includes('.Values') && places.some(({ uri }) => /\blookup\b/.test(files.text(uri)!));
  }
  // Helm names the outermost template, so a helper that refuses is found by its words.
  const helpers = templateFilesOf(files, folderOf(release.entry)).flatMap((uri) => {
    const start = refusal ? (files.text(uri) ?? '').indexOf(refusal) : -1;
    return start < 0 ? [] : [{ uri, start }];
  });
  return [...places, ...helpers].some(({ uri, start }) => {
    const text = files.text(uri)!;
    const lines = text.slice(0, lineEnd(text, start)).split('\n').slice(-LINES_OF_CONDITION);
    const own = lines.at(-1)!;
    if (/\brequired\b/.test(own) && own.includes('.Values')) return false;
    return UNKNOWABLE.test(lines.join('\n')) || (!lines.join().includes('.Values') && /\blookup\b/.test(text));
  });
}

function inYamlFile({ files, release }: ReleaseView, stderr: string): Place | undefined {
  let folder = folderOf(release.entry);
  for (const [, name] of stderr.matchAll(/error unpacking (?:subchart )?(\S+) in /g)) {
    const subchart = uriIn(folder, `charts/${name}`);
    if (!subchartsOf(files, folder).includes(subchart)) return undefined;
    folder = subchart;
  }
  const given = release.values.find((path) => stderr.includes(`failed to parse ${path}: `));
  const own = UNREADABLE.exec(stderr)?.[1] ?? (/\bvalidation: /.test(stderr) ? CHART_FILE : undefined);
  const uri = given ? fileUri(given) : own && uriIn(folder, own);
  const text = uri && files.text(uri);
  if (!uri || text === undefined) return undefined;
  const field = /(?:chart\.metadata|field \w*)\.(\w+)/.exec(stderr)?.[1];
  const start = field ? Math.max(0, text.search(new RegExp(`^${field}:`, 'm'))) : offsetOfFault(text, stderr);
  const place = placeAt(files, uri, start);
  // Another tool fills in such a file before helm sees it. A chart's own files are filled in only if it is a scaffold.
  const mayBeFilledIn = given !== undefined || mayBeTemplate(files.text(uriIn(folder, CHART_FILE)) ?? '');
  return mayBeFilledIn && mayBeTemplate(text.slice(place.start, place.end)) ? undefined : place;
}

/** The defaults that are left blank on the line of output that is not YAML, as keys for `--set`. */
export function blanksInOutput(view: ReleaseView, stderr: string, output: string): string[] {
  const name = mayGetMore(view) ? NOT_YAML.exec(stderr)?.[1] : undefined;
  const line = name === undefined ? undefined : brokenLine(view, name, stderr, output);
  const blanks = line ? blanksAmong(view, view.find(name!).chart, line.from) : [];
  return [...new Set(blanks.map(keyOf))];
}

function brokenLine(view: ReleaseView, name: string, stderr: string, output: string): OutlineLine | undefined {
  let source = '';
  const documents = splitDocuments(output).flatMap(({ text }) => {
    source = templateName(text) || source;
    return source === name ? [text.replace(/^# Source: .*\n/, '').trimStart()] : [];
  });
  const broken = documents.find((text) => firstProblem(text) !== undefined) ?? documents[0] ?? '';
  const end = lineEnd(broken, offsetOfFault(broken, stderr));
  return lineWriting(view.outline(name).flat(), broken.slice(0, end).split('\n'));
}

function inOutput(view: ReleaseView, name: string, stderr: string, output: string): Place {
  const { files, release } = view;
  const line = brokenLine(view, name, stderr, output);
  const given = line && givenCause(view, view.find(name).chart, line.from, needsQuotes);
  if (given) return given;
  return line
    ? placeAt(files, line.uri, offsetToBlame(files, line))
    : placeOfLine(files, view.find(name).uri ?? release.entry, 1);
}

/** `{{-` with `indent` joins its output to the line above, which is not at fault. */
function offsetToBlame(files: Files, { uri, offset, isLiteral }: OutlineLine): number {
  const text = files.text(uri) ?? '';
  const next = nextLineStart(text, offset);
  return !isLiteral && /^\s*\{\{-\s.*\bindent\b/.test(text.slice(next, lineEnd(text, next))) ? next : offset;
}

function offsetOfFault(text: string, stderr: string): number {
  const line = Number(/yaml: line (\d+)/.exec(stderr)?.[1] ?? 1);
  // For a line at the wrong depth helm counts from zero. For other faults it may name the line where it gave up.
  if (/did not find expected (?:key|'-')/.test(stderr)) return offsetOfLine(text, line + 1);
  return firstProblem(text) ?? offsetOfLine(text, line);
}

function firstProblem(text: string): number | undefined {
  for (const piece of splitDocuments(text)) {
    const [problem] = parseDocument(piece.text).problems;
    if (problem) return piece.offset + problem.span.start;
  }
  return undefined;
}

function offsetOfLine(text: string, line: number): number {
  let offset = 0;
  for (let count = 1; count < line && offset < text.length; count++) offset = nextLineStart(text, offset);
  return offset;
}

export function placeOfLine(files: Files, uri: string, line: number): Place {
  return placeAt(files, uri, offsetOfLine(files.text(uri) ?? '', line));
}

/** An offset past the end is on the last line that has text. */
function placeAt(files: Files, uri: string, offset: number): Place {
  const text = files.text(uri) ?? '';
  const start = lineStart(text, Math.min(offset, Math.max(0, text.trimEnd().length - 1)));
  const end = lineEnd(text, start);
  return { uri, start: start + Math.max(0, text.slice(start, end).search(/\S/)), end };
}
