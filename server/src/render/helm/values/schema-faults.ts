// Has the user's helm check the values against the charts' schemas, and places what it says.
import { createHash } from 'node:crypto';
import QuickLRU from 'quick-lru';
import { at, isUnknown, type Path } from '../../../data';
import type { SourceFault } from '../../../model/build';
import { fileUri } from '../../../model/uris';
import rule from '../../../rules/helm/values-schema';
import type { ToolResult } from '../../run';
import { documentsOf } from '../../sources';
import { CHART_FILE, DEFAULTS_FILE } from '../chart';
import { IGNORE_FILE } from '../helmignore';
import type { ReleaseView, ValuesEntry } from '../release-view';
import { SCHEMA_FILE, sourcesIn } from './chart-source';
import type { ChartNode, ChartTree } from './chart-tree';
import { isBlank } from './meant';
import { SCHEMA_FAILURE, schemaErrors, type SchemaError } from './schema-errors';
import { canCheckOffline, schemaOf } from './schema-files';
import { dotted } from './unread-report';

/** Runs the release's `helm template` with more arguments at its end. */
export type RunHelm = (more: string[]) => Promise<ToolResult | undefined>;

const DECIDING_FILES = [CHART_FILE, 'requirements.yaml', DEFAULTS_FILE, SCHEMA_FILE, IGNORE_FILE];
const WANTED_TYPE = /^got \w+, want |^Invalid type/;
const LONGEST_QUOTE = 300;
const answers = new QuickLRU<string, SchemaError[]>({ maxSize: 200 });

export async function schemaFaults(view: ReleaseView, tree: ChartTree, runHelm: RunHelm): Promise<SourceFault[]> {
  if (!canCheckOffline(tree.source)) return [];
  // Templates have no say in it, so typing in one runs helm no second time.
  const texts = [
    ...sourcesIn(tree.source).flatMap((source) => DECIDING_FILES.map(source.read)),
    ...view.release.values.map((path) => view.files.text(fileUri(path))),
  ];
  const key = createHash('sha256').update(JSON.stringify(texts)).digest('hex');
  if (!answers.has(key)) {
    const result = await runHelm(['--skip-schema-validation=false']);
    if (result && 'text' in result) answers.set(key, []);
    else if (result && 'stderr' in result && result.stderr.includes(SCHEMA_FAILURE))
      answers.set(key, schemaErrors(result.stderr));
  }
  return (answers.get(key) ?? []).flatMap((error) => faultOf(view, tree, error) ?? []);
}

function faultOf(view: ReleaseView, tree: ChartTree, error: SchemaError): SourceFault | undefined {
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
  const owner = chart.parent ? `The schema of the subchart ${error.chart}` : "The chart's schema";
  const mayLackLayer = isWanted && release.isGuessed;
  const effect = mayLackLayer ? 'helm stops unless another values file supplies what is missing' : 'helm stops';
  return {
    rule,
    object: spot.object,
    report: {
      path: spot.path,
      key: error.sort === 'extra' || isWanted,
      wantsString: WANTED_TYPE.test(error.said) ? /(want|Expected:) \[?string/.test(error.said) : undefined,
      severity: mayLackLayer ? 'info' : undefined,
      message: `${owner} refuses ${subject}, so ${effect}: "${error.said.slice(0, LONGEST_QUOTE)}".`,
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
