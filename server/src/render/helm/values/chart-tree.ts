// A chart and its dependencies, each under its key in the values.
import QuickLRU from 'quick-lru';
import { at, isMap, listAt, startsWithPath, stringAt, type Path, type Value } from '../../../data';
import type { Files } from '../../../model/files';
import { readDocument } from '../../../syntax/document';
import { splitDocuments } from '../../../syntax/split';
import { CHART_FILE, DEFAULTS_FILE } from '../chart';
import type { Chart } from '../release-view';
import { chartSourceAt, type ChartSource } from './chart-source';

export interface ChartNode extends Chart {
  name: string;
  /** Undefined for a dependency that is not in `charts/`. */
  source?: ChartSource;
  parent?: ChartNode;
  /** Its item among its parent's `dependencies`. */
  listing?: Value;
  isLibrary: boolean;
}

export interface ChartTree {
  source: ChartSource;
  /** A chart comes before its subcharts. */
  charts: ChartNode[];
}

const parsed = new QuickLRU<string, Value>({ maxSize: 100 });

export function dataIn(source: ChartSource | undefined, path: string): Value {
  const text = source?.read(path) ?? '';
  if (!parsed.has(text)) {
    const documents = splitDocuments(text).map((piece) => readDocument(piece.text).value);
    parsed.set(text, documents.find(isMap) ?? {});
  }
  return parsed.get(text)!;
}

const chartName = (source: ChartSource): string => stringAt(dataIn(source, CHART_FILE), 'name') ?? '';

export function chartTreeAt(files: Files, folder: string, fetched?: readonly string[]): ChartTree {
  const source = chartSourceAt(files, folder, fetched);
  return { source, charts: withSubcharts({ name: chartName(source), source, keys: [] }) };
}

function withSubcharts(start: Omit<ChartNode, 'isLibrary'>): ChartNode[] {
  const { source } = start;
  const isLibrary = at(dataIn(source, CHART_FILE), 'type') === 'library';
  const parent = { ...start, folder: source?.folder, isLibrary };
  const held = source?.subcharts ?? [];
  const listed = [CHART_FILE, 'requirements.yaml'].flatMap((file) => listAt(dataIn(source, file), 'dependencies'));
  const unlisted = held.map(chartName).filter((name) => !listed.some((listing) => at(listing, 'name') === name));
  const subcharts = [...listed, ...unlisted.map((name) => ({ name }))].flatMap((listing) => {
    const name = stringAt(listing, 'name') ?? '';
    const keys = [...parent.keys, stringAt(listing, 'alias') ?? name];
    // Of several versions, helm takes the one that fits. What any of them reads counts.
    const versions = held.filter((other) => chartName(other) === name);
    return (versions.length > 0 ? versions : [undefined]).flatMap((version) =>
      withSubcharts({ name, keys, parent, listing, source: version }),
    );
  });
  return [parent, ...subcharts];
}

/** The charts whose values hold a path, the outermost first, each with the path as that chart sees it. */
export function chartsAbove({ charts }: ChartTree, path: Path): { chart: ChartNode; path: Path }[] {
  return charts
    .filter(({ keys }) => startsWithPath(path, keys))
    .map((chart) => ({ chart, path: path.slice(chart.keys.length) }));
}

/** What the charts' own values.yaml files have at a path, the winning one first. */
export function defaultsAt(tree: ChartTree, fullPath: Path): Value[] {
  return chartsAbove(tree, fullPath)
    .map(({ chart, path }) => at(dataIn(chart.source, DEFAULTS_FILE), ...path))
    .filter((value) => value !== undefined);
}
