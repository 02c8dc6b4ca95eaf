// Repairs of a line's colons, dashes and spaces. Each is only a candidate until the document is read with it.
import type { Span } from '../../data';
import { lineBreakOf } from '../text';
import { awaitsValue, isChildOf, isItem, keyOf, replacing, type Line, type Repair } from './repair';

const KEY = String.raw`(?:\w[\w./-]*|"[^"]*"|'[^']*')`;
const SPACELESS_COLON = new RegExp(String.raw`${KEY}(?::[\w./-]+)*?(?=:[^\s])`, 'y');
const FALSE_COLON = new RegExp(
  String.raw`(${KEY})([ \u3000]*([=;：；﹕∶꞉]|::(?= |$)|,(?= |$)|(?<= ):(?=\S))[ \u3000]*)`,
  'y',
);
const NO_COLON = new RegExp(String.raw`(${KEY})(?= +[^\s:=]| *$)`, 'y');
const ITEM_AFTER_KEY = new RegExp(String.raw`(${KEY}):( +)- `, 'y');
const EMPTY_VALUE = new RegExp(String.raw`(${KEY}):( +)(null|~|\[\]|\{\}|""|'')(?= +#| *$)`, 'y');
const EMPTY_BEFORE_VALUE = new RegExp(String.raw`(${KEY}: +)((null(?= *[[{])|\[\]|\{\}|"") *)(?=[^\s#])`, 'y');
/** Spaces that YAML takes for letters, where it needs a plain one. Web pages and East Asian keyboards make them. */
const ODD_SPACES = /^[ \u00A0\u3000]*(?:-[ \u00A0\u3000]+)*(?:[\w./-]+:[ \u00A0\u3000]+)?/;
const ARGUMENTS_KEY = /(args?|command|flags)["']?:/i;

export function punctuationRepairs(text: string, lines: readonly Line[], index: number): Repair[] {
  const [line, next] = [lines[index]!, lines[index + 1]];
  const inFlow = [...line.text.matchAll(/[{,] */g)].map(({ 0: gap, index }) => index + gap.length);
  const keyColumns = [line.content, ...(line.text.includes('{') ? inFlow : [])];
  return [
    ...oddSpaces(lines, index),
    ...afterDash(line),
    ...foreignComment(line),
    ...missingDash(lines, index),
    ...keyColumns.flatMap((column) => afterKey(line, column, next)),
    ...misplacedValue(text, line, next),
  ];
}

function matchAt(pattern: RegExp, { text }: Line, column: number): RegExpExecArray | null {
  pattern.lastIndex = column;
  return pattern.exec(text);
}

/** One repair for the whole document, because text that was pasted has them on every line. */
function oddSpaces(lines: readonly Line[], index: number): Repair[] {
  const spacesIn = (line: Line): (Span & { text: string })[] =>
    [...ODD_SPACES.exec(line.text)![0].matchAll(/[\u00A0\u3000]+/g)].map(({ 0: text, index }) => ({
      start: line.start + index,
      end: line.start + index + text.length,
      text,
    }));
  const [own] = spacesIn(lines[index]!);
  if (!own) return [];
  const isWide = own.text.includes('\u3000');
  const message = `This is a ${isWide ? 'full-width' : 'no-break'} space, which YAML reads as a letter`;
  const all = lines.flatMap((line) =>
    spacesIn(line).map((space) => ({
      ...space,
      isIndentation: line.text.slice(0, space.start - line.start).trim() === '',
    })),
  );
  const repairOf = (spaces: typeof all, width: number): Repair => ({
    span: { start: own.start, end: own.end },
    message,
    title: `Use plain spaces${width === 2 ? ', two for each' : ''}`,
    edits: spaces.map(({ start, end, isIndentation }) => ({
      start,
      end,
      text: ' '.repeat((end - start) * (isIndentation ? width : 1)),
    })),
    cost: 1,
  });
  return (isWide ? [1, 2] : [1]).map((width) => repairOf(all, width));
}

function foreignComment({ text, start, indent }: Line): Repair[] {
  return text.startsWith('//', indent)
    ? [replacing(start + indent, 2, '#', 'Use "#"', 'A comment in YAML starts with "#"')]
    : [];
}

function afterDash(line: Line): Repair[] {
  const [written, tabs] = matchAt(/-(?:([ \t]*\t[ \t]*)|(?=\S))/y, line, line.content) ?? [];
  const start = line.start + line.content;
  if (written === undefined || /^---\s*$/.test(line.text)) return [];
  const [dashes] = matchAt(/--+(?= +\S)/y, line, line.content) ?? [];
  if (dashes) return [replacing(start, dashes.length, '-', 'Use one dash', 'A list item starts with a single dash')];
  if (tabs) return [replacing(start + 1, tabs.length, ' ', 'Use a space', 'A tab may not follow the dash of an item')];
  return [replacing(start, 1, '- ', 'Add a space after the dash', 'A space is missing after this dash')];
}

function missingDash(lines: readonly Line[], index: number): Repair[] {
  const line = lines[index]!;
  const [start, written] = [line.start + line.indent, line.text.slice(line.indent)];
  const [, long, gap] = /^([–—−－ー•・]|\*(?= ))([ \u3000]*)/.exec(written) ?? [];
  if (long) return [replacing(start, 1 + gap!.length, '- ', 'Use a hyphen', `An item starts with "-", not "${long}"`)];

  const message = 'The dash of this list item is missing';
  // A flag such as -9 would be read as a number.
  const [typed = written[0]!, number] = /^(-\d+)(?=\s|$)/.exec(written) ?? [];
  const item = number ? `- "${number}"` : `- ${typed}`;
  const repair = replacing(start, typed.length, item, 'Make it a list item, without other changes', message);
  // Among arguments, a dash with no space after it may be the flag's own.
  const key = lines
    .slice(0, index)
    .findLast((above) => !isItem(above) && above.indent <= line.indent && /:\s*(#|$)/.test(above.text));
  const isLikeFlagAbove = written.startsWith('--') && /^ *- --/.test(lines[index - 1]?.text ?? '');
  if (/^--[A-Za-z]/.test(written) || (/^-\w/.test(written) && ARGUMENTS_KEY.test(key?.text ?? '')))
    return [{ ...repair, oddness: /^(--\w\w|-\w\b)/.test(written) || isLikeFlagAbove ? -1 : 1 }];
  const isAmongItems = [lines[index - 1], lines[index + 1]].some(
    (other) => other?.indent === line.indent && isItem(other),
  );
  if (!isAmongItems || written.startsWith('-') || keyOf(line) !== undefined) return [];
  // A field that lost its colon reads the same, but has no dots in its name.
  return [/^[\w-]+(\.[\w-]+)+$/.test(written) ? { ...repair, oddness: -1, isGuess: true } : { ...repair, cost: 2 }];
}

function afterKey(line: Line, column: number, next: Line | undefined): Repair[] {
  const start = line.start + column;
  const [, assigned, typed, sign] = matchAt(FALSE_COLON, line, column) ?? [];
  if (assigned) {
    const colon = start + assigned.length + typed!.length < line.end ? ': ' : ':';
    const name = sign === '：' ? 'a full-width colon' : `"${sign === ':' ? ' :' : sign}"`;
    const message = `YAML puts a colon and a space after a key, not ${name}`;
    const title =
      sign === ':'
        ? 'Put the space after the colon'
        : `Replace ${name} with a ${sign === '：' ? 'plain one' : 'colon'}`;
    return [replacing(start + assigned.length, typed!.length, colon, title, message)];
  }
  const [, bare] = matchAt(NO_COLON, line, column) ?? [];
  if (bare) {
    const isAlone = /^\s*(#|$)/.test(line.text.slice(column + bare.length));
    const isGuess = isAlone && !isChildOf(line, next);
    // A word that stands alone may be a value.
    const message = `A colon is missing after ${isGuess ? 'this word' : bare}`;
    return [{ ...replacing(start, bare.length, `${bare}:`, 'Add the colon', message), isGuess }];
  }
  const [key] = matchAt(SPACELESS_COLON, line, column) ?? [];
  if (key === undefined) return [];
  // In `a:b:c` either colon may end the key.
  const [keys] = matchAt(/(?::[\w./-]+(?=:\S))*/y, line, column + key.length)!;
  const ends = [...`${keys}:`.matchAll(/:/g)].map(({ index }) => start + key.length + index);
  // From its scheme on, every colon belongs to a URL.
  const url = line.text.indexOf('://', column);
  return ends
    .filter((end) => url < 0 || end < line.start + url)
    .map((end, before) => {
      const title = `Add a space after ${before === 0 ? `"${key}:"` : `colon number ${before + 1}`}`;
      return replacing(end, 1, ': ', title, 'A space is missing after this colon');
    });
}

/** Lines under the name of a file are its text. */
export function missingBar(lines: readonly Line[], index: number): Repair[] {
  const [line, next] = [lines[index]!, lines[index + 1]];
  const [head, name] = matchAt(/([\w.-]*\.\w+):/y, line, line.content) ?? [];
  if (!head || !awaitsValue(line) || !next || next.indent <= line.content) return [];
  const repair = replacing(
    line.start + line.content,
    head.length,
    `${head} |`,
    'Add "|"',
    `A "|" is missing after ${name}`,
  );
  return [{ ...repair, cost: 3, mustFit: true }];
}

function misplacedValue(text: string, line: Line, next: Line | undefined): Repair[] {
  const start = line.start + line.content;
  const [, listKey, gap] = matchAt(ITEM_AFTER_KEY, line, line.content) ?? [];
  if (listKey) {
    const from = start + listKey.length + 1;
    const column = next && isItem(next) && isChildOf(line, next) ? next.indent : line.content + 2;
    const message = 'A list item cannot start on the line of its key';
    const below = lineBreakOf(text) + ' '.repeat(column);
    const repair = replacing(from, gap!.length, below, 'Move the item to a line of its own', message);
    return [{ ...repair, span: { start: repair.span.end, end: repair.span.end + 1 } }];
  }
  const [, head, leftover, word] = matchAt(EMPTY_BEFORE_VALUE, line, line.content) ?? [];
  if (head)
    return [
      replacing(
        start + head.length,
        leftover!.length,
        '',
        `Remove ${word}`,
        `The old value ${word} is still there before the new one`,
      ),
    ];
  const trailing = /(?<=[\]}]) *null *$/.exec(line.text);
  if (trailing)
    return [
      replacing(
        line.start + trailing.index,
        trailing[0].length,
        '',
        'Remove null',
        'The old value null is still there after the new one',
      ),
    ];
  const [, key, space, empty] = matchAt(EMPTY_VALUE, line, line.content) ?? [];
  if (!key || !isChildOf(line, next)) return [];
  const message = `${key} has both the value ${empty} and the lines below it`;
  const repair = replacing(start + key.length + 1, space!.length + empty!.length, '', `Remove ${empty}`, message);
  return [{ ...repair, span: { start: repair.span.end - empty!.length, end: repair.span.end } }];
}
