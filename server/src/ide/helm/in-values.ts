// Completion and navigation from a path in a chart's values, wherever those are written.
import { at, type Path, type Span, type Value } from '../../data';
import type { Files } from '../../model/files';
import type { Place } from '../../model/place';
import { readsOf } from '../../render/helm/values/chart-reads';
import { chartsAbove, chartTreeAt } from '../../render/helm/values/chart-tree';
import { EACH, isWildcard, readsAt, wholeReadsOver, type Read } from '../../render/helm/values/reads';
import type { Caret } from '../../syntax/caret/outline';
import { formatKey } from '../../syntax/format';
import { lineEnd } from '../../syntax/text';
import type { PlacedCompletion } from '../completion';
import { keysAt } from './keys';

/**
 * @param path The map that the caret is in, from the top of the values.
 * @param written What that map holds already.
 */
export function keyCompletions(
  files: Files,
  chart: string,
  path: Path,
  { role, span, word, bracket }: Caret,
  written: Value | undefined,
): PlacedCompletion[] {
  return keysAt(chartTreeAt(files, chart), path)
    .filter(({ key }) => key === word || at(written, key) === undefined)
    .map(({ key, detail, documentation, isMap }) => {
      const spelt = formatKey(key, { json: false, inFlow: bracket !== undefined });
      const text = role === 'key' ? spelt : `${spelt}:${isMap && !bracket ? '' : ' '}`;
      const opensMap = role !== 'key' && isMap && !bracket && typeof path.at(-1) !== 'number' && !/[$}\\]/.test(key);
      const snippet = opensMap ? `${text}\n  $0` : undefined;
      return { label: key, detail, documentation, span, text, snippet, filterText: key, sort: 'key' };
    });
}

/** Where templates read a value, or else the map around it that they pass on whole. */
export function readersOf(files: Files, chart: string, fullPath: Path): Place[] {
  const tree = chartTreeAt(files, chart);
  const { possible } = readsOf(tree);
  const { path: own } = chartsAbove(tree, fullPath).at(-1)!;
  const paths = own[0] === 'global' ? tree.charts.map(({ keys }) => [...keys, ...own]) : [fullPath];
  const named = paths.flatMap((path) => readsAt(possible, path, [EACH]));
  const reads = named.length > 0 ? named : paths.flatMap((path) => wholeReadsOver(possible, path));
  return reads.flatMap((read) =>
    [...read.actions].flatMap(([uri, offsets]) =>
      [...offsets].sort((a, b) => a - b).map((offset) => ({ uri, ...spanOf(read, files.text(uri)!, offset) })),
    ),
  );
}

/** Its key in an action, or the action if the key is worked out. */
function spanOf({ path }: Read, text: string, offset: number): Span {
  const close = text.indexOf('}}', offset);
  const action = text.slice(offset, close < 0 ? lineEnd(text, offset) : close + 2);
  const keys = path.filter((key) => !isWildcard(key));
  // The longest chain of fields that is there tells two keys of one name apart.
  for (let from = 0; from < keys.length; from++) {
    const chain = keys.slice(from).join('.');
    const found = new RegExp(`[."]${chain.replace(/\W/g, '\\$&')}\\b`).exec(action);
    const end = found ? offset + found.index + found[0].length : 0;
    if (found) return { start: end - keys.at(-1)!.length, end };
  }
  return { start: offset, end: offset + action.length };
}
