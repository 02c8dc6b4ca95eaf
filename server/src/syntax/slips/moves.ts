// Which runs of lines could move sideways together. Columns alone rule most of them out, so few need to be read.
import { ancestorsOf } from './indentation';
import { outsideQuotes } from './quotes';
import { awaitsValue, isItem, keyOf, opensBlockScalar, type Line, type Move } from './repair';

/** A map or list that is open at some line. */
interface Level {
  column: number;
  isList: boolean;
  outer?: Level;
}

/** What the lines so far leave open. Deeper lines are the `child` of the last, part of its `text`, or a `wrap` of its value. */
interface Outline {
  level?: Level;
  takes: 'child' | 'text' | 'wrap';
  /** The column of the first line of the text. */
  margin?: number;
}

interface Shape {
  line: Line;
  isItem: boolean;
  hasKey: boolean;
  takes: Outline['takes'];
}

const LONGEST_RUN = 200;
const MOST_MOVES = 250;
const STEPS = [0, 2, 4];

function shapeOf(line: Line): Shape {
  const opensText = opensBlockScalar(line) || /[[{,]$/.test(outsideQuotes(line));
  return {
    line,
    isItem: isItem(line),
    hasKey: keyOf(line) !== undefined,
    takes: opensText ? 'text' : awaitsValue(line) ? 'child' : 'wrap',
  };
}

/** The outline after one more line, or undefined if that line cannot stand in its column. */
function place(outline: Outline, { line, isItem, hasKey, takes }: Shape, by: number): Outline | undefined {
  const column = line.indent + by;
  if (column < 0) return undefined;
  let { level } = outline;
  const isDeeper = column > (level?.column ?? -1);
  if (isDeeper && outline.takes === 'text') {
    if (outline.margin === undefined) return { ...outline, margin: column };
    return column >= outline.margin ? outline : undefined;
  }
  if (!isItem && !hasKey) return isDeeper || /^[\]}]/.test(line.text.trim()) ? { level, takes: 'wrap' } : undefined;
  if (outline.takes === 'child' && (isDeeper || (isItem && column === level?.column && !level.isList))) {
    level = { column, isList: isItem, outer: level };
  } else {
    while (level && (level.column > column || (level.column === column && level.isList && !isItem)))
      level = level.outer;
    if (level?.column !== column || level.isList !== isItem) return undefined;
  }
  return { level: isItem && hasKey ? { column: line.content + by, isList: false, outer: level } : level, takes };
}

function columnsAfter({ level, takes }: Outline): number[] {
  const columns = takes === 'child' ? STEPS.map((step) => (level ? level.column + step : 0)) : [];
  for (let open = level; open; open = open.outer) columns.push(open.column);
  return [...new Set(columns)];
}

/**
 * The moves after which every line up to the trouble stands in a column where it could.
 * @param reach How many lines above the trouble a run may start, other than at a line that holds it.
 */
export function possibleMoves(lines: readonly Line[], here: number, isBroken: boolean, reach: number): Move[] {
  const shapes = lines.slice(0, here + LONGEST_RUN).map(shapeOf);
  const before: Outline[] = [{ takes: 'child' }];
  let trouble = isBroken ? undefined : here;
  for (const [index, shape] of shapes.entries()) {
    const outline = place(before[index]!, shape, 0);
    // The parser may blame the line above the one that stands out.
    if (!outline && index >= here - 1) trouble ??= index;
    before.push(outline ?? before[index]!);
  }
  if (trouble === undefined) return [];

  const fitsUpTo = (outline: Outline | undefined, from: number, to: number): boolean => {
    for (let index = from; outline && index <= to && index < shapes.length; index++)
      outline = place(outline, shapes[index]!, 0);
    return outline !== undefined;
  };
  const holders = [...new Set([trouble, trouble - 1].flatMap((index) => ancestorsOf(lines, index)))];
  const near = Array.from({ length: reach + 1 }, (_, back) => trouble - back);
  // Keys that moved left together read as the fields of an outer map, up to the first line that stayed.
  const siblings = holders.flatMap((holder) => {
    const parent = ancestorsOf(lines, holder)[0] ?? -1;
    const indexes = Array.from({ length: holder - parent - 1 }, (_, offset) => parent + 1 + offset);
    return indexes.filter((index) => lines[index]!.indent === lines[holder]!.indent).slice(-reach);
  });
  const moves: Move[] = [];
  for (const first of new Set(
    [0, ...near, ...holders, ...siblings, ...holders.map((index) => index + 1)].filter((index) => shapes[index]),
  )) {
    for (const by of columnsAfter(before[first]!).map((column) => column - lines[first]!.indent)) {
      let outline = before[first];
      for (let last = first; by !== 0 && outline && last < Math.min(shapes.length, first + LONGEST_RUN); last++) {
        outline = place(outline, shapes[last]!, by);
        const next = shapes[last + 1];
        // No run ends in the middle of a script.
        const cutsText = outline && next && place(outline, next, 0) === outline;
        if (!cutsText && fitsUpTo(outline, last + 1, Math.max(trouble + 1, last + 3)))
          moves.push({ first, last, by, isAbove: last < trouble });
      }
    }
  }
  const remoteness = ({ first, last }: Move): number =>
    Math.min(Math.abs(first - trouble), Math.abs(last + 1 - trouble));
  return moves.sort((a, b) => remoteness(a) - remoteness(b)).slice(0, MOST_MOVES);
}
