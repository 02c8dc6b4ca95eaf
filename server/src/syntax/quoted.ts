// The values of quoted strings, with the escapes that Kubernetes' parser knows: `\'` is one, and `\/` is not.

/** One line break is a space, and each further one is kept. */
export function foldLines(text: string): string {
  return text.replace(/(?<![ \t])[ \t]*\r?\n[ \t\r\n]*/g, (gap) => '\n'.repeat(gap.split('\n').length - 2) || ' ');
}

const ESCAPES: Record<string, string | undefined> = {
  ...{ 0: '\0', a: '\x07', b: '\b', t: '\t', n: '\n', v: '\v', f: '\f', r: '\r', e: '\x1B' },
  ...{ N: '\x85', _: '\xA0', L: '\u2028', P: '\u2029', ' ': ' ', '\t': '\t', '"': '"', "'": "'", '\\': '\\' },
};
const ESCAPE_OR_FOLD =
  /\\\r?\n[ \t\r\n]*|\\(?:x[\da-fA-F]{2}|u[\da-fA-F]{4}|U[\da-fA-F]{8}|[^])|(?<!(?<!\\)[ \t])[ \t]*\r?\n[ \t\r\n]*/g;

function unescape(escape: string): string | undefined {
  if (escape.includes('\n')) return '\n'.repeat(escape.split('\n').length - 2);
  if (escape.length === 2) return ESCAPES[escape[1]!];
  const code = parseInt(escape.slice(2), 16);
  return code > 0x10ffff || (code >= 0xd800 && code <= 0xdfff) ? undefined : String.fromCodePoint(code);
}

export interface BadEscape {
  escape: string;
  /** From the opening quote. */
  offset: number;
}

/** @param isJson kubectl gives JSON to another parser, which knows `\/` and surrogate pairs. */
export function quotedValue(written: string, isJson: boolean): string | BadEscape {
  const inner = written.slice(1, -1);
  const folded = (): string => (inner.includes('\n') ? foldLines(inner) : inner);
  if (written[0] === "'") return folded().replaceAll("''", "'");
  if (!inner.includes('\\')) return folded();
  let bad: BadEscape | undefined;
  const value = inner.replace(ESCAPE_OR_FOLD, (unit, offset: number) => {
    if (unit[0] !== '\\') return foldLines(unit);
    const character = isJson && /^\\(\/|u\w{4})/.test(unit) ? (JSON.parse(`"${unit}"`) as string) : unescape(unit);
    if (character === undefined) bad ??= { escape: unit, offset: offset + 1 };
    return character ?? unit;
  });
  return bad ?? value;
}
