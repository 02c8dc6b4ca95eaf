import type { Span } from '../data';
import { splitDocuments, type Piece } from '../syntax/split';
import { secretSpansIn } from './in-document';
import { Marks } from './marks';
import { passedSecretsIn } from './passed-values';
import { HIDDEN } from './redact';

/** What a file's own text shows to be secret. */
export function marksOf(text: string, pieces: readonly Piece[] = splitDocuments(text)): Marks {
  const marks = new Marks(text);
  for (const { text: document, offset } of pieces)
    for (const { start, end } of secretSpansIn(document)) marks.hide({ start: start + offset, end: end + offset });
  return marks;
}

/** The same for manifests that are shown whole. */
export function marksOfOutput(text: string): Marks {
  const marks = marksOf(text);
  for (const span of passedSecretsIn(text)) marks.hide(span);
  return marks;
}

/** It keeps its length, so that places in it stay where they are. */
export function blotted(text: string, spans: readonly Span[], blot: string): string {
  const parts = spans.map(
    ({ start, end }, index) => text.slice(spans[index - 1]?.end ?? 0, start) + blot.repeat(end - start),
  );
  return parts.join('') + text.slice(spans.at(-1)?.end);
}

export function withoutSecrets(text: string): string {
  return blotted(text, marksOfOutput(text).spans(), '•');
}

/** An error may quote what it was thrown on. Its type and stack are enough to find it. */
export function loggable(error: unknown, document: string): unknown {
  if (secretSpansIn(document).length === 0) return error;
  const { name, message, stack = '' } = error instanceof Error ? error : new Error();
  return Object.assign(new Error(HIDDEN), { name, stack: stack.replace(message, HIDDEN) });
}
