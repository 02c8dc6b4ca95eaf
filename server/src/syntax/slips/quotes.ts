// Repairs of the quotes of a value: wrong ones, open ones, and those that it needs and lacks.
import { lineBreakOf } from '../text';
import { keyOf, replacing, type Line, type Repair } from './repair';

const CURLY_PAIR = /(?<=^|[\s[{,])(?:[“”„"][^“”„"]*[“”„"]|[‘’'][^‘’']*[‘’'])(?=$|[\s\]},:])/g;
export const CURLY_QUOTE = /[“”„‘’]/;

export function quoteRepairs(line: Line): Repair[] {
  return [...curlyQuotes(line), ...unclosedQuote(line)];
}

function curlyQuotes(line: Line): Repair[] {
  if (!CURLY_QUOTE.test(line.text)) return [];
  const edits = [...beforeComment(line).matchAll(CURLY_PAIR)].flatMap(({ 0: pair, index }) =>
    [index, index + pair.length - 1]
      .filter((column) => CURLY_QUOTE.test(line.text[column]!))
      .map((column) => ({
        start: line.start + column,
        end: line.start + column + 1,
        text: /[‘’]/.test(line.text[column]!) ? "'" : '"',
      })),
  );
  if (edits.length === 0) return [];
  const span = { start: edits[0]!.start, end: edits.at(-1)!.end };
  const message = 'Curly quotes are not quotes to YAML, but part of the text';
  return [{ span, message, title: 'Use straight quotes', edits, cost: 1 }];
}

const QUOTED_OR_COMMENT = /(?<=^|[\s[{,:])(?:"(?:[^"\\]|\\.)*"|'[^']*'|[“„][^”“]*[”“]|‘[^’]*’)|\s+#.*/g;

function beforeComment({ text }: Line): string {
  return text.replace(QUOTED_OR_COMMENT, (match) => (/^\s/.test(match) ? '' : match)).trimEnd();
}

/** The line up to its comment, with every quoted string blanked out. */
export function outsideQuotes(line: Line): string {
  return beforeComment(line).replace(QUOTED_OR_COMMENT, (match) => '_'.repeat(match.length));
}

function unclosedQuote(line: Line): Repair[] {
  const bare = outsideQuotes(line);
  const opener = /(?<=^\s*|[-:,] +|[[{] *)["']/.exec(bare);
  if (!opener || CURLY_QUOTE.test(bare)) return [];
  const start = line.start + opener.index;
  const ends = [bare.length, line.text.trimEnd().length, bare.search(/ *[\]}][\]} ]*,?$|,$/)];
  return [...new Set(ends)]
    .filter((end) => end > opener.index)
    .map((end) => ({
      span: { start, end: start + 1 },
      message: 'This quote is never closed',
      title: 'Close the quote',
      edits: [{ start: line.start + end, end: line.start + end, text: opener[0] }],
      cost: 1,
      isGuess: true,
    }));
}

export const inQuotes = (value: string): string =>
  /["\\]/.test(value) ? `'${value.replaceAll("'", "''")}'` : `"${value}"`;

/** The value of a key or an item, up to any comment. */
function valueOf(line: Line): { start: number; value: string } {
  const afterKey = line.content + (keyOf(line)?.length ?? 0);
  const column = afterKey + /^(?: *:(?: +|$))?/.exec(line.text.slice(afterKey))![0].length;
  return { start: line.start + column, value: beforeComment(line).slice(column) };
}

export function quoteValue(line: Line, message: string): Repair {
  const { start, value } = valueOf(line);
  return replacing(start, value.length, inQuotes(value), 'Put the value in quotes', message);
}

/** For a value in which YAML finds signs of its own. */
export function valueRepairs(text: string, line: Line): Repair[] {
  const { start, value } = valueOf(line);
  if (start === line.start + line.indent) return [];
  if (/^[[{]/.test(value)) return [...reservedEntries(line), ...backslashes(start, value)];
  // A name after the star may be an alias whose anchor is misspelt.
  if (/^\*[\w-]+$/.test(value))
    return /[:-] +&\S/.test(text) || text.includes(`&${value.slice(1)}`)
      ? []
      : [{ ...quoteValue(line, needsQuotes('*')), isGuess: true, mustFit: true }];
  const sign = /^(?:[*@`%,]|[>|](?![-+\d]{0,2}$))/.exec(value)?.[0];
  if (sign) return [{ ...quoteValue(line, needsQuotes(sign)), isGuess: /[>|,`]/.test(sign) }];
  if (/^["']/.test(value)) return [...backslashes(start, value), ...innerQuotes(line)];
  return /:( |$)/.test(value) ? secondColon(text, line) : [];
}

const needsQuotes = (sign: string): string => `A value that starts with "${sign}" needs quotes`;

function reservedEntries(line: Line): Repair[] {
  const entries = [...outsideQuotes(line).matchAll(/(?<=[[,] *|: +)(?:\*(?![\w-])|[@%])[^\s,\]}]*/g)];
  const edits = entries.map(({ 0: entry, index }) => ({
    start: line.start + index,
    end: line.start + index + entry.length,
    text: inQuotes(entry),
  }));
  if (!edits[0]) return [];
  const span = { start: edits[0].start, end: edits[0].end };
  return [{ span, message: needsQuotes(entries[0]![0][0]!), title: 'Put the value in quotes', edits, cost: 1 }];
}

function backslashes(start: number, value: string): Repair[] {
  const inRange = [...value.matchAll(/(?<="[\da-f]*[.:][\da-f.:]+)\\(?=\d{1,3}")/gi)];
  if (inRange[0]) {
    const repair = replacing(
      start + inRange[0].index,
      1,
      '/',
      'Use a slash',
      'A range is written with "/", not with a backslash',
    );
    return [
      { ...repair, edits: inRange.map(({ index }) => ({ start: start + index, end: start + index + 1, text: '/' })) },
    ];
  }
  if (!/^"[^"]*\\[^"]*"$/.test(value)) return [];
  const message = 'Between double quotes a backslash starts an escape';
  // Some of the backslashes may be escapes that were meant.
  return [
    { ...replacing(start, value.length, inQuotes(value.slice(1, -1)), 'Use single quotes', message), isGuess: true },
  ];
}

function innerQuotes(line: Line): Repair[] {
  const { start, value } = valueOf(line);
  const [quote] = value;
  if (value.split(quote!).length < 3 || /^(?:"(?:[^"\\]|\\.)*"|'(?:[^']|'')*')$/.test(value)) return [];
  const message = 'This value goes on after its closing quote';
  if (value.endsWith(quote!.repeat(2)) && value.split(quote!).length === 4)
    return [replacing(start + value.length - 1, 1, '', 'Remove the extra quote', 'This quote closes nothing')];
  const meant = value.endsWith(quote!) ? value.slice(1, -1) : value;
  return [{ ...replacing(start, value.length, inQuotes(meant), 'Quote the whole value', message), isGuess: true }];
}

/** `image: nginx: 1.27` has a space too many, `note: To do: all` needs quotes, and `selector: app: web` is two lines. */
function secondColon(text: string, line: Line): Repair[] {
  const { start, value } = valueOf(line);
  const message = 'A second colon with a space after it starts another key on this line';
  const repairs = [
    { ...quoteValue(line, value.endsWith(':') ? 'A value that ends in a colon needs quotes' : message), oddness: 1 },
  ];
  const [, head, gap, tail] = /^(\S+?)( *: +)(\S+)$/.exec(value) ?? [];
  if (head) {
    const oddness = keyOf(line) === 'image' || /^[\d/]/.test(tail!) ? 0 : 2;
    repairs.push({
      ...replacing(start + head.length, gap!.length, ':', 'Remove the space after the colon', message),
      oddness,
    });
  }
  const inner = /(?<=^| )[\w./-]+:(?: |$)/.exec(value);
  if (inner) {
    const gapStart = line.start + line.text.slice(0, start - line.start + inner.index).trimEnd().length;
    const below = lineBreakOf(text) + ' '.repeat(line.content + (inner.index === 0 ? 2 : 0));
    const edit = { start: gapStart, end: start + inner.index, text: below };
    const span = { start: edit.end, end: edit.end + inner[0].trimEnd().length };
    repairs.push({
      span,
      message,
      title: 'Move the second key to a line of its own',
      edits: [edit],
      cost: 1,
      oddness: 3,
    });
  }
  return repairs;
}
