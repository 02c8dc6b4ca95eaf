// Flux's language of `${NAME}`, which is a part of the shell's.
// Follows github.com/fluxcd/pkg/envsubst: parse/parse.go, parse/scan.go and funcs.go.
import type { Span } from '../../../data';

export interface Expression extends Span {
  name: string;
  /** Such as `:=` or `//`. Empty if there is none, and `length` for `${#NAME}`. */
  operator: string;
  args: Piece[];
}

export type Piece = string | Expression;

/** `span` starts at the `${`, and `reason` is in Flux's words. */
export class Unparsable extends Error {
  constructor(
    readonly reason: string,
    readonly span: Span,
  ) {
    super(reason);
  }
}

const DEEPEST = 100;
const NAME = /[\p{L}\p{Nd}_]+/uy;
const OPERATOR = /:[-=?+]|[:=]|[,^]{1,2}|\/[/#%]?|##?|%%?/y;
const TEXT = /(?:\$\$|\$(?!\{)|[^$])/y;
const TO_BRACE = /(?:\$(?!\{)|[^$}])+/y;
const TO_COLON = /(?:\$(?!\{)|[^$}:])+/y;
const ESCAPED_TO_SLASH = /(?:\$\$|\\[/\\]|\$(?!\{)|[^$/])+/y;
const ESCAPED_TO_BRACE = /(?:\$\$|\\[/\\]|\$(?!\{)|[^$}])+/y;

class Parser {
  private at = 0;
  private start = 0;
  private depth = 0;

  constructor(private readonly text: string) {}

  all(): Piece[] {
    const pieces: Piece[] = [];
    for (let next; (next = this.text.indexOf('$', this.at)) >= 0;) {
      pieces.push(this.text.slice(this.at, next));
      this.start = this.at = next;
      pieces.push(this.take(TEXT) ? '$' : this.expression());
    }
    return [...pieces, this.text.slice(this.at)];
  }

  private expression(): Expression {
    const start = this.at;
    if (++this.depth > DEEPEST) this.fail('bad substitution');
    this.at += 2;
    const isLength = this.take(/#/y) !== undefined;
    const name = this.take(NAME) ?? this.fail(isLength ? 'bad substitution' : 'unable to parse variable name');
    const operator = isLength ? 'length' : (this.take(OPERATOR) ?? '');
    const args = this.argumentsOf(operator);
    if (!this.take(/\}/y)) this.fail(operator ? 'bad substitution' : 'missing closing brace');
    this.depth--;
    return { start, end: this.at, name, operator, args };
  }

  private argumentsOf(operator: string): Piece[] {
    const args: Piece[] = [];
    if (isDefault(operator)) while (this.text[this.at] !== '}') args.push(this.argument(TO_BRACE));
    else if (/^[#%]/.test(operator)) args.push(this.argument(TO_BRACE));
    else if (operator === ':') {
      if (this.at === this.text.length) this.fail('bad substitution');
      args.push(this.argument(TO_COLON));
      if (this.take(/:+/y)) args.push(this.argument(TO_BRACE));
    } else if (operator.startsWith('/')) {
      args.push(this.argument(ESCAPED_TO_SLASH, true));
      if (!this.take(/\/+/y)) this.fail('bad substitution');
      if (this.text[this.at] !== '}') args.push(this.argument(ESCAPED_TO_BRACE, true));
    }
    return args;
  }

  private argument(form: RegExp, hasEscapes = false): Piece {
    if (this.text.startsWith('${', this.at)) return this.expression();
    const text = this.take(form) ?? this.fail('unable to parse substitution within function');
    return hasEscapes ? text.replace(/\$(\$)|\\([/\\])/g, '$1$2') : text;
  }

  private take(form: RegExp): string | undefined {
    form.lastIndex = this.at;
    const [found] = form.exec(this.text) ?? [];
    this.at += found?.length ?? 0;
    return found;
  }

  private fail(reason: string): never {
    const [shown] = /^.[^}\n]*\}*/.exec(this.text.slice(this.start))!;
    throw new Unparsable(reason, { start: this.start, end: this.start + shown.length });
  }
}

/** Flux takes `:?` and `:+` for defaults too. */
export const isDefault = (operator: string): boolean => /^(=|:[-=?+])$/.test(operator);

export function parse(text: string): Piece[] | Unparsable {
  try {
    return new Parser(text).all();
  } catch (error) {
    if (error instanceof Unparsable) return error;
    throw error;
  }
}

/** Those inside others too. */
export const expressionsIn = (pieces: readonly Piece[]): Expression[] =>
  pieces.flatMap((piece) => (typeof piece === 'string' ? [] : [piece, ...expressionsIn(piece.args)]));

/**
 * An expression whose result cannot be told stays as it is written, and so does a text that does not parse.
 * @param valueOf Undefined if the value is unknown.
 */
export function substitute(text: string, valueOf: (expression: Expression) => string | undefined): string {
  const shown = (piece: Piece): string =>
    typeof piece === 'string' ? piece : (resultOf(piece) ?? text.slice(piece.start, piece.end));
  function resultOf(piece: Piece): string | undefined {
    if (typeof piece === 'string') return piece;
    const value = valueOf(piece);
    if (value === undefined) return undefined;
    if (isDefault(piece.operator)) return value || piece.args.map(shown).join('');
    const args = piece.args.map(resultOf);
    return args.every((arg) => arg !== undefined) ? operated(value, piece.operator, args) : undefined;
  }
  const pieces = parse(text);
  return pieces instanceof Unparsable ? text : pieces.map(shown).join('');
}

function operated(value: string, operator: string, args: string[]): string | undefined {
  const [first = '', second = ''] = args;
  const [initial = ''] = value;
  switch (operator) {
    case 'length':
      return String(Buffer.byteLength(value));
    case ',':
      return initial.toLowerCase() + value.slice(initial.length);
    case '^':
      return initial.toUpperCase() + value.slice(initial.length);
    case ',,':
      return value.toLowerCase();
    case '^^':
      return value.toUpperCase();
    case ':':
      return substring(value, args);
    case '/':
      return value.replace(first, () => second);
    case '//':
      return value.replaceAll(first, () => second);
    case '/#':
      return args.length === 2 && value.startsWith(first) ? second + value.slice(first.length) : value;
    case '/%':
      return args.length === 2 && value.endsWith(first) ? value.slice(0, value.length - first.length) + second : value;
    case '#':
    case '##':
      return withoutStart([...value], [...first], operator === '##')?.join('');
    case '%':
    case '%%':
      return withoutStart([...value].reverse(), [...first].reverse(), operator === '%%')
        ?.reverse()
        .join('');
    default:
      return value;
  }
}

function substring(value: string, args: string[]): string | undefined {
  if (!args.every((arg) => /^[-+]?\d+$/.test(arg))) return value;
  const bytes = Buffer.from(value);
  const [position = 0, length = Infinity] = args.map(Number);
  const start = position < 0 ? Math.max(0, bytes.length + position) : position;
  // A negative length crashes Flux.
  return length < 0 ? undefined : bytes.subarray(start, start + length).toString();
}

/** Undefined for a pattern with more than `*` and `?`. */
function withoutStart(value: string[], pattern: string[], isLongest: boolean): string[] | undefined {
  if (pattern.includes('[') || pattern.includes('\\')) return undefined;
  // The lengths of the beginnings that the pattern matches so far.
  let ends = [0];
  for (const sign of pattern)
    ends =
      sign === '*'
        ? [...Array(value.length + 1).keys()].slice(ends[0] ?? Infinity)
        : ends.flatMap((end) => (end < value.length && (sign === '?' || value[end] === sign) ? end + 1 : []));
  return value.slice(ends.filter((end) => end > 0).at(isLongest ? -1 : 0) ?? 0);
}
