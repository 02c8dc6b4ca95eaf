// The values that a chart's templates may write into a Secret, under any values and whether or not the chart renders.
import type { Span } from '../../../data';
import type { TemplateNode } from '../template-syntax';
import { analysisOf, nodesOf } from './chart-reads';
import type { ChartTree } from './chart-tree';
import { UNKNOWN } from './possible';
import { Reader } from './reader';
import type { Read } from './reads';

/** A kind that a value decides may be Secret. */
const WRITES_SECRET = /^ *kind: *["']?(?:Secret\b|\{\{(?=[^]*^(?:data|stringData):))/m;
const DOCUMENT = /^(?!---)[^]+?(?=^---|$(?![^]))/gm;
/** Up to the next key that is no deeper. */
const METADATA = /^( *)metadata:.*(?:\r?\n(?:\1 .*| *\{\{.*| *))*?(?=\r?\n\1\w|$(?![^]))/gm;

const known = new WeakMap<object, Read>();

export function secretReadsOf(tree: ChartTree): Read {
  const analysis = analysisOf(tree);
  if (known.has(analysis)) return known.get(analysis)!;
  const { charts, definitions } = analysis;
  const reader = new Reader(charts, definitions);
  for (const chart of charts) {
    // A library's templates run with the values of the chart that includes them.
    const runner = chart.isLibrary ? (chart.parent ?? chart) : chart;
    for (const { text } of chart.source?.templates.filter(({ text }) => WRITES_SECRET.test(text)) ?? []) {
      const open = openSpansIn(text);
      const nodes = without(open, nodesOf(text));
      reader.run({ nodes }, runner, [{ type: 'context', chart: runner }]);
      for (const node of nodes) {
        const writesOne = node.type === 'define' && WRITES_SECRET.test(textOf(node.body));
        if (writesOne) reader.run({ nodes: node.body }, runner, UNKNOWN);
      }
    }
  }
  // A chart that hands on all its values says nothing of any one of them.
  for (const { keys } of charts) reader.root.descend(keys).isWhole = false;
  known.set(analysis, reader.root);
  return reader.root;
}

/** The other documents of a template, and the metadata of its Secrets. */
function openSpansIn(text: string): Span[] {
  const others = [...text.matchAll(DOCUMENT)].filter(([one]) => /^kind:/m.test(one) && !WRITES_SECRET.test(one));
  return [...others, ...text.matchAll(METADATA)].map(({ 0: found, index }) => ({
    start: index,
    end: index + found.length,
  }));
}

/** Assignments and blocks stay, because a Secret further down may rest on them. */
function without(spans: readonly Span[], nodes: readonly TemplateNode[]): TemplateNode[] {
  return nodes.flatMap((node): TemplateNode[] => {
    if (node.type === 'text') return [node];
    if (node.type !== 'action')
      return [{ ...node, body: without(spans, node.body), otherwise: without(spans, node.otherwise) }];
    const isOpen = spans.some(({ start, end }) => start <= node.offset && node.offset < end);
    return isOpen && node.variables.length === 0 ? [] : [node];
  });
}

function textOf(nodes: readonly TemplateNode[]): string {
  return nodes
    .map((node) =>
      node.type === 'text' ? node.text : node.type === 'action' ? '' : textOf([...node.body, ...node.otherwise]),
    )
    .join('\n');
}
