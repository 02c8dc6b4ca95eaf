// Which repairs are worth trying for the trouble at one place of a document.
import { blockAbove, blockRepairs, holdsKeys, keyColumn, type Block } from './block-lines';
import { bracketRepairs, flowRepairs } from './brackets';
import { dashOfNextItem, deletedDash, strayDash } from './dashes';
import { ancestorsOf, flattenedRepairs, moveRepair, nudgeRepairs, strayTabRepairs, tabRepairs } from './indentation';
import { possibleMoves } from './moves';
import { missingBar, punctuationRepairs } from './punctuation';
import { quoteRepairs, quoteValue, valueRepairs } from './quotes';
import { parses, type Misfit, type Parsed, type Reading } from './reading';
import {
  awaitsValue,
  contentLines,
  isChildOf,
  isComment,
  isItem,
  keyOf,
  opensBlockScalar,
  type Line,
  type Move,
  type Repair,
} from './repair';

/** Trouble shows at the slip or after it. A slip is looked for this far back, and in every enclosing line. */
const LINES_BACK = 12;

function locate({ text }: Reading, trouble: number): { lines: Line[]; here: number } {
  const lines = contentLines(text);
  return {
    lines,
    here: Math.max(
      0,
      lines.findLastIndex(({ start }) => start <= trouble),
    ),
  };
}

const misfitAt = ({ misfits }: Parsed, trouble: number): Parsed['misfits'][number] | undefined =>
  misfits.find(({ offset }) => offset === trouble);

/** The repairs of one line, and of lines that fell out of a block scalar. */
export function repairsNear(reading: Reading, trouble: number, doubtsLayout: boolean): Repair[] {
  const { text } = reading;
  const { lines, here } = locate(reading, trouble);
  const existing = (indexes: number[]): number[] => [...new Set(indexes)].filter((index) => lines[index]);
  const punctuation = (index: number): Repair[] => punctuationRepairs(text, lines, index);
  const nudges = (index: number): Repair[] => nudgeRepairs(text, lines, index);
  if (parses(reading)) {
    const hint = reading.hints.find(({ offset }) => offset === trouble);
    if (!reading.flaws.includes(trouble) && hint?.of === 'incomplete') return dashesAround(lines, here);
    const intoBlock = doubtsLayout ? backIntoBlock(reading, trouble) : [];
    if (!reading.flaws.includes(trouble)) {
      const asItsOwn =
        hint?.of === 'mistyped' && intoBlock.length > 0
          ? [quoteValue(lines[here]!, 'This value must be a string')]
          : [];
      return [...intoBlock, ...asItsOwn.map((repair) => ({ ...repair, cost: 2 }))];
    }
    return [
      ...intoBlock,
      ...(doubtsLayout && !misfitAt(reading, trouble) ? dashOfNextItem(lines, here) : []),
      ...(doubtsLayout && misfitAt(reading, trouble)?.key
        ? [...deletedDash(lines, here), ...flattened(reading, lines, here)]
        : []),
      ...(doubtsLayout && !isWrappedMap(lines, here) ? strayDash(lines, here) : []),
      ...existing([here]).flatMap((index) => [...punctuation(index), ...quoteRepairs(lines[index]!)]),
      ...(isSwallowed(reading, trouble, lines, here) || isOffByOne(lines, here)
        ? existing([here, here - 1]).flatMap(nudges)
        : []),
    ];
  }
  const close = existing([here, here + 1, here - 1]);
  const enclosing = existing([...close, ...close.flatMap((index) => ancestorsOf(lines, index))]);
  const above = existing([...enclosing, ...Array.from({ length: LINES_BACK }, (_, back) => here - back)]);
  const block = blockAbove(text, trouble);
  return [
    ...(block && mayBeCutShort(block, lines, here) ? blockRepairs(block) : []),
    ...above.flatMap(punctuation),
    // An open quote swallows everything up to the next one, however far that is.
    ...lines
      .slice(0, here + 2)
      .flatMap(quoteRepairs)
      .slice(-LINES_BACK),
    ...strayTabRepairs(text, trouble),
    ...close.flatMap((index) => [
      ...tabRepairs(lines, index),
      ...valueRepairs(text, lines[index]!),
      ...flowRepairs(lines[index]!),
    ]),
    ...bracketRepairs(lines.slice(0, here + 2)),
    ...enclosing.flatMap((index) => [
      ...nudges(index),
      ...strayDash(lines, index),
      ...deletedDash(lines, index),
      ...missingBar(lines, index),
    ]),
  ];
}

/** The repairs that move one line or several to another level. There are many, so they are tried last. */
export function movesNear(reading: Reading, trouble: number, doubtsLayout: boolean): Repair[] {
  const { lines, here } = locate(reading, trouble);
  if (parses(reading)) {
    const misfit = misfitAt(reading, trouble);
    const isOutOfPlace = misfit && doubtsLayout && misfit.resembles !== 'typo';
    if (!isOutOfPlace && !isSwallowed(reading, trouble, lines, here)) return [];
  }
  return possibleMoves(lines, here, !parses(reading), parses(reading) ? 3 : LINES_BACK)
    .filter(
      ({ first, last }) => !lines.slice(first, last + 1).some(({ text }) => /^ *\t/.test(text) && !/^ {2}/.test(text)),
    )
    .map((move) => moveRepair(reading.text, lines, move));
}

