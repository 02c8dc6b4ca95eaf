// Repairs that add or remove the dash of a list item, and so change how many items a list has.
import { ancestorsOf } from './indentation';
import { outsideQuotes } from './quotes';
import { awaitsValue, firstWord, isItem, keyOf, type Line, type Repair } from './repair';

const MISSING = 'The dash of this list item is missing';

const holdsCollection = (line: Line): boolean => awaitsValue(line) || /: +[[{]/.test(outsideQuotes(line));

/** A map or a list can be all of an item, as in the rules and peers of a NetworkPolicy. */
const areWholeItems = (...lines: Line[]): boolean => lines.every(holdsCollection);

/** A dash before a key that belongs to the item above, or to no list at all. */
export function strayDash(lines: readonly Line[], index: number): Repair[] {
  const line = lines[index]!;
  if (index === 0 || !isItem(line) || keyOf(line) === undefined) return [];
  const start = line.start + line.indent;
  const message = `This dash makes ${keyOf(line)} the start of a new list item`;
  const above = lines.slice(0, index).findLast(({ indent }) => indent <= line.indent);
  const item = above && isItem(above) ? above : undefined;
  const mayBeItem = item !== undefined && areWholeItems(item, line);
  return [...new Set([line.content, line.indent, ...(item ? [item.content] : [])])].map((column) => ({
    span: { start, end: start + 1 },
    message,
    title: 'Remove the dash',
    edits: [{ start: line.start, end: line.start + line.content, text: ' '.repeat(column) }],
    // The first dash of a list is seldom typed by accident.
    cost: mayBeItem || awaitsValue(lines[index - 1]!) ? 3 : 1,
    oddness: 1,
    changesItems: true,
  }));
}

/** For a line that lost its dash, with the space after it or without. Spaces may stand in their place. */
export function deletedDash(lines: readonly Line[], index: number): Repair[] {
  const [above, line, next] = [lines[index - 1], lines[index]!, lines[index + 1]];
  if (!above || /^ *(?:[-\t–—−－ー•・]|\* )/.test(line.text)) return [];
  const items = [above, ...ancestorsOf(lines, index - 1).map((other) => lines[other]!)].filter(isItem);
  const mayStartItem = (column: number): boolean =>
    items.some(({ indent }) => indent === column) || (awaitsValue(above) && column >= above.content);
  const startsPair = keyOf(line) === 'name' && next !== undefined && keyOf(next) === 'value';
  // Any other key that fits the item above as well has more likely slid out of it.
  const mayBeItemAt = (column: number): boolean =>
    keyOf(line) === undefined ||
    startsPair ||
    items.some((item) => item.indent === column && areWholeItems(item, line));
  return [line.indent, line.indent - 1, line.indent - 2].filter(mayStartItem).map((column) => ({
    span: firstWord(line),
    message: MISSING,
    title: 'Add the dash',
    edits: [{ start: line.start + column, end: line.start + line.indent, text: '- ' }],
    cost: 2,
    oddness: (mayBeItemAt(column) ? -1 : 5) + line.indent - column,
    changesItems: true,
    mustFit: true,
  }));
}

/** An item's keys come round again, because the dash of the next item is missing. */
export function dashOfNextItem(lines: readonly Line[], index: number): Repair[] {
  const line = lines[index]!;
  const first = lines.slice(0, index).findLastIndex(({ indent }) => indent < line.indent);
  const item = lines[first];
  if (!item || !isItem(item) || item.content !== line.indent || keyOf(item) !== keyOf(line)) return [];
  // One key that is written twice is only that.
  const earlier = lines.slice(first + 1, index).filter(({ indent }) => indent === line.indent);
  const next = lines.slice(index + 1).find(({ indent }) => indent <= line.indent);
  if (next?.indent !== line.indent || !earlier.some((other) => keyOf(other) === keyOf(next))) return [];
  const edits = [{ start: line.start + item.indent, end: line.start + item.indent + 1, text: '-' }];
  return [
    {
      span: firstWord(line),
      message: MISSING,
      title: 'Start a new item here',
      edits,
      cost: 1,
      isGuess: true,
      changesItems: true,
    },
  ];
}
