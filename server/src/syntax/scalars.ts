import { LimitExceeded, LIMITS } from './limits';
import type { ScalarNode } from './tree';

const WORDS = new Map<string, boolean | null>([
  ...spellings(true, 'y', 'yes', 'on', 'true'),
  ...spellings(false, 'n', 'no', 'off', 'false'),
  ...spellings(null, '', '~', 'null'),
]);

function spellings<T>(value: T, ...words: string[]): [string, T][] {
  return words
    .flatMap((word) => [word, word.toUpperCase(), word.charAt(0).toUpperCase() + word.slice(1)])
    .map((word) => [word, value]);
}

const PREFIXED_INTEGER = /^([-+]?)(0[xX][0-9a-fA-F]+|0[oO]?[0-7]+|0[bB][01]+)$/;
const DECIMAL = /^[-+]?(\.\d+|\d+(\.\d*)?)([eE][-+]?\d+)?$/;
const NOT_FINITE = /^([-+]?\.(inf|Inf|INF)|\.(nan|NaN|NAN))$/;

/** An unquoted scalar as kubectl reads it: YAML 1.1 without dates and base 60, plus `0o`. */
export function readPlainScalar(text: string): ScalarNode['value'] {
  if (text.length <= 5) {
    const word = WORDS.get(text);
    if (word !== undefined) return word;
  }
  if (!/^[-+.\d]/.test(text)) return text;
  const digits = text.replaceAll('_', '');
  const prefixed = PREFIXED_INTEGER.exec(digits);
  if (!prefixed && !DECIMAL.test(digits)) return text;
  if (digits.length > LIMITS.numberDigits) {
    throw new LimitExceeded(`a number has more than ${LIMITS.numberDigits} digits`);
  }
  const number = prefixed ? Number(`${prefixed[1]}1`) * Number(prefixed[2]?.replace(/^0(?=\d)/, '0o')) : Number(digits);
  // Go keeps what overflows a float as text, such as the commit hash 1234e567.
  return Number.isFinite(number) ? number : text;
}

export function isNotFinite(plain: string): boolean {
  return plain.length <= 5 && NOT_FINITE.test(plain);
}

/** Whether a string may be written without quotes and still be read as that string. */
export function isSafePlain(text: string, inFlow: boolean): boolean {
  const shape = inFlow ? /^(\w|[/.$]|-+\w)[\w./:=@+$()-]*$/ : /^(\w|[/.$]|-+\w)[\w./:=@+$(),%-]*$/;
  return (
    text.length < LIMITS.numberDigits &&
    shape.test(text) &&
    !text.endsWith(':') &&
    !isNotFinite(text) &&
    readPlainScalar(text) === text
  );
}
