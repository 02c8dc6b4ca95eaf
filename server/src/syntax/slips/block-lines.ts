// Repairs for lines that stand left of the block scalar that they belong to.
import {
  awaitsValue,
  filledLines,
  firstWord,
  indentTo,
  isComment,
  isItem,
  keyOf,
  opensBlockScalar,
  type Line,
  type Repair,
} from './repair';

export interface Block {
  header: Line;
  body: Line[];
  /** Every line below it, comments too. */
  rest: Line[];
}

const MOST_ENDS = 12;
const MOST_LINES_INSIDE = 4;

export const keyColumn = (header: Line): number => (keyOf(header) === undefined ? header.indent : header.content);

/** The last block scalar that starts at or above an offset. */
export function blockAbove(text: string, offset: number): Block | undefined {
  const lines = filledLines(text);
  let found: [header: number, end: number] | undefined;
  for (let index = 0; index < lines.length && lines[index]!.start <= offset; index++) {
    const header = lines[index]!;
    if (isComment(header) || !opensBlockScalar(header)) continue;
    const margin = Math.max(lines[index + 1]?.indent ?? 0, keyColumn(header) + 1);
    const start = index;
    while (lines[index + 1] && lines[index + 1]!.indent >= margin) index++;
    found = [start, index + 1];
  }
  return found && { header: lines[found[0]]!, body: lines.slice(found[0] + 1, found[1]), rest: lines.slice(found[1]) };
}

/** The line opens something, in a script or in YAML, so the next one stands deeper. */
const OPENER = /(?:[:{[(\\]|\b(?:then|do|else))$/;
const CLOSER = /^(?:[}\])]|(?:fi|done|esac|else|elif|end)\b)/;

