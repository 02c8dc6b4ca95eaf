// The values entry that a chart's `fail` or `required` speaks of, where the template is not the user's to read.
import { at, startsWithPath, type Path, type Selected } from '../../data';
import type { Place } from '../../model/place';
import { folderOf, isInside } from '../../model/uris';
import { placeOf, valueOf, type Written } from '../../provenance/written';
import { entriesIn } from './matching-entry';
import type { Chart, ReleaseView } from './release-view';

const DOTTED = /[A-Za-z_][\w-]*(?:\.[A-Za-z_][\w-]*)+/g;
const FEWEST_WORDS = 2;

/** @param refusal The chart's own words. */
export function entryNamedBy(view: ReleaseView, chart: Chart, refusal: string): Place | undefined {
  const { controlled, entry } = view.release;
  if (chart.folder !== undefined && !controlled?.archive) return undefined;
  const layers = view
    .entriesAt(chart, [])
    .filter(({ object }) => !controlled?.archive || !isInside(object.origin.uri, folderOf(entry)));
  const found = byPath(layers, refusal) ?? byWords(layers, refusal);
  return found && placeOf(found, typeof valueOf(found) === 'object');
}

/** As in `Please define loki.storage.bucketNames`. Of a path that is not written, the deepest parent that is. */
function byPath(layers: readonly Written[], refusal: string): Written | undefined {
  const paths = Array.from(refusal.matchAll(DOTTED), ([dotted]) => dotted.replace(/^Values\./, '').split('.'));
  const prefixes = paths.flatMap((path) => path.map((_, depth) => path.slice(0, depth + 1)));
  return prefixes
    .sort((a, b) => b.length - a.length)
    .flatMap((prefix) => layers.map(({ object, path }) => ({ object, path: [...path, ...prefix] })))
    .find((written) => valueOf(written) !== undefined);
}

/** As in `No controller found (service: 'web', controller: 'api')`: the entry whose keys and value have most of the words. */
function byWords(layers: readonly Written[], refusal: string): Written | undefined {
  const wordsOf = (text: string): Set<string> =>
    new Set(text.match(/\w(?:[\w./-]*\w)?/g)?.flatMap((word) => [word, `${word}s`]));
  // The rest of the sentence may have a key's word by chance.
  const [words, cited] = [wordsOf(refusal), wordsOf(String(refusal.match(/\(.*?\)|'.*?'|".*?"/g) ?? ''))];
  const rankOf = ({ path, value }: Selected): number => {
    const own: Path = typeof value === 'object' ? path : [...path, String(value)];
    const isNamed = own.slice(path.length - 1).some((step) => words.has(String(step)));
    const named = own.filter((step) => typeof step === 'string' && words.has(step));
    return isNamed && named.length >= FEWEST_WORDS
      ? named.length + named.filter((step) => cited.has(String(step))).length
      : 0;
  };
  const [best, ...others] = layers
    .flatMap(({ object, path: root }) =>
      entriesIn(at(object.data, ...root) ?? null).map((entry) => ({ ...entry, object, root, rank: rankOf(entry) })),
    )
    .filter(({ rank }) => rank > 0)
    .sort((a, b) => b.rank - a.rank);
  const hasRival = others.some(({ rank, path }) => rank === best!.rank && !startsWithPath(path, best!.path));
  return best && !hasRival ? { object: best.object, path: [...best.root, ...best.path] } : undefined;
}
