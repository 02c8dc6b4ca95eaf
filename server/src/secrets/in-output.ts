// Takes the values of Secrets out of manifests that are printed whole.
import type { Span } from '../data';
import { parseDocument } from '../syntax/document';
import { splitDocuments } from '../syntax/split';
import type { Node } from '../syntax/tree';
import { entryAt, itemsAt, textAt } from './in-document';
import { spanOf } from './marks';
import { marksOf } from './in-file';
import { HIDDEN } from './redact';

const SHORTEST_COPY = 4;

const escaped = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');

/** The lines of a value as it is written, without its quotes, and the same in base64. */
function formsOf(written: string): string[] {
  const value = written.replace(/^(["'])(.*)\1$/s, '$2');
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
  const text = hiding(manifests, valuesOfSecrets(manifests));
  const marks = marksOf(text);
  const forms = new Set(values.filter(({ length }) => length >= SHORTEST_COPY).flatMap(formsOf));
  for (const form of forms) {
    if (form.length < SHORTEST_COPY || !text.includes(form) || isOpen(form)) continue;
    // A key is not a copy of a value.
    for (const copy of text.matchAll(new RegExp(`(?<![A-Za-z0-9])${escaped(form)}(?![A-Za-z0-9]|:\\s)`, 'g')))
      marks.hide(spanOf(copy));
  }
  return hiding(text, marks.spans());
}

/** Each as a whole. In a file that is being written, a placeholder or mere punctuation would be left to be seen. */
function valuesOfSecrets(text: string): Span[] {
  const within = (node: Node): Span[] => {
    if (textAt(node, 'kind') !== 'Secret') return itemsAt(node, 'items').flatMap(within);
    return ['data', 'stringData'].flatMap((field) => {
      const values = entryAt(node, field)?.value;
      return values?.type === 'map'
        ? values.entries.map(({ value }) => value).filter(({ type }) => type === 'scalar')
        : [];
    });
  };
  return splitDocuments(text)
    .flatMap(({ text: document, offset }) => {
      const root = document.includes('Secret') ? parseDocument(document).root : undefined;
      return (root ? within(root) : []).map(({ start, end }) => ({
        start: offset + start,
        end: offset + start + document.slice(start, end).trimEnd().length,
      }));
    })
    .filter(({ start, end }) => end > start)
    .sort((a, b) => a.start - b.start);
}

function hiding(text: string, spans: readonly Span[]): string {
  const parts = spans.map(({ start }, index) => text.slice(spans[index - 1]?.end ?? 0, start) + HIDDEN);
  return parts.join('') + text.slice(spans.at(-1)?.end);
}
