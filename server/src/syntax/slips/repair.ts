import type { Span } from '../../data';
import type { TextEdit } from '../text';

/** One way in which a line may have been mistyped, and the edits that undo it. */
export interface Repair {
  /** What to underline. */
  span: Span;
  message: string;
  /** For when other repairs fit too. */
  vagueMessage?: string;
  title: string;
  edits: TextEdit[];
  /** Of two repairs that fit equally well, the one that assumes less is taken. 1 is a single keystroke. */
  cost: number;
  /** Orders repairs of one cost, the likeliest first. */
  oddness?: number;
  /** The line may just be unfinished, so nobody should apply this unseen. */
  isGuess?: boolean;
  /** Of a repair that moves lines sideways: their positions among the content lines, and the columns to the right. */
  move?: Move;
  /** It makes lines part of a block scalar. */
  isInBlock?: boolean;
  /** It adds or removes a dash, where a line that has slid may explain the same text. */
  changesItems?: boolean;
  /** It makes almost any line parse, so it counts only if the line then fits its place. */
  mustFit?: boolean;
}

export interface Move {
  first: number;
  last: number;
  by: number;
  /** It ends above the line that stands out, which people are likelier to have got wrong. */
  isAbove?: boolean;
}

export interface Slip {
  span: Span;
  message: string;
  /** The likeliest first. */
  repairs: Pick<Repair, 'title' | 'edits'>[];
  /** No other reading fits as well. */
  isCertain: boolean;
  /** What becomes of the document as it stands. `misread` is valid, and holds other data than was meant. */
  effect: 'unreadable' | 'misfit' | 'misread';
}

/** A line that is neither blank nor a comment. */
export interface Line extends Span {
  /** Without its line break. */
  text: string;
  /** The length of its leading white space. */
  indent: number;
  /** The column after any dashes. */
  content: number;
}

/** Nobody typed a longer one. */
const LONGEST_LINE = 2000;

export const contentLines = (text: string): Line[] => filledLines(text).filter((line) => !isComment(line));

export const isComment = ({ text, indent }: Line): boolean => text[indent] === '#';

/** Comments too, because in a block scalar they are text. */
export function filledLines(text: string): Line[] {
  return [...text.matchAll(/^([ \t]*)((?:- +)*)[^\r\n]*/gm)]
    .filter(([line]) => line.trim() !== '' && line.length <= LONGEST_LINE)
    .map(({ 0: line, 1: indent, 2: dashes, index }) => ({
      text: line,
      start: index,
      end: index + line.length,
      indent: indent!.length,
      content: indent!.length + dashes!.length,
    }));
}

export const isItem = ({ text, indent }: Line): boolean => /^-(\s|$)/.test(text.slice(indent));

/** Whether a line belongs under the key of the line above it. */
export function isChildOf(parent: Line, line: Line | undefined): boolean {
  return line !== undefined && (line.indent > parent.content || (line.indent === parent.content && isItem(line)));
}

const KEY = /^(?:"[^"]*"|'[^']*'|[^\s"'[{#](?:(?! #).)*?)(?= *:(?: |$))/;

/** The key that a line starts with, after any dashes. */
export const keyOf = ({ text, content }: Line): string | undefined => KEY.exec(text.slice(content))?.[0];

export const opensBlockScalar = ({ text }: Line): boolean =>
  /(?::|^ *-) +(?:[&!]\S* +)?[|>][-+\d]*(?: +#.*| *)$/.test(text);

/** Its key or dash has no value on this line. */
export const awaitsValue = ({ text }: Line): boolean =>
  /^(?:(?! #).)*?(?::|^ *-)(?: +[&!]\S*)?(?: +#.*| *)$/.test(text);

export const firstWord = (line: Line): Span => ({
  start: line.start + line.indent,
  end: line.start + line.content + /^\S*/.exec(line.text.slice(line.content))![0].length,
});

export const indentTo = (line: Line, column: number): TextEdit => ({
  start: line.start,
  end: line.start + line.indent,
  text: ' '.repeat(Math.max(column, 0)),
});

/** Replaces what it underlines. */
export function replacing(start: number, length: number, text: string, title: string, message: string): Repair {
  const span = { start, end: start + length };
  return { span, message, title, edits: [{ ...span, text }], cost: 1 };
}
