// What a chart, its subcharts and helm itself read from a release's values.
import QuickLRU from 'quick-lru';
import { at, listAt, stringAt, type Value } from '../../../data';
import { CHART_FILE, DEFAULTS_FILE } from '../chart';
import { parseTemplate, type TemplateNode } from '../template-syntax';
import { sourcesIn } from './chart-source';
import { dataIn, type ChartNode, type ChartTree } from './chart-tree';
import { UNKNOWN } from './possible';
import { Reader, type Template } from './reader';
import type { Read } from './reads';

export interface ChartReads {
  /** What the templates read under some values. */
  certain: Read;
  /** That, and what is read by text that may never run: a helper that nothing is seen to include, or input to `tpl`. */
  possible: Read[];
}

type Definitions = Map<string, (Template & { chart: ChartNode })[]>;

interface Analysis extends ChartReads {
  texts: (string | undefined)[];
  definitions: Definitions;
  charts: ChartNode[];
}

const MAY_READ_VALUES = /\bValues\b|\b(?:include|template)\s/;
/** Alertmanager's templates have a `.Values` of their own. */
const LABEL_VALUES = /\.Values(?=\s*\|\s*join\b)|(?<=Pairs)\.Values/g;
const analyses = new QuickLRU<string, Analysis>({ maxSize: 20 });
const parsed = new QuickLRU<string, TemplateNode[]>({ maxSize: 500 });

export function nodesOf(text: string): TemplateNode[] {
  if (!parsed.has(text)) parsed.set(text, parseTemplate(text));
  return parsed.get(text)!;
}

const mayReadValues = (text: string): boolean => text.includes('{{') && MAY_READ_VALUES.test(text);

/** @param given The data of the release's values files, whose strings `tpl` may run. */
export function readsOf(tree: ChartTree, given: readonly Value[] = []): ChartReads {
  const { certain, possible, definitions, charts } = analysisOf(tree);
  const reader = new Reader(charts, definitions);
  const running = charts.filter(({ isLibrary }) => !isLibrary);
  const sources = sourcesIn(tree.source);
  const readsFiles = sources.some(({ templates }) =>
    templates.some(({ text }) => text.includes('.Files') && /\btpl\b/.test(text)),
  );
  const texts = [
    ...[...given, ...sources.map((source) => dataIn(source, DEFAULTS_FILE))].flatMap(stringsIn),
    ...(readsFiles ? sources.flatMap((source) => source.others().map(({ text }) => text)) : []),
  ];
  // Most such text is for another program, such as Prometheus, so its dot is not taken for the chart's.
  for (const text of new Set(texts.filter(mayReadValues)))
    for (const chart of running) reader.run({ nodes: nodesOf(text.replace(LABEL_VALUES, '.')) }, chart, UNKNOWN);
  return { certain, possible: [...possible, reader.root] };
}

function stringsIn(value: Value): string[] {
  if (typeof value !== 'object' || value === null) return typeof value === 'string' ? [value] : [];
  return Object.entries(value).flatMap(([key, child]) => [key, ...stringsIn(child)]);
}

export function analysisOf(tree: ChartTree): Analysis {
  const texts = sourcesIn(tree.source).flatMap((source) => [
    source.read(CHART_FILE),
    source.read('requirements.yaml'),
    String(source.hasUnread),
    ...source.templates.flatMap(({ path, text }) => [path, text]),
  ]);
  const known = analyses.get(tree.source.folder!);
  if (known?.texts.length === texts.length && known.texts.every((text, index) => text === texts[index])) return known;
  const analysis = { ...analyse(tree.charts), texts };
  analyses.set(tree.source.folder!, analysis);
  return analysis;
}

/** With no cache. */
export function analyse(charts: ChartNode[]): Omit<Analysis, 'texts'> {
  const definitions = definitionsIn(charts);
  const reader = new Reader(charts, definitions);
  for (const chart of charts) {
    for (const { path, text, uri } of chart.isLibrary ? [] : (chart.source?.templates ?? [])) {
      if (!/\/_[^/]*$/.test(path)) reader.run({ uri, nodes: nodesOf(text) }, chart, [{ type: 'context', chart }]);
    }
    noteHelmsOwnReads(reader.root, chart);
  }
  const spare = new Reader(charts, definitions);
  for (const [name, templates] of definitions) {
    for (const template of reader.included.has(name) ? [] : templates) {
      // A library is full of helpers that this chart has no use for.
      if (template.chart.isLibrary && template.chart.parent && !reader.includesComputedName) continue;
      const runners = reader.includesComputedName ? charts.filter(({ isLibrary }) => !isLibrary) : [];
      for (const chart of new Set([template.chart, ...runners])) spare.run(template, chart, UNKNOWN);
    }
  }
  return { certain: reader.root, possible: [reader.root, spare.root], definitions, charts };
}

/** All charts share one set of names. Which of two namesakes wins is not worked out: both count. */
function definitionsIn(charts: readonly ChartNode[]): Definitions {
  const definitions: Definitions = new Map();
  const seen = new Set<string>();
  for (const chart of charts) {
    for (const { text, uri } of chart.source?.templates ?? []) {
      if (!text.includes('define') || seen.has(text)) continue;
      seen.add(text);
      for (const node of nodesOf(text)) {
        const term = node.type === 'define' ? node.pipeline[0]?.[0] : undefined;
        if (node.type !== 'define' || term?.type !== 'literal') continue;
        const name = String(term.value);
        definitions.set(name, [...(definitions.get(name) ?? []), { uri, nodes: node.body, chart }]);
      }
    }
  }
  return definitions;
}

function noteHelmsOwnReads(root: Read, { keys, source, parent, listing }: ChartNode): void {
  const own = root.descend(keys);
  if (!source) own.isWhole = true;
  if (!parent) return;
  const take = (from: Read, dotted: string): void => {
    from.descend(dotted.trim().split('.').filter(Boolean)).isWhole = true;
  };
  for (const condition of stringAt(listing, 'condition')?.split(',') ?? []) {
    if (condition.trim()) take(root.descend(parent.keys), condition);
  }
  for (const tag of listAt(listing, 'tags')) root.descend(['tags', String(tag)]).isWhole = true;
  for (const item of listAt(listing, 'import-values')) {
    take(own, typeof item === 'string' ? `exports.${item}` : String(at(item, 'child')));
  }
}
