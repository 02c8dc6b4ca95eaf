import type { Span } from '../data';

export interface Word extends Span {
  text: string;
}

/** A line that is neither blank nor a comment. Its span runs from its first word to its last. */
export interface Directive extends Span {
  keyword: Word;
  /** No reader knows comments at the end of a line, so their words are here too. */
  values: Word[];
  /** With its indentation and line break. */
  line: Span;
}

export function parseResolvConf(text: string): Directive[] {
  return [...text.matchAll(/[^\n]+\n?/g)].flatMap(({ 0: line, index: offset }) => {
    const words = [...line.matchAll(/[^ \t\r\n]+/g)].map(({ 0: text, index }) => ({
      text,
      start: offset + index,
      end: offset + index + text.length,
    }));
    const [keyword, ...values] = words;
    if (!keyword || /^[#;]/.test(keyword.text)) return [];
    return {
      keyword,
      values,
      start: keyword.start,
      end: words.at(-1)!.end,
      line: { start: offset, end: offset + line.length },
    };
  });
}