/** A key, or one with a slip in its colon that no script would have. */
const looksLikeKey = (line: Line): boolean =>
  /^(?:\S+|["'].*)$/.test(keyOf(line) ?? '') || /^ *[\w./-]+(?:：|:[^/]| :|; \S+$|\W+[|>]-?$)/.test(line.text);

export const holdsKeys = (body: readonly Line[]): boolean => body.some((line) => /^[\w.-]+$/.test(keyOf(line) ?? ''));

/** Each way to bring the lines after a block, or its own first lines, to its margin. */
export function blockRepairs(block: Block): Repair[] {
  const { header, body, rest } = block;
  const [first] = rest;
  if (!first) return [];
  const column = keyColumn(header);
  const mayBeOwnKey = looksLikeKey(first) && (first.indent <= column || (body.length > 0 && !holdsKeys(body)));
  const repairs: Repair[] = [];
  for (const count of runLengths(block)) {
    const [moved, next] = [rest.slice(0, count), rest[count]];
    const leavesKeys =
      body.length === 0 && next?.indent === first.indent && !keyOf(next)?.includes('.') && !opensBlockScalar(next);
    const oddness = (mayBeOwnKey ? 4 : -4) + count / 100 + Number(leavesKeys);
    const shifts = shiftsOf(block, count);
    const last = moved.at(-1)!;
    const opensNothing = (by: number): boolean =>
      OPENER.test(last.text) && !(next && (next.indent > last.indent + by || isItem(next)));
    // A key in line with the block's own is sound, if what stands out is a later line further left.
    const takesSoundKey = mayBeOwnKey && first.indent === column && moved.some(({ indent }) => indent < column);
    const ofRun = shifts.map((by, rank) =>
      shiftInBlock(header, moved, by, oddness + rank / 2 + Number(opensNothing(by))),
    );
    // Deeper lines that moved with these are still inside the block.
    for (let from = Math.max(1, body.length - MOST_LINES_INSIDE); from < body.length; from++) {
      const [above, line] = [body[from - 1]!, body[from]!];
      const lostDepth = OPENER.test(above.text) && line.indent <= above.indent && !isItem(line);
      const by = body[0]!.indent - Math.min(...moved.map(({ indent }) => indent));
      if (by > 0)
        ofRun.push(
          shiftInBlock(
            header,
            [...body.slice(from), ...moved],
            by,
            oddness + Number(opensNothing(by)) + (lostDepth ? -0.5 : 2 + (body.length - from) / 10),
          ),
        );
    }
    repairs.push(...ofRun.map((repair) => (takesSoundKey ? { ...repair, cost: 3 } : repair)));
  }
  // The first line sets the margin, so if it is too deep all the others fall short.
  if (body[0] && first.indent > column) {
    const isOdd = (body[0].indent - column) % 2 === 1 || (body.length === 1 && rest[1]?.indent === first.indent);
    const by = first.indent - body[0].indent;
    repairs.push(shiftInBlock(header, [body[0]], by, isOdd ? -5 : 0), shiftInBlock(header, body, by, 0.5));
  }
  return repairs;
}

/** How many of the lines after a block may belong to it. */
function runLengths({ header, rest }: Block): number[] {
  const column = keyColumn(header);
  const nextBlock = rest.findIndex(
    (line) => line.indent <= column && line.indent >= header.indent && opensBlockScalar(line),
  );
  const lengths = Array.from({ length: nextBlock < 0 ? rest.length : nextBlock }, (_, index) => index + 1).filter(
    (count) => {
      const [last, next] = [rest[count - 1]!, rest[count]];
      if (!next || next.indent > column)
        return last.indent <= column || !next || next.indent !== last.indent || count < MOST_ENDS;
      return keyOf(next) !== undefined || isItem(next) || isComment(next);
    },
  );
  // A long run most likely ends where the lines return to the block, or leave for the level above.
  const isTurn = (count: number): boolean => {
    const [last, next] = [rest[count - 1]!, rest[count]];
    return !next || next.indent < rest[0]!.indent || (next.indent > column && !awaitsValue(last));
  };
  return [
    ...lengths.slice(0, MOST_ENDS),
    ...lengths.slice(MOST_ENDS).filter(isTurn).slice(0, MOST_ENDS),
    ...lengths.slice(MOST_ENDS).slice(-1),
  ];
}

/** How far right so many lines after a block may belong, the likeliest first. */
function shiftsOf({ header, body, rest }: Block, count: number): number[] {
  const column = keyColumn(header);
  const [first, last, above] = [rest[0]!, rest[count - 1]!, body.at(-1)];
  const end = rest.findIndex(({ indent }, index) => index >= count && indent <= column);
  const below = rest.slice(count, end < 0 ? undefined : end).map(({ indent }) => indent);
  const margin = body[0]?.indent ?? (below.length > 0 ? Math.min(...below) : column + 2);
  const leftmost = Math.min(...rest.slice(0, count).map(({ indent }) => indent));
  const step = Math.max(margin - column, 2);
  const depth = above
    ? above.indent + (OPENER.test(above.text) ? step : 0) - (CLOSER.test(first.text.trim()) ? step : 0)
    : margin;
  const shifts = [
    depth - first.indent,
    margin - leftmost,
    (above?.indent ?? 0) - first.indent,
    (below[0] ?? 0) - last.indent,
  ];
  const [likeliest, toMargin, ...others] = shifts;
  // Only a line that stands further left than the key of its block can have come from anywhere in it.
  const ordered = leftmost < column ? shifts : [toMargin!, likeliest!, ...others];
  return [...new Set(ordered)].filter((by) => by > 0 && leftmost + by >= margin);
}

function shiftInBlock(header: Line, moved: Line[], by: number, oddness: number): Repair {
  const name = keyOf(header) ?? 'the item above';
  const [subject, object] =
    moved.length > 1 ? [`These ${moved.length} lines stand`, `${moved.length} lines`] : ['This line is', 'it'];
  return {
    span: firstWord(moved[0]!),
    message: `${subject} too far ${by > 0 ? 'left' : 'right'} for the text of ${name}`,
    title: `${by > 0 ? 'Indent' : 'Outdent'} ${object} by ${Math.abs(by)}, as part of ${name}`,
    edits: moved.map((line) => indentTo(line, line.indent + by)),
    cost: 1,
    oddness,
    // No schema says how deep a line of text stood.
    isGuess: true,
    isInBlock: true,
  };
}
