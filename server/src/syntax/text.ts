import type { Span } from '../data';

export interface TextEdit extends Span {
  text: string;
}

/** Both count from 0; `character` in UTF-16 code units. */
export interface Position {
  line: number;
  character: number;
}

export interface Range {
  start: Position;
  end: Position;
}

/** YAML and LSP also end a line at a CR with no LF. This makes each one an LF, which moves no offset. */
export function withoutBareCr(text: string): string {
  return text.replace(/\r(?!\n)/g, '\n');
}

export function lineStart(text: string, offset: number): number {
  return offset === 0 ? 0 : text.lastIndexOf('\n', offset - 1) + 1;
}

/** Where the line's content ends, before any CR. */
export function lineEnd(text: string, offset: number): number {
  const end = text.indexOf('\n', offset);
  if (end < 0) return text.length;
  return end > offset && text[end - 1] === '\r' ? end - 1 : end;
}

export function nextLineStart(text: string, offset: number): number {
  return text.indexOf('\n', offset) + 1 || text.length;
}

export function columnOf(text: string, offset: number): number {
  return offset - lineStart(text, offset);
}

export function indentAt(text: string, offset: number): string {
  return /^[ \t]*/.exec(text.slice(lineStart(text, offset), lineEnd(text, offset)))![0];
}

export function lineBreakOf(text: string): string {
  return text[text.indexOf('\n') - 1] === '\r' ? '\r\n' : '\n';
}

/** Applies edits that do not overlap. */
export function applyEdits(text: string, edits: readonly TextEdit[]): string {
  let result = '';
  let done = 0;
  for (const edit of edits.toSorted((a, b) => a.start - b.start || a.end - b.end)) {
    result += text.slice(done, edit.start) + edit.text;
    done = edit.end;
  }
  return result + text.slice(done);
}

/** The one smallest edit from `before` to `after` that cuts neither a CRLF nor a surrogate pair. */
export function difference(before: string, after: string): TextEdit {
  const shortest = Math.min(before.length, after.length);
  let head = 0;
  while (head < shortest && before[head] === after[head]) head++;
  if (isInsidePair(before, head) || isInsidePair(after, head)) head--;
  let tail = 0;
  while (tail < shortest - head && before[before.length - 1 - tail] === after[after.length - 1 - tail]) tail++;
  if (tail > 0 && (isInsidePair(before, before.length - tail) || isInsidePair(after, after.length - tail))) tail--;
  return { start: head, end: before.length - tail, text: after.slice(head, after.length - tail) };
}

function isInsidePair(text: string, offset: number): boolean {
  return offset > 0 && (text.startsWith('\r\n', offset - 1) || (text.codePointAt(offset - 1) ?? 0) > 0xffff);
}

export class LineIndex {
  private readonly starts = [0];
  private readonly text: string;

  constructor(written: string) {
    const text = (this.text = withoutBareCr(written));
    for (let end = text.indexOf('\n'); end >= 0; end = text.indexOf('\n', end + 1)) this.starts.push(end + 1);
  }

  position(offset: number): Position {
    let low = 0;
    let high = this.starts.length - 1;
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if (this.starts[middle]! <= offset) low = middle;
      else high = middle - 1;
    }
    const start = this.starts[low]!;
    // No position lies between CR and LF.
    const betweenBreak = offset > start && this.text.startsWith('\r\n', offset - 1);
    return { line: low, character: offset - start - (betweenBreak ? 1 : 0) };
  }

  range({ start, end }: Span): Range {
    return { start: this.position(start), end: this.position(end) };
  }

  offset({ line, character }: Position): number {
    const start = this.starts[line];
    return start === undefined ? this.text.length : Math.min(start + character, lineEnd(this.text, start));
  }

  line(line: number): string {
    const start = this.starts[line];
    return start === undefined ? '' : this.text.slice(start, lineEnd(this.text, start));
  }
}
