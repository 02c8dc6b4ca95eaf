// Places what helm says of values that do not meet a schema.
import { at, isUnknown, samePath, type Path } from '../../../data';
import { perObject } from '../../../model/caching';
import { defineMessages } from '../../../model/message';
import type { BuildReport } from '../../../model/rule';
import { fileUri } from '../../../model/uris';
import type { ReleaseValues } from '../../../render/helm/facts';
import { ReleaseView, type ValuesEntry } from '../../../render/helm/release-view';
import type { ChartNode, ChartTree } from '../../../render/helm/values/chart-tree';
import type { SchemaError } from '../../../render/helm/values/schema-errors';
import { schemaOf } from '../../../render/helm/values/schema-files';
import { documentsOf } from '../../../render/sources';
import { isBlank } from './meant';
import { dotted } from './unread-report';

const WANTED_TYPE = /^got \w+, want |^Invalid type/;
const LONGEST_QUOTE = 300;

const say = defineMessages({
  refused: '{schema} refuses {subject}, so helm stops: "{said}".',
  mayLackLayer:
    '{schema} refuses {subject}, so helm stops unless another values file supplies what is missing: "{said}".',
});

export const schemaRefusals = perObject(({ view, tree, schemaErrors }: ReleaseValues): BuildReport[] =>
  schemaErrors.flatMap((error) => reportOf(view, tree, error) ?? []),
);

/** A stray key that the schema refuses is one fault: the error speaks, with the cure of the warning. */
export const isSameKey = (a: BuildReport, b: BuildReport): boolean =>
  a.object === b.object && samePath(a.report.path!, b.report.path!) && a.report.key === b.report.key;

function reportOf(view: ReleaseView, tree: ChartTree, error: SchemaError): BuildReport | undefined {
  const { release, files } = view;
  // Helm names a chart without its parents, and a wrapper often has the name of the chart that it wraps.
  const { chart, path, rest, entries } =
    tree.charts
      .filter(({ keys, name, source }) => (keys.at(-1) ?? name) === error.chart && schemaOf(source))
      .map((chart) => ({ chart, ...nearestEntries(view, chart, error.steps) }))
      .sort((a, b) => b.path.length - a.path.length)[0] ?? {};
  if (!chart || !path || !rest || !entries) return undefined;
  const [winner] = entries;
  const isExact = winner !== undefined && rest.length === 0;
  const value = isExact ? at(winner.object.data, ...winner.path) : undefined;
  if (error.sort === 'wrong' && isUnknown(value)) return undefined;

  const given = release.values.map(fileUri);
  const isGiven = isExact && given.includes(winner.object.origin.uri);
  // A blank default that the schema refuses is how a chart asks for a value.
  const isWanted = error.sort === 'missing' || (error.sort === 'wrong' && !isGiven && isBlank(value ?? null));
  if (isWanted && given.length === 0) return undefined;

  const fullPath = [...chart.keys, ...path, ...rest];
  const spot = (isWanted || !isExact ? nearestGiven(view, fullPath) : undefined) ??
    winner ?? { object: documentsOf(files, release.entry)[0]!, path: ['name'] };
  const subject = fullPath.length > 0 ? dotted(fullPath) : 'the values';
  const schema = chart.parent ? `The schema of the subchart ${error.chart}` : "The chart's schema";
  const mayLackLayer = isWanted && release.isGuessed;
  return {
    object: spot.object,
    report: {
      path: spot.path,
      key: error.sort === 'extra' || isWanted,
      wantsString: WANTED_TYPE.test(error.said) ? /(want|Expected:) \[?string/.test(error.said) : undefined,
      severity: mayLackLayer ? 'info' : undefined,
      tags: error.sort === 'missing' ? ['incomplete'] : undefined,
      ...(mayLackLayer ? say.mayLackLayer : say.refused)({ schema, subject, said: error.said.slice(0, LONGEST_QUOTE) }),
    },
  };
}

/** The entries at as many of the steps as some file has, and the steps that are left. */
function nearestEntries(
  view: ReleaseView,
  chart: ChartNode,
  rest: string[],
  path: Path = [],
): { path: Path; rest: string[]; entries: ValuesEntry[] } {
  // The older validator prints a key that has dots as if it were several.
  for (let count = 1; count <= rest.length; count++) {
    const key = rest.slice(0, count).join('.');
    const step = [key, Number(key)].find((step) => view.entriesAt(chart, [...path, step]).length > 0);
    if (step !== undefined) return nearestEntries(view, chart, rest.slice(count), [...path, step]);
  }
  return { path, rest, entries: view.entriesAt(chart, path) };
}

/** The deepest entry on the way to a path in the release's own files, which is where a value would be added. */
function nearestGiven({ release, files }: ReleaseView, fullPath: Path): Omit<ValuesEntry, 'fullPath'> | undefined {
  const objects = release.values.flatMap((path) => documentsOf(files, fileUri(path))).reverse();
  for (let depth = fullPath.length; depth >= 0; depth--) {
    const path = fullPath.slice(0, depth);
    const object = objects.find(({ data }) => at(data, ...path) !== undefined);
    if (object) return { object, path };
  }
  return undefined;
}