/** Lines that fell out of a block read as keys for a while, so the parser may stop well below the first of them. */
function mayBeCutShort({ header, body, rest }: Block, lines: readonly Line[], here: number): boolean {
  const between = rest.filter((line) => !isComment(line) && line.start <= lines[here]!.start);
  return (
    body.length === 0 || between.length <= 3 || between.slice(1).every(({ indent }) => indent >= keyColumn(header))
  );
}

/** An item that lacks a field may be the rest of the item above, or have its own rest in the item below. */
function dashesAround(lines: readonly Line[], here: number): Repair[] {
  const item = lines[here]!;
  const next = lines.findIndex((line, index) => index > here && line.indent <= item.indent);
  return [here, ...(lines[next]?.indent === item.indent ? [next] : [])].flatMap((index) => strayDash(lines, index));
}

/** A field of another level with no value, and unknown keys right below it. */
function flattened(reading: Parsed, lines: readonly Line[], here: number): Repair[] {
  const line = lines[here]!;
  const misfitOn = ({ start, content }: Line): Misfit | undefined => misfitAt(reading, start + content);
  if (!awaitsValue(line) || isItem(line) || misfitOn(line)?.resembles !== 'field') return [];
  const below = lines.slice(here + 1);
  const end = below.findIndex((other) => other.indent !== line.indent || isItem(other) || !misfitOn(other)?.key);
  const count = end < 0 ? below.length : end;
  return count > 0 ? flattenedRepairs(lines, here, count) : [];
}

/** The first item of a list, which is a sound map as it stands. The rules say that it should not be in a list. */
function isWrappedMap(lines: readonly Line[], index: number): boolean {
  const [above, line] = [lines[index - 1], lines[index]!];
  return Boolean(
    above &&
    awaitsValue(above) &&
    (!(awaitsValue(line) || opensBlockScalar(line)) || lines[index + 1]?.indent !== line.content),
  );
}

/** A key that parses where it stands is taken for part of a block only if that is empty, or holds keys itself. */
function backIntoBlock(reading: Parsed, trouble: number): Repair[] {
  const block = blockAbove(reading.text, trouble);
  const first = block?.rest.find((line) => !isComment(line));
  const misfit = misfitAt(reading, trouble);
  if (!block || !first || opensBlockScalar(first) || misfit?.resembles === 'typo') return [];
  const { header, body } = block;
  if (body.length === 0) return first.indent <= header.content ? blockRepairs(block) : [];
  const isFileName = keyOf(first)?.includes('.');
  return holdsKeys(body) && !isFileName ? blockRepairs(block) : [];
}

/** An item that became part of the text of the item above. */
const isSwallowed = (reading: Parsed, trouble: number, lines: readonly Line[], here: number): boolean =>
  here > 0 && isItem(lines[here]!) && isItem(lines[here - 1]!) && !misfitAt(reading, trouble);

/** The line stands out of the usual columns. */
function isOffByOne(lines: readonly Line[], index: number): boolean {
  const [previous, line] = [lines[index - 1], lines[index]];
  return Boolean(
    previous && line && [previous.indent, previous.content].some((at) => Math.abs(at - line.indent) === 1),
  );
}

export function fillsEmptyKey(lines: readonly Line[], { first, by }: Move): boolean {
  const [above, line] = [lines[first - 1], lines[first]!];
  return above !== undefined && awaitsValue(above) && !isChildOf(above, line) && line.indent + by > above.content;
}

/**
 * Whether the best repair of a document that parses is no proof of a slip. The rules say more of a whole field that
 * stands in the wrong map, and an unknown key is not mended by tucking it into any map that takes every key.
 */
export function isLeftToRules(
  reading: Parsed,
  trouble: number,
  { move, isInBlock, span }: Repair,
  result: Parsed,
): boolean {
  const misfit = misfitAt(reading, trouble);
  // Sound keys between a block and the trouble are their own, unless the block is empty or its reader knows them.
  if (isInBlock) {
    const { body, rest } = blockAbove(reading.text, span.start)!;
    return body.length > 0 && rest[0]!.end < (misfit?.start ?? trouble) && result.knownKeys <= reading.knownKeys;
  }
  if (!move || !misfit || Math.abs(move.by) === 1) return false;
  const lines = contentLines(reading.text);
  const line = lines[move.first]!;
  const isEmptyKey = awaitsValue(line) && !isChildOf(line, lines[move.first + 1]);
  if (fillsEmptyKey(lines, move) || (isEmptyKey && move.by < 0 && move.first === move.last)) return false;
  // A key that holds lines of its own, as another tool's does, is not mended by emptying it.
  const isEmptied =
    awaitsValue(line) &&
    !isEmptyKey &&
    move.first === move.last &&
    lines[move.first + 1]!.indent <= line.content + move.by;
  if (result.knownKeys <= reading.knownKeys)
    return (
      move.by < 0 ||
      isEmptied ||
      !misfit.key ||
      misfit.resembles !== undefined ||
      result.hints.length > reading.hints.length
    );

  const holder = lines.slice(0, move.first).findLast(({ indent }) => indent <= line.indent);
  const isInDashColumn = holder && isItem(holder) && holder.indent === line.indent;
  const held = lines.slice(move.first + 1).findIndex((other) => !isChildOf(line, other));
  const isOneField = !isItem(line) && move.last === (held < 0 ? lines.length - 1 : move.first + held);
  return misfit.key && isOneField && !isInDashColumn;
}
