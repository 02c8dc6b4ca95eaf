import { outsideQuotes } from './quotes';
import { opensBlockScalar, replacing, type Line, type Repair } from './repair';

const CLOSERS: Record<string, string | undefined> = { '[': ']', '{': '}' };
const MOST_PLACES = 40;
const MOST_CLOSERS = 4;
/** A quoted entry, and what stands between it and the next entry if that is no comma. */
const QUOTED_ENTRY = /("(?:[^"\\]|\\.)*"|'(?:[^']|'')*')( *[;；，、.]? *(?=["'\w]))?/g;

interface Bracket {
  offset: number;
  closer: string;
  /** Where it could be closed. */
  places: number[];
}

/** Repairs for a `[` or `{` that is still open at the last of these lines, or that the wrong bracket closes. */
export function bracketRepairs(lines: readonly Line[]): Repair[] {
  let open: Bracket[] = [];
  let blockColumn = Infinity;
  const unclosed: Bracket[] = [];
  const mayCloseAt = (offset: number): void => open.forEach(({ places }) => places.push(offset));

  for (const line of lines) {
    if (line.indent > blockColumn) continue;
    const text = outsideQuotes(line);
    blockColumn = open.length === 0 && opensBlockScalar(line) ? line.indent : Infinity;
    for (const { 0: match, 1: mark, index } of text.matchAll(/(?<! ) *([,[\]{}])/g)) {
      const closer = CLOSERS[mark!];
      if (!closer) {
        mayCloseAt(line.start + index);
        if (mark === ',') continue;
        const matching = open.findLastIndex((bracket) => bracket.closer === mark);
        if (matching >= 0) unclosed.push(...open.slice(matching + 1));
        if (matching >= 0) open = open.slice(0, matching);
      } else if (open.length > 0 || /(^|[:-]|\s&\S+)$/.test(text.slice(0, index))) {
        open.push({ offset: line.start + index + match.length - 1, closer, places: [] });
      }
    }
    mayCloseAt(line.start + text.length);
  }

  const [bracket] = [...unclosed, ...open.toReversed()];
  if (!bracket) return [];
  const { offset, closer, places } = bracket;
  const lastLine = lines.at(-1)!.start;
  // In a long list, the bracket is most likely missing at its end, or where the trouble shows.
  const likeliest = [...new Set(places)].sort((a, b) => Math.abs(a - lastLine) - Math.abs(b - lastLine));
  return [...new Set([...places.slice(0, MOST_PLACES / 2), ...likeliest.slice(0, MOST_PLACES / 2)])].map((place) => ({
    span: { start: offset, end: offset + 1 },
    message: `This bracket is never closed`,
    title: `Add the closing ${closer}${describePlace(lines, place, offset)}`,
    edits: [{ start: place, end: place, text: closer }],
    cost: 1,
    oddness: -place,
  }));
}

/** It names no value, because that may be a secret. */
function describePlace(lines: readonly Line[], place: number, opener: number): string {
  const index = lines.findLastIndex(({ start }) => start <= place);
  const line = lines[index]!;
  const down = index - lines.findLastIndex(({ start }) => start <= opener);
  const where = place - line.start >= outsideQuotes(line).length ? 'at the end' : `in column ${place - line.start + 1}`;
  return ` ${where} of ${['this line', 'the next line'][down] ?? `the line ${down} below`}`;
}

/** Repairs within one line's brackets: a closer too many or of the wrong kind, and a missing or mistaken comma. */
export function flowRepairs(line: Line): Repair[] {
  const bare = outsideQuotes(line);
  const closers = [...bare.matchAll(/[\]}]/g)].slice(-MOST_CLOSERS);
  const hasSpare = bare.split(/[\]}]/).length > bare.split(/[[{]/).length;
  const ofClosers = closers.flatMap(({ 0: closer, index }) => {
    const other = closer === ']' ? '}' : ']';
    if (hasSpare)
      return {
        ...replacing(line.start + index, 1, '', `Remove the extra ${closer}`, 'This bracket closes nothing'),
        oddness: -index,
      };
    const isUnmatched = bare.split(closer).length > bare.split(closer === ']' ? '[' : '{').length;
    return isUnmatched
      ? replacing(
          line.start + index,
          1,
          other,
          `Change it to ${other}`,
          'This bracket does not match the one that it closes',
        )
      : [];
  });

  const gaps = [...line.text.matchAll(QUOTED_ENTRY)].filter(({ 2: gap }) => gap !== undefined);
  const edits = gaps.map(({ 1: entry, 2: gap, index }) => {
    const start = line.start + index + entry!.length;
    return { start, end: start + gap!.length, text: ', ' };
  });
  if (!edits[0] || !/[[{]/.test(bare)) return ofClosers;
  const span = { start: edits[0].start - 1, end: edits[0].end };
  const message = 'A comma is missing between these entries';
  return [...ofClosers, { span, message, title: 'Separate the entries with commas', edits, cost: 1 }];
}
