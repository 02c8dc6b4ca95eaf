import type { Span } from '../data';

/** What stands for a value that is filled in later, and so gives nothing away. A default or a literal inside it does, and `{{word}}` may be a password. */
const REFERENCE =
  /\{\{(?![\w-]{6,}\}\})(?:(?!\{\{)[^])*?\}\}|\{%(?:(?!\{%)[^])*?%\}|\$\{\w+(?=[}:=-])\}?|\$\([A-Z_][A-Z\d_]*\)/g;
const LITERAL = /(?<=(?:\bdefault[ (]*|= *|\{\{-? *)["'])[^"'\n]+/g;
const HAS_WORD = /[\p{L}\p{N}]/u;

/** The characters of one text that are secret. */
export class Marks {
  private readonly marked: Uint8Array;

  constructor(readonly text: string) {
    this.marked = new Uint8Array(text.length);
  }

  get isEmpty(): boolean {
    return !this.marked.includes(1);
  }

  hide({ start, end }: Span): void {
    this.marked.fill(1, start, end);
  }

  show({ start, end }: Span): void {
    this.marked.fill(0, start, end);
  }

  hideAll(): void {
    this.marked.fill(1);
  }

  /** Each is within one line, and holds a letter or a digit. */
  spans(): Span[] {
    const { text, marked } = this;
    if (this.isEmpty) return [];
    for (const reference of text.matchAll(REFERENCE)) {
      const literals = [...reference[0].matchAll(LITERAL)].map((found) => spanOf(found, reference.index));
      const secret = literals.filter(({ start }) => marked[start]);
      this.show(spanOf(reference));
      for (const span of secret) this.hide(span);
    }
    const spans: Span[] = [];
    for (let start = marked.indexOf(1); start >= 0;) {
      const stop = marked.indexOf(0, start);
      const run = text.slice(start, stop < 0 ? undefined : stop);
      for (const line of run.matchAll(/\S(?:.*\S)?/g)) if (HAS_WORD.test(line[0])) spans.push(spanOf(line, start));
      start = stop < 0 ? -1 : marked.indexOf(1, stop);
    }
    return spans;
  }
}

export function spanOf({ 0: found, index }: RegExpExecArray, offset = 0): Span {
  return { start: offset + index, end: offset + index + found.length };
}
