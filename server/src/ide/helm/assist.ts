// Completion and go-to-definition between a chart's values and its templates.
import { at, samePath, startsWithPath, type Path, type Value } from '../../data';
import type { Files } from '../../model/files';
import type { Place } from '../../model/place';
import type { Caret, Outline } from '../../syntax/caret/outline';
import { documentAround, readOutline } from '../../syntax/caret/read';
import type { PlacedCompletion } from '../completion';
import type { IdeContext } from '../context';
import { fieldCompletions, settersOf } from './in-templates';
import { keyCompletions, readersOf } from './in-values';
import { chartOfTemplate, valuesSitesIn, valuesSitesNear } from './site';

interface InValues {
  chart: string;
  caret: Caret;
  /** The caret's path, from the top of the values. */
  path: Path;
  written: Value | undefined;
}

function valuesAt(workspace: IdeContext, files: Files, uri: string, offset: number): InValues | undefined {
  const sites = valuesSitesIn(workspace, files, uri);
  if (sites.length === 0) return undefined;
  const text = files.text(uri) ?? '';
  const outer = readOutline(text, documentAround(text, offset), offset);
  for (const { chart, prefix, strings = [], name } of sites) {
    if (name && name !== at(outer.data, 'metadata', 'name')) continue;
    const { caret, data } =
      strings.reduce<Outline | undefined>((outline, path) => entered(text, offset, outline, path), outer) ?? {};
    if (caret && startsWithPath(caret.path, prefix))
      return { chart, caret, path: caret.path.slice(prefix.length), written: at(data, ...caret.path) };
  }
  return undefined;
}

/** The YAML in the block scalar at a path, if the caret is in it. */
function entered(text: string, offset: number, outline: Outline | undefined, path: Path): Outline | undefined {
  const caret = outline?.caret;
  return caret?.role === 'text' && samePath(caret.path, path) ? readOutline(text, caret.span, offset) : undefined;
}

export function templateCompletions(workspace: IdeContext, uri: string, offset: number): PlacedCompletion[] {
  const files = workspace.view.snapshot();
  const chart = chartOfTemplate(files, uri);
  return chart ? fieldCompletions(files, chart, uri, offset) : [];
}

export function helmCompletions(workspace: IdeContext, uri: string, offset: number): PlacedCompletion[] {
  const files = workspace.view.snapshot();
  const found = valuesAt(workspace, files, uri, offset);
  if (!found) return templateCompletions(workspace, uri, offset);
  const { chart, path, caret, written } = found;
  return caret.role === 'key' || caret.role === 'open' ? keyCompletions(files, chart, path, caret, written) : [];
}

export function helmDefinitions(workspace: IdeContext, uri: string, offset: number): Place[] {
  const files = workspace.view.snapshot();
  const chart = chartOfTemplate(files, uri);
  const found = chart ? undefined : valuesAt(workspace, files, uri, offset);
  const places = [
    ...(chart ? settersOf(files, chart, uri, offset, valuesSitesNear(workspace, uri)) : []),
    ...(found?.caret.role === 'key' ? readersOf(files, found.chart, [...found.path, found.caret.word]) : []),
  ];
  return [...new Map(places.map((place) => [`${place.uri} ${place.start}`, place])).values()];
}
