// Repairs of the white space at the start of a line.
import { lineEnd, lineStart } from '../text';
import {
  filledLines,
  firstWord,
  indentTo,
  isComment,
  isItem,
  keyOf,
  type Line,
  type Move,
  type Repair,
} from './repair';

const TAB = 'YAML is indented with spaces, never with a tab';
const TAB_WIDTHS = [2, 4, 8];

const leading = ({ text, indent }: Line): string => text.slice(0, indent);

/** The positions of the lines that hold the one at `index`, the nearest first. */
export function ancestorsOf(lines: readonly Line[], index: number): number[] {
  const found: number[] = [];
  for (let above = index - 1, inner = lines[index]; above >= 0 && inner; above--) {
    const line = lines[above]!;
    const holdsList = line.indent === inner.indent && line.content === line.indent && inner.content > inner.indent;
    if (line.indent < inner.indent || holdsList) inner = lines[found[found.push(above) - 1]!];
  }
  return found;
}

/** Every column at which the line could stand. */
function levelsFor(lines: readonly Line[], index: number): number[] {
  const [previous, next] = [lines[index - 1], lines[index + 1]];
  const dashes = lines[index]!.content - lines[index]!.indent;
  const above = previous ? [previous, ...ancestorsOf(lines, index - 1).map((other) => lines[other]!)] : [];
  return [
    ...(next ? [next.indent, next.indent - dashes] : []),
    ...above.flatMap(({ indent, content }) => [content, indent]),
    previous ? previous.content + 2 : 0,
  ].filter((column) => column >= 0);
}

/** Names the key above that a column lines up with. A value is never named, because it may be a secret. */
function alignment(lines: readonly Line[], index: number, column: number): string {
  const other = lines.slice(0, index).findLast(({ indent }) => indent <= column);
  if (!other) return '';
  if (other.indent === column && other.content > column) return ', in line with the dash above';
  const name = keyOf(other)?.slice(0, 40);
  return name ? `, ${other.content === column ? 'in line with' : 'under'} ${name}` : `, to column ${column + 1}`;
}

export function tabRepairs(lines: readonly Line[], index: number): Repair[] {
  const line = lines[index]!;
  if (!leading(line).includes('\t')) return [];
  const span = { start: line.start, end: line.start + line.indent };
  const expanded = (of: Line, width: number): number => leading(of).replaceAll('\t', ' '.repeat(width)).length;
  const likely = [...(leading(line).includes(' ') ? [0] : []), ...TAB_WIDTHS].map((width) => expanded(line, width));
  const columns = new Set([...likely, line.indent, ...levelsFor(lines, index)]);
  const ofLine = [...columns].map((column) => ({
    span,
    message: TAB,
    title: `Indent with spaces${alignment(lines, index, column)}`,
    edits: [indentTo(line, column)],
    cost: 1,
    oddness: (levelsFor(lines, index).includes(column) ? 0 : 2) + (likely.includes(column) ? 0 : 1),
  }));
  const tabbed = lines.filter(({ text }) => text.startsWith('\t'));
  const isTabbedFile = tabbed.length > 1 && tabbed.length > lines.filter(({ text }) => text.startsWith(' ')).length;
  const ofDocument = (isTabbedFile && tabbed[0] === line ? TAB_WIDTHS : []).map((width) => ({
    span,
    message: TAB,
    title: `Replace each tab with ${width} spaces`,
    edits: tabbed.map((other) => indentTo(other, expanded(other, width))),
    cost: 1,
  }));
  return [...ofLine, ...ofDocument];
}

/** For a blank line or a comment. */
export function strayTabRepairs(text: string, trouble: number): Repair[] {
  const start = lineStart(text, trouble);
  const tabs = /^\t[ \t]*(?=#|$)/.exec(text.slice(start, lineEnd(text, start)))?.[0];
  if (!tabs) {
    // In a block scalar, what looks like a comment is a line like any other.
    const lines = filledLines(text);
    const index = lines.findIndex((line) => line.start === start && isComment(line));
    return index < 0 ? [] : tabRepairs(lines, index);
  }
  const span = { start, end: start + tabs.length };
  const message = 'Not even a blank line or a comment may start with a tab';
  return [{ span, message, title: 'Remove the tab', edits: [{ ...span, text: '' }], cost: 1 }];
}

/** Moves a line by one space. */
export function nudgeRepairs(text: string, lines: readonly Line[], index: number): Repair[] {
  const line = lines[index]!;
  if (leading(line).includes('\t')) return [];
  return (line.indent > 0 ? [-1, 1] : [1]).map((by) => moveRepair(text, lines, { first: index, last: index, by }));
}

/** For an empty key and the `count` lines after it, which all lost their indentation, as pasted lines do. */
export function flattenedRepairs(lines: readonly Line[], index: number, count: number): Repair[] {
  const line = lines[index]!;
  const held = lines.slice(index + 1, index + 1 + count);
  const below = count === 1 ? 'the next line' : `the next ${count} lines`;
  return [...new Set(levelsFor(lines, index))]
    .filter((column) => column > line.indent)
    .map((column) => ({
      span: firstWord(line),
      message: `This line and ${below} have lost their indentation`,
      title: `Indent it${alignment(lines, index, column)}, with ${below} under it`,
      edits: [indentTo(line, column), ...held.map((other) => indentTo(other, column + 2))],
      cost: 3,
    }));
}

export function moveRepair(text: string, lines: readonly Line[], move: Move): Repair {
  const { first, last, by, isAbove } = move;
  const [line, count] = [lines[first]!, last - first + 1];
  const column = line.indent + by;
  const usersOf = (used: number): number => lines.filter((other) => other !== line && other.indent === used).length;
  const holder = lines.slice(0, first).findLast(({ indent }) => indent <= line.indent);
  const joinsItem = holder?.indent === line.indent && holder.content === column && !isItem(line);
  const spaces = Math.abs(by) === 1 ? 'one space' : `${Math.abs(by)} spaces`;
  const subject =
    count === 1 ? 'This line is' : `This line and the ${count === 2 ? 'next' : `${count - 1} below it`} are`;
  // Comments among the lines go with them, and so do those that end a script.
  const after = lines[last + 1];
  const moved = filledLines(text.slice(line.start, after?.start))
    .map((other) => ({ ...other, start: other.start + line.start }))
    .filter(
      (other) =>
        !isComment(other) ||
        other.start < lines[last]!.start ||
        other.indent > Math.max(line.indent, after?.indent ?? 0),
    );
  return {
    span: firstWord(line),
    message: `${subject} indented by ${spaces} too ${by > 0 ? 'few' : 'many'}`,
    vagueMessage: 'This line is not in line with those around it',
    title: `${by > 0 ? 'Add' : 'Remove'} ${spaces}${count > 1 ? ` on ${count} lines` : ''}${alignment(lines, first, column)}`,
    edits: moved.map((other) => indentTo(other, other.indent + by)),
    cost: Math.min(Math.abs(by), 2) + (count > 1 ? 0.5 : 0),
    oddness:
      Math.abs(by) +
      (column % 2) +
      Number(usersOf(line.indent) > usersOf(column)) +
      count / 100 +
      (isAbove ? 1.5 : 0) -
      (joinsItem ? 2 : 0),
    move,
  };
}
