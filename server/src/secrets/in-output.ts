// Takes the values of Secrets out of manifests that are printed whole, and leaves them YAML.
import type { Span } from '../data';
import { parseDocument } from '../syntax/document';
import { splitDocuments } from '../syntax/split';
import type { Node } from '../syntax/tree';
import { entryAt, itemsAt, textAt } from './in-document';
import { marksOfOutput } from './in-file';
import { spanOf } from './marks';
import { HIDDEN } from './redact';

const SHORTEST_COPY = 4;
const CLOSING = /[\s,}\]]+$/;
const HELM_COMMENT = /^# Source: \S+$/gm;

const escaped = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');

/** The lines of a value, without the quotes and brackets around it, and the same in base64. */
function formsOf(written: string): string[] {
  const value = written.replace(CLOSING, '').replace(/^(["'])(.*)\1$/s, '$2');
  return [...value.split('\n').map((line) => line.trim()), Buffer.from(value).toString('base64')];
}

/**
 * @param values Those that come from a Secret or go into one. A build may copy them into other objects.
 * @param isOpen Whether the files have a text where it is no secret.
 */
export function withSecretsHidden(
  manifests: string,
  values: readonly string[],
  isOpen: (text: string) => boolean,
): string {
  const own = valuesOfSecrets(manifests);
  const text = replacing(manifests, own, () => HIDDEN);
  const marks = marksOfOutput(text);
  for (const comment of text.matchAll(HELM_COMMENT)) marks.show(spanOf(comment));
  const all = [...values, ...own.map(({ value }) => value)].filter(({ length }) => length >= SHORTEST_COPY);
  for (const form of new Set(all.flatMap(formsOf))) {
    if (form.length < SHORTEST_COPY || !text.includes(form) || isOpen(form)) continue;
    // A key is not a copy of a value.
    for (const copy of text.matchAll(new RegExp(`(?<![A-Za-z0-9])${escaped(form)}(?![A-Za-z0-9]|:\\s)`, 'g')))
      marks.hide(spanOf(copy));
  }
  return replacing(text, marks.spans(), (part) => {
    if (part.startsWith('#')) return `# ${HIDDEN}`;
    // All that is left of a Secret's data is its punctuation.
    return /[\p{L}\p{N}]/u.test(part.replaceAll(HIDDEN, '')) ? HIDDEN : part;
  });
}

/** Each as a whole. In a file that is being written, a placeholder or mere punctuation would be left to be seen. */
function valuesOfSecrets(text: string): (Span & { value: string })[] {
  const within = (node: Node): { node: Node; value: string }[] => {
    if (textAt(node, 'kind') !== 'Secret') return itemsAt(node, 'items').flatMap(within);
    return ['data', 'stringData'].flatMap((field) => {
      const map = entryAt(node, field)?.value;
      return (map?.type === 'map' ? map.entries : [])
        .filter(({ value }) => value.type === 'scalar')
        .map(({ value }) => ({
          node: value,
          value: Buffer.from(textAt(value), field === 'data' ? 'base64' : 'utf8').toString(),
        }));
    });
  };
  return splitDocuments(text)
    .flatMap(({ text: document, offset }) => {
      const root = document.includes('Secret') ? parseDocument(document).root : undefined;
      return (root ? within(root) : []).map(({ node: { start, end }, value }) => ({
        start: offset + start,
        end: offset + start + document.slice(start, end).trimEnd().length,
        // The lines of a whole configuration file are mostly ones that any manifest may have.
        value: value.trim().includes('\n') ? '' : value,
      }));
    })
    .filter(({ start, end }) => end > start)
    .sort((a, b) => a.start - b.start);
}

function replacing(text: string, spans: readonly Span[], replacement: (part: string) => string): string {
  const parts = spans.map(
    ({ start, end }, index) => text.slice(spans[index - 1]?.end ?? 0, start) + replacement(text.slice(start, end)),
  );
  return parts.join('') + text.slice(spans.at(-1)?.end);
}
