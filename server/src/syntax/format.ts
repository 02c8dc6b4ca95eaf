import { isMap, type Value } from '../data';
import { isSafePlain } from './scalars';
import type { ScalarStyle } from './tree';

export interface Style {
  json: boolean;
  inFlow: boolean;
  /** How the value being replaced was quoted. */
  quotes?: ScalarStyle;
}

export function formatInline(value: Value, style: Style): string {
  const nested = { ...style, inFlow: true };
  if (Array.isArray(value)) return `[${value.map((item) => formatInline(item, nested)).join(', ')}]`;
  if (isMap(value)) {
    const entries = Object.entries(value).map(
      ([key, item]) => `${formatKey(key, nested)}: ${formatInline(item, nested)}`,
    );
    return `{${entries.join(', ')}}`;
  }
  if (typeof value !== 'string' || style.json) return JSON.stringify(value);
  // Text in brackets is mostly JSON, and stays legible in the quotes that it does not use itself.
  if (/^[[{]/.test(value))
    return /["\\]/.test(value) && !/['\p{Cc}]/u.test(value) ? `'${value}'` : JSON.stringify(value);
  if (style.quotes === 'double') return JSON.stringify(value);
  if (style.quotes === 'single' && !/\p{Cc}/u.test(value)) return `'${value.replaceAll("'", "''")}'`;
  return isSafePlain(value, style.inFlow) ? value : JSON.stringify(value);
}

export function formatKey(key: string, style: Style): string {
  return formatInline(key, { json: style.json, inFlow: style.inFlow });
}

/** Several lines that a literal block holds as they are. */
const PLAIN_LINES = /^\S\P{Cc}*(\n\P{Cc}+)+$/u;
const BLOCK: Style = { json: false, inFlow: false };

export function isFilledCollection(value: Value): boolean {
  return typeof value === 'object' && value !== null && Object.keys(value).length > 0;
}

/** A value in block style, as unindented lines. */
export function formatBlock(value: Value): string[] {
  if (!isFilledCollection(value)) return [formatInline(value, BLOCK)];
  if (Array.isArray(value)) {
    return value.flatMap((item) => formatBlock(item).map((line, index) => (index === 0 ? '- ' : '  ') + line));
  }
  return Object.entries(value as object).flatMap(([key, item]: [string, Value]) => {
    const below = (header: string, lines: string[]): string[] => [
      `${formatKey(key, BLOCK)}:${header}`,
      ...lines.map((line) => `  ${line}`),
    ];
    if (typeof item === 'string' && PLAIN_LINES.test(item)) return below(' |-', item.split('\n'));
    return isFilledCollection(item)
      ? below('', formatBlock(item))
      : [`${formatKey(key, BLOCK)}: ${formatInline(item, BLOCK)}`];
  });
}
