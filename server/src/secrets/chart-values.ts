// The entries of a chart's values that go into a Secret.
import type { Path, Span } from '../data';
import type { ValuesSite } from '../model/build';
import { readsBelow, wholeReadsOver, type Read } from '../render/helm/values/reads';
import { parseDocument } from '../syntax/document';
import { splitDocuments } from '../syntax/split';
import { outerSpan } from '../syntax/strings';
import { descend, isMerge, resolve, type Node } from '../syntax/tree';
import { entryAt, textAt } from './in-document';
import { spanOf, Marks } from './marks';

const KEY_OF_LINE = /^[ \t-]*["']?[\w./-]+["']?:(?=\s|$)/gm;
const SWITCH = /^(true|false|null|~)$/;

const hasWholeRead = (read: Read): boolean => read.all().some(({ isWhole }) => isWhole);

/** @param reads What the chart's Secrets read, from the top of its values. */
export function markChartValues(marks: Marks, { strings = [], prefix }: ValuesSite, reads: Read): void {
  if (!hasWholeRead(reads)) return;
  // Every chart gets the globals of the top.
  const globals = reads.all().filter(({ path }) => path.at(-1) === 'global');
  const spansIn = (text: string, [string, ...inner]: readonly Path[]): Span[] =>
    splitDocuments(text).flatMap(({ text: document, offset }) => {
      const { root, problems } = parseDocument(document);
      const slot = root && descend(root, string ?? prefix);
      const node = slot?.missing.length === 0 ? resolve(slot.node) : undefined;
      let spans: Span[] = root ? parametersIn(root, reads) : [];
      if (problems.length > 0) spans = allButKeys(document);
      else if (node && !string) spans.push(...valuesIn(node, [reads], globals));
      else if (node?.type === 'scalar')
        spans.push(...spansIn(textAt(node), inner).map((span) => outerSpan(document, node, span)));
      return spans.map(({ start, end }) => ({ start: start + offset, end: end + offset }));
    });
  for (const span of spansIn(marks.text, strings)) marks.hide(span);
}

function valuesIn(node: Node, reads: readonly Read[], globals: readonly Read[] = []): Span[] {
  if (reads.some(({ isWhole }) => isWhole)) return scalarsIn(node);
  const value = resolve(node);
  if (reads.length === 0) return [];
  // Text where the Secret expects a map or a list was still meant for it.
  if (value.type === 'scalar') return reads.some(hasWholeRead) ? scalarsIn(value) : [];
  if (value.type === 'list') return value.items.flatMap((item, index) => valuesIn(item, readsBelow(reads, index)));
  return value.entries.flatMap((entry) => {
    const below =
      entry.name === 'global' ? [...globals, ...readsBelow(reads, 'global')] : readsBelow(reads, entry.name);
    return valuesIn(entry.value, isMerge(entry) ? reads : below);
  });
}

function scalarsIn(node: Node): Span[] {
  const value = resolve(node);
  if (value.type === 'scalar') return SWITCH.test(String(value.value)) ? [] : [value];
  return (value.type === 'list' ? value.items : value.entries.map((entry) => entry.value)).flatMap(scalarsIn);
}

/** Argo CD sets a value by `name` and `value`, as `--set` does. */
function parametersIn(node: Node, reads: Read): Span[] {
  if (node.type === 'list') return node.items.flatMap((item) => parametersIn(item, reads));
  if (node.type !== 'map') return [];
  const value = entryAt(node, 'value')?.value;
  const path = textAt(node, 'name')
    .split(/[.[\]]+/)
    .filter(Boolean);
  if (value && path.length > 0 && wholeReadsOver([reads], path).length > 0) return scalarsIn(value);
  return node.entries.flatMap((entry) => parametersIn(entry.value, reads));
}

/** Which value stands where cannot be told in a document that does not parse. */
function allButKeys(text: string): Span[] {
  const marks = new Marks(text);
  marks.hideAll();
  for (const key of text.matchAll(KEY_OF_LINE)) marks.show(spanOf(key));
  return marks.spans();
}
