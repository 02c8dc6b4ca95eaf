import type { Value } from '../data';

/** In thousandths, rounded up and capped as the API server stores it. `refusal` is the server's own text. */
export type Quantity = { milli: bigint } | { refusal: string };

const SHAPE = /^([+-]?)(\d*)(?:\.(\d*))?([eEinumkKMGTP]*[-+]?\d*)$/;
const DECIMAL_SUFFIXES = ['n', 'u', 'm', '', 'k', 'M', 'G', 'T', 'P', 'E'];
const BINARY_SUFFIXES = ['Ki', 'Mi', 'Gi', 'Ti', 'Pi', 'Ei'];
const LARGEST = (2n ** 63n - 1n) * 1000n;
const LONGEST = 400;

export function parseQuantity(value: Value | undefined): Quantity {
  const text = value == null ? '0' : typeof value === 'object' ? '' : String(value).trim();
  const [, sign, whole = '', fraction = '', suffix = ''] = (text.length <= LONGEST && SHAPE.exec(text)) || [];
  if (sign === undefined || text === '') {
    return { refusal: "quantities must match the regular expression '^([+-]?[0-9.]+)([eEinumkKMGTP]*[-+]?[0-9]*)$'" };
  }
  const binary = BINARY_SUFFIXES.indexOf(suffix) + 1;
  const exponent = binary > 0 ? 0 : decimalExponent(suffix);
  if (exponent === undefined) return { refusal: "unable to parse quantity's suffix" };

  const digits = BigInt(whole + fraction || '0') * 1024n ** BigInt(binary);
  // Past this the value is certain to be capped, or to round up to one thousandth.
  const shift = Math.max(-2 * LONGEST, Math.min(2 * LONGEST, exponent + 3 - fraction.length));
  const scale = 10n ** BigInt(Math.abs(shift));
  const size = shift >= 0 ? digits * scale : (digits + scale - 1n) / scale;
  const milli = binary > 0 && size > LARGEST ? LARGEST : size;
  return { milli: sign === '-' ? -milli : milli };
}

function decimalExponent(suffix: string): number | undefined {
  const position = DECIMAL_SUFFIXES.indexOf(suffix);
  if (position >= 0) return 3 * (position - 3);
  return /^[eE][-+]?\d+$/.test(suffix) ? Number(suffix.slice(1)) : undefined;
}

/** The size of a valid, positive quantity. */
export function sizeOf(value: Value | undefined): bigint | undefined {
  const quantity = parseQuantity(value);
  return 'milli' in quantity && quantity.milli > 0n ? quantity.milli : undefined;
}
