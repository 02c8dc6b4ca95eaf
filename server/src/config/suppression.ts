import { indentAt, lineBreakOf, lineEnd, lineStart, nextLineStart, withoutBareCr, type TextEdit } from '../syntax/text';
import type { Finding } from '../model/finding';
import { afterMark } from '../syntax/byte-order-mark';

const COMMENT = /(?<=^|\s)[#;][ \t]*leadline-ignore(-file)?[ \t]+([^\r\n]*)/gm;
const WHOLE_FILE = -1;

/**
 * A comment covers the line that it ends, or, on a line of its own, the next line that is not a comment.
 * It may list several rules, and any other words are taken for the reason.
 */
export function suppressionsIn(written: string): (finding: Finding) => boolean {
  if (!written.includes('leadline-ignore')) return () => false;
  const text = withoutBareCr(written);
  const covered = new Set<string>();
  for (const { 1: isFileWide, 2: words, index } of text.matchAll(COMMENT)) {
    const line = isFileWide ? WHOLE_FILE : coveredLine(text, index);
    for (const word of words!.split(/[\s,:]+/)) covered.add(`${line} ${word}`);
  }
  return ({ rule, start, commentable }) =>
    [WHOLE_FILE, lineStart(text, start), lineStart(text, commentable ?? start)].some((line) =>
      covered.has(`${line} ${rule.id}`),
    );
}

function coveredLine(text: string, comment: number): number {
  let line = lineStart(text, comment);
  while (line < text.length && /^\s*([#;]|$)/.test(text.slice(line, lineEnd(text, line))))
    line = nextLineStart(text, line);
  return line;
}

/** The edits that add each kind of comment. JSON takes none. */
export function suppressionEdits(
  written: string,
  { rule, commentable }: { rule: string; commentable?: number },
): { line: TextEdit; file: TextEdit } | undefined {
  if (commentable === undefined) return undefined;
  const text = withoutBareCr(written);
  const top = afterMark(text);
  const comment = (start: number, words: string): TextEdit => ({
    start,
    end: start,
    text: `${words} ${rule}${lineBreakOf(text)}`,
  });
  return {
    line: comment(Math.max(top, lineStart(text, commentable)), `${indentAt(text, commentable)}# leadline-ignore`),
    file: comment(top, '# leadline-ignore-file'),
  };
}
